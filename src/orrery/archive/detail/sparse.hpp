#pragma once

#include <cstdint>
#include <optional>

#include "orrery/archive/detail/values.hpp"

// Where much of a column is one number, as when most things stand still, that number is stored once. A mask has a bit
// for each row, set for those that hold another, and only these others become planes. Numbers have `width` bytes.

namespace orrery::archive {

/// As stored. `sparse_as_before` has no mask of its own, and uses the latest.
enum class Packing : std::uint8_t { dense, sparse, sparse_as_before };

constexpr std::size_t mask_size(std::size_t rows) { return (rows + 7) / 8; }

/// The number that a sample shows to be common enough for that to pay, if there is one.
std::optional<std::uint64_t> find_common(const Values& values, std::size_t width);

/// Fills the mask, copies the other numbers to `others`, which has room for all, and returns how many those are.
std::size_t take_others(const Values& values, std::size_t width, std::uint64_t common, std::byte* mask,
                        std::byte* others);

/// How many of the rows before `end` hold another number.
std::size_t count_others(const std::byte* mask, std::size_t end);

/// For a column that has no others.
void fill_with(const Values& values, std::size_t width, std::uint64_t common);

/// Undoes `take_others` for the rows from `first` on. `others` begins with theirs, and has room for one more.
void put_back_others(const Values& values, std::size_t width, std::uint64_t common, const std::byte* mask,
                     std::size_t first, const std::byte* others);

}  // namespace orrery::archive
