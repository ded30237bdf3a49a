#pragma once

#include <cstdint>

#include "orrery/scene/tile.hpp"
#include "orrery/scene/transform.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {

/// The layer that solid tiles are in, and that colliders start in.
inline constexpr std::uint32_t default_layer = 1;
inline constexpr std::uint32_t all_layers = UINT32_MAX;

/// A shape that moves and turns with its entity. Give one of `size`, `radius` and `outline`: `Collider{.radius = 6}` is
/// a circle. Giving two is a Fault, and giving none makes a box of the default size.
///
/// With a Body it is a rigid body's shape. With a Displacement it is a *mover*, which slides along solid tiles and
/// walls and overlaps all else. With none of Body, Displacement and Attached it is a *wall*.
struct Collider {
  using Needs = Components<Transform>;

  static constexpr Vec2 default_size{16, 16};

  Vec2 size = default_size;  ///< Of a box or a capsule.
  float radius = 0;          ///< Makes it a circle.
  Vec2 offset;               ///< From the entity's position to the middle of the shape, or the origin of an outline.
  /// Bit sets. Two colliders meet only if each is in a layer that the other's mask holds.
  std::uint32_t layers = default_layer;
  std::uint32_t mask = all_layers;
  float friction = 0.6F;  ///< Two that touch have the geometric mean of theirs.
  float bounce = 0;       ///< The share of its speed that a body keeps. Two that touch have the greater of theirs.
  float density = 1;      ///< Kilograms a square metre.
  bool capsule = false;   ///< Makes the box's two shorter sides half circles.
  /// Makes it the entity's Outline component; or else what was drawn in the editor, which is the collision shapes of
  /// its TileSprite if that tile has any, and otherwise the outline of its MapObject.
  bool outline = false;
  bool sensor = false;   ///< It reports overlaps, but neither blocks nor is blocked.
  bool one_way = false;  ///< It blocks only what comes from above; "above" turns with the entity.
  Entity owner;          ///< It never meets this entity, such as the ship that fired it.
};
ORRERY_DESCRIBE((Collider, seen_by(Audience::everyone)), (size, range(0.001, 1e6)), (radius, range(0.001, 1e6)), offset,
                layers, mask, (friction, range(0, 1000)), (bounce, range(0, 10)), (density, range(0, 1e9)), capsule,
                outline, sensor, one_way, owner);

/// One more shape of an entity. Its collider's `owner` is not used.
struct ExtraShape {
  Collider collider;
  Rotation rotation;  ///< About the collider's offset.
  Outline outline;    ///< For a collider with `outline`.
};
ORRERY_DESCRIBE(ExtraShape, collider, rotation, outline);

/// The shapes that an entity has besides its Collider.
struct ExtraShapes {
  using Needs = Components<Collider>;

  List<ExtraShape> shapes;
};
ORRERY_DESCRIBE((ExtraShapes, seen_by(Audience::everyone)), shapes);

}  // namespace orrery
