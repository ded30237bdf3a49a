#pragma once

#include "orrery/core/color.hpp"
#include "orrery/core/name.hpp"
#include "orrery/core/text.hpp"
#include "orrery/scene/transform.hpp"
#include "orrery/world/entity.hpp"

// What the view writes over things in a level.

namespace orrery {

/// A bar over the entity that shows one of its own numbers: `Bar{"Health.points", "Health.most"}`.
struct Bar {
  using Needs = Components<Transform>;

  Name value;  ///< A component and its field.
  Name most;   ///< The same for a full bar. With none, that is 1.
  Vec2 size{24, 3};
  Vec2 offset{0, -16};
  Color color = Color::rgb(0x7fe0a0);
  bool hides_when_full = true;
};
ORRERY_DESCRIBE((Bar, seen_by(Audience::everyone)), value, most, size, offset, color, hides_when_full);

/// A cue for a number or a word that floats up from a place and fades.
struct FloatingText {
  Text text;
  Vec2 position;
  Color color{};
  float size = 14;
  float seconds = 0.9F;
  Level level = main_level;
};
ORRERY_DESCRIBE((FloatingText, seen_by(Audience::everyone)), text, (position, precision(1)), color, size, seconds,
                level);

}  // namespace orrery
