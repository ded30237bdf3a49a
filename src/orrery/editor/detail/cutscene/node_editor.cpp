#include "orrery/editor/detail/cutscene/node_editor.hpp"

#include "orrery/editor/detail/cutscene/step_look.hpp"

namespace orrery::editor::cutscene {

using Kind = YarnStep::Kind;

const YarnFile::Node* NodeEditor::node() const {
  return script_.outline && node_ < script_.outline->nodes().size() ? &script_.outline->nodes()[node_] : nullptr;
}

void NodeEditor::refresh(Desk& desk) {
  if (!script_.refresh(desk)) return;
  if (!node() && script_.outline && !script_.outline->nodes().empty()) node_ = script_.outline->nodes().size() - 1;
  select(selected_);
  must_scroll = false;
}

void NodeEditor::open(Desk& desk, Name file, int line) {
  script_ = {file};
  script_.refresh(desk);
  show_node(script_.outline ? script_.outline->node_on_line(line).value_or(0) : 0);
  if (node()) select(node()->row_on_line(line).value_or(none));
}

void NodeEditor::show_node(std::size_t index) {
  node_ = index;
  select(none);
}

void NodeEditor::select(std::size_t row) {
  selected_ = node() && row < node()->rows.size() ? row : none;
  draft = {selected_ != none ? node()->rows[row].step : YarnStep{}};
  must_scroll = true;
}

void NodeEditor::begin_step(Kind kind) {
  new_slot_ = {};
  std::string speaker;
  if (selected_ != none) {
    const YarnFile::Row& row = node()->rows[selected_];
    new_slot_ = row.step.is_clause() ? YarnFile::Slot{selected_} : YarnFile::Slot{row.slot.parent, row.slot.index + 1};
    if (kind == Kind::message && row.step.kind == kind && !row.step.has_markup) speaker = row.step.speaker;
  }
  draft = Draft::of_new(kind);
  draft.step.speaker = speaker;
  must_scroll = true;
}

void NodeEditor::begin_clause() {
  const std::vector<YarnFile::Row>& rows = node()->rows;
  const std::size_t group = rows[selected_].step.is_group() ? selected_ : rows[selected_].slot.parent;
  new_slot_ = {group};
  for (std::size_t clause = group + 1; clause < rows[group].end; clause = rows[clause].end) {
    const YarnStep& step = rows[clause].step;
    if (step.kind == Kind::branch && step.condition.empty() && !step.is_once) new_slot_ = rows[clause].slot;
  }
  draft = Draft::of_new(rows[group + 1].step.kind);
  must_scroll = true;
}

bool NodeEditor::change(Desk& desk, const std::string& label, const Result<edit::Splices>& splices) {
  const bool is_made = desk.change(label, script_.name, splices);
  refresh(desk);
  return is_made;
}

void NodeEditor::write(Desk& desk, const Story& story) {
  if (!draft.is_new && selected_ == none) return;
  const YarnStep step = draft.step;
  const char* name = look_of(step.kind).name;
  if (draft.is_new) {
    std::vector<YarnStep> clauses = draft.clauses;
    std::erase(clauses, YarnStep{.kind = Kind::option});
    const Result<YarnFile::Edit> edit = script_.outline->add(node_, new_slot_, step, clauses);
    if (!edit) return void(draft.complaint = edit.errors().front().message);
    if (!change(desk, concat("Add ", name), edit->splices)) return;
    // What comes next most likely goes inside it.
    select(edit->row + (step.is_group() ? 1 : 0));
  } else {
    const Result<edit::Splices> splices = script_.outline->change(node_, selected_, step);
    draft.complaint = splices ? "" : splices.errors().front().message;
    if (!splices || !change(desk, concat("Change ", name), splices)) return;
  }
  if ((step.kind == Kind::flag || step.kind == Kind::variable) && !story.variables.contains(step.name))
    declare(desk, step);
}

bool NodeEditor::finish(Desk& desk, const Story& story) {
  if (has_unwritten_step()) write(desk, story);
  return !has_unwritten_step();
}

void NodeEditor::declare(Desk& desk, const YarnStep& step) {
  DatumKind kind = step.kind == Kind::flag ? DatumKind::boolean : kind_of_value(step.value);
  if (kind == DatumKind::none && step.sign != "=" && step.sign != "+=") kind = DatumKind::number;
  if (kind == DatumKind::none) return;  // Yarn works it out from the expression.
  const char* first = kind == DatumKind::boolean ? "false" : kind == DatumKind::text ? "\"\"" : "0";
  const Result<YarnFile::Edit> edit =
      script_.outline->add(node_, {none, 0}, {.kind = Kind::declaration, .name = step.name, .value = first});
  if (edit && change(desk, "Declare", edit->splices)) select(selected_ + 1);
}

void NodeEditor::remove(Desk& desk) {
  if (selected_ == none) return;
  const std::size_t row = selected_;
  if (change(desk, concat("Delete ", look_of(draft.step.kind).name), script_.outline->remove(node_, row)))
    select(math::min(row, node()->rows.size() - 1));
}

void NodeEditor::move(Desk& desk, std::size_t row, YarnFile::Slot slot) {
  const Result<YarnFile::Edit> edit = script_.outline->move(node_, row, slot);
  if (!edit) return desk.complain(edit.errors());
  if (change(desk, "Move step", edit->splices)) select(edit->row);
}

void NodeEditor::nudge(Desk& desk, bool is_up) {
  if (selected_ == none) return;
  const std::vector<YarnFile::Row>& rows = node()->rows;
  const YarnFile::Row& row = rows[selected_];
  const auto [parent, index] = row.slot;
  if (is_up ? index > 0 : row.end < (parent == none ? rows.size() : rows[parent].end)) {
    move(desk, selected_, {parent, is_up ? index - 1 : index + 2});
  } else if (parent != none && !row.step.is_clause()) {
    const YarnFile::Slot group = rows[rows[parent].slot.parent].slot;
    move(desk, selected_, {group.parent, group.index + (is_up ? 0 : 1)});
  }
}

}  // namespace orrery::editor::cutscene
