#include "orrery/editor/detail/tree/palette.hpp"

#include "orrery/core/sort.hpp"

namespace orrery::editor::tree {

std::vector<const NodeType*> Palette::search(const TreeEditor& editor) const {
  const std::size_t children = use_ == Use::retype ? editor.tree()->nodes[editor.selected].child_count
                               : use_ == Use::wrap ? 1
                                                   : 0;
  const auto rank = [this](const NodeType* type) {
    const std::string_view name = type->name;
    if (wanted_.empty() || name == wanted_) return 0;
    if (matches(name.substr(0, wanted_.size()), wanted_)) return name.size() == wanted_.size() ? 1 : 2;
    return matches(name, wanted_)                    ? 3
           : matches(name_of(type->family), wanted_) ? 4
           : matches(type->about, wanted_)           ? 5
                                                     : -1;
  };
  std::vector<const NodeType*> found;
  for (const NodeType& type : editor.types()) {
    const bool is_itself = type.family == Family::subtree && type.name == editor.tree()->id;
    if (type.most_children >= children && !is_itself && rank(&type) >= 0) found.push_back(&type);
  }
  sort_by(found, rank);
  return found;
}

void Palette::draw(Desk& desk, TreeEditor& editor) {
  if (asked_) {
    use_ = *std::exchange(asked_, std::nullopt);
    wanted_.clear();
    lit_ = 0;
    ImGui::OpenPopup("palette");
  }
  if (!ImGui::BeginPopup("palette")) return;
  if ((use_ != Use::add && editor.selected == TreeFile::none) || shortcut("escape", true)) {
    ImGui::CloseCurrentPopup();
    return ImGui::EndPopup();
  }
  const float width = 30 * em(), height = math::round(2.5F * em());
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(width);
  const bool is_typed = live_field("node type", wanted_, "Search the nodes, actions and conditions");
  const std::vector<const NodeType*> found = search(editor);
  const std::size_t was_lit = lit_;
  if (is_typed) lit_ = 0;
  if (shortcut("down", true) && lit_ + 1 < found.size()) ++lit_;
  if (shortcut("up", true) && lit_ > 0) --lit_;
  const NodeType* picked = shortcut("return", true) && lit_ < found.size() ? found[lit_] : nullptr;

  ImGui::BeginChild("types", {width, 8.5F * height});
  if (is_typed || lit_ != was_lit) ImGui::SetScrollY((static_cast<float>(lit_) - 4) * height);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{});
  each_visible(found.size(), [&](std::size_t index) {
    const NodeType& type = *found[index];
    if (ImGui::Selectable("##type", index == lit_, 0, {0, height})) picked = &type;
    mark("type " + type.name);
    const Box box = last_item();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Vec2 at = box.min + Vec2{0.5F, 0.75F} * em();
    write(list, type.name, at, color_of(type.family), {0, 0.5F});
    write(list, name_of(type.family), {box.max.x - 0.5F * em(), at.y}, ink::dim, {1, 0.5F}, 0.86F);
    write_within(list, type.about, at + Vec2{0, 1.05F * em()}, box.size().x - em(), ink::dim, 0.86F);
  });
  ImGui::PopStyleVar();
  if (found.empty()) hint("The game has no such node.");
  ImGui::EndChild();
  if (picked) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();

  if (!picked) return;
  const NodeType type = *picked;  // An edit makes the list anew.
  use_ == Use::add ? editor.add(desk, type) : use_ == Use::wrap ? editor.wrap(desk, type) : editor.retype(desk, type);
}

}  // namespace orrery::editor::tree
