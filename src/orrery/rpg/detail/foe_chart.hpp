#pragma once

#include "orrery/rpg/stats.hpp"

namespace orrery::rpg {

Stance stance_of_factions(const World& world, Ref<kind::faction> a, Ref<kind::faction> b);

/// False spares an actor's brain a search for foes. When many brains look in one tick, it goes by where their foes
/// were as they began to, so one that another brain has only just brought there is missed until the next look.
bool may_have_foe_near(const World& world, Entity actor, float range);

}  // namespace orrery::rpg
