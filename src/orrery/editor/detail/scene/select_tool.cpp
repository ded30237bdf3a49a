#include "orrery/editor/detail/scene/select_tool.hpp"

#include <algorithm>
#include <cmath>

#include "orrery/editor/detail/brush.hpp"
#include "orrery/editor/detail/desk.hpp"
#include "orrery/editor/detail/scene/open_map.hpp"
#include "orrery/editor/detail/scene/overlays.hpp"
#include "orrery/editor/detail/showing.hpp"
#include "orrery/editor/detail/tabs.hpp"
#include "orrery/editor/detail/widgets.hpp"
#include "orrery/scene/named.hpp"

namespace orrery::editor {
namespace {

constexpr float handle_radius = 5;
constexpr std::size_t most_highlights = 2000;

/// Those of the selection that the tools may change.
std::vector<Sight> selected_objects(const Desk& desk) {
  std::vector<Sight> objects;
  for (const Entity entity : desk.showing.edits_map() ? desk.selection() : std::span<const Entity>{}) {
    if (desk.world().has<MapObject>(entity)) objects.push_back(sight_of(desk.world(), entity));
  }
  return objects;
}

std::uint32_t id_of(const Desk& desk, const Sight& object) { return desk.world().get<MapObject>(object.entity).id; }

std::vector<std::uint32_t> ids_of(const Desk& desk, const std::vector<Sight>& objects) {
  std::vector<std::uint32_t> ids;
  ids.reserve(objects.size());
  for (const Sight& object : objects) ids.push_back(id_of(desk, object));
  return ids;
}

struct Handles {
  Vec2 turn;
  std::optional<Vec2> size;
};

/// In the window. Only a lone object has them.
std::optional<Handles> handles_of(const Desk& desk, const PanZoom& view) {
  const std::vector<Sight> objects = desk.selection().size() == 1 ? selected_objects(desk) : std::vector<Sight>{};
  if (objects.empty()) return std::nullopt;
  const Sight& object = objects[0];
  const Outline& outline = desk.world().get<MapObject>(object.entity).outline;
  const float reach = math::max(object.shape.size().x * view.zoom / 2, 9.0F) + 16;
  Handles handles{view.to_screen(object.middle()) + object.at.rotation.forward() * reach};
  const bool is_frame = outline.form != Outline::Form::polygon && outline.form != Outline::Form::polyline;
  if (is_frame && outline.points.size() == 4 && outline.points[0] == Vec2{} && outline.points[1].y == 0)
    handles.size = view.to_screen(object.at * outline.points[2]);
  return handles;
}

/// A shape turns about its middle, and a point about itself.
edit::ObjectMove turned(const Desk& desk, const Sight& object, float degrees) {
  const bool is_point = desk.world().get<MapObject>(object.entity).outline.form == Outline::Form::point;
  const Vec2 arm = is_point ? Vec2{} : object.at.position - object.middle();
  return {id_of(desk, object), Rotation::from_degrees(degrees) * arm - arm, degrees};
}

void preview_moves(Desk& desk, const std::vector<Sight>& objects, const std::vector<edit::ObjectMove>& moves) {
  World& world = desk.showing.preview();
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const Transform was = world.get<Transform>(objects[i].entity);
    const Transform now{objects[i].at.position + moves[i].by,
                        Rotation::from_degrees(moves[i].degrees) * objects[i].at.rotation};
    const Transform undone{was.rotation.inverse() * -was.position, was.rotation.inverse()};
    for (const Entity part : world.family_of(objects[i].entity)) {
      if (auto* at = world.try_edit<Transform>(part)) *at = part == objects[i].entity ? now : now * (undone * *at);
    }
  }
}

void commit(Desk& desk, const char* label, const std::vector<edit::ObjectMove>& moves) {
  const auto is_any = [](const edit::ObjectMove& move) { return move.by != Vec2{} || move.degrees != 0; };
  if (std::ranges::any_of(moves, is_any))
    desk.change_map(label, desk.map(), [&moves](const edit::MapFile& map) { return map.move_objects(moves); });
}

/// Copies that have names get their own.
void copy(Desk& desk, const std::vector<Sight>& originals, Vec2 by) {
  std::vector<std::uint32_t> ids = ids_of(desk, originals);
  const auto add = [&ids, by](const edit::MapFile& map) -> Result<edit::Splices> {
    const Result<edit::MapFile::Added> added = map.copy_objects(ids, by);
    if (!added) return added.errors();
    ids = added->ids;
    return added->splices;
  };
  if (!desk.change_map("Copy", desk.map(), add)) return;
  desk.change_map("Copy", desk.map(), [&](const edit::MapFile& map) -> Result<edit::Splices> {
    NewNames names{desk};
    edit::Splices all;
    for (std::size_t i = 0; i < ids.size(); ++i) {
      const auto* named = desk.world().find<Named>(originals[i].entity);
      const Result<edit::Splices> own =
          named ? map.rename_object(ids[i], names.like(named->name.view())) : edit::Splices{};
      if (!own) return own;
      all.insert(all.end(), own->begin(), own->end());
    }
    return all;
  });
  desk.showing.selection.await(desk.map(), ids);
}

}  // namespace

