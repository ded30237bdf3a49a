#pragma once

#include "orrery/rpg/abilities.hpp"

namespace orrery::rpg {

/// Checks an aim that anyone may have sent, and fills in what follows from the ability's way of aiming.
CastRefusal settle_aim(const World& world, Entity actor, const AbilityRule& rule, Aim& aim);
/// A settled aim, once the caster and the target have had time to move. None if the target will no longer do.
std::optional<Aim> aim_at_release(const World& world, Entity actor, const AbilityRule& rule, Aim aim);
/// Where a line would start, if a player began to draw one now.
Vec2 start_of_line(const World& world, Entity actor, const AbilityRule& rule);

}  // namespace orrery::rpg
