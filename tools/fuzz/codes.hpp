#pragma once

#include <vector>

#include "orrery/archive/bytes.hpp"

namespace orrery::fuzz {

/// Reads the bytes as a pasted text, and as the bits inside a code whose checksum is right.
void try_code(ByteView bytes);
std::vector<Bytes> code_seeds();

}  // namespace orrery::fuzz
