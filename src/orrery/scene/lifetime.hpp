#pragma once

#include "orrery/world/entity.hpp"

namespace orrery {

class World;

/// Destroys its entity, with its children, after so much of the entity's own time: `Lifetime{1.5F}`.
struct Lifetime {
  float seconds = 1;
  float age_ticks = 0;
};
ORRERY_DESCRIBE(Lifetime, (seconds, range(0, 1e9)), age_ticks);

/// Destroys every entity that has this Player, in any level: `game.on_leave(destroy_owned)`.
void destroy_owned(World& world, Player player);

}  // namespace orrery
