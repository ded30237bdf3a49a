#pragma once

#include "orrery/server/detail/resident.hpp"

namespace orrery::serving {

/// On the entity, in no level, that holds the Belongings of a character with no body, and is saved in a body's place.
struct Bodiless {
  Player player;
};
ORRERY_DESCRIBE(Bodiless, player);

/// Gathers a character's Belongings under its body or, if it has none, under its `holder`.
void hand_down_belongings(World& world, Resident& resident);

}  // namespace orrery::serving
