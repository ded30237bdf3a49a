#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "orrery/core/geometry.hpp"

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

  static Convex of(std::span<const Vec2> points, float radius = 0);

  std::span<const Vec2> points() const { return {corners.data(), count}; }
  Convex moved(Vec2 by) const;
  Box bounds() const;

  std::array<Vec2, most_corners> corners;
  std::uint32_t count = 0;
  float radius = 0;
};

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
