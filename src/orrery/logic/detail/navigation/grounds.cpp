#include "orrery/logic/detail/navigation/grounds.hpp"

#include <algorithm>

#include "orrery/logic/surface.hpp"
#include "orrery/world/content.hpp"
#include "orrery/world/world.hpp"

namespace orrery::nav {
namespace {

Cost cost_of(float number) {
  if (number < 0) return 0;
  return static_cast<Cost>(math::clamp<std::int32_t>(math::to_int(number * plain_cost + 0.5F), 1, highest_cost));
}

std::optional<Cost> cost_to(const Traveller& traveller, const Surface& surface, const Value& map_properties) {
  for (const GroundCost& entry : traveller.costs) {
    if (surface.is_called(entry.ground.view())) return cost_of(entry.cost);
  }
  if (traveller.flies) return std::nullopt;
  // An editor fills an unset number with 0.
  if (const float own = surface.number("cost"); own != 0) return cost_of(own);
  for (const Value& property : map_properties.items) {
    constexpr std::string_view prefix = "cost_";
    const std::string_view key = property.key;
    if (is_same_word(key.substr(0, prefix.size()), prefix) && surface.is_called(key.substr(prefix.size())) &&
        number_in(property) != 0) {
      return cost_of(number_in(property));
    }
  }
  return std::nullopt;
}

template <class Item>
std::vector<Item>& emptied_scratch() {
  thread_local std::vector<Item> items;
  items.clear();
  return items;
}

}  // namespace

Grounds::Grounds(const World& world, std::span<const Entity> maps, const Traveller& traveller) {
  const Value nothing;
  for (const Entity entity : maps) {
    const MapReader reader{world, entity};
    const TileMap* source = reader.source();
    Map& map = maps_.emplace_back(Map{entity, reader.bounds()});
    const auto cost_of_surface = [&](const Surface& surface) {
      const std::optional<Cost> cost = cost_to(traveller, surface, source ? source->properties : nothing);
      if (cost.value_or(0) != 0) {
        cheapest = math::min(cheapest, *cost);
        dearest = math::max(dearest, *cost);
      }
      return cost;
    };

    bool has_tile_costs = false;
    for (const TilesetUse& use : reader.tilesets()) {
      std::vector<std::optional<Cost>>& costs = map.tiles.emplace_back();
      for (const TileInfo& info : world.content().get<Tileset>(use.tileset).tiles) {
        has_tile_costs |= costs.emplace_back(cost_of_surface({info.class_name, info.properties})).has_value();
      }
    }
    for (std::size_t index = reader.layer_count(); index-- > 0;) {
      const LayerStyle& style = reader.layer(index);
      if (!reader.holds_tiles(index) || style.parallax != Vec2{1, 1}) continue;
      const Value& properties = source && index < source->layers.size() ? source->layers[index].properties : nothing;
      const std::optional<Cost> cost = cost_of_surface({style.name, properties});
      if (cost || has_tile_costs) map.layers.push_back({index, style.offset, cost});
    }
  }
  std::ranges::reverse(maps_);
}

Grounds::Reader::Reader(const World& world, const Grounds& grounds, Box area)
    : maps_(emptied_scratch<std::pair<const Map*, MapReader>>()) {
  for (const Map& map : grounds.maps_) {
    if (!map.bounds.overlaps(area.grown(1))) continue;
    maps_.emplace_back(&map, MapReader{world, map.entity});
    has_costs_ = has_costs_ || !map.layers.empty();
  }
}

bool Grounds::Reader::is_on_a_map(Vec2 point) const {
  return std::ranges::any_of(maps_, [point](const auto& entry) {
    const MapReader& reader = entry.second;
    return reader.cells().contains(reader.grid().cell_at(point - reader.origin()));
  });
}

Cost Grounds::Reader::cost_at(Vec2 point) const {
  for (const auto& [map, reader] : maps_) {
    for (const Layer& layer : map->layers) {
      const Tile tile = reader.tile(layer.index, reader.grid().cell_at(point - reader.origin() - layer.offset));
      const TilesetUse* use = tileset_of(reader.tilesets(), tile);
      if (!use) continue;
      const auto& costs = map->tiles[static_cast<std::size_t>(use - reader.tilesets().data())];
      const std::uint32_t index = tile.id() - use->first_id;
      if (index < costs.size() && costs[index]) return *costs[index];
      if (layer.cost) return *layer.cost;
    }
  }
  return plain_cost;
}

}  // namespace orrery::nav
