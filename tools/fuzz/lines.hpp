#pragma once

#include <vector>

#include "orrery/archive/files.hpp"

namespace orrery::fuzz {

/// Compiles the text as an expression of either dialect, and runs it.
void try_expression(ByteView bytes);
std::vector<Bytes> expression_seeds();

/// Wires the text to a thing that has every part, and as its verbs, and runs that.
void try_wiring(ByteView bytes);
std::vector<Bytes> wiring_seeds();

}  // namespace orrery::fuzz
