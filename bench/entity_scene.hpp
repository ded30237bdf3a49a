#pragma once

#include <cstdint>

#include "orrery/core/geometry.hpp"

// The components of the simple entity benchmarks, which both sides use.

namespace orrery::bench {

struct Position {
  float x = 0, y = 0;
};
ORRERY_DESCRIBE(Position, x, y);

struct Speed {
  float x = 0, y = 0;
};
ORRERY_DESCRIBE(Speed, x, y);

struct Health {
  std::int32_t points = 100, most = 100;
};
ORRERY_DESCRIBE(Health, points, most);

inline void move(Position& position, const Speed& speed) {
  position.x += speed.x;
  position.y += speed.y;
}

}  // namespace orrery::bench