void SelectTool::update(Desk& desk, const PanZoom& view, Sights& sights) {
  hovered_ = view.is_hovered && drag_ == Drag::none ? sights.under_mouse(desk, view) : Entity{};
  if (view.is_panning()) return;
  if (ImGui::IsItemClicked()) press(desk, view);
  if (drag_ == Drag::none) return obey_keys(desk, view);
  if (PanZoom::is_called_off()) return void(drag_ = Drag::none);
  ImGui::IsMouseDown(ImGuiMouseButton_Left) ? drag(desk, view) : release(desk, view, sights);
}

void SelectTool::press(Desk& desk, const PanZoom& view) {
  if (desk.brush.picker) {
    const auto take = std::exchange(desk.brush.picker, nullptr);
    if (hovered_) take(hovered_);
    return;
  }
  from_ = view.mouse();
  moves_.clear();
  const std::optional<Handles> handles = handles_of(desk, view);
  const auto is_under = [&](Vec2 handle) { return distance(handle, view.to_screen(from_)) < handle_radius + 3; };
  if (handles && is_under(handles->turn)) {
    drag_ = Drag::turn;
  } else if (handles && handles->size && is_under(*handles->size)) {
    drag_ = Drag::size;
  } else {
    std::vector<Entity> chosen;
    const bool adds = ImGui::GetIO().KeyShift, was_chosen = desk.showing.selection.holds(hovered_);
    if (adds || was_chosen) chosen.assign(desk.selection().begin(), desk.selection().end());
    if (adds && was_chosen) std::erase(chosen, hovered_);
    if (hovered_ && !was_chosen) chosen.push_back(hovered_);
    desk.showing.selection.set(desk.world(), std::move(chosen));
    // Inside a large shape, a drag draws a box unless the shape was selected already.
    const bool is_large =
        hovered_ && !was_chosen && length(sight_of(desk.world(), hovered_).shape.size()) * view.zoom > 300;
    drag_ = hovered_ && !adds && !is_large ? Drag::pressed : Drag::box;
    if (hovered_) grabbed_at_ = desk.world().get<Transform>(hovered_).position;
  }
  held_ = selected_objects(desk);
  size_ = {};
}

void SelectTool::drag(Desk& desk, const PanZoom& view) {
  if (!ImGui::IsMouseDragging(ImGuiMouseButton_Left, 4) || held_.empty() || !desk.showing.edits_map()) return;
  if (drag_ == Drag::pressed) drag_ = Drag::move;
  const Sight& first = held_[0];
  if (drag_ == Drag::size) {
    size_ =
        upper_of(first.at.rotation.inverse() * (snapped(desk, view.mouse(), Snap::either) - first.at.position), {1, 1});
  } else if (drag_ == Drag::turn) {
    const float step = desk.brush.snaps && !ImGui::GetIO().KeyAlt ? 15 : 1;
    const float wanted = std::round(edit::degrees_of(Rotation::facing(view.mouse() - first.middle())) / step) * step;
    moves_ = {turned(desk, first, wanted - edit::degrees_of(first.at.rotation))};
    preview_moves(desk, held_, moves_);
  } else if (drag_ == Drag::move) {
    const Vec2 by = snapped(desk, grabbed_at_ + view.mouse() - from_, Snap::either) - grabbed_at_;
    if (!moves_.empty() && moves_[0].by == by) return;
    moves_.clear();
    for (const Sight& object : held_) moves_.push_back({id_of(desk, object), by});
    preview_moves(desk, held_, moves_);
  }
}

void SelectTool::release(Desk& desk, const PanZoom& view, Sights& sights) {
  const Drag ended = std::exchange(drag_, Drag::none);
  if (ended == Drag::move || ended == Drag::turn) commit(desk, ended == Drag::move ? "Move" : "Turn", moves_);
  if (ended == Drag::size && size_ != Vec2{}) {
    desk.change_map("Resize", desk.map(),
                    [&](const edit::MapFile& map) { return map.resize_object(id_of(desk, held_[0]), size_); });
  }
  if (ended != Drag::box || distance(from_, view.mouse()) * view.zoom < 4) return;
  const Box box{lower_of(from_, view.mouse()), upper_of(from_, view.mouse())};
  std::vector<Entity> chosen;
  if (ImGui::GetIO().KeyShift) chosen.assign(desk.selection().begin(), desk.selection().end());
  const bool adds = !chosen.empty();
  for (const Sight& sight : sights.in(desk, view)) {
    const bool is_within = box.contains(sight.at * sight.shape.min) && box.contains(sight.at * sight.shape.max);
    if (is_within && !desk.world().parent_of(sight.entity) && !(adds && desk.showing.selection.holds(sight.entity)))
      chosen.push_back(sight.entity);
  }
  desk.showing.selection.set(desk.world(), std::move(chosen));
}

