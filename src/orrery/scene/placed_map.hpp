#pragma once

#include <cstdint>
#include <span>

#include "orrery/scene/tile_map.hpp"

namespace orrery {

class World;

/// A map in a level, with its origin at the entity's position. Its tiles are content until they are changed, and world
/// state from then on. Read it through MapReader, and change it through the functions below.
struct PlacedMap {
  using Needs = Components<Transform>;

  Name map;  ///< Empty for one that code has made.
};
ORRERY_DESCRIBE(PlacedMap, map);

/// Places a map, or every map of a Tiled world, and spawns their objects. Returns the first map's entity.
/// A Fault if it does not load.
Entity place_map(World& world, Name map, Level level = main_level, Vec2 position = {});

/// A placed map as it now is. Make one where it is needed; it lasts until the map or the world's entities change.
class MapReader {
 public:
  struct Chunk {
    const ChunkTiles* tiles = nullptr;  ///< Null if it is empty.
    std::uint64_t version = 0;          ///< A key for caches: equal versions of one chunk hold equal tiles.
  };

  struct Found {
    const Tileset* tileset = nullptr;
    const TileInfo* info = nullptr;  ///< Null for an empty or unknown tile.
  };

  MapReader(const World& world, Entity map);

  Vec2 origin() const;
  const Grid& grid() const;
  IntBox cells() const;
  /// In the level's coordinates.
  Box bounds() const;
  /// The content that it was placed from, for image layers and the like; null if code made it.
  const TileMap* source() const;
  std::span<const TilesetUse> tilesets() const;

  /// The source's layers keep their indexes, whatever their kind.
  std::size_t layer_count() const;
  const LayerStyle& layer(std::size_t index) const;

  Tile tile(std::size_t layer, Int2 cell) const;
  Chunk chunk(std::size_t layer, Int2 chunk) const;
  Found find(Tile tile) const;
};

}  // namespace orrery
