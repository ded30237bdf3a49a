#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "orrery/core/geometry.hpp"

namespace orrery {

enum class Orientation : std::uint8_t { orthogonal, isometric, staggered, hexagonal, oblique };
ORRERY_DESCRIBE(Orientation, orthogonal, isometric, staggered, hexagonal, oblique);

/// Calls `visit(Int2)` with each cell, row by row.
template <class Visit>
void each_cell(IntBox cells, Visit visit) {
  for (std::int32_t y = cells.min.y; y < cells.max.y; ++y) {
    for (std::int32_t x = cells.min.x; x < cells.max.x; ++x) visit(Int2{x, y});
  }
}

/// The corners of a cell, clockwise: four, or six for a hexagon.
struct CellOutline {
  std::array<Vec2, 6> corners;
  std::size_t count = 4;

  std::span<const Vec2> points() const { return {corners.data(), count}; }
};

/// How a map's cells lie. Points are in pixels from the map's origin, before any layer's offset.
struct Grid {
  Int2 tile_size{16, 16};
  Orientation orientation = Orientation::orthogonal;
  /// Staggered and hexagonal: whether columns are shifted rather than rows, and the even ones rather than the odd.
  bool staggers_columns = false;
  bool staggers_even = false;
  std::int32_t hex_side = 0;
  /// Isometric: the map's height in cells, which sets how far right cell (0, 0) lies.
  std::int32_t rows = 0;
  /// Oblique: pixels that each row is shifted right (x), and each column down (y).
  Int2 skew;

  /// Where the bottom-left corner of a tile's picture goes.
  Vec2 corner_of(Int2 cell) const;
  Vec2 center_of(Int2 cell) const;
  CellOutline outline_of(Int2 cell) const;
  /// The cell whose outline holds the point.
  Int2 cell_at(Vec2 point) const;
  /// At least every cell whose outline touches the area.
  IntBox cells_in(Box area) const;
  /// The rectangle that an editor shows for these cells.
  Box bounds_of(IntBox cells) const;
  /// Whether the cell lies in a shifted row or column of a staggered or hexagonal grid.
  bool is_shifted(Int2 cell) const;
};
ORRERY_DESCRIBE(Grid, tile_size, orientation, staggers_columns, staggers_even, hex_side, rows, skew);

}  // namespace orrery
