#pragma once

#include <functional>
#include <vector>

#include "orrery/core/geometry.hpp"

// The physics scenes as plain data, which both engines build from. Units are metres, with y up.

namespace orrery::bench {

struct SceneShape {
  Vec2 half;         ///< Of a box,
  float radius = 0;  ///< or else a circle.
  Vec2 offset;
};

struct SceneBody {
  enum class Kind : std::uint8_t { fixed, kinematic, dynamic };

  Kind kind = Kind::dynamic;
  Vec2 position;
  std::vector<SceneShape> shapes;
  Vec2 velocity;
  float spin = 0;
};

/// Between two bodies, by their places among those that are not fixed. `b` is -1 for the level.
struct SceneHinge {
  int a, b;
  Vec2 pivot;
};

struct PhysicsScene {
  /// Sets the velocity of a body, by its place among those that are not fixed.
  using SetVelocity = std::function<void(std::size_t body, Vec2 velocity)>;

  float gravity = 10;
  float friction = 0.6F;
  bool sleeps = false;
  std::vector<SceneBody> bodies;
  std::vector<SceneHinge> hinges;
  std::function<void(std::size_t step, const SetVelocity&)> before_step;
  /// Throws unless the bodies that are not fixed have ended up where they may.
  std::function<void(const std::vector<Vec2>& positions)> check;
};

// `tenths` scales the number of bodies: 10 is the scene as it is specified.
PhysicsScene pyramid_scene(std::size_t tenths);
PhysicsScene drum_scene(std::size_t tenths);
PhysicsScene crowd_scene(std::size_t tenths);
PhysicsScene level_scene(std::size_t tenths);
PhysicsScene mixed_scene(std::size_t tenths);
PhysicsScene net_scene(std::size_t tenths);
PhysicsScene sparse_scene(std::size_t tenths);

}  // namespace orrery::bench
