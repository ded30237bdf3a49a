#pragma once

#include <vector>

#include "orrery/content/detail/node.hpp"

namespace orrery::content {

/// The whole cells of a grid laid over an image, row by row. `grid` gives its margin and spacing.
std::vector<IntBox> slice_grid(const Node& grid, Int2 image_size, Int2 cell_size, std::int64_t most_cells);

/// Refuses `where` unless the area lies within the image.
void check_within(const Node& where, IntBox area, Int2 image_size);

}  // namespace orrery::content
