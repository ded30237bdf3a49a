#pragma once

#include <span>
#include <string>

#include "orrery/content/detail/tiled/property_values.hpp"
#include "orrery/content/detail/tiled/tileset.hpp"

namespace orrery::content::tiled {

/// What the readers of one map's parts share.
struct MapReading {
  const Content& content;
  Name name;
  Budget& budget;
  PropertyValues properties;
  Report report;
  TilesetList tilesets;
  TileMap map;
};

struct ObjectLayer {
  Node node;
  std::size_t index;  ///< Among the map's layers.
};

/// Fills the map's objects. Its grid, tilesets and layers must have been read.
void compile_objects(MapReading& reading, std::span<const ObjectLayer> layers);

}  // namespace orrery::content::tiled
