// The modes are those of the W3C's "Compositing and Blending", in the 8-bit arithmetic that gives Aseprite's pixels.

#include "orrery/content/detail/aseprite/blend.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace orrery::content::aseprite {
namespace {

using Rgb = std::array<double, 3>;

Color color_of(int r, int g, int b, int a) {
  return {static_cast<std::uint8_t>(r), static_cast<std::uint8_t>(g), static_cast<std::uint8_t>(b),
          static_cast<std::uint8_t>(a)};
}

/// The quotient of two fractions of 255, held to 255.
int quotient(int a, int b) { return a == 0 ? 0 : a >= b ? 255 : (a * 255 + b / 2) / b; }
int screen(int back, int source) { return back + source - times(back, source); }
int hard_light(int back, int source) { return source < 128 ? times(back, 2 * source) : screen(back, 2 * source - 255); }

int soft_light(double back, double source) {
  const double light = back <= 0.25 ? ((16 * back - 12) * back + 4) * back : std::sqrt(back);
  const double mixed = back + (2 * source - 1) * (source <= 0.5 ? back * (1 - back) : light - back);
  return static_cast<int>(std::lround(mixed * 255));
}

int mix_channel(int back, int source, Blend mode) {
  switch (mode) {
    case Blend::multiply: return times(back, source);
    case Blend::screen: return screen(back, source);
    case Blend::overlay: return hard_light(source, back);  // NOLINT(readability-suspicious-call-argument)
    case Blend::darken: return std::min(back, source);
    case Blend::lighten: return std::max(back, source);
    case Blend::color_dodge: return quotient(back, 255 - source);
    case Blend::color_burn: return 255 - quotient(255 - back, source);
    case Blend::hard_light: return hard_light(back, source);
    case Blend::soft_light: return soft_light(back / 255.0, source / 255.0);
    case Blend::difference: return std::abs(back - source);
    case Blend::exclusion: return back + source - 2 * times(back, source);
    case Blend::addition: return std::min(back + source, 255);
    case Blend::subtract: return std::max(back - source, 0);
    case Blend::divide: return quotient(back, source);
    default: return source;
  }
}

Rgb fractions_of(Color color) { return {color.r / 255.0, color.g / 255.0, color.b / 255.0}; }
double luminosity_of(const Rgb& rgb) { return 0.3 * rgb[0] + 0.59 * rgb[1] + 0.11 * rgb[2]; }
double saturation_of(const Rgb& rgb) { return std::ranges::max(rgb) - std::ranges::min(rgb); }

Rgb with_saturation(Rgb rgb, double saturation, bool is_old) {
  const auto [low, high] = std::ranges::minmax(rgb);
  // The slip leaves one channel as it was where green ties for the lowest.
  const std::size_t kept = !is_old || rgb[1] > low ? rgb.size() : rgb[0] == low ? 0 : rgb[2] == low ? 1 : rgb.size();
  for (std::size_t i = 0; i < rgb.size(); ++i) {
    if (i != kept) rgb[i] = high > low ? (rgb[i] - low) * saturation / (high - low) : 0;
  }
  return rgb;
}

Rgb with_luminosity(Rgb rgb, double wanted) {
  const double shift = wanted - luminosity_of(rgb);
  for (double& part : rgb) part += shift;
  const double light = luminosity_of(rgb);
  const auto [low, high] = std::ranges::minmax(rgb);
  for (double& part : rgb) {
    if (low < 0 && light > low) part = light + (part - light) * light / (light - low);
    if (high > 1 && high > light) part = light + (part - light) * (1 - light) / (high - light);
  }
  return rgb;
}

/// The source, with its colour replaced by what the mode makes of the two.
Color mix(Color back, Color source, Blend mode) {
  const bool is_old = mode >= Blend::old_hue;
  if (is_old) mode = mode == Blend::old_hue ? Blend::hue : Blend::saturation;
  if (mode < Blend::hue || mode > Blend::luminosity) {
    return color_of(mix_channel(back.r, source.r, mode), mix_channel(back.g, source.g, mode),
                    mix_channel(back.b, source.b, mode), source.a);
  }
  const Rgb under = fractions_of(back), above = fractions_of(source);
  Rgb rgb = mode == Blend::hue || mode == Blend::color ? above : under;
  if (mode == Blend::hue) rgb = with_saturation(rgb, saturation_of(under), is_old);
  if (mode == Blend::saturation) rgb = with_saturation(rgb, saturation_of(above), is_old);
  rgb = with_luminosity(rgb, luminosity_of(mode == Blend::luminosity ? above : under));
  const auto part = [&](std::size_t i) { return std::clamp(static_cast<int>(255 * rgb[i]), 0, 255); };
  return color_of(part(0), part(1), part(2), source.a);
}

Color over(Color back, Color source) {
  if (back.a == 0 || source.a == 255) return source;
  const int alpha = screen(back.a, source.a);
  const auto part = [&](int from, int to) { return from + (to - from) * source.a / alpha; };
  return color_of(part(back.r, source.r), part(back.g, source.g), part(back.b, source.b), alpha);
}

/// For two colours of the same alpha.
Color between(Color from, Color to, int amount) {
  const auto part = [&](int a, int b) { return a + times(b - a, amount); };
  return color_of(part(from.r, to.r), part(from.g, to.g), part(from.b, to.b), from.a);
}

}  // namespace

void blend(Color* backdrop, std::span<const Color> source, Blend mode, int opacity) {
  for (Color pixel : source) {
    Color& back = *backdrop++;
    pixel.a = static_cast<std::uint8_t>(times(pixel.a, opacity));
    if (pixel.a == 0) continue;
    const Color plain = over(back, pixel);
    if (mode == Blend::normal || back.a == 0) {
      back = plain;
    } else {
      // A mode counts only as far as there is something under it.
      const Color mixed = over(back, mix(back, pixel, mode));
      back = between(between(plain, mixed, back.a), mixed, times(back.a, pixel.a));
    }
  }
}

}  // namespace orrery::content::aseprite
