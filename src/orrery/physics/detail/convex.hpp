#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "orrery/scene/transform.hpp"

namespace orrery::detail {

/// How far shapes may sink into each other before they count as meeting. It is what lets a 16-pixel box into a 16-pixel
/// gap, and over the seams between tiles.
inline constexpr float slop = 1.0F / 32;
/// A shape that sliding has wedged somewhere is in no deeper than this, and does not count as overlapping.
inline constexpr float least_overlap = 1.5F * slop;

/// All that lies within `radius` of a convex polygon, which may wind either way. One point makes a circle, and two make
/// a segment or a capsule.
struct Convex {
  static constexpr std::size_t most_corners = 8;

  enum class Form : std::uint8_t {
    plain,
    box,  ///< Four corners at right angles.
    /// A segment among others. `corners[2]` is the point before it and `corners[3]` the one after, or else its own
    /// ends. Bodies pass from one to the next with no bump.
    link,
    /// A link of an outline that runs clockwise round something solid, and so blocks only on its outer side.
    rim,
  };

  static Convex of(std::span<const Vec2> points, float radius = 0);
  static Convex link(Vec2 before, Vec2 from, Vec2 to, Vec2 after, Form form = Form::link) {
    return {.corners = {from, to, before, after}, .count = 2, .form = form};
  }

  std::span<const Vec2> points() const { return {corners.data(), count}; }
  Convex moved(Vec2 by) const;
  Convex placed(const Transform& at) const;
  Box bounds() const;
  /// The mean of its points, which is well inside it.
  Vec2 middle() const;

  std::array<Vec2, most_corners> corners;
  std::uint32_t count = 0;
  float radius = 0;
  Form form = Form::plain;
};

/// The point itself if it is in the shape.
Vec2 nearest_point(const Convex& shape, Vec2 point);

struct Separation {
  /// Negative for the depth of an overlap. Between the corners of two sharp shapes it may fall short of the true gap.
  float distance = 0;
  Vec2 normal;  ///< The way in which the first shape gets further from the second.
};

Separation separation(const Convex& a, const Convex& b);

/// Shapes that only touch do not overlap.
inline bool overlap(const Convex& a, const Convex& b) { return separation(a, b).distance < -least_overlap; }

struct Impact {
  float fraction = 0;  ///< Of the move.
  Vec2 normal;         ///< Out of the obstacle.
};

/// When a moving shape first sinks `slop` into an obstacle. One that starts deeper is stopped only from going further.
std::optional<Impact> cast(const Convex& shape, Vec2 move, const Convex& obstacle);

}  // namespace orrery::detail
