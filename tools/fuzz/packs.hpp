#pragma once

#include <vector>

#include "orrery/archive/bytes.hpp"

namespace orrery::fuzz {

/// The first byte says whether the rest is a pack, its directory, or one of the kinds of piece that it holds.
void try_pack(ByteView bytes);
std::vector<Bytes> pack_seeds();

/// Reads the bytes as a patch, and as what one holds once it is unpacked.
void try_patch(ByteView bytes);
std::vector<Bytes> patch_seeds();

}  // namespace orrery::fuzz
