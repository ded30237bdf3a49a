#include "orrery/editor/detail/tree/graph.hpp"

namespace orrery::editor::tree {
namespace {

float distance_to(Box box, Vec2 point) { return distance(point, box.nearest_to(point)); }

}  // namespace

/// Lays the tree out again if it has changed, frames it, and brings a newly selected node into view.
void Graph::follow(const TreeEditor& editor) {
  const bool has_changed = std::exchange(revision_, editor.revision()) != editor.revision();
  if (std::exchange(em_, em()) != em() || has_changed) {
    cards_ = lay_out(editor.tree()->nodes);
    pressed_ = TreeFile::none;
  }
  const bool is_other_tree = std::exchange(turns_, editor.turns()) != editor.turns();
  if (cards_.empty()) return;
  const bool was_framed = view_.center == framed_.center && view_.zoom == framed_.zoom;
  if (std::exchange(must_fit_, false)) {
    view_.frame(cards_[0].extent, 1);
  } else if (is_other_tree || was_framed) {
    view_.frame(cards_[0].extent, 1);
    // A large tree opens at its top node, at a size that can be read.
    if (constexpr float least = 0.7F; view_.zoom < least) {
      view_.zoom = least;
      view_.center.x = math::min(view_.center.x, view_.shown().size().x / 2 - em());
    }
    framed_ = view_;
  }
  if ((std::exchange(revealed_, editor.selected) == editor.selected && !is_other_tree) || revealed_ == TreeFile::none ||
      pressed_ != TreeFile::none)
    return;
  const Box shown = view_.shown(), wanted = cards_[revealed_].box;
  const Vec2 margin{2.5F * em(), em()};
  if (shown.contains(wanted.min) && shown.contains(wanted.max)) return;
  view_.center += lower_of(wanted.min - margin - shown.min, {}) + upper_of(wanted.max + margin - shown.max, {});
}

std::size_t Graph::node_at(Vec2 point) const {
  for (std::size_t index = 0; index < cards_.size(); ++index) {
    if (cards_[index].box.contains(point)) return index;
  }
  return TreeFile::none;
}

/// On the middle of a node that has room it goes under that, and anywhere else beside the nearest.
std::optional<Graph::Drop> Graph::drop_at(const TreeEditor& editor, Vec2 point) const {
  const std::vector<TreeFile::Node>& nodes = editor.tree()->nodes;
  std::size_t nearest = 0;
  for (std::size_t index = 1; index < cards_.size(); ++index) {
    if (distance_to(cards_[index].box, point) < distance_to(cards_[nearest].box, point)) nearest = index;
  }
  const Box box = cards_[nearest].box;
  if ((nearest >= pressed_ && nearest < nodes[pressed_].end) || distance_to(box, point) > 4 * em()) return std::nullopt;
  const auto takes_it = [&](std::size_t parent) {
    return parent == nodes[pressed_].slot.parent || editor.has_room(parent);
  };
  const TreeFile::Slot beside = nodes[nearest].slot;
  const bool is_level = math::abs(point.y - box.center().y) < 0.35F * box.size().y;
  if (takes_it(nearest) && (is_level || !takes_it(beside.parent))) return Drop{{nearest}, box};
  if (!takes_it(beside.parent)) return std::nullopt;
  const bool is_after = point.y > box.center().y;
  const float y = is_after ? box.max.y + 0.2F * em() : box.min.y - 0.2F * em();
  return Drop{{beside.parent, beside.index + (is_after ? 1 : 0)}, {{box.min.x, y}, {box.max.x, y}}};
}

void Graph::drag(Desk& desk, TreeEditor& editor) {
  const std::optional<Drop> drop = drop_at(editor, view_.mouse());
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (drop) {
    const Box box = on_screen(view_, drop->shown_as);
    list.AddRect(im(box.min - Vec2{1, 1}), im(box.max + Vec2{1, 1}), im(ink::accent), 0.3F * em(), 0, 2.5F);
  }
  write(list, cards_[pressed_].title, vec(ImGui::GetMousePos()) + Vec2{em(), em()}, drop ? ink::accent : ink::dim);
  if (drop && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) editor.move(desk, pressed_, drop->slot);
}

std::optional<Box> Graph::adder_of(const TreeEditor& editor) const {
  if (editor.selected == TreeFile::none || is_dragging_) return std::nullopt;
  const Box box = on_screen(view_, cards_[editor.selected].box);
  const float radius = 0.6F * em();
  const Vec2 middle = editor.has_room(editor.selected) ? Vec2{box.max.x + radius + 2, box.center().y}
                                                       : Vec2{box.max.x + radius + 2, box.max.y};
  return Box{middle - Vec2{radius, radius}, middle + Vec2{radius, radius}};
}

Graph::Wish Graph::draw(Desk& desk, TreeEditor& editor, const Findings& findings) {
  view_.claim("graph");
  follow(editor);
  const Vec2 mouse = vec(ImGui::GetMousePos());
  const std::optional<Box> old_adder = adder_of(editor);
  const bool is_on_adder = view_.is_hovered && old_adder && old_adder->contains(mouse);
  const std::size_t hovered = view_.is_hovered && !is_on_adder ? node_at(view_.mouse()) : TreeFile::none;

  Wish wish = Wish::nothing;
  if (ImGui::IsItemClicked(ImGuiMouseButton_Left) && !view_.is_panning()) {
    pressed_ = hovered;
    if (!is_on_adder && hovered != TreeFile::none) revealed_ = editor.selected = hovered;
    if (hovered != TreeFile::none && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) wish = Wish::open;
  }
  if (ImGui::IsItemActive() && !view_.is_panning() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
    is_dragging_ = true;
    if (pressed_ == TreeFile::none) view_.center -= vec(ImGui::GetIO().MouseDelta) / view_.zoom;
  }
  if (ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) && !is_dragging_ &&
      pressed_ == TreeFile::none) {
    is_on_adder ? void(wish = Wish::add) : void(editor.selected = TreeFile::none);
  }
  if (view_.is_hovered && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
    if (hovered != TreeFile::none) revealed_ = editor.selected = hovered;
    wish = Wish::add;
  }
  if (hovered != TreeFile::none && !is_dragging_) {
    const auto error = findings.errors.find(hovered);
    tip(error != findings.errors.end() ? error->second : editor.tree()->nodes[hovered].comment);
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(im(view_.screen.min), im(view_.screen.max), true);
  list.AddRectFilled(im(view_.screen.min), im(view_.screen.max), im(ink::ground), 0.3F * em());
  paint(editor, cards_, findings, view_, hovered, is_dragging_ ? pressed_ : TreeFile::none);
  if (cards_.empty()) write(list, "This tree has no nodes yet.", view_.screen.center(), ink::dim, {0.5F, 0.5F});
  if (const std::optional<Box> adder = adder_of(editor)) {
    mark("adder", *adder);
    list.AddCircleFilled(im(adder->center()), adder->size().x / 2, im(is_on_adder ? ink::accent : ink::text));
    for (const Vec2 arm : {Vec2{0.32F * em(), 1}, Vec2{1, 0.32F * em()}})
      list.AddRectFilled(im(adder->center() - arm), im(adder->center() + arm), im(ink::ground));
  }
  if (is_dragging_ && pressed_ != TreeFile::none) drag(desk, editor);
  list.PopClipRect();
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    is_dragging_ = false;
    pressed_ = TreeFile::none;
  }
  return wish;
}

}  // namespace orrery::editor::tree
