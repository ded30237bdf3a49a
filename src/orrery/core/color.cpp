#include "orrery/core/color.hpp"

#include <array>
#include <charconv>

#include "orrery/core/math.hpp"

namespace orrery {
namespace {

std::uint8_t blend(std::uint8_t from, std::uint8_t to, float fraction) {
  return static_cast<std::uint8_t>(math::to_int(math::lerp(from, to, math::clamp(fraction, 0.0F, 1.0F)) + 0.5F));
}

std::uint8_t multiply(std::uint8_t a, std::uint8_t b) { return static_cast<std::uint8_t>((a * b + 127) / 255); }

}  // namespace

std::optional<Color> Color::from_hex(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  const std::size_t width = text.size() <= 4 ? 1 : 2;
  if (text.size() != 3 * width && text.size() != 4 * width) return std::nullopt;

  std::array<std::uint8_t, 4> channels{0, 0, 0, 255};
  for (std::size_t i = 0; i * width < text.size(); ++i) {
    const char* digits = text.data() + i * width;
    if (std::from_chars(digits, digits + width, channels[i], 16).ptr != digits + width) return std::nullopt;
    if (width == 1) channels[i] *= 17;
  }
  return Color{channels[0], channels[1], channels[2], channels[3]};
}

std::string Color::to_hex() const {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text = "#";
  for (const std::uint8_t channel : {r, g, b, a}) text += {digits[channel >> 4], digits[channel & 15]};
  if (a == 255) text.resize(7);
  return text;
}

Color Color::faded(float opacity) const { return {r, g, b, blend(0, a, opacity)}; }

Color operator*(Color a, Color b) {
  return {multiply(a.r, b.r), multiply(a.g, b.g), multiply(a.b, b.b), multiply(a.a, b.a)};
}

Color lerp(Color from, Color to, float fraction) {
  return {blend(from.r, to.r, fraction), blend(from.g, to.g, fraction), blend(from.b, to.b, fraction),
          blend(from.a, to.a, fraction)};
}

}  // namespace orrery
