#pragma once

#include "orrery/scene/transform.hpp"

namespace orrery {

/// How far an entity will move in this tick. Forces add to it or scale it, in any order, and never write a position.
/// The engine applies it once in Phase::move, under the entity's time scale, and resets it.
struct Displacement {
  using Needs = Components<Transform>;

  Vec2 sum;
  float scale = 1;

  /// `push(wind * inputs.dt)`.
  void push(Vec2 pixels) { sum += pixels; }
  /// Multiplies the whole of this tick's movement, whoever asks for it: 0 for a stun, 0.5 for mud.
  void damp(float factor) { scale *= factor; }
};
ORRERY_DESCRIBE(Displacement, sum, scale);

/// Adds to Displacement on every tick.
struct Velocity {
  using Needs = Components<Displacement>;

  Vec2 linear;        ///< Pixels a second.
  float angular = 0;  ///< Radians a second, clockwise.
};
ORRERY_DESCRIBE(Velocity, linear, angular);

/// A level's singleton: what moves out of one side of the area comes back in at the other.
struct Wrap {
  Box area;
};
ORRERY_DESCRIBE(Wrap, area);

}  // namespace orrery
