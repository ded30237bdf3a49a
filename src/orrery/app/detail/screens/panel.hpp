#pragma once

#include <string>
#include <string_view>

#include "orrery/render/canvas.hpp"

// The look of what the engine itself draws over a game.

namespace orrery::app {

namespace palette {
inline constexpr Color ink = Color::rgb(0xeef4ff), dim = Color::rgb(0x93a4c4), accent = Color::rgb(0x6cc4ff),
                       ground = Color::rgb(0x0c1424), raised = Color::rgb(0x22314e), good = Color::rgb(0x7fe0a0),
                       warning = Color::rgb(0xffcf6b), bad = Color::rgb(0xff7d7d);
}

/// A screen is at least 80 by 45 of these, whatever the game's coordinates.
float unit_of(const Canvas& canvas);

/// One line, centred on `at.y`.
void write_line(Canvas& canvas, std::string_view text, Vec2 at, float size, Color color, Align align = Align::start);

struct KeyHint {
  const char *key, *does;
};
/// A row of keys with what each does, centred on a point.
void draw_key_hints(Canvas& canvas, std::span<const KeyHint> hints, Vec2 middle);

/// Users' text, without control characters and at most about 100 bytes long.
std::string one_line(std::string_view text);
/// A message with a capital, and at most about 300 bytes long.
std::string sentence(std::string_view message);
/// "Next weapon" for "next_weapon".
std::string title_of(std::string name);
/// "4:07" or "1:04:07".
std::string clock_text(double seconds);

}  // namespace orrery::app
