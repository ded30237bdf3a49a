#include "orrery/scene/tile_map.hpp"

#include <algorithm>

namespace orrery {

const ChunkTiles* MapLayer::chunk(Int2 place) const {
  const auto found = chunks.find({place.y, place.x});
  return found != chunks.end() ? &found->second : nullptr;
}

Tile MapLayer::tile(Int2 cell) const {
  const ChunkTiles* tiles = chunk(chunk_of(cell));
  return tiles ? (*tiles)[index_in_chunk(cell)] : Tile{};
}

const TilesetUse* tileset_of(std::span<const TilesetUse> tilesets, Tile tile) {
  const auto after = std::ranges::upper_bound(tilesets, tile.id(), {}, &TilesetUse::first_id);
  return tile && after != tilesets.begin() ? &after[-1] : nullptr;
}

}  // namespace orrery
