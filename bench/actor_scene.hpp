#pragma once

#include <cstdint>

#include "orrery/core/random.hpp"

// The four 16-byte components of the history and save benchmarks, which both sides use.

namespace orrery::bench {

struct Pose {
  Vec2 position;
  Rotation rotation;
};
ORRERY_DESCRIBE(Pose, position, rotation);

struct Motion {
  Vec2 linear;
  float angular = 0, drag = 0;
};
ORRERY_DESCRIBE(Motion, linear, angular, drag);

struct Stats {
  std::uint32_t health = 0, mana = 0, attack = 0, defence = 0;
};
ORRERY_DESCRIBE(Stats, health, mana, attack, defence);

struct Look {
  std::uint32_t sprite = 0, frame = 0, tint = 0, layer = 0;
};
ORRERY_DESCRIBE(Look, sprite, frame, tint, layer);

struct Actor {
  Pose pose;
  Motion motion;
  Stats stats;
  Look look;
};

inline Actor random_actor(Random& random) {
  return {{random.point_in({{0, 0}, {4096, 4096}}), Rotation::from_radians(random.angle())},
          {random.direction(), random.symmetric(1), random.unit()},
          {random.below(1000), random.below(1000), random.below(1000), random.below(1000)},
          {random.below(64), random.below(8), static_cast<std::uint32_t>(random.bits()), random.below(4)}};
}

}  // namespace orrery::bench
