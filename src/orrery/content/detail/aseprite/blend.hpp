#pragma once

#include <cstdint>
#include <span>

#include "orrery/core/color.hpp"

namespace orrery::content::aseprite {

/// Up to `divide`, in the order of the file format's numbers.
enum class Blend : std::uint8_t {
  normal,
  multiply,
  screen,
  overlay,
  darken,
  lighten,
  color_dodge,
  color_burn,
  hard_light,
  soft_light,
  difference,
  exclusion,
  hue,
  saturation,
  color,
  luminosity,
  addition,
  subtract,
  divide,
  /// Aseprite 1.2 drew these two with a slip, which its artists saw and worked with.
  old_hue,
  old_saturation,
};

/// The product of two fractions of 255, rounded.
constexpr int times(int a, int b) {
  const int product = a * b + 128;
  return (product + (product >> 8)) >> 8;
}

/// Lays `source` over as many pixels at `backdrop`. Alpha is straight, and the opacity is from 0 to 255.
void blend(Color* backdrop, std::span<const Color> source, Blend mode, int opacity);

}  // namespace orrery::content::aseprite
