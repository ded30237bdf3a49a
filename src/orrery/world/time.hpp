#pragma once

#include "orrery/core/describe.hpp"

namespace orrery {

/// A countdown. Start one with `world.timer(seconds)`, and call `timer.advance(world.time_scale(entity))` each tick.
struct Timer {
  float ticks_left = 0;

  bool running() const { return ticks_left > 0; }
  /// True on the one call that takes it to zero.
  bool advance(float ticks = 1) {
    if (!running()) return false;
    ticks_left = ticks < ticks_left ? ticks_left - ticks : 0;
    return !running();
  }

  bool operator==(const Timer&) const = default;
};
ORRERY_DESCRIBE(Timer, ticks_left);

/// How fast time passes. As a component it applies to an entity and its children; as a singleton, to a level or the
/// whole world. Scales multiply.
struct TimeScale {
  float scale = 1;
};
ORRERY_DESCRIBE((TimeScale, seen_by(Audience::everyone)), (scale, range(0, 1000)));

}  // namespace orrery
