// Each edit of a step changes its node's blocks, and writes them out again.

#include <algorithm>

#include "orrery/edit/detail/yarn/state.hpp"
#include "orrery/logic/detail/yarn/text.hpp"

namespace orrery::edit {
namespace yarn_text {
namespace {

using script::Slip;
using Kind = YarnStep::Kind;
using Rows = std::vector<YarnFile::Row>;
using Slot = YarnFile::Slot;
constexpr std::size_t none = YarnFile::none;

/// The block of a row, or with none the one that holds the node's own.
Block& block_at(Block& node, const Rows& rows, std::size_t row) {
  return row == none ? node : block_at(node, rows, rows.at(row).slot.parent).body[rows[row].slot.index];
}

/// A group's is that of its first clause.
Entry& first_entry(Block& block) { return block.entry.step.is_group() ? block.body.front().entry : block.entry; }

Role role_in(const Block& parent, std::size_t index, const YarnStep& step) {
  switch (parent.entry.step.kind) {
    case Kind::choice:
    case Kind::line_group:
      if (step.kind != Kind::option) throw Slip{"only an option can go here"};
      return parent.entry.step.kind == Kind::choice ? Role::option : Role::variant;
    case Kind::condition:
      if (step.kind != Kind::branch) throw Slip{"only a branch can go here"};
      return index == 0 ? Role::first_branch : Role::later_branch;
    default:
      if (step.is_clause()) throw Slip{"an option goes in a choice, and a branch in a condition"};
      return Role::plain;
  }
}

void respell(Entry& entry, const YarnStep& step, Role role) {
  entry.text = spell_line(step, role, entry.text);
  entry.step = step;
  entry.role = role;
}

bool is_else(const Block& branch) {
  return yarn::trimmed(branch.entry.step.condition).empty() && !branch.entry.step.is_once;
}

/// Makes the keywords of a condition's lines fit their order.
void mend_branches(Block& group) {
  if (group.entry.step.kind != Kind::condition) return;
  const bool is_once = group.body.front().entry.step.is_once;
  for (std::size_t i = 0; i < group.body.size(); ++i) {
    Block& branch = group.body[i];
    if (is_else(branch) && (i == 0 || i + 1 < group.body.size()))
      throw Slip{i == 0 ? "the first branch needs a condition" : "only the last branch can have no condition"};
    if (is_once && i > 0 && !is_else(branch)) throw Slip{"a branch that is for once can be followed only by an else"};
    respell(branch.entry, YarnStep{branch.entry.step}, role_in(group, i, branch.entry.step));
  }
  const std::string_view end = is_once ? "endonce" : "endif";
  if (!group.closing || group.closing->step.kind == Kind::other || group.closing->step.text == end) return;
  std::string& line = group.closing->text;
  line.replace(0, line.find(">>"), concat("<<", end));
}

Block new_block(const YarnStep& step, Role role, std::span<const YarnStep> clauses) {
  Block block;
  if (!step.is_group()) {
    respell(block.entry, step, role);
    return block;
  }
  if (clauses.empty()) throw Slip{step.kind == Kind::condition ? "it needs a branch" : "it needs an option"};
  block.entry.step.kind = step.kind;
  for (const YarnStep& clause : clauses)
    block.body.push_back(new_block(clause, role_in(block, block.body.size(), clause), {}));
  if (step.kind == Kind::condition) block.closing.emplace().text = "<<endif>>";
  mend_branches(block);
  return block;
}

void shift(Block& block, const std::string& from, const std::string& to) {
  const auto shift_line = [&](Line& line) {
    if (!line.text.empty() && line.indent.starts_with(from)) line.indent.replace(0, from.size(), to);
  };
  for (Entry* entry : {&block.entry, block.closing ? &*block.closing : nullptr}) {
    if (!entry) continue;
    shift_line(*entry);
    std::ranges::for_each(entry->above, shift_line);
  }
  for (Block& inner : block.body) shift(inner, from, to);
}

/// With the indent of its neighbours.
void insert(Block block, Block& parent, std::size_t index, bool is_top, const std::string& indent_step) {
  std::vector<Block>& body = parent.body;
  index = std::min(index, body.size());
  if (!is_top && !parent.entry.step.is_group() && !parent.entry.step.is_clause())
    throw Slip{"only an option or a branch holds steps"};
  const std::string indent = !body.empty() ? first_entry(body[std::min(index, body.size() - 1)]).indent
                             : is_top      ? ""
                                           : parent.entry.indent + indent_step;
  shift(block, std::string{first_entry(block).indent}, indent);
  block.is_marked = true;
  body.insert(body.begin() + static_cast<std::ptrdiff_t>(index), std::move(block));
}

/// The entry that is written after a row and all that it holds, or null.
Entry* entry_after(Block& node, const Rows& rows, std::size_t row) {
  for (; row != none; row = rows[row].slot.parent) {
    Block& parent = block_at(node, rows, rows[row].slot.parent);
    if (rows[row].slot.index + 1 < parent.body.size()) return &first_entry(parent.body[rows[row].slot.index + 1]);
    if (parent.closing) return &*parent.closing;
  }
  return nullptr;
}

std::size_t find_mark(const Block& block, std::size_t& row) {
  for (const Block& inner : block.body) {
    if (inner.is_marked) return row;
    if (const std::size_t found = find_mark(inner, ++row); found != none) return found;
  }
  return none;
}

void erase_leaving(Block& block) {
  if (std::erase_if(block.body, [](const Block& inner) { return inner.is_leaving; }) > 0) return mend_branches(block);
  std::ranges::for_each(block.body, erase_leaving);
}

}  // namespace
}  // namespace yarn_text

using namespace yarn_text;

template <class Change>
Result<YarnFile::Edit> YarnFile::State::edited(std::size_t node, int line, Change edit) const {
  const Extent& extent = extents.at(node);
  const auto work = [&] {
    if (!extent.is_closed) throw Slip{"this node needs a line of === to end it"};
    Block whole{.body = nest(std::span{lines}.subspan(extent.body, extent.body_end - extent.body))};
    std::string tail;
    edit(whole, nodes[node].rows, tail);
    const std::size_t begin = offset_of(extent.body);
    Edit made{difference(text.substr(begin, offset_of(extent.body_end) - begin),
                         write(whole.body, line_end, indent_step) + tail)};
    for (Splice& splice : made.splices) splice.at += begin;
    std::size_t row = 0;
    made.row = find_mark(whole, row);
    return made;
  };
  return script::without_slips(work, at_line(line));
}

Result<YarnFile::Edit> YarnFile::add(std::size_t node, Slot slot, const YarnStep& step,
                                     std::span<const YarnStep> clauses) const {
  return state_->edited(node, 0, [&](Block& whole, const Rows& rows, std::string& /*tail*/) {
    Block& parent = block_at(whole, rows, slot.parent);
    insert(new_block(step, role_in(parent, slot.index, step), clauses), parent, slot.index, slot.parent == none,
           state_->indent_step);
    mend_branches(parent);
  });
}

Result<Splices> YarnFile::change(std::size_t node, std::size_t row, const YarnStep& step) const {
  const Row& old = nodes().at(node).rows.at(row);
  const Result<Edit> edit = state_->edited(node, old.line, [&](Block& whole, const Rows& rows, std::string& /*tail*/) {
    if (step.kind != old.step.kind && (step.is_group() || old.step.is_group()))
      throw Slip{"a choice or a condition stays one"};
    if (step.is_group()) return;
    Block& parent = block_at(whole, rows, old.slot.parent);
    respell(parent.body[old.slot.index].entry, step, role_in(parent, old.slot.index, step));
    mend_branches(parent);
  });
  return edit ? Result<Splices>{edit->splices} : edit.errors();
}

Result<Splices> YarnFile::remove(std::size_t node, std::size_t row) const {
  const int line = nodes().at(node).rows.at(row).line;
  const Result<Edit> edit = state_->edited(node, line, [&](Block& whole, const Rows& rows, std::string& tail) {
    if (rows[row].step.is_clause() && block_at(whole, rows, rows[row].slot.parent).body.size() == 1)
      row = rows[row].slot.parent;
    const Slot slot = rows[row].slot;
    Block& parent = block_at(whole, rows, slot.parent);
    std::vector<Line> above = std::move(first_entry(parent.body[slot.index]).above);
    Entry* next = entry_after(whole, rows, row);
    // Blank lines stay only to part what was above from what is below.
    const bool has_comment = std::ranges::any_of(above, [](const Line& each) { return !each.text.empty(); });
    if (next && (has_comment || next->above.empty()))
      next->above.insert(next->above.begin(), above.begin(), above.end());
    for (const Line& each : above) tail += !next && has_comment ? concat(each.indent, each.text, each.end) : "";
    parent.body.erase(parent.body.begin() + static_cast<std::ptrdiff_t>(slot.index));
    mend_branches(parent);
  });
  return edit ? Result<Splices>{edit->splices} : edit.errors();
}

Result<YarnFile::Edit> YarnFile::move(std::size_t node, std::size_t row, Slot slot) const {
  const Row& old = nodes().at(node).rows.at(row);
  return state_->edited(node, old.line, [&](Block& whole, const Rows& rows, std::string& /*tail*/) {
    if (slot.parent >= row && slot.parent < old.end) throw Slip{"a step cannot go inside itself"};
    if (old.step.is_clause() && slot.parent != old.slot.parent) throw Slip{"an option or a branch stays in its group"};
    Block& from = block_at(whole, rows, old.slot.parent);
    Block& to = block_at(whole, rows, slot.parent);
    role_in(to, slot.index, old.step);
    // A copy goes in first, while the rows still lead to their blocks. That may move the block that holds the old one.
    Block copy = from.body[old.slot.index];
    from.body[old.slot.index].is_leaving = true;
    insert(std::move(copy), to, slot.index, slot.parent == none, state_->indent_step);
    erase_leaving(whole);
  });
}

}  // namespace orrery::edit
