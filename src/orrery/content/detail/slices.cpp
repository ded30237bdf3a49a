#include "orrery/content/detail/slices.hpp"

namespace orrery::content {

std::vector<IntBox> slice_grid(const Node& grid, Int2 image_size, Int2 cell_size, std::int64_t most_cells) {
  const std::int32_t margin = grid["margin"].int32(0, limits::image_side, 0);
  const std::int32_t spacing = grid["spacing"].int32(0, limits::image_side, 0);
  const Int2 step = cell_size + Int2{spacing, spacing};
  const std::int32_t columns = math::max(0, (image_size.x - margin + spacing) / step.x);
  const std::int32_t rows = math::max(0, (image_size.y - margin + spacing) / step.y);
  if (columns * rows > most_cells) {
    grid.refuse(concat("the grid cuts the image into ", columns * rows, " pieces, and the most is ", most_cells,
                       "; check their size"));
  }
  std::vector<IntBox> cells;
  for (std::int32_t row = 0; row < rows; ++row) {
    for (std::int32_t column = 0; column < columns; ++column) {
      const Int2 corner{margin + column * step.x, margin + row * step.y};
      cells.push_back({corner, corner + cell_size});
    }
  }
  return cells;
}

void check_within(const Node& where, IntBox area, Int2 image_size) {
  if (!area.empty() && area.max.x <= image_size.x && area.max.y <= image_size.y) return;
  where.refuse(concat("the ", area.size().x, " by ", area.size().y, " pixels at ", area.min.x, ", ", area.min.y,
                      " do not lie within the image, which is ", image_size.x, " by ", image_size.y));
}

}  // namespace orrery::content
