#pragma once

#include "orrery/core/color.hpp"
#include "orrery/core/name.hpp"

namespace orrery {

/// A part of a TextStyle, or a component beside a Label. Widths are in the text's own coordinates, and both colours
/// fade with the text's.
struct TextLook {
  Name font{};  ///< A TrueType or OpenType file. By default, the View's.
  float outline = 0;
  Color outline_color = Color::rgb(0);
  float glow = 0;  ///< How far it spreads.
  Color glow_color{};
};
ORRERY_DESCRIBE((TextLook, seen_by(Audience::everyone)), font, (outline, range(0, 1000)), outline_color,
                (glow, range(0, 1000)), glow_color);

}  // namespace orrery
