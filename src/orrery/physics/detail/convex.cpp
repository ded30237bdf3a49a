#include "orrery/physics/detail/convex.hpp"

namespace orrery::detail {
namespace {

/// The widest gap between two polygons along any of the axes that it is shown.
class WidestGap {
 public:
  WidestGap(const Convex& a, const Convex& b) : a_(a), b_(b) {}

  void try_edges_of(const Convex& shape) {
    if (shape.count == 2) try_axis(shape.corners[1] - shape.corners[0]);
    const std::uint32_t edges = shape.count > 2 ? shape.count : shape.count - 1;
    for (std::uint32_t i = 0; i < edges; ++i) {
      try_axis(perpendicular(shape.corners[i + 1 < shape.count ? i + 1 : 0] - shape.corners[i]));
    }
  }

  /// Where no edge faces the other shape, the gap lies between two corners. A near tie goes to the edge, so that a
  /// ball on the seam between two tiles gets the floor's normal.
  void try_nearest_corners() {
    Vec2 nearest = a_.corners[0] - b_.corners[0];
    for (const Vec2 from : b_.points()) {
      for (const Vec2 to : a_.points()) {
        if (length_squared(to - from) < length_squared(nearest)) nearest = to - from;
      }
    }
    try_axis(nearest, slop / 128);
  }

  /// Two points on one spot have no axis, and part upwards.
  Separation found() const { return best_.normal == Vec2{} ? Separation{0, {0, -1}} : best_; }

 private:
  struct Extent {
    float low = math::infinity, high = -math::infinity;
  };

  /// It is measured from one of the corners, to stay precise far from the origin.
  Extent extent(const Convex& shape, Vec2 axis) const {
    Extent along;
    for (const Vec2 point : shape.points()) {
      const float at = dot(point - a_.corners[0], axis);
      along = {math::min(along.low, at), math::max(along.high, at)};
    }
    return along;
  }

  void try_axis(Vec2 direction, float margin = 0) {
    const Vec2 axis = normalized(direction);
    if (axis == Vec2{}) return;
    const Extent a = extent(a_, axis), b = extent(b_, axis);
    if (a.low - b.high > best_.distance + margin) best_ = {a.low - b.high, axis};
    if (b.low - a.high > best_.distance + margin) best_ = {b.low - a.high, -axis};
  }

  const Convex &a_, &b_;
  Separation best_{-math::infinity};
};

}  // namespace

Convex Convex::of(std::span<const Vec2> points, float radius) {
  Convex shape{.radius = radius};
  for (const Vec2 point : points) shape.corners.at(shape.count++) = point;
  return shape;
}

Convex Convex::moved(Vec2 by) const {
  Convex shape = *this;
  for (std::uint32_t i = 0; i < (form >= Form::link ? 4 : count); ++i) shape.corners[i] += by;
  return shape;
}

Convex Convex::placed(const Transform& at) const {
  Convex shape = *this;
  for (std::uint32_t i = 0; i < (form >= Form::link ? 4 : count); ++i) shape.corners[i] = at * corners[i];
  return shape;
}

Box Convex::bounds() const {
  Box box{corners[0], corners[0]};
  for (const Vec2 point : points()) box = box.merged({point, point});
  return box.grown(radius);
}

Vec2 Convex::middle() const {
  Vec2 sum;
  for (const Vec2 point : points()) sum += point - corners[0];
  return corners[0] + sum / static_cast<float>(count);
}

Vec2 nearest_point(const Convex& shape, Vec2 point) {
  Vec2 nearest = shape.corners[0];
  bool is_left_of_any = false, is_right_of_any = false;
  for (std::uint32_t i = 0; shape.count > 1 && i < shape.count; ++i) {
    const Vec2 from = shape.corners[i], edge = shape.corners[(i + 1) % shape.count] - from;
    if (length_squared(edge) == 0) continue;
    const Vec2 on_edge = from + edge * math::clamp(dot(point - from, edge) / length_squared(edge), 0.0F, 1.0F);
    if (length_squared(on_edge - point) < length_squared(nearest - point)) nearest = on_edge;
    is_left_of_any = is_left_of_any || cross(edge, point - from) < 0;
    is_right_of_any = is_right_of_any || cross(edge, point - from) > 0;
  }
  if ((shape.count > 2 && !(is_left_of_any && is_right_of_any)) || distance(point, nearest) <= shape.radius)
    return point;
  return nearest + normalized(point - nearest) * shape.radius;
}

Separation separation(const Convex& a, const Convex& b) {
  WidestGap gap{a, b};
  gap.try_edges_of(b);
  gap.try_edges_of(a);
  if (a.radius + b.radius > 0) gap.try_nearest_corners();
  return {gap.found().distance - (a.radius + b.radius), gap.found().normal};
}

std::optional<Impact> cast(const Convex& shape, Vec2 move, const Convex& obstacle) {
  // The distance is a convex function of the fraction, so Newton's steps never pass the first root.
  constexpr int most_steps = 24;
  const float least_approach = length(move) / 4096;
  float fraction = 0;
  for (int step = 0;; ++step) {
    const auto [distance, normal] = separation(shape.moved(move * fraction), obstacle);
    const float approach = -dot(move, normal);
    if (approach <= least_approach) return std::nullopt;
    if (distance + slop < slop / 256 || step == most_steps) return Impact{fraction, normal};
    fraction += (distance + slop) / approach;
    if (fraction > 1) return std::nullopt;
  }
}

}  // namespace orrery::detail
