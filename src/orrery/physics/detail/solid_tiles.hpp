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

  /// One convex piece of a tile.
  struct Part {
    Convex shape;
    const Material& material;
    Vec2 anchor;  ///< The middle of the box around its cell, from the map's origin.
  };

  Entity map() const { return map_; }
  Vec2 cell_size() const { return cell_size_; }
  /// No part reaches further from its anchor along either axis.
  float tile_reach() const { return tile_reach_; }

  /// Visits at least those that touch the area, in an order that depends only on the state. The area and the shapes are
  /// in coordinates in which the map's origin is at `origin`, which keeps them precise.
  void each_part(const World& world, Box area, Vec2 origin, Delegate<void(const Part&)> visit);

  // These areas are from the map's origin.
  bool may_block(Box area) const;
  /// It changes when the tiles that `each_part` would visit do. It is not state.
  std::uint64_t version_of(const World& world, Box area) const;
  /// The same, but slower, and the other tiles of their chunks do not count.
  std::uint64_t hash_of(const World& world, Box area) const;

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
  IntBox cells_touching(const Grid& grid, Box within) const;

  Entity map_;
  std::vector<Layer> layers_;
  Convex cell_;  ///< From its corner.
  Vec2 cell_size_;
  float tile_reach_ = 0;
  Box overhang_;  ///< Every point of a tile's pieces lies within this of some point of its cell.
  Box bounds_;    ///< Around all that it could block, from the map's origin.
  std::unordered_map<std::uint32_t, Kind> kinds_;
};

}  // namespace orrery::detail
