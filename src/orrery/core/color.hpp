#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "orrery/core/describe.hpp"

namespace orrery {

/// An sRGB colour with straight alpha; white by default. Data files give it as hex text.
struct Color {
  std::uint8_t r = 255, g = 255, b = 255, a = 255;

  /// An opaque colour from 0xRRGGBB.
  static constexpr Color rgb(std::uint32_t bits) {
    return {static_cast<std::uint8_t>(bits >> 16), static_cast<std::uint8_t>(bits >> 8),
            static_cast<std::uint8_t>(bits)};
  }
  /// Reads RGB, RGBA, RRGGBB or RRGGBBAA in either case, with or without a leading #.
  static std::optional<Color> from_hex(std::string_view text);
  /// "#rrggbb", or "#rrggbbaa" unless it is opaque.
  std::string to_hex() const;
  /// The colour with its alpha multiplied by `opacity`, which is held to [0, 1].
  Color faded(float opacity) const;

  bool operator==(const Color&) const = default;
};
ORRERY_DESCRIBE(Color, r, g, b, a);

/// Tints one colour by another.
Color operator*(Color a, Color b);
/// Blends each channel; `fraction` is held to [0, 1].
Color lerp(Color from, Color to, float fraction);

}  // namespace orrery
