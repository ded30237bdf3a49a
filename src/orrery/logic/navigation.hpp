#pragma once

#include "orrery/logic/detail/navigation/journey.hpp"
#include "orrery/logic/paths.hpp"
#include "orrery/scene/motion.hpp"

namespace orrery {

class Game;

/// The feature that moves Navigators. It adds `physics` too. Its system, "navigation.move", comes first in
/// Phase::forces, so a goal that is given in Phase::control is followed in the same tick.
void navigation(Game& game);

enum class Travel : std::uint8_t {
  idle,
  searching,  ///< It stands and waits for its turn of the level's budget.
  moving,
  arrived,
  no_way,  ///< It tries again when the level's walls or tiles change, or its goal moves.
};
ORRERY_DESCRIBE(Travel, idle, searching, moving, arrived, no_way);

/// Finds its way to a goal, and walks there by pushing its Displacement. Give it one with `go_to`.
struct Navigator {
  using Needs = Components<Displacement, nav::Journey, nav::JourneyCorners>;

  float speed = 60;  ///< Pixels a second.
  /// The room that it needs. With 0 it is that of its Collider, or a point if it has none.
  float radius = 0;
  bool avoids = true;       ///< Whether it steers round other navigators, and they round it.
  bool flies = false;       ///< The tiles' own costs mean nothing to it.
  bool or_nearest = false;  ///< With no way to its goal, it goes as near as it can before it says so.

  Travel status = Travel::idle;  ///< To read.
  Vec2 velocity;                 ///< To read, for facing and animation: what it asked for in the latest tick.
};
ORRERY_DESCRIBE(Navigator, (speed, range(0, 1e5)), (radius, range(0, 1e4)), avoids, flies, or_nearest, status,
                velocity);

/// Sends an entity to within so many pixels of a point, and returns how that is going. It gains a Navigator if it has
/// none. Saying the same again costs almost nothing, so call it on every tick until it gives `arrived` or `no_way`.
/// One that has arrived stays so, wherever it is taken, until the next call. A Fault if a number is not finite.
Travel go_to(World& world, Entity entity, Vec2 point, float within = 0);
/// The same for another entity, which it follows until `stop`. Touching that counts as being near enough. There is no
/// way to one that is gone, or in another level.
Travel go_to(World& world, Entity entity, Entity target, float within = 0);
/// Makes it idle. It does nothing to an entity that is gone or has no Navigator.
void stop(World& world, Entity entity);

/// The points that a moving navigator has yet to pass, its end included.
List<Vec2> way_ahead(const World& world, Entity entity);

}  // namespace orrery
