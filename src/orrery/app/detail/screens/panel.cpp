#include "orrery/app/detail/screens/panel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "orrery/core/ascii.hpp"

namespace orrery::app {
namespace {

/// At most that many bytes, in whole characters.
std::string_view start_of(std::string_view text, std::size_t bytes) {
  while (bytes > 0 && bytes < text.size() && (text[bytes] & 0xC0) == 0x80) --bytes;
  return text.substr(0, bytes);
}

}  // namespace

float unit_of(const Canvas& canvas) { return math::min(canvas.area().size().x / 80, canvas.area().size().y / 45); }

void write_line(Canvas& canvas, std::string_view text, Vec2 at, float size, Color color, Align align) {
  canvas.text(text, at, {size, color, align, Align::center});
}

void draw_key_hints(Canvas& canvas, std::span<const KeyHint> hints, Vec2 middle) {
  const float unit = unit_of(canvas), size = 0.9F * unit, gap = 1.5F * unit;
  const auto cap_width = [&](const KeyHint& hint) { return canvas.measure(hint.key, {size}).x + 0.9F * unit; };
  const auto width_of = [&](const KeyHint& hint) {
    return cap_width(hint) + 0.45F * unit + canvas.measure(hint.does, {size}).x;
  };
  Vec2 at = middle + Vec2{gap / 2, 0};
  for (const KeyHint& hint : hints) at.x -= (width_of(hint) + gap) / 2;
  for (const KeyHint& hint : hints) {
    const Box cap = Box::at(at - Vec2{0, 0.75F * unit}, {cap_width(hint), 1.5F * unit});
    canvas.fill_rounded(cap, 0.3F * unit, palette::raised);
    write_line(canvas, hint.key, cap.center(), size, palette::ink, Align::center);
    write_line(canvas, hint.does, {cap.max.x + 0.45F * unit, at.y}, size, palette::dim);
    at.x += width_of(hint) + gap;
  }
}

std::string one_line(std::string_view text) {
  std::string line{start_of(text, 100)};
  std::ranges::replace_if(line, [](char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7F'; }, ' ');
  return line.size() < text.size() ? line + "…" : line;
}

std::string sentence(std::string_view message) {
  std::string text{start_of(message, 300)};
  if (!text.empty()) text[0] = ascii::upper(text[0]);
  return text;
}

std::string title_of(std::string name) {
  std::ranges::replace(name, '_', ' ');
  return sentence(name);
}

std::string clock_text(double seconds) {
  const auto whole = static_cast<std::uint64_t>(math::min(seconds, 1e15));
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace orrery::app
