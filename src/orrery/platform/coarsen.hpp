#pragma once

#include <bit>

#include "orrery/world/input.hpp"

// The low bits of a stick or a pointer are noise, which would be most of a replay. They go before a tick sees them.

namespace orrery {

/// To the nearest 128th of full tilt.
inline void coarsen_axes(InputFrame& frame) {
  for (std::int16_t& tilt : frame.axes) {
    const int steps = (math::abs<int>(tilt) + 128) / 256;
    tilt = static_cast<std::int16_t>(math::sign<int>(tilt) * math::min(steps * 256, INT16_MAX));
  }
}

/// Rounds down to a grid no coarser than one pixel of the world, or of the window, which is `window_pixel` wide in the
/// world. The grid is a power of two, so the point stays in its tile.
inline Vec2 coarse_pointer(Vec2 point, float window_pixel) {
  constexpr std::uint32_t exponent_bits = 0x7f800000;
  // The margin keeps a scale that is itself a power of two from flickering between two grids.
  const float most = math::clamp(window_pixel * 1.01F, 1.0F / 65536, 1.0F);
  const auto grid = std::bit_cast<float>(std::bit_cast<std::uint32_t>(most) & exponent_bits);
  return math::is_finite(most) ? Vec2{math::floor(point.x / grid), math::floor(point.y / grid)} * grid : point;
}

}  // namespace orrery
