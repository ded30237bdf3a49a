#pragma once

#include <cstdint>

#include "orrery/core/geometry.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {

class World;

/// Each kind leaves one thing free, which the limit, the spring and the motor act on.
enum class JointKind : std::uint8_t {
  revolute,   ///< A hinge. The angle is free.
  distance,   ///< A rod. With a limit, a spring or a motor its length is free, which makes a rope or a piston.
  prismatic,  ///< A slider. The travel along the axis is free.
  weld,       ///< Nothing is free. A spring lets it bend.
  wheel,      ///< A slider that also turns, for a suspension. Its motor turns the wheel.
  drag,       ///< A spring that pulls `anchor_a` to `anchor_b`, no harder than the motor's `strength` if it has one.
};
ORRERY_DESCRIBE(JointKind, revolute, distance, prismatic, weld, wheel, drag);

/// In pixels, or for a hinge in degrees.
struct JointLimit {
  float low = -math::infinity, high = math::infinity;
};
ORRERY_DESCRIBE(JointLimit, low, high);

/// It pulls towards the way that the joint was when it was made, or a distance joint's `length`.
struct JointSpring {
  float hertz = 0;       ///< How often it would swing each second. 0 for no spring.
  float damping = 0.7F;  ///< 0 swings for ever, and 1 just does not overshoot.
};
ORRERY_DESCRIBE(JointSpring, (hertz, range(0, 1e6)), (damping, range(0, 1e6)));

struct JointMotor {
  float speed = 0;     ///< Of `a`, in pixels or radians a second.
  float strength = 0;  ///< The most force or torque. 0 for no motor; with no speed it is friction.
};
ORRERY_DESCRIBE(JointMotor, speed, (strength, range(0, 1e30)));

/// Holds body `a` to `b`. Angles, travel and speeds are those of `a`, as seen from `b`.
///
/// If its entity has a Transform and is not `a` or `b` itself, the first step sets both anchors to that place, and
/// turns the axis by that rotation. A distance joint then reaches from there to `anchor_a`. When `a` or `b` is gone, so
/// is the joint, and with it its entity unless that has a Collider.
struct Joint {
  JointKind kind = JointKind::revolute;
  Entity a;                 ///< None for the joint's own entity.
  Entity b;                 ///< A body or any entity with a Transform. None for the level.
  Vec2 anchor_a, anchor_b;  ///< In the coordinates of each.
  Vec2 axis{1, 0};          ///< Of a slider or wheel, in the coordinates of `b`.
  float length = 0;         ///< Of a distance joint. 0 for as long as it is at its first step.
  JointLimit limit;
  JointSpring spring;
  JointMotor motor;
  bool collide = false;  ///< Whether `a` and `b` still block each other.
};
ORRERY_DESCRIBE(Joint, kind, a, b, anchor_a, anchor_b, axis, (length, range(0, 1e9)), limit, spring, motor, collide);

/// How a joint stood after the latest step. The engine adds it to the joint's entity.
struct JointState {
  Rotation rest;       ///< How `a` was turned from `b` when the joint was made.
  float position = 0;  ///< Of what is free: degrees for a hinge or weld, and otherwise pixels.
  /// What it takes to hold `a`, for breaking the joint. For a rod, slider or wheel only `force.x` is used.
  Vec2 force;
  float torque = 0;
  float spring = 0, motor = 0, low = 0, high = 0;  ///< The force or torque of each.
};
ORRERY_DESCRIBE(JointState, rest, position, force, torque, spring, motor, low, high);

}  // namespace orrery
