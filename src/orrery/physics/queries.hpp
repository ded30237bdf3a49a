#pragma once

#include "orrery/core/delegate.hpp"
#include "orrery/core/list.hpp"
#include "orrery/physics/collider.hpp"

// Questions about a level as it now is, whatever a running loop has done to it, and across the edges of its Wrap too.
// The probe is a box or a circle, whose layers, mask and owner choose what it meets. Shapes that only touch do not
// overlap.

namespace orrery {

class World;

/// The entities whose colliders, sensors included, overlap the probe, by id.
List<Entity> overlapping(const World& world, const Collider& probe, const Transform& at, Level level = main_level);

/// Of the entities that overlap the probe and that `accept` takes, the one whose position is nearest to the probe's; of
/// equally near ones, that with the lowest id. No entity if there is none. Leave `accept` out to take all.
Entity nearest(const World& world, const Collider& probe, const Transform& at, Level level = main_level,
               Delegate<bool(Entity)> accept = {});

/// Whether the probe is clear of solid tiles and walls. Things that move do not count.
bool fits(const World& world, const Collider& probe, const Transform& at, Level level = main_level);

}  // namespace orrery
