#include "orrery/core/noise.hpp"

#include <array>

#include "orrery/core/error.hpp"
#include "orrery/core/hash.hpp"

namespace orrery {
namespace {

/// The height at `offset` of the slope through a lattice point. Slopes of length sqrt(2) make the noise span [-1, 1].
float slope(std::uint64_t seed, std::uint32_t x, std::uint32_t y, Vec2 offset) {
  constexpr float axis = 1.41421356F;
  static constexpr std::array<Vec2, 8> gradients{
      {{axis, 0}, {1, 1}, {0, axis}, {-1, 1}, {-axis, 0}, {-1, -1}, {0, -axis}, {1, -1}}};
  return dot(gradients[mix(seed ^ mix(std::uint64_t{x} << 32 | y)) >> 61], offset);
}

float smooth(float t) { return t * t * t * (t * (t * 6 - 15) + 10); }

float octave(std::uint64_t seed, Vec2 point) {
  const Int2 cell = floor_to_int2(point);
  const Vec2 in = point - Vec2{math::floor(point.x), math::floor(point.y)};
  const auto x = static_cast<std::uint32_t>(cell.x), y = static_cast<std::uint32_t>(cell.y);
  const auto along = [&](std::uint32_t row, float down) {
    return math::lerp(slope(seed, x, row, {in.x, down}), slope(seed, x + 1, row, {in.x - 1, down}), smooth(in.x));
  };
  return math::lerp(along(y, in.y), along(y + 1, in.y - 1), smooth(in.y));
}

}  // namespace

float Noise::at(Vec2 point) const {
  require(size > 0 && octaves > 0, "Noise: size and octaves must be positive");
  // The noise is 0 at every lattice point, so the lattice is kept away from whole coordinates.
  constexpr Vec2 shift{0.381966F, 0.618034F};
  point = point / size + shift;
  float sum = 0, total_strength = 0, strength = 1;
  for (std::int32_t i = 0; i < octaves; ++i) {
    sum += strength * octave(mix(seed, static_cast<std::uint64_t>(i)), point);
    total_strength += strength;
    strength *= roughness;
    point = point * 2 + shift;
  }
  return math::clamp(sum / total_strength, -1.0F, 1.0F);
}

}  // namespace orrery
