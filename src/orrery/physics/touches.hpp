#pragma once

#include "orrery/core/geometry.hpp"
#include "orrery/core/list.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {

class World;

/// A body that touches another, a wall or a placed map. There is one for a pair, however many of their shapes meet.
struct Touch {
  Entity a, b;        ///< In events, `a` has the lower id.
  Vec2 point;         ///< Where they press hardest.
  Vec2 normal;        ///< From `a` towards `b`.
  float impulse = 0;  ///< How hard they pushed each other in the tick: kilograms times pixels a second.

  /// The same, as `b` sees it.
  Touch flipped() const { return {b, a, point, -normal, impulse}; }
};
ORRERY_DESCRIBE(Touch, a, b, point, normal, impulse);

// These are delivered when Phase::move ends, level by level and in the order of the pairs: ends, then the rest. An
// earlier listener may have destroyed either entity; `on_touch` looks after that.

struct TouchBegan : Touch {};
/// On each later tick, while they are awake.
struct TouchPersisted : Touch {};
/// With their last touch. It also comes when one of the two is destroyed or leaves the level, or that is discarded.
struct TouchEnded : Touch {};

/// What the entity touched in the latest step, or as it fell asleep, and is still alive: by id, with the entity as `a`.
/// It takes time for each contact in the level, so prefer events for many.
List<Touch> touches_of(const World& world, Entity entity);

}  // namespace orrery
