#include "orrery/physics/detail/manifold.hpp"

#include "orrery/core/random.hpp"

namespace orrery::detail {
namespace {

Manifold single_point(Vec2 normal, float gap, Vec2 on_first) {
  const Vec2 point = on_first + normal * (gap / 2);
  return {normal, {gap, Manifold::no_point}, {point, point}};
}

/// The side of a shape that faces most nearly along a normal. In its ends, x runs along the contact's tangent and y
/// along its normal, from an origin nearby.
struct Side {
  Vec2 low, high;  ///< By x.

  float height_at(float x) const {
    return high.x > low.x ? math::lerp(low.y, high.y, (x - low.x) / (high.x - low.x)) : low.y;
  }
  bool is_level() const { return high.x > low.x && math::abs(high.y - low.y) < 0.02F * (high.x - low.x); }
};

/// `facing` is 1 for the first shape, and -1 for the second.
Side side_of(const Convex& shape, Vec2 origin, Vec2 normal, float facing) {
  const auto corner = [&](std::uint32_t i) {
    const Vec2 from_origin = shape.corners[i % shape.count] - origin;
    return Vec2{cross(normal, from_origin), dot(normal, from_origin) + facing * shape.radius};
  };
  std::uint32_t foremost = 0;
  for (std::uint32_t i = 1; i < shape.count; ++i) {
    if (facing * corner(i).y > facing * corner(foremost).y) foremost = i;
  }
  const Vec2 tip = corner(foremost), next = corner(foremost + 1) - tip,
             previous = corner(foremost + shape.count - 1) - tip;
  const bool is_next_flatter = math::abs(next.y * previous.x) <= math::abs(previous.y * next.x);
  const Vec2 other = tip + (is_next_flatter ? next : previous);
  return tip.x <= other.x ? Side{tip, other} : Side{other, tip};
}

/// Clips the two facing sides against each other. `gap` is that of the shapes along the normal.
Manifold manifold_along(const Convex& a, const Convex& b, Vec2 normal, float gap, const Tuning& tuning) {
  if (a.count == 1) return single_point(normal, gap, a.corners[0] + normal * a.radius);
  if (b.count == 1) return single_point(normal, gap, b.corners[0] - normal * (b.radius + gap));

  const Vec2 origin = a.corners[0], tangent = perpendicular(normal);
  const Side first = side_of(a, origin, normal, 1), second = side_of(b, origin, normal, -1);
  const float low = math::max(first.low.x, second.low.x), high = math::min(first.high.x, second.high.x);
  const bool is_round = a.radius + b.radius > 0;
  if (is_round && (high <= low || !(first.is_level() || second.is_level()))) {
    const Vec2 tip = first.low.y > first.high.y ? first.low : first.high;
    const float x = first.is_level() ? math::clamp(low, first.low.x, first.high.x) : tip.x;
    return single_point(normal, gap, origin + tangent * x + normal * tip.y);
  }
  // Corners that only graze would catch a box that slides from one floor tile to the next.
  if (!is_round && high - low < tuning.slop && gap > -tuning.slop) return {};

  Manifold manifold{normal};
  for (std::size_t i = 0; i < 2; ++i) {
    const float x = i == 0 ? math::min(low, high) : high, from = first.height_at(x), to = second.height_at(x);
    manifold.gaps[i] = math::max(to - from, gap);
    manifold.points[i] = origin + tangent * x + normal * ((from + to) / 2);
  }
  return manifold;
}

/// A link is a surface only where its neighbours leave it open: along its face, and round an end that juts out.
Manifold collide_link(const Convex& link, const Convex& shape, const Tuning& tuning) {
  const Vec2 along = normalized(link.corners[1] - link.corners[0]);
  Vec2 face = -perpendicular(along);
  if (dot(shape.middle() - link.corners[0], face) < 0) {
    if (link.form == Convex::Form::rim) return {};
    face = -face;
  }
  const auto [gap, normal] = separation(shape, link);
  if (gap >= tuning.margin) return {};

  const float lean = dot(normal, along);
  const std::size_t end = lean > 0 ? 1 : 0;
  const Vec2 onward = normalized(link.corners[end + 2] - link.corners[end]);
  const bool is_face = math::abs(lean) < 0.001F && dot(normal, face) > 0;
  if (is_face || onward == Vec2{}) return manifold_along(link, shape, normal, gap, tuning);
  if (dot(onward, face) < -0.01F) {
    // Past the neighbour's own normal, the contact is the neighbour's.
    return dot(normal, onward) > 0.01F ? Manifold{} : manifold_along(link, shape, normal, gap, tuning);
  }

  // Where solid shapes touch only at a point, what lies on the far side is near this rim too.
  if (link.form == Convex::Form::rim && dot(normal, face) < -0.01F) return {};

  float height = math::infinity, first = math::infinity, last = -math::infinity;
  for (const Vec2 corner : shape.points()) {
    height = math::min(height, dot(corner - link.corners[0], face) - shape.radius);
    first = math::min(first, dot(corner - link.corners[1], along));
    last = math::max(last, dot(corner - link.corners[0], along));
  }
  if (first > 0 || last < 0) return {};
  Manifold manifold = manifold_along(link, shape, face, height, tuning);
  if (shape.radius > 0 && manifold.gaps[1] == Manifold::no_point) manifold.gaps[0] = math::max(height, gap);
  return manifold;
}

}  // namespace

Manifold flipped(Manifold manifold) {
  manifold.normal = -manifold.normal;
  if (manifold.gaps[1] == Manifold::no_point) return manifold;
  std::swap(manifold.gaps[0], manifold.gaps[1]);
  std::swap(manifold.points[0], manifold.points[1]);
  return manifold;
}

Manifold collide_circles(const Frame& a, const Frame& b, std::uint64_t salt) {
  const Vec2 apart = b.center - a.center;
  const float distance = length(apart);
  const Vec2 normal = distance > 0 ? apart * (1 / distance) : Random{salt}.direction();
  return single_point(normal, distance - a.half.x - b.half.x, a.center + normal * a.half.x);
}

Manifold collide_circle_and_box(const Frame& circle, const Frame& box) {
  const Vec2 center = box.turn.inverse() * (circle.center - box.center);
  const Vec2 beyond = Vec2{math::abs(center.x), math::abs(center.y)} - box.half;
  const bool is_by_corner = beyond.x > 0 && beyond.y > 0;
  const float distance = is_by_corner ? length(beyond) : math::max(beyond.x, beyond.y);
  const Vec2 out = is_by_corner && distance > 0 ? beyond / distance : beyond.x > beyond.y ? Vec2{1, 0} : Vec2{0, 1};
  const Vec2 normal = box.turn * Vec2{center.x < 0 ? out.x : -out.x, center.y < 0 ? out.y : -out.y};
  return single_point(normal, distance - circle.half.x, circle.center + normal * circle.half.x);
}

Manifold collide(const Convex& a, const Convex& b, const Tuning& tuning) {
  if (b.form >= Convex::Form::link) return flipped(collide_link(b, a, tuning));
  if (a.form >= Convex::Form::link) return collide_link(a, b, tuning);
  const auto [gap, normal] = separation(b, a);
  return gap < tuning.margin ? manifold_along(a, b, normal, gap, tuning) : Manifold{};
}

}  // namespace orrery::detail
