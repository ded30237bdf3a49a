#pragma once

#include "hands.hpp"

namespace lanes {

inline constexpr Color white{}, night = Color::rgb(0x090b1a), energy_color = Color::rgb(0xd06bff);

constexpr Color color_of(Side side) { return Color::rgb(side == Side::west ? 0x38b4ff : 0xff6448); }
/// That of its lamps and its shots.
constexpr Color light_of(Side side) { return Color::rgb(side == Side::west ? 0x7fe8ff : 0xffb459); }

// view.cpp
/// The pictures are twice the size at which they stand on the field.
Sprite picture_of(const Stats& card, Side side, float scale = 1, int step = 0);
/// Whether the side's player is at this machine.
bool is_local(const Canvas& canvas, Side side);
/// Whether, besides, a person is at its controls.
inline bool is_played_here(const Canvas& canvas, const Hands& hands, Side side) {
  return is_local(canvas, side) && hands[index_of(side)].is_held();
}

// effects.cpp
/// Answers the cues with shots and blasts.
void add_effects(View& view, std::int16_t layer);

// panels.cpp
void write(Canvas& canvas, std::string_view text, Vec2 at, float size, Color color, Align align = Align::center);
/// A box with its corners cut off.
void draw_plate(Canvas& canvas, Box box, Color fill, Color rim, float rim_width = 1.5F);
Sprite picture_of(Face face, Side side, float scale);
void draw_panels(Canvas& canvas, const World& world, const Hands& hands);

// screens.cpp
void draw_screen(Canvas& canvas, const World& world, const Hands& hands);

}  // namespace lanes
