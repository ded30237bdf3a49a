#pragma once

#include <cstdint>

#include "orrery/physics/collider.hpp"

namespace orrery {

class World;

/// Makes an entity a rigid body, which gravity, contacts and joints move in Phase::move. Its mass comes from its
/// shapes. Write to it, or to its Transform, at any time: that also wakes it. It cannot have a Velocity, a Displacement
/// or Attached as well. For a static body, leave Body out.
struct Body {
  using Needs = Components<Collider>;

  Vec2 velocity;   ///< Of its centre of mass, in pixels a second.
  float spin = 0;  ///< Radians a second, clockwise.
  /// These act through the next step, and are then cleared. Masses are in kilograms and lengths in pixels.
  Vec2 force;
  float torque = 0;
  float gravity_scale = 1;
  /// Speed falls by about this share of itself each second.
  float damping = 0;
  float spin_damping = 0;
  float still_seconds = 0;  ///< How long it has hardly moved.
  bool kinematic =
      false;  ///< Only its own velocity moves it, as for a lift. It pushes others and passes through walls.
  bool fixed_rotation = false;
  /// No body passes through walls, however fast. A bullet does not pass through other bodies either.
  bool bullet = false;
  bool can_sleep = true;
};
ORRERY_DESCRIBE((Body, seen_by(Audience::owner)), velocity, spin, force, torque, gravity_scale,
                (damping, range(0, 1e6)), (spin_damping, range(0, 1e6)), still_seconds,
                (kinematic, seen_by(Audience::everyone)), fixed_rotation, bullet, can_sleep);

/// The engine gives this to bodies that have come to rest, which then cost nothing. Use it in `With` and `Without`.
struct Asleep {
  Entity island;           ///< The bodies that touch or are joined sleep and wake together.
  std::uint64_t seal = 0;  ///< A hash of the body and all that holds it still. It wakes when that changes.
};
ORRERY_DESCRIBE(Asleep, island, seal);

/// A singleton. A level that has none uses the world's.
struct PhysicsSettings {
  Vec2 gravity{0, 10};  ///< Metres a second, each second.
  /// Bodies work best from a tenth of a metre to ten metres across.
  float pixels_per_metre = 32;
  /// How often a second the solver runs, whatever the tick rate. More makes tall stacks and long chains stiffer.
  float substep_rate = 300;
  float sleep_seconds = 0.5F;  ///< How long bodies must be still before they sleep. 0 keeps all awake.
};
ORRERY_DESCRIBE((PhysicsSettings, seen_by(Audience::everyone)), gravity, (pixels_per_metre, range(0.01, 1e5)),
                (substep_rate, range(60, 10000)), (sleep_seconds, range(0, 1e6)));

const PhysicsSettings& physics_settings(const World& world, Level level = main_level);

struct Mass {
  float kilograms = 0;
  float inertia = 0;  ///< About the centre, in kilograms times pixels squared.
  Vec2 center;        ///< In the entity's own coordinates.
};

/// From the entity's shapes as they now are, sensors left out unless it has no others.
Mass mass_of(const World& world, Entity body);

// Points are in the level's coordinates. These do nothing to a kinematic body, and are a Fault without a Body.

/// Changes its velocity at once, by `impulse` over its mass.
void apply_impulse(World& world, Entity body, Vec2 impulse);
void apply_impulse(World& world, Entity body, Vec2 impulse, Vec2 point);
/// Adds to `force` and `torque`.
void apply_force(World& world, Entity body, Vec2 force, Vec2 point);

/// How fast the part of a body at that point moves. Zero for an entity with no Body.
Vec2 velocity_at(const World& world, Entity entity, Vec2 point);

/// It wakes at the next step, with its island, and stays awake for at least `sleep_seconds`.
void wake(World& world, Entity body);

}  // namespace orrery
