#pragma once

#include <vector>

#include "orrery/core/color.hpp"
#include "orrery/core/geometry.hpp"

namespace orrery {

/// Content: a decoded picture. Only the view reads these.
struct Image {
  Int2 size;
  std::vector<Color> pixels;  ///< Row by row, from the top.
};

}  // namespace orrery
