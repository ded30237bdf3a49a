#pragma once

#include <string>
#include <vector>

#include "orrery/physics/detail/convex.hpp"

namespace orrery::detail {

/// Adds a few clockwise convex pieces that make up the polygon, whose corners must be finite. If it cannot be split,
/// returns why, in words that follow "its outline".
std::string split_polygon(std::span<const Vec2> corners, std::vector<Convex>& pieces);

}  // namespace orrery::detail
