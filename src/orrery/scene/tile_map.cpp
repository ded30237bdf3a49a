#include "orrery/scene/tile_map.hpp"

#include <algorithm>

namespace orrery {

const TilesetUse* tileset_of(std::span<const TilesetUse> tilesets, Tile tile) {
  const auto after = std::ranges::upper_bound(tilesets, tile.id(), {}, &TilesetUse::first_id);
  return tile && after != tilesets.begin() ? &after[-1] : nullptr;
}

}  // namespace orrery
