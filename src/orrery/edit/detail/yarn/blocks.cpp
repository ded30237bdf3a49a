#include "orrery/edit/detail/yarn/blocks.hpp"

#include <algorithm>

#include "orrery/logic/detail/yarn/script.hpp"
#include "orrery/logic/detail/yarn/text.hpp"

namespace orrery::edit::yarn_text {
namespace {

using namespace yarn;
using Kind = YarnStep::Kind;

std::size_t width_of(std::string_view indent) {
  constexpr std::size_t tab = 8;
  // A no-break space has two bytes.
  return indent.size() + (tab - 1) * static_cast<std::size_t>(std::ranges::count(indent, '\t')) -
         static_cast<std::size_t>(std::ranges::count(indent, no_break_space[0]));
}

bool is_empty(const Line& line) { return line.text.empty(); }

class Nester {
 public:
  explicit Nester(std::span<const Line> lines) {
    std::vector<Line> above;
    for (const Line& line : lines) {
      ReadLine read = read_line(line.text);
      if (read.role == Role::nothing) {
        above.push_back(line);
      } else {
        entries_.push_back({line, std::move(read), std::exchange(above, {})});
      }
    }
  }

  std::vector<Block> steps(std::size_t least_indent, int depth, bool is_in_branch) {
    std::vector<Block> all;
    while (const Entry* next = peek(least_indent)) {
      const Role role = next->role;
      if (is_in_branch && (role == Role::later_branch || role == Role::closing)) break;
      if (depth <= most_nesting && (role == Role::option || role == Role::variant)) {
        all.push_back(options(least_indent, depth));
      } else if (depth <= most_nesting && role == Role::first_branch) {
        all.push_back(branches(least_indent, depth));
      } else {
        Entry& entry = all.emplace_back(Block{std::move(entries_[at_++])}).entry;
        if (role != Role::plain) entry.step = {.kind = Kind::other, .text = entry.text};
      }
    }
    return all;
  }

 private:
  const Entry* peek(std::size_t least_indent) const {
    return at_ < entries_.size() && width_of(entries_[at_].indent) >= least_indent ? &entries_[at_] : nullptr;
  }
  bool is_next(Role role, std::size_t least_indent) const {
    return peek(least_indent) && peek(least_indent)->role == role;
  }

  Block options(std::size_t least_indent, int depth) {
    const Role role = entries_[at_].role;
    Block group;
    group.entry.step.kind = role == Role::option ? Kind::choice : Kind::line_group;
    do {
      Block& option = group.body.emplace_back(Block{std::move(entries_[at_++])});
      option.body = steps(width_of(option.entry.indent) + 1, depth + 1, false);
    } while (is_next(role, least_indent) && std::ranges::none_of(entries_[at_].above, is_empty));
    return group;
  }

  Block branches(std::size_t least_indent, int depth) {
    Block group;
    group.entry.step.kind = Kind::condition;
    do {
      Block& branch = group.body.emplace_back(Block{std::move(entries_[at_++])});
      branch.body = steps(least_indent, depth + 1, true);
    } while (is_next(Role::later_branch, least_indent));
    if (is_next(Role::closing, least_indent)) group.closing = std::move(entries_[at_++]);
    return group;
  }

  std::vector<Entry> entries_;
  std::size_t at_ = 0;
};

class Writer {
 public:
  Writer(std::string_view line_end, std::string_view indent_step) : line_end_(line_end), indent_step_(indent_step) {}

  /// `option` is the indent of the option that they lie in, if any.
  void steps(const std::vector<Block>& blocks, const std::string* option) {
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      const Block& block = blocks[i];
      const Kind kind = block.entry.step.kind;
      if (kind == Kind::condition) {
        for (const Block& branch : block.body) {
          entry(branch.entry, option);
          steps(branch.body, option);
        }
        if (block.closing) entry(*block.closing, option);
      } else if (block.entry.step.is_group()) {
        options(block, option, i > 0 && blocks[i - 1].entry.step.kind == kind);
      } else {
        entry(block.entry, option);
      }
    }
  }

  std::string text;

 private:
  void options(const Block& group, const std::string* outer, bool follows_its_like) {
    if (follows_its_like && std::ranges::none_of(group.body.front().entry.above, is_empty)) text += line_end_;
    for (const Block& option : group.body) {
      const std::string indent = entry(option.entry, outer, &option == &group.body.front());
      steps(option.body, &indent);
      just_ended_ = indent;
    }
  }

  /// Returns the indent that it was given.
  std::string entry(const Entry& line, const std::string* option, bool keeps_blanks = true) {
    for (const Line& above : line.above) {
      if (keeps_blanks || !is_empty(above)) text += concat(above.indent, above.text, above.end);
    }
    std::string indent = line.indent;
    if (option && width_of(indent) <= width_of(*option)) indent = concat(*option, indent_step_);
    if (just_ended_ && width_of(indent) > width_of(*just_ended_)) indent = *just_ended_;
    just_ended_.reset();
    text += concat(indent, line.text, line.end.empty() ? line_end_ : line.end);
    return indent;
  }

  std::string_view line_end_, indent_step_;
  std::optional<std::string> just_ended_;  ///< The indent of an option, which would take in any line that has more.
};

}  // namespace

std::vector<Line> lines_of(std::string_view text) {
  std::vector<Line> lines;
  std::string_view rest = text;
  for (take(rest, "\xEF\xBB\xBF"); !rest.empty();) {
    Line& line = lines.emplace_back();
    line.number = static_cast<int>(lines.size());
    line.at = text.size() - rest.size();
    while (take(rest, " ") || take(rest, "\t") || take(rest, no_break_space)) {
    }
    line.indent = text.substr(line.at, text.size() - rest.size() - line.at);
    line.text = take_while(rest, [](char c) { return c != '\n' && c != '\r'; });
    if (take(rest, "\r")) line.end += '\r';
    if (take(rest, "\n")) line.end += '\n';
  }
  return lines;
}

std::vector<Block> nest(std::span<const Line> lines) { return Nester{lines}.steps(0, 0, false); }

std::string write(const std::vector<Block>& blocks, std::string_view line_end, std::string_view indent_step) {
  Writer writer{line_end, indent_step};
  writer.steps(blocks, nullptr);
  return std::move(writer.text);
}

}  // namespace orrery::edit::yarn_text
