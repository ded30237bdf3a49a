#include "orrery/editor/detail/cutscene/step_list.hpp"

#include <algorithm>
#include <functional>

#include "orrery/editor/detail/cutscene/step_look.hpp"

namespace orrery::editor::cutscene {
namespace {

float indent_of(int depth) { return (0.5F + 1.2F * static_cast<float>(depth)) * em(); }

/// Scrolls no further than it must to show from one height on the screen to another.
void scroll_to(float top, float bottom) {
  const float first = ImGui::GetWindowPos().y, last = first + ImGui::GetWindowHeight();
  if (top < first) ImGui::SetScrollFromPosY(top - first, 0);
  if (top >= first && bottom > last) ImGui::SetScrollFromPosY(math::min(top - first, bottom - last), 0);
}

/// The row ahead of which a slot lies.
std::size_t row_at(const std::vector<YarnFile::Row>& rows, YarnFile::Slot slot) {
  const std::size_t end = slot.parent == YarnFile::none ? rows.size() : rows[slot.parent].end;
  std::size_t at = slot.parent == YarnFile::none ? 0 : slot.parent + 1;
  while (at < end && rows[at].slot.index < slot.index) at = rows[at].end;
  return at;
}

}  // namespace

struct StepList::Frame {
  Desk& desk;
  Story& story;
  NodeEditor& editor;
  const YarnFile::Node& node;
  std::multimap<std::size_t, std::string> errors{};  ///< By row.
  std::vector<std::size_t> playing{};
  std::optional<YarnFile::Slot> drop{};
  /// What has been asked for is done once the list is drawn, since it changes the rows.
  std::vector<std::function<void()>> deeds{};

  /// A new step that has been filled in is added instead, and the rows are then others.
  void turn_to(std::size_t row) {
    deeds.emplace_back([this, row] { editor.has_unwritten_step() ? editor.write(desk, story) : editor.select(row); });
  }
};

void StepList::draw(Desk& desk, Story& story, NodeEditor& editor, std::span<const int> playing) {
  Frame frame{desk, story, editor, *editor.node()};
  const YarnFile::Node& node = frame.node;
  heights_.resize(node.rows.size(), row_height());
  if (dragged_ >= node.rows.size()) dragged_ = YarnFile::none;
  const auto is_inside = [&node](int line) { return line >= node.line && line <= node.last_line; };
  for (const Error& error : errors_in(desk, editor.script().name)) {
    if (!is_inside(error.line)) continue;
    const std::optional<std::size_t> row = node.row_on_line(error.line);
    row ? void(frame.errors.emplace(*row, error.message)) : hint(error.message, ink::bad);
  }
  for (const int line : playing) {
    if (const auto row = is_inside(line) ? node.row_on_line(line) : std::nullopt) {
      // A choice stands on the line of its first option.
      frame.playing.push_back(node.rows[*row].step.is_clause() ? node.rows[*row].slot.parent : *row);
    }
  }

  const YarnFile::Slot slot = editor.new_slot();
  const std::size_t new_row = editor.draft.is_new ? row_at(node.rows, slot) : YarnFile::none;
  for (std::size_t index = 0; index <= node.rows.size(); ++index) {
    if (index == new_row) draw_form(frame, slot.parent == YarnFile::none ? 0 : node.rows[slot.parent].depth + 1);
    if (index == node.rows.size()) break;
    draw_row(frame, index);
    if (index == editor.selected() && !editor.draft.is_new) draw_form(frame, node.rows[index].depth);
  }
  if (node.rows.empty() && new_row == YarnFile::none)
    hint("This node has no steps yet. Add the first with the buttons above.");
  const Vec2 rest = vec(ImGui::GetContentRegionAvail());
  if (ImGui::InvisibleButton("after the steps", {math::max(rest.x, 1.0F), math::max(rest.y, 2 * row_height())}))
    frame.turn_to(YarnFile::none);
  mark("after the steps");
  if (dragged_ != YarnFile::none && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem))
    frame.drop.emplace();

  if (dragged_ != YarnFile::none && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    if (frame.drop) editor.move(desk, dragged_, *frame.drop);
    dragged_ = YarnFile::none;
  }
  for (const auto& deed : frame.deeds) deed();
}

void StepList::draw_row(Frame& frame, std::size_t index) {
  const YarnFile::Row& row = frame.node.rows[index];
  NodeEditor& editor = frame.editor;
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  const float width = math::max(ImGui::GetContentRegionAvail().x, 1.0F);
  // A row out of sight keeps the height that it last had, so that a long node costs little.
  if (ImGui::IsRectVisible({width, heights_[index]})) heights_[index] = height_of(row, width - indent_of(row.depth));
  const Box area = Box::at(corner, {width, heights_[index]});
  const bool is_playing = std::ranges::count(frame.playing, index) > 0;
  if (is_playing && index == frame.playing.back() && std::exchange(lit_, index) != index)
    scroll_to(area.min.y, area.max.y + 2 * row_height());

  ImGui::PushID(static_cast<int>(index));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{});
  const bool is_pressed = ImGui::InvisibleButton("step", im(area.size()));
  ImGui::PopStyleVar();
  ImGui::PopID();
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left) && !editor.has_unwritten_step())
    dragged_ = index;
  if (is_pressed && dragged_ == YarnFile::none) {
    const bool was_selected = index == editor.selected() && !editor.draft.is_new;
    frame.turn_to(was_selected ? YarnFile::none : index);
  }
  if (ImGui::IsItemVisible()) {
    mark(concat("step ", index + 1));
    if (is_playing) mark(concat("playing step ", index + 1));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const bool is_dragged = dragged_ != YarnFile::none && index >= dragged_ && index < frame.node.rows[dragged_].end;
    if (is_playing) {
      list.AddRectFilled(im(area.min), im(area.max), im(lerp(ink::panel, ink::good, 0.25F)));
      list.AddRectFilled(im(area.min), {area.min.x + 0.2F * em(), area.max.y}, im(ink::good));
    } else if (index == editor.selected() || is_dragged || ImGui::IsItemHovered()) {
      list.AddRectFilled(im(area.min), im(area.max),
                         im(lerp(ink::panel, ink::raised, index == editor.selected() ? 1 : 0.6F)));
    }
    for (std::size_t above = row.slot.parent; above != YarnFile::none; above = frame.node.rows[above].slot.parent) {
      const YarnFile::Row& holder = frame.node.rows[above];
      const float x = math::round(area.min.x + indent_of(holder.depth) + 0.4F * em());
      list.AddRectFilled({x, area.min.y}, {x + 1, area.max.y},
                         im(lerp(ink::panel, look_of(holder.step.kind).color, 0.4F)));
    }
    draw_step({area.min + Vec2{indent_of(row.depth), 0}, area.max}, row);
    if (dragged_ != YarnFile::none && !is_dragged) aim_drop(frame, index, area);
  }

  for (auto [error, end] = frame.errors.equal_range(index); error != end; ++error) {
    ImGui::Indent(indent_of(row.depth));
    hint(error->second, ink::bad);
    mark(concat("error at step ", index + 1));
    ImGui::Unindent(indent_of(row.depth));
  }
}

