#pragma once

#include "orrery/physics/detail/convex.hpp"

namespace orrery::detail {

/// How a ray or a shape meets one convex obstacle.
struct Meeting {
  float distance = 0;
  Vec2 point, normal;
  bool starts_inside = false;
  /// The normal could be that of either side. On a seam between two pieces, the other piece has the right one.
  bool is_on_corner = false;
};

/// The ray starts at (0, 0). It meets a surface that it only grazes, so that it cannot slip through a seam.
std::optional<Meeting> meet_ray(Vec2 move, const Convex& obstacle);
std::optional<Meeting> meet_moving(const Convex& shape, Vec2 move, const Convex& obstacle);
/// Its distance is negative.
std::optional<Meeting> meet_overlapping(const Convex& shape, const Convex& obstacle);

}  // namespace orrery::detail
