#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "orrery/physics/detail/body_shapes.hpp"
#include "orrery/physics/detail/pair_finder.hpp"
#include "orrery/physics/detail/tuning.hpp"

namespace orrery::detail {

/// How two pieces meet. Vector code loads it four floats at a time.
struct alignas(16) Manifold {
  /// The gap of a point that is not there.
  static constexpr float no_point = 1e9F;

  Vec2 normal;                                    ///< From the first piece to the second.
  std::array<float, 2> gaps{no_point, no_point};  ///< Negative where they overlap.
  /// Midway between the surfaces, in order along `perpendicular(normal)`. That order is all that ties a point to the
  /// last tick's.
  std::array<Vec2, 2> points;
  float friction = 0, bounce = 0;
  std::uint32_t body_a = 0, body_b = 0;

  float gap() const { return math::min(gaps[0], gaps[1]); }
};

// These fill in the normal, gaps and points. The result counts only if its gap is under the margin.

/// `salt` picks the way in which two on one spot part.
Manifold collide_circles(const Frame& a, const Frame& b, std::uint64_t salt);
Manifold collide_circle_and_box(const Frame& circle, const Frame& box);
/// For each pair, with vector code. `manifolds` needs room for 16 more.
void collide_boxes(const Frame* frames, Pairs& pairs, const Tuning& tuning, Manifold* manifolds);
/// Any two.
Manifold collide(const Convex& a, const Convex& b, const Tuning& tuning);

/// As the second piece sees it.
Manifold flipped(Manifold manifold);

}  // namespace orrery::detail
