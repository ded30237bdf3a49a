#pragma once

#include "orrery/core/geometry.hpp"

namespace orrery {

/// Where an entity is within its level, whether or not it has a parent.
struct Transform {
  Vec2 position;
  Rotation rotation;

  bool operator==(const Transform&) const = default;
};
ORRERY_DESCRIBE((Transform, seen_by(Audience::everyone)), (position, precision(0.125)), (rotation, precision(0.002)));

/// From the entity's own coordinates to the level's.
constexpr Vec2 operator*(const Transform& transform, Vec2 point) {
  return transform.position + transform.rotation * point;
}

/// `inner`, which is relative to `outer`, in the level's coordinates.
constexpr Transform operator*(const Transform& outer, const Transform& inner) {
  return {outer * inner.position, outer.rotation == Rotation{} ? inner.rotation : outer.rotation * inner.rotation};
}

/// Keeps a child at a fixed place relative to its parent, by setting its Transform once things have moved, and again
/// in Phase::late. It does nothing while the entity has no parent with a Transform.
struct Attached {
  using Needs = Components<Transform>;

  Vec2 offset;
  Rotation rotation;
};
ORRERY_DESCRIBE((Attached, seen_by(Audience::everyone)), offset, rotation);

}  // namespace orrery
