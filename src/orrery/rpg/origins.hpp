#pragma once

#include "orrery/rpg/rules.hpp"

namespace orrery::rpg {

/// The feature that gives a new character on a server the race and the class that its player chose.
void origins(Game& game);

/// What a player chooses for a new character. For one that is not `playable`, the body keeps its own.
struct Origin {
  Ref<kind::race> race;
  Ref<kind::actor_class> class_name;
};
ORRERY_DESCRIBE(Origin, race, class_name);

/// Gives an actor what is playable of it, and full pools.
void take_origin(World& world, Entity actor, const Origin& origin);

}  // namespace orrery::rpg
