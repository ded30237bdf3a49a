#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "orrery/core/delegate.hpp"
#include "orrery/scene/tile_map.hpp"

namespace orrery {

class World;

/// A map in a level, with its origin at the entity's position. Its tiles are content until they are changed, and world
/// state from then on. Read it through MapReader, and change it through edit_map.hpp.
struct PlacedMap {
  using Needs = Components<Transform>;

  Name map;  ///< Empty for one that code has made.
};
ORRERY_DESCRIBE((PlacedMap, seen_by(Audience::everyone)), map);

/// All of a map but its tiles and objects. A placed map has this component if code made it, or gave it more layers or
/// tilesets than its source has.
struct MapLayout {
  Grid grid;
  IntBox cells;
  List<LayerStyle> layers;    ///< From the bottom.
  List<TilesetUse> tilesets;  ///< By rising first id.
};
ORRERY_DESCRIBE((MapLayout, seen_by(Audience::everyone)), grid, cells, layers, tilesets);

namespace detail {
struct ChangedChunks;
}

/// Places a map, or every map of a Tiled world, and spawns their objects. Returns the first map's entity.
/// A Fault if it does not load.
Entity place_map(World& world, Name map, Level level = main_level, Vec2 position = {});

/// The level that has the map's name, or else the first in which the map (or every map of a Tiled world) is placed. If
/// there is none, this adds one of that name and places the map there. Any way of writing the path will do.
Level load_level(World& world, Name map);

/// The entities of the maps that are now placed in a level.
List<Entity> maps_in(const World& world, Level level = main_level);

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

  /// A Fault if the entity has no PlacedMap.
  MapReader(const World& world, Entity map);

  Vec2 origin() const { return origin_; }
  const Grid& grid() const;
  IntBox cells() const;
  /// In the level's coordinates.
  Box bounds() const;
  /// The content that it was placed from, for image layers and the like; null if code made it.
  const TileMap* source() const { return source_; }
  std::span<const TilesetUse> tilesets() const;

  /// The source's layers keep their indexes, whatever their kind.
  std::size_t layer_count() const;
  const LayerStyle& layer(std::size_t index) const;
  /// The index of the lowest tile layer of that name. If there is none, it is a Fault that suggests one.
  std::size_t layer_index(Name name) const;
  /// For a layer that may be missing.
  std::optional<std::size_t> find_layer(Name name) const;
  /// False for the source's image and object layers.
  bool holds_tiles(std::size_t layer) const;

  Tile tile(std::size_t layer, Int2 cell) const;
  Tile tile(Name layer, Int2 cell) const { return tile(layer_index(layer), cell); }
  Chunk chunk(std::size_t layer, Int2 chunk) const;
  Found find(Tile tile) const;
  /// Visits those of the cells that are not empty, chunk by chunk. `visit` must not change the map.
  void each_tile(std::size_t layer, IntBox within, Delegate<void(Int2 cell, Tile tile)> visit) const;

 private:
  const World* world_;
  Vec2 origin_;
  const TileMap* source_;
  const MapLayout* layout_;
  const detail::ChangedChunks* changed_;
};

}  // namespace orrery
