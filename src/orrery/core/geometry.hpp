#pragma once

#include <cstdint>

#include "orrery/core/describe.hpp"
#include "orrery/core/math.hpp"

namespace orrery {

/// A point or a direction. World units are pixels, with y down.
struct Vec2 {
  float x = 0, y = 0;

  bool operator==(const Vec2&) const = default;
};
ORRERY_DESCRIBE(Vec2, x, y);

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator-(Vec2 v) { return {-v.x, -v.y}; }
constexpr Vec2 operator*(Vec2 v, float scale) { return {v.x * scale, v.y * scale}; }
constexpr Vec2 operator*(float scale, Vec2 v) { return v * scale; }
constexpr Vec2 operator/(Vec2 v, float divisor) { return {v.x / divisor, v.y / divisor}; }
/// Part by part.
constexpr Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
constexpr Vec2 operator/(Vec2 a, Vec2 b) { return {a.x / b.x, a.y / b.y}; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
constexpr Vec2& operator*=(Vec2& v, float scale) { return v = v * scale; }
constexpr Vec2& operator/=(Vec2& v, float divisor) { return v = v / divisor; }

constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// Positive when `b` lies clockwise of `a` on screen.
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
/// A quarter turn clockwise on screen.
constexpr Vec2 perpendicular(Vec2 v) { return {-v.y, v.x}; }
constexpr Vec2 lerp(Vec2 from, Vec2 to, float fraction) { return from + (to - from) * fraction; }
constexpr Vec2 lower_of(Vec2 a, Vec2 b) { return {math::min(a.x, b.x), math::min(a.y, b.y)}; }
constexpr Vec2 upper_of(Vec2 a, Vec2 b) { return {math::max(a.x, b.x), math::max(a.y, b.y)}; }
constexpr float length_squared(Vec2 v) { return dot(v, v); }
inline float length(Vec2 v) { return math::sqrt(length_squared(v)); }
inline float distance(Vec2 a, Vec2 b) { return length(b - a); }

/// The same direction with length 1. The zero vector stays zero.
inline Vec2 normalized(Vec2 v) {
  const float size = length(v);
  return size > 0 ? v / size : Vec2{};
}

inline Vec2 clamp_length(Vec2 v, float longest) {
  return length_squared(v) > longest * longest ? normalized(v) * longest : v;
}

/// A cell of a grid, or a size in whole pixels.
struct Int2 {
  std::int32_t x = 0, y = 0;

  bool operator==(const Int2&) const = default;
};
ORRERY_DESCRIBE(Int2, x, y);

constexpr Int2 operator+(Int2 a, Int2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Int2 operator-(Int2 a, Int2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 to_vec2(Int2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
constexpr Int2 floor_to_int2(Vec2 v) { return {math::floor_to_int(v.x), math::floor_to_int(v.y)}; }

/// A turn, kept as its cosine and sine. Positive angles are clockwise on screen. Data files give it in degrees.
struct Rotation {
  float cos = 1, sin = 0;

  // With constructors, a bare number where a Rotation belongs is an error, and not a cosine.
  constexpr Rotation() = default;
  constexpr Rotation(float cosine, float sine) : cos(cosine), sin(sine) {}

  static Rotation from_radians(float radians) {
    const math::SinCos both = math::sin_cos(radians);
    return {both.cos, both.sin};
  }
  /// Exact for quarter turns.
  static Rotation from_degrees(float degrees);
  /// The turn whose `forward` points along `direction`; none for the zero vector.
  static Rotation facing(Vec2 direction) {
    const Vec2 unit = normalized(direction);
    return unit == Vec2{} ? Rotation{} : Rotation{unit.x, unit.y};
  }

  /// In [-pi, pi].
  float radians() const { return math::atan2(sin, cos); }
  /// Where the x axis points after the turn.
  constexpr Vec2 forward() const { return {cos, sin}; }
  constexpr Rotation inverse() const { return {cos, -sin}; }

  bool operator==(const Rotation&) const = default;
};
ORRERY_DESCRIBE(Rotation, cos, sin);

constexpr Vec2 operator*(Rotation r, Vec2 v) { return {r.cos * v.x - r.sin * v.y, r.sin * v.x + r.cos * v.y}; }

/// Both turns. The result is pulled back to length 1, so turning on every tick does not drift.
constexpr Rotation operator*(Rotation a, Rotation b) {
  const Vec2 v = a * b.forward();
  const float correction = 1.5F - 0.5F * length_squared(v);
  return {v.x * correction, v.y * correction};
}

/// Blends the short way round.
inline Rotation lerp(Rotation from, Rotation to, float fraction) {
  return Rotation::facing(lerp(from.forward(), to.forward(), fraction));
}

/// An upright rectangle, from its top-left to its bottom-right corner.
struct Box {
  Vec2 min, max;

  static constexpr Box at(Vec2 top_left, Vec2 size) { return {top_left, top_left + size}; }
  static constexpr Box around(Vec2 center, Vec2 half_size) { return {center - half_size, center + half_size}; }

  constexpr Vec2 size() const { return max - min; }
  constexpr Vec2 center() const { return (min + max) * 0.5F; }
  constexpr bool empty() const { return !(min.x < max.x && min.y < max.y); }
  /// The top and left edges are inside; the other two are not.
  constexpr bool contains(Vec2 p) const { return p.x >= min.x && p.x < max.x && p.y >= min.y && p.y < max.y; }
  /// Boxes that only touch do not overlap.
  constexpr bool overlaps(Box b) const {
    return min.x < b.max.x && b.min.x < max.x && min.y < b.max.y && b.min.y < max.y;
  }
  constexpr Vec2 nearest_to(Vec2 p) const { return lower_of(upper_of(p, min), max); }
  constexpr Box moved(Vec2 by) const { return {min + by, max + by}; }
  constexpr Box grown(float margin) const { return {min - Vec2{margin, margin}, max + Vec2{margin, margin}}; }
  constexpr Box merged(Box b) const { return {lower_of(min, b.min), upper_of(max, b.max)}; }

  bool operator==(const Box&) const = default;
};
ORRERY_DESCRIBE(Box, min, max);

/// The whole cells or pixels from `min` up to, but not including, `max`.
struct IntBox {
  Int2 min, max;

  constexpr Int2 size() const { return max - min; }
  constexpr bool empty() const { return min.x >= max.x || min.y >= max.y; }
  constexpr bool contains(Int2 p) const { return p.x >= min.x && p.x < max.x && p.y >= min.y && p.y < max.y; }
  /// The cells that are in both. It may be empty.
  constexpr IntBox intersection(IntBox other) const {
    return {{math::max(min.x, other.min.x), math::max(min.y, other.min.y)},
            {math::min(max.x, other.max.x), math::min(max.y, other.max.y)}};
  }

  bool operator==(const IntBox&) const = default;
};
ORRERY_DESCRIBE(IntBox, min, max);

}  // namespace orrery
