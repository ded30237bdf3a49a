#pragma once

#include <vector>

#include "orrery/archive/files.hpp"

// Each of these checks bytes as a file of its kind. It returns whether they were accepted, and throws if they were
// refused with no file's name or for a fault in the reader.
namespace orrery::fuzz {

bool try_aseprite(ByteView bytes);
bool try_ldtk(ByteView bytes);

std::vector<Bytes> aseprite_seeds();
std::vector<Bytes> ldtk_seeds();

}  // namespace orrery::fuzz
