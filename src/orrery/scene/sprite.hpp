#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "orrery/core/color.hpp"
#include "orrery/core/name.hpp"
#include "orrery/core/text.hpp"
#include "orrery/scene/transform.hpp"

namespace orrery {

/// A part of an Image.
struct Picture {
  Name image;
  IntBox area;
};

/// Content: the frames that a Sprite can show. The name of a plain image gives a sheet of one frame.
struct SpriteSheet {
  struct Step {
    std::uint16_t frame = 0;
    float seconds = 0;
  };
  /// Loaders spell out reversed and ping-pong clips step by step.
  struct Clip {
    Name name;
    std::vector<Step> steps;
    bool loops = true;
  };
  /// Points and boxes are in pixels from the frame's top-left corner.
  struct Point {
    Name name;
    Vec2 position;
    Rotation rotation;
  };
  struct HitBox {
    Name name;
    Box area;
  };
  /// What a frame means to the simulation; see sprite_marks.hpp.
  struct Marks {
    std::optional<Vec2> pivot;  ///< It replaces `Sprite::pivot`, and is in the same units.
    std::vector<Point> points;
    std::vector<HitBox> boxes;
    std::vector<Name> events;

    bool empty() const { return !pivot && points.empty() && boxes.empty() && events.empty(); }
  };

  std::vector<Picture> frames;
  std::vector<Clip> clips;
  std::vector<Marks> marks;  ///< By frame. It may stop short.

  const Marks& marks_of(std::size_t frame) const { return frame < marks.size() ? marks[frame] : no_marks; }
  static const Marks no_marks;
};

/// Draws a frame of a SpriteSheet at the entity's Transform.
struct Sprite {
  using Needs = Components<Transform>;

  Name sheet;               ///< "ship.png", or a sheet's "hero.toml".
  std::uint16_t frame = 0;  ///< From 0.
  std::int16_t layer = 0;   ///< Higher layers are drawn over lower ones.
  Color tint;               ///< An alpha of 0 hides the sprite.
  Vec2 scale{1, 1};         ///< Negative to mirror it.
  Vec2 pivot{0.5F, 0.5F};   ///< The point of the frame that lies at the entity's position, from (0, 0) to (1, 1).
};
ORRERY_DESCRIBE((Sprite, seen_by(Audience::everyone)), sheet, frame, layer, tint, scale, pivot);

enum class Align : std::uint8_t { start, center, end };
ORRERY_DESCRIBE(Align, start, center, end);

/// Draws text in the level, in a box whose top-left corner is at the entity's Transform.
struct Label {
  using Needs = Components<Transform>;

  Text text;
  float size = 16;  ///< In pixels.
  Color color;
  Vec2 box;  ///< The text is aligned within it; with no size, around the entity's position.
  Align horizontal = Align::start;
  Align vertical = Align::start;
  bool wraps = false;
  std::int16_t layer = 0;
};
ORRERY_DESCRIBE((Label, seen_by(Audience::everyone)), text, size, color, box, horizontal, vertical, wraps, layer);

}  // namespace orrery
