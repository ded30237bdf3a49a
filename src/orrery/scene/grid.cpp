#include "orrery/scene/grid.hpp"

namespace orrery {
namespace {

/// Far enough for any map, and near enough that sums of cells cannot overflow.
constexpr std::int32_t farthest_cell = 1 << 29;

std::int32_t whole(float cells) { return math::clamp(math::floor_to_int(cells), -farthest_cell, farthest_cell); }
Int2 whole(Vec2 cells) { return {whole(cells.x), whole(cells.y)}; }

bool is_staggered(const Grid& grid) {
  return grid.orientation == Orientation::staggered || grid.orientation == Orientation::hexagonal;
}

/// Orthogonal, isometric and oblique grids: each cell is the same parallelogram.
struct Lattice {
  explicit Lattice(const Grid& grid) {
    const Vec2 size = to_vec2(grid.tile_size);
    const Vec2 skew = grid.orientation == Orientation::oblique ? to_vec2(grid.skew) : Vec2{};
    column = {size.x, skew.y};
    row = {skew.x, size.y};
    if (grid.orientation == Orientation::isometric) {
      origin.x = static_cast<float>(grid.rows) * size.x / 2;
      column = size / 2;
      row = {-column.x, column.y};
    }
  }

  Vec2 point_of(Vec2 cells) const { return origin + column * cells.x + row * cells.y; }
  Vec2 cells_to(Vec2 point) const {
    if (column.y == 0 && row.x == 0) return point / Vec2{column.x, row.y};
    return Vec2{cross(point - origin, row), cross(column, point - origin)} / cross(column, row);
  }

  Vec2 origin, column, row;
};

/// Staggered and hexagonal grids, as if their rows were shifted. `turn` swaps x and y where it is the columns.
struct Honeycomb {
  explicit Honeycomb(const Grid& grid) : swaps(grid.staggers_columns), shifts_even(grid.staggers_even) {
    const Int2 size = turn(Int2{grid.tile_size.x & ~1, grid.tile_size.y & ~1});
    const std::int32_t side = grid.orientation == Orientation::hexagonal ? grid.hex_side : 0;
    const std::int32_t whole_tip = static_cast<std::int32_t>((std::int64_t{size.y} - side) >> 1);
    width = static_cast<float>(size.x);
    height = static_cast<float>(size.y);
    tip = static_cast<float>(whole_tip);
    pitch = tip + static_cast<float>(side);
  }

  template <class Pair>
  Pair turn(Pair pair) const {
    return swaps ? Pair{pair.y, pair.x} : pair;
  }
  bool shifts(std::int32_t row) const { return (row % 2 == 0) == shifts_even; }
  float shift_of(std::int32_t row) const { return shifts(row) ? width / 2 : 0; }
  Vec2 top_left(Int2 cell) const { return to_vec2(cell) * Vec2{width, pitch} + Vec2{shift_of(cell.y), 0}; }
  Int2 in_row(std::int32_t row, float x) const { return {whole((x - shift_of(row)) / width), row}; }

