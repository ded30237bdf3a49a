#pragma once

#include "orrery/rpg/shots.hpp"

// What shots and areas have in common.

namespace orrery::rpg {

/// The feature that both add.
void conjuring(Game& game);

/// Spawns the prefab, or with none a bare entity, in the level of `from` and for its owner. None at the limit.
Entity conjure(World& world, Entity from, const PrefabName& prefab, const Transform& at);

inline bool affects(const World& world, const Conjured& by, Entity target, Sides sides) {
  return is_among(world, by.owner, target, sides, by.faction);
}

/// Runs a last script for it, and destroys it. A child that has a Lifetime is left to live that out.
void unconjure(World& world, Entity entity, const Script& on_end, Vec2 direction);

}  // namespace orrery::rpg
