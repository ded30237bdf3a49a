#include "orrery/editor/detail/scene/open_map.hpp"

#include <algorithm>
#include <cmath>

#include "orrery/editor/detail/brush.hpp"
#include "orrery/editor/detail/desk.hpp"
#include "orrery/editor/detail/showing.hpp"
#include "orrery/scene/named.hpp"

namespace orrery::editor {

Entity map_entity(const Desk& desk) {
  Entity found;
  for (const auto [entity, placed] : desk.world().query<Entity, const PlacedMap>().in(desk.level())) {
    if (!found || placed.map == desk.map()) found = entity;
  }
  return found;
}

std::optional<std::size_t> layer_for(const Desk& desk, MapLayer::Kind kind) {
  const Entity entity = map_entity(desk);
  const TileMap* map = entity ? MapReader{desk.world(), entity}.source() : nullptr;
  std::optional<std::size_t> found;
  for (std::size_t index = 0; map && index < map->layers.size(); ++index) {
    if (map->layers[index].kind != kind) continue;
    if (index == desk.brush.layer) return index;
    if (!found || kind == MapLayer::Kind::objects) found = index;
  }
  return found;
}

Vec2 origin_of(const MapReader& map, std::size_t layer) { return map.origin() + map.layer(layer).offset; }

NewNames::NewNames(Desk& desk) : desk_(desk) {
  for (const auto [named] : desk.world().query<const Named>()) taken_.insert(named.name);
}

std::string NewNames::like(std::string_view name) {
  const std::string stem{name.substr(0, name.find_last_not_of("0123456789") + 1)};
  std::string chosen{name};
  for (int& number = last_numbers_.try_emplace(stem, 1).first->second; !taken_.insert(chosen).second;)
    chosen = concat(stem, ++number);
  desk_.showing.preview().spawn(Named{chosen});  // It holds the name until the map has loaded.
  return chosen;
}

Vec2 snapped(const Desk& desk, Vec2 point, Snap snap) {
  const Entity entity = map_entity(desk);
  if (!entity || !desk.brush.snaps || ImGui::GetIO().KeyAlt) return {std::round(point.x), std::round(point.y)};
  const MapReader map{desk.world(), entity};
  point -= map.origin();
  const Int2 cell = map.grid().cell_at(point);
  const CellOutline outline = map.grid().outline_of(cell);
  std::vector<Vec2> places;
  if (snap != Snap::corners) places.push_back(map.grid().center_of(cell));
  for (std::size_t i = 0; snap != Snap::middles && i < outline.count; ++i) {
    places.push_back(outline.corners.at(i));
    if (snap == Snap::either)
      places.push_back(lerp(outline.corners.at(i), outline.corners.at((i + 1) % outline.count), 0.5F));
  }
  return map.origin() + *std::ranges::min_element(places, {}, [point](Vec2 place) { return distance(place, point); });
}

}  // namespace orrery::editor
