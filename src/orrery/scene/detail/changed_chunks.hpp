#pragma once

#include <algorithm>
#include <tuple>

#include "orrery/scene/tile.hpp"
#include "orrery/world/entity.hpp"

namespace orrery::detail {

/// A chunk that differs from its map's source, on a child of the map. A snapshot copies only those that were edited.
struct ChangedChunk {
  ChunkTiles tiles;
  std::uint64_t hash = 0;  ///< Of the tiles, so that it is right after any restore.
};
ORRERY_DESCRIBE(ChangedChunk, tiles, hash);

struct ChunkPlace {
  std::uint32_t layer = 0;
  Int2 chunk;
  Entity holder;

  auto key() const { return std::tuple{layer, chunk.y, chunk.x}; }
};
ORRERY_DESCRIBE(ChunkPlace, layer, chunk, holder);

/// On a placed map: where its ChangedChunks are.
struct ChangedChunks {
  List<ChunkPlace> places;  ///< By key.

  /// Where a place with that key is, or would go.
  const ChunkPlace* seek(const ChunkPlace& wanted) const {
    return std::ranges::lower_bound(places, wanted.key(), {}, &ChunkPlace::key);
  }
  Entity holder_of(const ChunkPlace& wanted) const {
    const ChunkPlace* found = seek(wanted);
    return found != places.end() && found->key() == wanted.key() ? found->holder : Entity{};
  }
};
ORRERY_DESCRIBE(ChangedChunks, places);

}  // namespace orrery::detail
