#pragma once

#include <cstdint>

#include "orrery/core/geometry.hpp"

namespace orrery {

/// Smooth gradient noise in [-1, 1], the same on every platform: `Noise{.seed = 7, .size = 24}.at({x, y})`.
struct Noise {
  std::uint64_t seed = 0;
  float size = 1;            ///< The width of the largest features.
  std::int32_t octaves = 1;  ///< Each one adds features half as wide.
  float roughness = 0.5F;    ///< The strength of an octave relative to the one before.

  float at(Vec2 point) const;
};
ORRERY_DESCRIBE(Noise, seed, size, (octaves, range(1, 16)), roughness);

}  // namespace orrery
