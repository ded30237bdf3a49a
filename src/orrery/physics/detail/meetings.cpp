#include "orrery/physics/detail/meetings.hpp"

namespace orrery::detail {
namespace {

/// The stretch of an endless line that lies in a convex shape, as distances along it.
struct Chord {
  float enters = -math::infinity, leaves = math::infinity;
  Vec2 normal;
  bool is_on_corner = false;

  static Chord missing() { return {math::infinity, -math::infinity}; }
  bool exists() const { return enters <= leaves; }

  /// Keeps what lies behind a side, where the line starts `height` in front of it.
  void clip(Vec2 way, Vec2 outward, float height) {
    const float approach = -dot(way, outward);
    if (approach == 0) {
      if (height > 0) *this = missing();
    } else if (const float at = height / approach; approach < 0) {
      leaves = math::min(leaves, at);
    } else if (at >= enters) {
      *this = {at, leaves, outward, at == enters};
    }
  }
  /// For another part of the same convex shape.
  void take_in(const Chord& part) {
    if (!part.exists()) return;
    leaves = math::max(leaves, part.leaves);
    if (part.enters < enters) *this = {part.enters, leaves, part.normal, part.is_on_corner};
  }
};

Chord chord_of_disc(Vec2 way, Vec2 center, float radius) {
  const float aside = cross(way, center), ahead = dot(way, center);
  if (radius == 0 || math::abs(aside) > radius) return Chord::missing();
  const float half = math::sqrt(radius * radius - aside * aside);
  return {ahead - half, ahead + half, normalized(way * -half - perpendicular(way) * aside)};
}

Chord chord_of(Vec2 way, const Convex& shape) {
  Chord chord;
  if (shape.count > 2) {
    const Vec2 middle = shape.middle();
    for (std::uint32_t i = 0; i < shape.count; ++i) {
      const Vec2 corner = shape.corners[i],
                 side = perpendicular(normalized(shape.corners[(i + 1) % shape.count] - corner));
      const Vec2 outward = dot(side, middle - corner) > 0 ? -side : side;
      chord.clip(way, outward, -dot(corner, outward));
    }
    return chord;
  }
  const Vec2 from = shape.corners[0], to = shape.corners[shape.count - 1];
  const Vec2 along = normalized(to - from), side = perpendicular(along);
  chord.clip(way, along, -dot(to, along));
  chord.clip(way, -along, dot(from, along));
  chord.clip(way, side, -dot(from, side) - shape.radius);
  chord.clip(way, -side, dot(from, side) - shape.radius);
  if (along == Vec2{} || !chord.exists()) chord = Chord::missing();
  for (const Vec2 end : shape.points()) chord.take_in(chord_of_disc(way, end, shape.radius));
  return chord;
}

/// The part of a shape that is foremost along a direction, measured across it.
struct Front {
  float height = -math::infinity, low = math::infinity, high = -math::infinity;

  Front(const Convex& shape, Vec2 direction, Vec2 across) {
    for (const Vec2 corner : shape.points()) height = math::max(height, dot(corner, direction));
    for (const Vec2 corner : shape.points()) {
      if (dot(corner, direction) < height - slop / 4) continue;
      low = math::min(low, dot(corner, across));
      high = math::max(high, dot(corner, across));
    }
  }
};

/// On the obstacle, in the middle of where the two face each other.
Vec2 point_between(const Convex& shape, const Convex& obstacle, Vec2 normal) {
  const Vec2 across = perpendicular(normal);
  const Front own{shape, -normal, across}, other{obstacle, normal, across};
  const float middle = (math::max(own.low, other.low) + math::min(own.high, other.high)) / 2;
  return across * math::clamp(middle, other.low, other.high) + normal * (other.height + obstacle.radius);
}

}  // namespace

std::optional<Meeting> meet_ray(Vec2 move, const Convex& obstacle) {
  // A ray of no length asks what its point is in.
  const Vec2 way = length(move) > 0 ? normalized(move) : Vec2{0, 1};
  const Chord chord = chord_of(way, obstacle);
  // One that starts on the surface and leaves is free to go.
  constexpr float on_surface = slop / 8;
  if (!chord.exists() || chord.leaves <= on_surface || chord.enters > math::max(length(move), on_surface))
    return std::nullopt;
  if (chord.enters < -on_surface) return Meeting{.normal = -way, .starts_inside = true};
  const float distance = math::clamp(chord.enters, 0.0F, length(move));
  return Meeting{distance, way * distance, chord.normal, false, chord.is_on_corner};
}

std::optional<Meeting> meet_overlapping(const Convex& shape, const Convex& obstacle) {
  const Separation gap = separation(shape, obstacle);
  if (!(gap.distance < -least_overlap)) return std::nullopt;
  return Meeting{gap.distance, point_between(shape, obstacle, gap.normal), gap.normal, true};
}

std::optional<Meeting> meet_moving(const Convex& shape, Vec2 move, const Convex& obstacle) {
  if (std::optional<Meeting> inside = meet_overlapping(shape, obstacle)) {
    inside->distance = 0;
    return inside;
  }
  const std::optional<Impact> impact = cast(shape, move, obstacle);
  if (!impact) return std::nullopt;
  // It has sunk in by the slop, which is how it passes seams. It is taken back to where it only touches.
  const float fraction = math::max(impact->fraction + slop / dot(move, impact->normal), 0.0F);
  return Meeting{fraction * length(move), point_between(shape.moved(move * fraction), obstacle, impact->normal),
                 impact->normal};
}

}  // namespace orrery::detail
