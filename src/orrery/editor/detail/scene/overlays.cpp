#include "orrery/editor/detail/scene/overlays.hpp"

#include <algorithm>
#include <array>

#include "orrery/editor/detail/desk.hpp"
#include "orrery/editor/detail/scene/open_map.hpp"
#include "orrery/editor/detail/widgets.hpp"
#include "orrery/scene/light.hpp"
#include "orrery/scene/named.hpp"
#include "orrery/scene/zone.hpp"

namespace orrery::editor {
namespace {

/// More would hide the scene, and slow it.
constexpr std::size_t most_marks = 1500, most_names = 150;

std::array<Vec2, 4> corners_of(const Transform& at, Box box) {
  return {at * box.min, at * Vec2{box.max.x, box.min.y}, at * box.max, at * Vec2{box.min.x, box.max.y}};
}

void draw_shape(const PanZoom& view, const Transform& at, const Outline& outline, Color color) {
  std::vector<Vec2> points;
  const List<Vec2>& given = outline.points;
  if (outline.form == Outline::Form::ellipse && given.size() == 4) {
    for (int degrees = 0; degrees < 360; degrees += 12) {
      const Vec2 round = Rotation::from_degrees(static_cast<float>(degrees)).forward() / 2;
      points.push_back(
          at * (lerp(given[0], given[2], 0.5F) + (given[1] - given[0]) * round.x + (given[3] - given[0]) * round.y));
    }
  } else {
    for (const Vec2 point : given) points.push_back(at * point);
  }
  const bool is_convex = outline.form != Outline::Form::polygon && outline.form != Outline::Form::polyline;
  draw_outline(view, points, color.faded(0.8F), is_convex ? 0.1F : 0, outline.form != Outline::Form::polyline);
}

void draw_pin(ImDrawList& list, Vec2 at, const Light* light) {
  list.AddCircleFilled(im(at), 6.5F, im(ink::ground.faded(0.8F)), 12);
  if (!light) return list.AddNgonFilled(im(at), 5, im(ink::info), 4);
  list.AddCircleFilled(im(at), 4, im(light->color), 10);
  for (int degrees = 0; degrees < 360; degrees += 45) {
    const Vec2 ray = Rotation::from_degrees(static_cast<float>(degrees)).forward();
    list.AddLine(im(at + ray * 7), im(at + ray * 10), im(ink::accent), 1.5F);
  }
}

/// One that would cover another is left out.
void draw_name(ImDrawList& list, std::string_view name, Vec2 top, std::vector<Box>& taken) {
  constexpr float scale = 0.87F;
  const Vec2 size = vec(ImGui::CalcTextSize(name.data(), name.data() + name.size())) * scale + Vec2{8, 2};
  const Box box = Box::at(to_vec2(floor_to_int2(top - Vec2{size.x / 2, size.y + 3})), size);
  if (std::ranges::any_of(taken, [box](Box other) { return other.overlaps(box); })) return;
  taken.push_back(box);
  list.AddRectFilled(im(box.min), im(box.max), im(ink::ground.faded(0.72F)), 3);
  write(list, name, box.min + Vec2{4, 1}, ink::text, {}, scale);
}

}  // namespace

void draw_outline(const PanZoom& view, std::span<const Vec2> points, Color color, float fill, bool is_closed) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto trace = [&] {
    for (const Vec2 point : points) list.PathLineTo(im(view.to_screen(point)));
  };
  if (fill > 0) {
    trace();
    list.PathFillConvex(im(color.faded(fill)));
  }
  trace();
  list.PathStroke(im(color), is_closed ? ImDrawFlags_Closed : 0, 1.5F);
}

void draw_grid(const Desk& desk, const PanZoom& view) {
  const Entity entity = map_entity(desk);
  if (!entity) return;
  const MapReader map{desk.world(), entity};
  const Grid& grid = map.grid();
  draw_outline(view, corners_of({}, map.bounds()), ink::line);
  const float side = static_cast<float>(math::min(grid.tile_size.x, grid.tile_size.y)) * view.zoom;
  const bool is_square = grid.orientation == Orientation::orthogonal;
  if (!desk.overlays.grid || side < (is_square ? 8 : 16)) return;

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto line = [&](Vec2 from, Vec2 to) {
    list.AddLine(im(view.to_screen(map.origin() + from)), im(view.to_screen(map.origin() + to)),
                 im(Color{160, 170, 200, 34}));
  };
  const IntBox cells = grid.cells_in(view.shown().moved(-map.origin())).intersection(map.cells());
  if (cells.empty()) return;
  if (!is_square) {
    return each_cell(cells, [&](Int2 cell) {
      const CellOutline outline = grid.outline_of(cell);
      for (std::size_t i = 0; i < outline.count / 2; ++i) line(outline.corners.at(i), outline.corners.at(i + 1));
    });
  }
  const auto corner = [&grid](int x, int y) { return to_vec2({x, y}) * to_vec2(grid.tile_size); };
  for (int x = cells.min.x + 1; x < cells.max.x; ++x) line(corner(x, cells.min.y), corner(x, cells.max.y));
  for (int y = cells.min.y + 1; y < cells.max.y; ++y) line(corner(cells.min.x, y), corner(cells.max.x, y));
}

void draw_sights(const Desk& desk, const PanZoom& view, std::span<const Sight> sights) {
  const World& world = desk.world();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  std::size_t marks = 0;
  for (const Sight& sight : sights) {
    if (sight.has_picture) continue;
    if (++marks > most_marks) break;
    const auto* object = world.find<MapObject>(sight.entity);
    const auto* zone = world.find<Zone>(sight.entity);
    if (zone && !zone->area.empty()) {
      if (desk.overlays.zones) draw_outline(view, corners_of(sight.at, zone->area), ink::violet, 0.1F);
    } else if (object && object->outline.form != Outline::Form::point) {
      const bool is_speck = math::max(sight.shape.size().x, sight.shape.size().y) * view.zoom < 3;
      if (desk.overlays.zones && !is_speck) draw_shape(view, sight.at, object->outline, zone ? ink::violet : ink::info);
    } else if (!desk.is_playing() && (object || desk.map().empty())) {
      draw_pin(list, view.to_screen(sight.at.position), world.find<Light>(sight.entity));
    }
  }
  if (!desk.overlays.names || sights.size() > most_marks) return;
  std::vector<Box> taken;
  for (const Sight& sight : sights) {
    const auto* named = world.find<Named>(sight.entity);
    if (!named || named->name.empty() || taken.size() == most_names) continue;
    const Vec2 middle = view.to_screen(sight.middle());
    draw_name(list, named->name.view(), middle - Vec2{0, math::max(sight.shape.size().y * view.zoom / 2, 9.0F)}, taken);
  }
}

void draw_highlight(const World& world, const PanZoom& view, const Sight& sight, Color color) {
  const Box least = Box::around(sight.shape.center(), Vec2{9, 9} / view.zoom);
  draw_outline(view, corners_of(sight.at, sight.shape.grown(1 / view.zoom).merged(least)), color);
  if (const auto* light = world.find<Light>(sight.entity)) {
    ImGui::GetWindowDrawList()->AddCircle(im(view.to_screen(sight.at * light->offset)), light->radius * view.zoom,
                                          im(color.faded(0.35F)), 64);
  }
}

}  // namespace orrery::editor
