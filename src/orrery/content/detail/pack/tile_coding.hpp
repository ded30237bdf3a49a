#pragma once

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/scene/tile.hpp"

namespace orrery::content {

/// As runs that repeat the tile before them or the row above them, with single tiles between.
void put_tiles(Bytes& out, const ChunkTiles& tiles);
/// `tiles` must be empty. Bad data is a Fault.
void take_tiles(archive::ByteReader& in, ChunkTiles& tiles);

}  // namespace orrery::content
