#pragma once

#include <unordered_map>

#include "orrery/physics/detail/pieces.hpp"
#include "orrery/scene/placed_map.hpp"

namespace orrery::detail {

/// What the tiles of one placed map block. It keeps the pieces of each kind of tile, and reads cells as they now are,
/// so it lasts until the map's layout changes.
class SolidTiles {
 public:
  SolidTiles(const World& world, Entity map);

  Entity map() const { return map_; }
  /// Adds at least those that touch the area. Both are relative to `origin`, which keeps them precise.
  void gather(const World& world, Box area, Vec2 origin, Pieces& pieces, std::vector<Vec2>& only_sides);

 private:
  struct Kind {
    Pieces pieces;  ///< From `Grid::corner_of` the cell.
    Material material;
    bool solid = false;
  };

  struct Layer {
    std::size_t index = 0;
    Vec2 offset;
    bool solid = false;
  };

  const Kind& kind_of(const MapReader& reader, Tile tile);

  Entity map_;
  std::vector<Layer> layers_;
  Convex cell_;   ///< From its corner.
  Box overhang_;  ///< Every point of a tile's pieces lies within this of some point of its cell.
  Box bounds_;    ///< Around all that it could block, from the map's origin.
  std::unordered_map<std::uint32_t, Kind> kinds_;
};

}  // namespace orrery::detail
