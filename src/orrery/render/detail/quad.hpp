#pragma once

#include <cstdint>

#include "orrery/core/color.hpp"

#include "orrery/scene/transform.hpp"

namespace orrery::detail {

/// Where a picture lies among the Painter's textures, and how to sample it.
struct Region {
  // The shaders know these numbers.
  static constexpr std::uint8_t adds = 1;
  static constexpr std::uint8_t is_glyph = 2;     ///< Coverage alone; always smooth, and never snapped.
  static constexpr std::uint8_t repeats = 4;      ///< Shown as often as its scale says, rather than stretched.
  static constexpr std::uint8_t is_styled = 128;  ///< The quad's tint is a place in the table of SpriteStyles.

  std::uint16_t x = 0, y = 0, width = 0, height = 0;
  std::uint8_t page = 0;
  std::uint8_t flags = 0;
  std::uint16_t texture = 0;

  Vec2 size() const { return {static_cast<float>(width), static_cast<float>(height)}; }
  /// `area` is measured from this one's top-left corner.
  Region part(IntBox area) const {
    const auto narrow = [](int value) { return static_cast<std::uint16_t>(value); };
    return {narrow(x + area.min.x),
            narrow(y + area.min.y),
            narrow(area.size().x),
            narrow(area.size().y),
            page,
            flags,
            texture};
  }
};

/// A picture on a rectangle. It is close to a Sprite, so that the GPU does the geometry.
struct Quad {
  Transform at{};  ///< Its rotation may have any length.
  Vec2 scale{1, 1};
  Vec2 pivot{};
  Region region;
  Color tint{};

  Box bounds() const {
    const Rotation turn = Rotation::facing(at.rotation.forward());
    const Vec2 size = region.size() * scale, x_axis = turn * Vec2{size.x, 0}, y_axis = turn * Vec2{0, size.y};
    const Vec2 half = (upper_of(x_axis, -x_axis) + upper_of(y_axis, -y_axis)) / 2;
    return Box::around(at.position + x_axis * (0.5F - pivot.x) + y_axis * (0.5F - pivot.y), half);
  }
};

/// From the coordinates that things are drawn in to the target's pixels.
struct Lens {
  Vec2 corner;  ///< The point at the viewport's top-left corner.
  float scale = 1;
  IntBox viewport;
  bool snaps = false;  ///< Whether upright pictures are moved to whole coordinates, and left unfiltered.

  Vec2 to_pixel(Vec2 point) const { return (point - corner) * scale + to_vec2(viewport.min); }
  Vec2 from_pixel(Vec2 pixel) const { return (pixel - to_vec2(viewport.min)) / scale + corner; }
  Box area() const { return Box::at(corner, to_vec2(viewport.size()) / scale); }

  bool operator==(const Lens&) const = default;
};

/// Halves go up, so that the result moves with the point wherever it is.
inline Vec2 nearest_whole(Vec2 point) { return {math::floor(point.x + 0.5F), math::floor(point.y + 0.5F)}; }

}  // namespace orrery::detail
