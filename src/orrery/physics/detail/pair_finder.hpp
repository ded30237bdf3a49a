#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "orrery/core/geometry.hpp"

namespace orrery::detail {

/// Pairs of numbers. The vectors are longer than `count`, so that vector code can write past it.
struct Pairs {
  std::vector<std::uint32_t> first, second;
  std::size_t count = 0;

  /// For so many more, and a vector's worth beyond.
  void make_room(std::size_t more) {
    if (count + more + 16 <= first.size()) [[likely]]
      return;
    first.resize(2 * (count + more + 16));
    second.resize(first.size());
  }
  void add(std::uint32_t a, std::uint32_t b) {
    make_room(1);
    first[count] = a;
    second[count++] = b;
  }
};

/// Boxes no larger than a cell, sorted by the cell of their top-left corner. Cells are numbered row by row, modulo the
/// size of the table, so neighbours in a row lie together however far apart the boxes are.
struct SortedGrid {
  double cell_size = 1, per_pixel = 1;
  std::uint32_t cell_mask = 0, row_step = 0;
  std::uint32_t count = 0;
  std::vector<std::uint32_t> starts;  ///< By cell, and one for the end.
  std::vector<std::uint32_t> cells, ids;
  std::vector<float> left, top, right, bottom;

  /// The row or column of a coordinate.
  std::int64_t line_of(double coordinate) const {
    constexpr double farthest = 0x1p40;
    const double line = coordinate * per_pixel, above = line > -farthest ? line : -farthest;  // Also for a NaN.
    return static_cast<std::int64_t>(math::min(above, farthest) + farthest);
  }
  std::uint32_t cell_at(std::int64_t column, std::int64_t row) const {
    return (static_cast<std::uint32_t>(row) * row_step + static_cast<std::uint32_t>(column)) & cell_mask;
  }
};

/// The broad phase of the bodies that are awake. It keeps nothing from one tick to the next, so what it finds, and in
/// what order, depends only on the boxes. Those that only touch count.
class PairFinder {
 public:
  /// The boxes must be finite, and outlive the searches.
  void build(std::span<const Box> boxes);
  /// Adds each pair of boxes that meet, once.
  void find_pairs(Pairs& pairs) const;
  /// Adds a pair of `id` and each box that meets `box`.
  void find_meeting(const Box& box, std::uint32_t id, Pairs& pairs) const;

 private:
  /// Takes those of `left_` that are about the usual size.
  void build_grid(SortedGrid& grid);

  std::span<const Box> boxes_;
  std::vector<SortedGrid> grids_;  ///< By rising size of cell.
  std::size_t grid_count_ = 0;
  std::vector<std::uint32_t> left_, taken_, cells_;
};

}  // namespace orrery::detail
