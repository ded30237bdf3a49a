#pragma once

#include "orrery/rpg/formulas.hpp"

namespace orrery::rpg {

/// The feature that turns a player's controls into an Aim. It adds the axis "aim".
void aiming(Game& game);

/// A command that the view sends when a player takes up the mouse, or puts it down. It is also the component that
/// keeps that.
struct AimWith {
  bool pointer = false;
};
ORRERY_DESCRIBE((AimWith, seen_by(Audience::owner)), pointer);

/// No further than `range`: by the right stick, or else the pointer, or else at the nearest foe in front, or else
/// straight ahead.
Aim aim_of(const World& world, Entity actor, float range);
/// From one entity's middle at another's, or at a point. With nowhere, it is so far straight ahead.
Aim aim_at(const World& world, Entity from, const Place& place, float ahead);
/// Of length 1. For an aim of no length it is the way that the entity faces.
Vec2 direction_of(const World& world, Entity from, const Aim& aim);

}  // namespace orrery::rpg
