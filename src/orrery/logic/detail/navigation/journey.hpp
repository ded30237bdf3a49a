#pragma once

#include "orrery/core/geometry.hpp"
#include "orrery/core/list.hpp"
#include "orrery/world/entity.hpp"

namespace orrery::nav {

/// A navigator's goal and progress.
struct Journey {
  Entity target;
  Vec2 goal;  ///< Where the target is, if it has one.
  float within = 0;
};
ORRERY_DESCRIBE(Journey, target, goal, within);

/// Apart from the Journey, so that snapshots copy the list only when a search has changed it.
struct JourneyCorners {
  List<Vec2> points;
};
ORRERY_DESCRIBE(JourneyCorners, points);

}  // namespace orrery::nav