void SelectTool::paste(Desk& desk, const PanZoom& view, Vec2 step) const {
  std::vector<Sight> originals;
  for (const auto [entity, object] : desk.world().query<Entity, const MapObject>()) {
    if (object.map == copied_from_ && std::ranges::binary_search(copied_, object.id))
      originals.push_back(sight_of(desk.world(), entity));
  }
  if (originals.empty())
    return desk.complain(
        {{.message = "what was copied is no longer in this map; a paste copies objects as they now are"}});
  copy(desk, originals, view.is_hovered ? snapped(desk, view.mouse(), Snap::either) - originals[0].at.position : step);
}

void SelectTool::obey_keys(Desk& desk, const PanZoom& view) {
  if (shortcut("escape")) desk.brush.picker ? void(desk.brush.picker = nullptr) : desk.select({});
  const bool has_keys = view.is_hovered || desk.tabs.has_focus("Scene") || desk.tabs.has_focus("Entities");
  if (!is_any_key_pressed() || !has_keys || !desk.showing.edits_map()) return;
  const Vec2 cell = to_vec2(MapReader{desk.world(), map_entity(desk)}.grid().tile_size);
  if (shortcut("ctrl+v") && !copied_.empty()) return paste(desk, view, cell);

  const std::vector<Sight> objects = selected_objects(desk);
  if (objects.empty()) return;
  const std::vector<std::uint32_t> ids = ids_of(desk, objects);
  if (shortcut("ctrl+d")) return copy(desk, objects, cell);
  if (shortcut("ctrl+c")) {
    copied_from_ = desk.map();
    copied_ = ids;
    std::ranges::sort(copied_);
  }
  if (shortcut("delete") || shortcut("backspace")) {
    desk.change_map("Delete", desk.map(), [&ids](const edit::MapFile& map) { return map.remove_objects(ids); });
    return desk.select({});
  }

  const auto way = [](const char* less, const char* more) {
    return (shortcut(more) ? 1.0F : 0) - (shortcut(less) ? 1.0F : 0);
  };
  const Vec2 by = Vec2{way("left", "right"), way("up", "down")} * (desk.brush.snaps ? cell / 2 : Vec2{1, 1});
  const float degrees = shortcut("r") ? 90 : shortcut("shift+r") ? 15 : 0;
  if (by == Vec2{} && degrees == 0) return;
  std::vector<edit::ObjectMove> moves;
  moves.reserve(objects.size());
  for (const Sight& object : objects)
    moves.push_back(degrees != 0 ? turned(desk, object, degrees) : edit::ObjectMove{id_of(desk, object), by});
  preview_moves(desk, objects, moves);
  commit(desk, degrees != 0 ? "Turn" : "Move", moves);
}

void SelectTool::draw(const Desk& desk, const PanZoom& view) const {
  const World& world = desk.world();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (world.has<Transform>(hovered_) && view.is_hovered)
    draw_highlight(world, view, sight_of(world, hovered_), desk.brush.picker ? ink::good : ink::text.faded(0.6F));
  for (const Entity entity : desk.selection().first(math::min(desk.selection().size(), most_highlights))) {
    if (world.has<Transform>(entity) && world.level_of(entity) == desk.level())
      draw_highlight(world, view, sight_of(world, entity), ink::accent);
  }
  if (drag_ == Drag::box) {
    const Vec2 from = view.to_screen(from_), to = view.to_screen(view.mouse());
    list.AddRectFilled(im(from), im(to), im(ink::info.faded(0.12F)));
    list.AddRect(im(lower_of(from, to)), im(upper_of(from, to)), im(ink::info));
  }
  if (drag_ == Drag::size && size_ != Vec2{}) draw_highlight(world, view, {{}, held_[0].at, {{}, size_}}, ink::good);

  const std::optional<Handles> handles = desk.brush.tool == Tool::select ? handles_of(desk, view) : std::nullopt;
  if (!handles) return;
  const Vec2 reach{handle_radius, handle_radius};
  list.AddCircleFilled(im(handles->turn), handle_radius, im(ink::accent));
  mark("turn handle", Box::around(handles->turn, reach));
  if (!handles->size) return;
  list.AddRectFilled(im(*handles->size - reach * 0.8F), im(*handles->size + reach * 0.8F), im(ink::accent));
  mark("size handle", Box::around(*handles->size, reach));
}

}  // namespace orrery::editor
