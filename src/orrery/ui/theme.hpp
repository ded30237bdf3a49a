#pragma once

#include <cstdint>

#include "orrery/core/color.hpp"
#include "orrery/core/describe.hpp"
#include "orrery/core/name.hpp"

namespace orrery {

/// How a box of a menu looks: a rounded rectangle, or with an image a nine-slice.
struct Skin {
  Color color;          ///< With an image, its tint.
  float radius = 0.5F;  ///< In units.
  Color outline{0, 0, 0, 0};
  Name image{};  ///< A picture or a sheet.
  std::uint16_t frame = 0;
  std::int32_t border = 0;     ///< So many of its pixels at each edge are not stretched,
  float pixel_units = 0.125F;  ///< and each of those is this large.
};
ORRERY_DESCRIBE(Skin, color, (radius, range(0, 10)), outline, image, frame, (border, range(0, 1000)),
                (pixel_units, range(0.001, 10)));

/// The look and sound of menus, in code or as TOML. The screen is at least 80 by 45 units.
struct Theme {
  Color text = Color::rgb(0xeef4ff), dim = Color::rgb(0x93a4c4), accent = Color::rgb(0x6cc4ff),
        bad = Color::rgb(0xff7d7d);
  Color shade{0, 0, 0, 140};  ///< Over all that is behind a window.
  float text_size = 1.3F;
  Name font{};  ///< A TrueType or OpenType file.

  Skin panel{Color::rgb(0x0c1424), 0.9F, Color::rgb(0x22314e)};
  Skin button{Color::rgb(0x18243c)};
  Skin focused{Color::rgb(0x28406c), 0.5F, Color::rgb(0x6cc4ff)};
  Skin track{Color::rgb(0x060a14)};  ///< Of sliders, toggles, bars and text fields,
  Skin fill{Color::rgb(0x6cc4ff)};   ///< and what fills it.

  Name move_sound{}, accept_sound{}, cancel_sound{};
  Name toast_sound{};  ///< For a high score or an achievement.
};
ORRERY_DESCRIBE(Theme, text, dim, accent, bad, shade, (text_size, range(0.2, 10)), font, panel, button, focused, track,
                fill, move_sound, accept_sound, cancel_sound, toast_sound);

}  // namespace orrery
