#pragma once

#include <vector>

#include "orrery/archive/bytes.hpp"

namespace orrery::fuzz {

/// Compiles a Yarn script and plays each of its nodes, through a save. What follows a form feed is its translation.
void try_yarn(ByteView bytes);
std::vector<Bytes> yarn_seeds();

}  // namespace orrery::fuzz
