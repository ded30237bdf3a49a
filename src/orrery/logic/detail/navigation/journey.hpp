#pragma once

#include "orrery/core/geometry.hpp"
#include "orrery/core/list.hpp"
#include "orrery/world/entity.hpp"

namespace orrery::nav {

/// A navigator's goal and progress. Its points are positions, as in a Transform.
struct Journey {
  std::uint64_t seal = 0;     ///< Of the terrain on which its way was last known to be good.
  std::uint64_t turn = 0;     ///< Its place in the queue for a search; 0 if it wants none.
  std::uint64_t planned = 0;  ///< The tick of its latest search.
  Entity target;
  Vec2 goal;  ///< With a target, where it would be on top of that.
  float within = 0;
  Vec2 sought;                    ///< The goal, as it was for its latest search.
  std::uint32_t field_steps = 0;  ///< How much of the flow field that it waits for has been paid for.

  std::uint32_t next = 0;  ///< Among its corners; past them, it heads for `end`.
  Vec2 leg_start, end;
  Vec2 last_position;
  /// While it moves, the nearest that it has been to the end of this leg; once it has arrived, how near it came.
  float nearest = 0;
  float stalled_ticks = 0;          ///< Since `nearest` fell.
  std::uint16_t careful_ticks = 0;  ///< For so long it keeps to the line of its leg, since something held it up.
  bool is_complete = false;         ///< Whether `end` is at the goal.
  bool is_outdated = false;         ///< The level has changed, and may have a better way.
};
ORRERY_DESCRIBE(Journey, seal, turn, planned, target, goal, within, sought, field_steps, next, leg_start, end,
                last_position, nearest, stalled_ticks, careful_ticks, is_complete, is_outdated);

/// Apart from the Journey, so that snapshots copy the list only when a search has changed it.
struct JourneyCorners {
  List<Vec2> points;
};
ORRERY_DESCRIBE(JourneyCorners, points);

/// A level's singleton: how far its searches have overrun their budget, which the next ticks make up for.
struct SearchDebt {
  std::uint64_t steps = 0;
};
ORRERY_DESCRIBE(SearchDebt, steps);

}  // namespace orrery::nav
