#include "orrery/content/detail/pack/tile_coding.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "orrery/archive/detail/refusal.hpp"

namespace orrery::content {
namespace {

// Each step is a varint. An odd one is a tile, with its flags moved to the low end. An even one is a run: its second
// bit says whether it repeats the row above, and the rest is its length. What lies before the chunk counts as empty.
constexpr int flag_bits = 4;

Tile tile_before(const ChunkTiles& tiles, std::size_t at, std::size_t back) {
  return at >= back ? tiles[at - back] : Tile{};
}

std::size_t length_of_run(const ChunkTiles& tiles, std::size_t start, std::size_t back) {
  std::size_t end = start;
  while (end < tiles.size() && tiles[end] == tile_before(tiles, end, back)) ++end;
  return end - start;
}

}  // namespace

void put_tiles(Bytes& out, const ChunkTiles& tiles) {
  for (std::size_t at = 0; at < tiles.size();) {
    const std::size_t along = length_of_run(tiles, at, 1), down = length_of_run(tiles, at, chunk_side);
    if (const std::size_t length = math::max(along, down); length > 0) {
      archive::put_varint(out, length << 2 | (down > along ? 2 : 0));
      at += length;
    } else {
      archive::put_varint(out, std::uint64_t{std::rotl(tiles[at++].bits, flag_bits)} << 1 | 1);
    }
  }
}

[[gnu::flatten]] void take_tiles(archive::ByteReader& in, ChunkTiles& tiles) {
  for (std::size_t at = 0; at < tiles.size();) {
    const std::uint64_t step = in.varint();
    if (step % 2 == 1) {
      tiles[at++] = {std::rotr(static_cast<std::uint32_t>(step >> 1), flag_bits)};
      continue;
    }
    if (step >> 2 > tiles.size() - at) archive::impossible("a run of tiles goes past its chunk");
    const std::size_t end = at + static_cast<std::size_t>(step >> 2);
    if ((step & 2) != 0) {
      for (at = math::max<std::size_t>(at, chunk_side); at + chunk_side <= end; at += chunk_side)
        std::memcpy(&tiles[at], &tiles[at - chunk_side], chunk_side * sizeof(Tile));
      for (; at < end; ++at) tiles[at] = tiles[at - chunk_side];
    } else if (const Tile tile = tile_before(tiles, at, 1); tile != Tile{}) {
      std::fill(tiles.begin() + at, tiles.begin() + end, tile);
    }
    at = end;
  }
}

}  // namespace orrery::content