void StepList::aim_drop(Frame& frame, std::size_t index, Box area) const {
  const Vec2 mouse = vec(ImGui::GetMousePos());
  if (mouse.y < area.min.y || mouse.y >= area.max.y || mouse.x < area.min.x || mouse.x > area.max.x) return;
  const YarnFile::Row &row = frame.node.rows[index], &dragged = frame.node.rows[dragged_];
  bool is_below = mouse.y > area.center().y;
  int depth = row.depth;
  if (dragged.step.is_clause()) {
    if (row.slot.parent != dragged.slot.parent) return;
    frame.drop = {row.slot.parent, row.slot.index + (index > dragged_ ? 1 : 0)};
    is_below = index > dragged_;
  } else if (row.step.is_clause()) {
    frame.drop = {index, 0};
    is_below = true;
    ++depth;
  } else {
    is_below = is_below && !row.step.is_group();
    frame.drop = {row.slot.parent, row.slot.index + (is_below ? 1 : 0)};
  }
  const float y = is_below ? area.max.y - 1 : area.min.y + 1;
  ImGui::GetWindowDrawList()->AddLine({area.min.x + indent_of(depth), y}, {area.max.x, y}, im(ink::accent), 2);
}

void StepList::draw_form(Frame& frame, int depth) {
  NodeEditor& editor = frame.editor;
  Draft& draft = editor.draft;
  const KindLook& look = look_of(draft.step.kind);
  const Vec2 corner = vec(ImGui::GetCursorScreenPos()) + Vec2{indent_of(depth), 0};
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  const auto later = [&frame](std::function<void()> deed) { frame.deeds.push_back(std::move(deed)); };

  // The card goes behind the fields, and its height is known only after them.
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.ChannelsSplit(2);
  list.ChannelsSetCurrent(1);
  ImGui::PushID(draft.is_new ? -1 - static_cast<int>(draft.step.kind) : static_cast<int>(editor.selected()));
  ImGui::SetCursorScreenPos(im(corner + Vec2{0.8F * em(), 0.5F * em()}));
  ImGui::BeginGroup();
  if (draft.is_new) {
    text(concat("New: ", look.name), look.color);
    ImGui::SameLine();
    hint(look.about);
  }
  const bool was_typing = ImGui::GetIO().WantTextInput && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId);
  const bool is_changed = step_form(frame.desk, frame.story, draft);
  if (!draft.complaint.empty()) hint(draft.complaint, ink::bad), mark("complaint");
  const auto write_draft = [&frame] { frame.editor.write(frame.desk, frame.story); };
  if (draft.is_new) {
    const bool is_entered = ImGui::IsWindowFocused() && was_typing && shortcut("return", true);
    if (button("Add", "Return") || is_entered) later(write_draft);
    ImGui::SameLine();
    if (button("Cancel")) later([&editor] { editor.select(editor.selected()); });
  } else {
    if (is_changed) later(write_draft);
    if (button("Up", "Alt+Up, or drag it")) later([&] { editor.nudge(frame.desk, true); });
    ImGui::SameLine();
    if (button("Down", "Alt+Down, or drag it")) later([&] { editor.nudge(frame.desk, false); });
    ImGui::SameLine();
    if (button("Delete step", "Delete")) later([&] { editor.remove(frame.desk); });
    if (draft.step.is_group() || draft.step.is_clause()) {
      const bool branches = draft.step.kind == YarnStep::Kind::condition || draft.step.kind == YarnStep::Kind::branch;
      ImGui::SameLine();
      if (button(branches ? "Add branch" : "Add option")) later([&editor] { editor.begin_clause(); });
    }
  }
  ImGui::EndGroup();
  ImGui::PopID();
  const float bottom = ImGui::GetItemRectMax().y + 0.5F * em();
  list.ChannelsSetCurrent(0);
  list.AddRectFilled(im(corner), {right, bottom}, im(lerp(ink::ground, look.color, 0.06F)), 0.3F * em());
  list.AddRectFilled(im(corner), {corner.x + 2, bottom}, im(look.color));
  list.ChannelsMerge();
  ImGui::Dummy({1, 0.3F * em()});
  if (std::exchange(editor.must_scroll, false)) scroll_to(corner.y - row_height(), bottom + row_height());
}

}  // namespace orrery::editor::cutscene
