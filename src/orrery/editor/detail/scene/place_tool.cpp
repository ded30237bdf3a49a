#include "orrery/editor/detail/scene/place_tool.hpp"

#include <algorithm>
#include <array>

#include "orrery/content/detail/folder.hpp"
#include "orrery/core/ascii.hpp"
#include "orrery/editor/detail/brush.hpp"
#include "orrery/editor/detail/scene/open_map.hpp"
#include "orrery/editor/detail/scene/overlays.hpp"
#include "orrery/editor/detail/scene/pictures.hpp"
#include "orrery/editor/detail/showing.hpp"
#include "orrery/editor/detail/widgets.hpp"

namespace orrery::editor {
namespace {

void place(Desk& desk, Box shape) {
  const Placeable& thing = desk.brush.placed;
  const std::string label = "Place " + thing.title;
  std::string name = ascii::lower_case(thing.title);
  std::ranges::replace_if(name, [](char c) { return c == ' ' || c == '-' || c == '.'; }, '_');
  const edit::NewObject object{thing.class_name, NewNames{desk}.like(name), shape.min, shape.size(), 0,
                               thing.properties};
  std::optional<std::size_t> layer = layer_for(desk, MapLayer::Kind::objects);
  if (!layer) {
    desk.change_map(label, desk.map(), [&layer](const edit::MapFile& map) -> Result<edit::Splices> {
      // The last click's layer may not have loaded yet.
      const bool has_one = !map.layers().empty() && map.layers().back().kind == MapLayer::Kind::objects;
      layer = map.layers().size() - (has_one ? 1 : 0);
      return has_one ? edit::Splices{} : map.add_layer(MapLayer::Kind::objects, "objects");
    });
  }
  if (!layer) return;
  const auto add = [&](const edit::MapFile& map) -> Result<edit::Splices> {
    const Result<edit::MapFile::Added> added = map.add_objects(*layer, {&object, 1});
    if (!added) return added.errors();
    desk.showing.selection.await(desk.map(), added->ids);
    return added->splices;
  };
  desk.change_map(label, desk.map(), add);
}

}  // namespace

Box PlaceTool::shape(const Desk& desk, const PanZoom& view) const {
  const Vec2 mouse = view.mouse();
  if (from_ && distance(*from_, mouse) * view.zoom > 8 &&
      !look_of_prefab(desk.game.content, desk.brush.placed.prefab)) {
    const Vec2 from = snapped(desk, *from_, Snap::corners), to = snapped(desk, mouse, Snap::corners);
    if (const Box drawn{lower_of(from, to), upper_of(from, to)}; !drawn.empty()) return drawn;
  }
  const Vec2 cell = to_vec2(MapReader{desk.world(), map_entity(desk)}.grid().tile_size);
  return Box::around(snapped(desk, mouse, Snap::middles), desk.brush.placed.is_area ? cell / 2 : Vec2{});
}

void PlaceTool::update(Desk& desk, const PanZoom& view) {
  if (desk.brush.placed.title.empty() || view.is_panning() || PanZoom::is_called_off()) return from_.reset();
  if (ImGui::IsItemClicked()) from_ = view.mouse();
  if (!from_ || ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
  if (view.is_hovered) place(desk, shape(desk, view));
  from_.reset();
}

void PlaceTool::draw(Desk& desk, const PanZoom& view) const {
  if (!view.is_hovered || desk.brush.placed.title.empty()) return;
  const Box box = shape(desk, view);
  if (const std::optional<Look> look = look_of_prefab(desk.game.content, desk.brush.placed.prefab))
    draw_picture(desk, look->picture, screen_of(view) * Affine{box.min} * look->placement, Color{}.faded(0.7F));
  if (box.empty()) return ImGui::GetWindowDrawList()->AddNgonFilled(im(view.to_screen(box.min)), 4, im(ink::good), 4);
  draw_outline(view, std::array{box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}}, ink::good,
               0.15F);
}

}  // namespace orrery::editor
