#pragma once

#include "orrery/physics/collider.hpp"
#include "orrery/scene/motion.hpp"
#include "orrery/world/time.hpp"

namespace orrery {

class Game;

/// Makes a mover walk, fall and jump. It steers its own Velocity, and moves by that and its Displacement in
/// Phase::move, so knock-back, wind and stuns work on it. It rides and pushes bodies, and is a wall to them. Characters
/// pass through each other, unless the game has `jostling`. Lengths are in pixels and times in seconds.
struct Character {
  using Needs = Components<Collider, Velocity>;

  float speed = 120;
  /// How quickly it reaches that speed, and stops: on the ground or top-down, and in the air.
  float acceleration = 1200;
  float air_acceleration = 800;
  /// It also says which way is down. Zero makes the character top-down, with no ground and no jump.
  Vec2 gravity{0, 1000};
  float fall_speed = 480;  ///< The fastest that gravity makes it.
  /// With `jump` held all the way up, and let go at once.
  float jump_height = 56;
  float least_jump_height = 16;
  float coyote_seconds = 0.1F;       ///< It can still jump for this long after walking off an edge.
  float jump_buffer_seconds = 0.1F;  ///< A press this long before it lands still counts.
  float steepest_degrees = 50;       ///< A steeper slope is a wall, down which it slides.
  float step_height = 4;             ///< It walks up a ledge of this height.
  /// It stays on ground that falls away by this much, besides any slope that it can walk on. 0 turns that off.
  float snap_distance = 4;
  /// It pushes bodies with up to its own mass, which comes from its Collider, times this acceleration.
  float strength = 2000;

  // What it is trying to do. These stay as they are set.

  Vec2 steer;         ///< A share of `speed`, such as a stick's tilt. Side-on, only the part across gravity counts.
  bool jump = false;  ///< Whether the button is held.
  bool drop = false;  ///< It falls through one-way surfaces.

  // The engine sets the rest.

  Entity ground;       ///< The wall, placed map or body that it stands on, as of the latest Phase::move.
  Vec2 ground_normal;  ///< Out of that.
  /// A point under its feet: in the ground's own coordinates, and where that was in the level.
  Vec2 foothold, foothold_at;
  Vec2 ground_velocity;  ///< In the air, what it keeps of the sideways speed of the ground that it left.
  Timer coyote, buffered_jump, dropping;
  bool on_one_way = false;
  bool held_jump = false;
  bool is_jumping = false;  ///< It is rising from a jump that letting go would cut short.

  bool grounded() const { return static_cast<bool>(ground); }
  bool operator==(const Character&) const = default;
};
ORRERY_DESCRIBE((Character, seen_by(Audience::owner)), (speed, range(0, 1e6)), (acceleration, range(0, 1e9)),
                (air_acceleration, range(0, 1e9)), gravity, (fall_speed, range(0, 1e6)), (jump_height, range(0, 1e6)),
                (least_jump_height, range(0, 1e6)), (coyote_seconds, range(0, 60)), (jump_buffer_seconds, range(0, 60)),
                (steepest_degrees, range(0, 85)), (step_height, range(0, 1000)), (snap_distance, range(0, 1000)),
                (strength, range(0, 1e9)), steer, jump, drop, ground, ground_normal, foothold, foothold_at,
                ground_velocity, coyote, buffered_jump, dropping, on_one_way, held_jump, is_jumping);

/// The feature by which characters that overlap push each other apart, and side-on only sideways. It adds `physics`,
/// and the system "physics.jostle" in Phase::forces.
void jostling(Game& game);

// These are delivered when Phase::move ends. Walls, ceilings and landings queue Blocked as well.

struct Jumped {
  Entity entity;
};
ORRERY_DESCRIBE(Jumped, entity);

struct Landed {
  Entity entity, ground;
  float speed = 0;  ///< At which it was falling.
};
ORRERY_DESCRIBE(Landed, entity, ground, speed);

/// On each tick in which a kinematic body presses a character against something else. The character stays out of
/// walls and tiles, overlaps the body, and can walk out of it.
struct Squeezed {
  Entity entity, by;
};
ORRERY_DESCRIBE(Squeezed, entity, by);

}  // namespace orrery
