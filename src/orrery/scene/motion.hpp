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
  /// Multiplies the whole of this tick's movement and turning, whoever asks for it: 0 for a stun, 0.5 for mud.
  void damp(float factor) { scale *= factor; }

  bool operator==(const Displacement&) const = default;
};
ORRERY_DESCRIBE((Displacement, seen_by(Audience::everyone)), sum, scale);

/// Adds to Displacement on every tick.
struct Velocity {
  using Needs = Components<Displacement>;

  Vec2 linear;        ///< Pixels a second.
  float angular = 0;  ///< Radians a second, clockwise.
};
ORRERY_DESCRIBE((Velocity, seen_by(Audience::owner)), linear, angular);

/// The whole of a tick's movement, in pixels. `velocity` may be null, and `dt` is unscaled.
constexpr Vec2 movement(const Displacement& displacement, const Velocity* velocity, float dt, float time_scale) {
  return (velocity ? displacement.sum + velocity->linear * dt : displacement.sum) * (displacement.scale * time_scale);
}

/// A level's singleton: an entity with a Displacement that leaves one side of the area comes back in at the other.
/// An area with no height wraps only sideways, and one with no width only up and down.
struct Wrap {
  Box area;

  /// The same place within the area.
  Vec2 inside(Vec2 point) const;
  /// The shortest way between two points, which may cross an edge.
  Vec2 shortest(Vec2 from, Vec2 to) const;
};
ORRERY_DESCRIBE((Wrap, seen_by(Audience::everyone)), area);

}  // namespace orrery
