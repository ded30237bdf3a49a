#pragma once

#include <algorithm>
#include <tuple>

#include "orrery/scene/tile.hpp"
#include "orrery/world/entity.hpp"

namespace orrery::detail {

/// Where code may put tiles.
inline constexpr IntBox cells_in_reach{{-(1 << 24), -(1 << 24)}, {1 << 24, 1 << 24}};

/// A chunk that differs from its map's source, on a child of the map. A snapshot copies only those that were edited.
struct ChangedChunk {
  ChunkTiles tiles;
  std::uint64_t hash = 0;  ///< Of the tiles, so that it is right after any restore.

  /// The hash is the sum of these, so that one tile can be changed without reading the rest.
  static std::uint64_t hash_of(std::size_t index, Tile tile) { return mix(std::uint64_t{index} << 32 | tile.bits); }

  std::uint64_t whole_hash() const {
    std::uint64_t sum = 0;
    for (std::size_t index = 0; index < tiles.size(); ++index) sum += hash_of(index, tiles[index]);
    return sum;
  }
  void set(std::size_t index, Tile tile) {
    hash += hash_of(index, tile) - hash_of(index, tiles[index]);
    tiles[index] = tile;
  }
};
ORRERY_DESCRIBE((ChangedChunk, seen_by(Audience::everyone)), tiles, hash);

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
ORRERY_DESCRIBE((ChangedChunks, seen_by(Audience::everyone)), places);

}  // namespace orrery::detail
