#pragma once

#include "orrery/rpg/swarm_probe.hpp"
#include "orrery/rpg/swarms.hpp"
#include "orrery/scene/tile_map.hpp"

namespace orrery::rpg {

/// What a map's layers say about swarms.
class SwarmLayers {
 public:
  SwarmLayers(const Content& content, const TileMap& map);

  /// Whether the layer of that index is one of them.
  bool has(std::size_t layer) const;
  std::vector<SwarmProbe::Layer> listed() const;
  Errors check(Name file) const;
  /// One for each cell of the mask at which some swarm is painted. Positions are from the map's origin.
  std::vector<std::pair<Vec2, Nest>> nests() const;

 private:
  struct Paint {
    const MapLayer* layer = nullptr;
    List<Ref<kind::swarm>> swarms;
    bool clears = false;
  };

  std::int32_t level_at(Vec2 point) const;
  Tile tile_at(const MapLayer& layer, Vec2 point) const;

  const Content& content_;
  const TileMap& map_;
  const MapLayer *levels_ = nullptr, *mask_ = nullptr;
  std::vector<Paint> paints_;  ///< From the bottom.
};

}  // namespace orrery::rpg
