#pragma once

#include <cstdint>

#include "orrery/scene/transform.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {

/// The layer that solid tiles are in, and that colliders start in.
inline constexpr std::uint32_t default_layer = 1;
inline constexpr std::uint32_t all_layers = UINT32_MAX;

/// A shape that moves and turns with its entity. Give one of `size`, `radius` and `outline`: `Collider{.radius = 6}` is
/// a circle. Giving two is a Fault, and giving none makes a box of the default size.
///
/// Unless it is a sensor, an entity with a Displacement slides along solid tiles and walls. A *wall* is a collider that
/// is no sensor, on an entity with neither Displacement nor Attached. Things that move overlap, and never block, each
/// other.
struct Collider {
  using Needs = Components<Transform>;

  static constexpr Vec2 default_size{16, 16};

  Vec2 size = default_size;  ///< Of a box.
  float radius = 0;          ///< Makes it a circle.
  /// Makes it what was drawn in the editor: the collision shapes of the entity's TileSprite if that tile has any, and
  /// otherwise the outline of its MapObject.
  bool outline = false;
  Vec2 offset;  ///< From the entity's position to the middle of a box or circle, or the origin of an outline.
  /// Bit sets. Two colliders meet only if each is in a layer that the other's mask holds.
  std::uint32_t layers = default_layer;
  std::uint32_t mask = all_layers;
  bool sensor = false;  ///< It reports overlaps, but neither blocks nor is blocked.
  Entity owner;         ///< It never meets this entity, such as the ship that fired it.
};
ORRERY_DESCRIBE(Collider, (size, range(0.001, 1e6)), (radius, range(0.001, 1e6)), outline, offset, layers, mask, sensor,
                owner);

}  // namespace orrery