  bool swaps, shifts_even;
  float width, height;
  float tip;    ///< The height of a cell's pointed top.
  float pitch;  ///< From one row to the next.
};

/// The box around the images of a box's corners.
template <class Function>
Box around_corners(Box box, Function image_of) {
  Box around{image_of(box.min), image_of(box.min)};
  for (const Vec2 corner : {box.max, Vec2{box.min.x, box.max.y}, Vec2{box.max.x, box.min.y}}) {
    around = around.merged({image_of(corner), image_of(corner)});
  }
  return around;
}

}  // namespace

bool Grid::is_shifted(Int2 cell) const {
  const Honeycomb comb{*this};
  return is_staggered(*this) && comb.shifts(comb.turn(cell).y);
}

Vec2 Grid::corner_of(Int2 cell) const {
  if (is_staggered(*this)) {
    const Honeycomb comb{*this};
    return comb.turn(comb.top_left(comb.turn(cell))) + Vec2{0, comb.swaps ? comb.width : comb.height};
  }
  const Lattice lattice{*this};
  const Vec2 corner = lattice.point_of(to_vec2(cell) + Vec2{0, 1});
  return orientation == Orientation::isometric ? corner + Vec2{0, lattice.row.y} : corner;
}

Vec2 Grid::center_of(Int2 cell) const {
  if (!is_staggered(*this)) return Lattice{*this}.point_of(to_vec2(cell) + Vec2{0.5F, 0.5F});
  const Honeycomb comb{*this};
  return comb.turn(comb.top_left(comb.turn(cell)) + Vec2{comb.width, comb.pitch + comb.tip} / 2);
}

CellOutline Grid::outline_of(Int2 cell) const {
  if (!is_staggered(*this)) {
    const Lattice lattice{*this};
    const auto corner = [&](float x, float y) { return lattice.point_of(to_vec2(cell) + Vec2{x, y}); };
    return {{corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)}};
  }
  const Honeycomb comb{*this};
  // Swapping x and y reverses the winding, so mirror the cell first.
  const auto corner = [&](float x, float y) {
    return comb.turn(comb.top_left(comb.turn(cell)) + Vec2{(comb.swaps ? 1 - x : x) * comb.width, y});
  };
  const Vec2 top = corner(0.5F, 0), bottom = corner(0.5F, comb.pitch + comb.tip);
  if (comb.pitch == comb.tip) return {{top, corner(1, comb.tip), bottom, corner(0, comb.tip)}};
  return {{top, corner(1, comb.tip), corner(1, comb.pitch), bottom, corner(0, comb.pitch), corner(0, comb.tip)}, 6};
}

Int2 Grid::cell_at(Vec2 point) const {
  if (!is_staggered(*this)) return whole(Lattice{*this}.cells_to(point));
  const Honeycomb comb{*this};
  const Vec2 turned = comb.turn(point);
  const Int2 cell = comb.in_row(whole(turned.y / comb.pitch), turned.x);
  const Vec2 within = turned - comb.top_left(cell);
  const bool above_tip = within.y < comb.tip * math::abs(2 * within.x / comb.width - 1);
  return comb.turn(above_tip ? comb.in_row(cell.y - 1, turned.x) : cell);
}

IntBox Grid::cells_in(Box area) const {
  Box cells;
  if (is_staggered(*this)) {
    const Honeycomb comb{*this};
    const Vec2 step{comb.width, comb.pitch};
    cells = {comb.turn((comb.turn(area.min) - Vec2{comb.width / 2, comb.tip}) / step),
             comb.turn(comb.turn(area.max) / step)};
  } else {
    cells = around_corners(area, [lattice = Lattice{*this}](Vec2 point) { return lattice.cells_to(point); });
  }
  // The margin takes in cells that only touch the area.
  cells = cells.grown(1.0F / 64);
  return {whole(cells.min), whole(cells.max) + Int2{1, 1}};
}

Box Grid::bounds_of(IntBox cells) const {
  const Vec2 first = to_vec2(cells.min), size = to_vec2(cells.size());
  if (is_staggered(*this)) {
    const Honeycomb comb{*this};
    const Vec2 step{comb.width, comb.pitch};
    const Vec2 overhang{comb.turn(size).y > 1 ? comb.width / 2 : 0, comb.tip};
    return Box::at(comb.turn(comb.turn(first) * step), comb.turn(comb.turn(size) * step + overhang));
  }
  if (orientation == Orientation::isometric) {
    const Vec2 half = to_vec2(tile_size) / 2;
    return Box::at(half * (first.x + first.y), half * (size.x + size.y));
  }
  return around_corners(Box::at(first, size), [lattice = Lattice{*this}](Vec2 at) { return lattice.point_of(at); });
}

}  // namespace orrery
