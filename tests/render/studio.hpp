#pragma once

#include <gtest/gtest.h>

#include <initializer_list>
#include <ostream>

#include "orrery/render/renderer.hpp"
#include "orrery/world/game.hpp"

namespace orrery {

inline void PrintTo(Color color, std::ostream* out) { *out << color.to_hex(); }
inline void PrintTo(Vec2 point, std::ostream* out) { *out << point.x << ", " << point.y; }
inline void PrintTo(const IntBox& box, std::ostream* out) {
  *out << box.min.x << ", " << box.min.y << " to " << box.max.x << ", " << box.max.y;
}

}  // namespace orrery

namespace orrery::test {

inline constexpr Color black = Color::rgb(0x000000), white = Color::rgb(0xffffff), red = Color::rgb(0xff0000),
                       green = Color::rgb(0x00ff00), blue = Color::rgb(0x0000ff), yellow = Color::rgb(0xffff00),
                       magenta = Color::rgb(0xff00ff);

Image filled(Int2 size, Color color);
void fill(Image& image, IntBox area, Color color);
Color pixel(const Image& image, int x, int y);
/// The box around the pixels of that colour; empty if there are none.
IntBox extent(const Image& image, Color color);
/// How many pixels' worth of white there is on black.
float ink(const Image& image);
testing::AssertionResult close_to(Color a, Color b, int tolerance = 2);

/// A game with the 4x4 sprites "red", "green", "blue" and "white", seen at scale 1 on black, from (0, 0) to (64, 64).
class Studio : public testing::Test {
 protected:
  Studio();

  void add_picture(Name name, Image image);
  /// With a new Renderer.
  Image shoot(Int2 size = {});
  /// Draws it alone in an overlay.
  Image sketch(const std::function<void(Canvas&)>& drawing, Int2 size = {});

  Window window = *Window::open({.size = {64, 64}, .hidden = true});
  Game game{"studio"};
  World world{game};
  View view;
};

}  // namespace orrery::test
