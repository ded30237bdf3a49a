#pragma once

#include "orrery/archive/detail/values.hpp"

// Numbers are stored as planes: the first byte of each, then the second of each, and so on. Most planes then hold few
// different bytes, or no pattern at all, and both kinds compress quickly. A float's bits are first
// rotated left by one, which gives its exponent a plane of its own.

namespace orrery::archive {

/// For numbers of 1, 2, 4 or 8 bytes. `planes` holds `size * values.count` bytes.
void split_into_planes(const Values& values, std::size_t size, bool are_floats, std::byte* planes);
void join_planes(const std::byte* planes, std::size_t size, bool are_floats, const Values& values);

}  // namespace orrery::archive
