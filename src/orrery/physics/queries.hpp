#pragma once

#include <optional>

#include "orrery/core/delegate.hpp"
#include "orrery/core/list.hpp"
#include "orrery/physics/collider.hpp"

// Questions about a level as it now is, whatever a running loop has done to it, and across the edges of its Wrap too.
// A probe is a box, a circle or a capsule, whose layers, mask and owner choose what it meets. Shapes that only touch do
// not overlap.

namespace orrery {

class World;

/// The entities whose colliders, sensors included, overlap the probe, by id.
List<Entity> overlapping(const World& world, const Collider& probe, const Transform& at, Level level = main_level);

/// Of the entities that overlap the probe and that `accept` takes, the one whose position is nearest to the probe's; of
/// equally near ones, that with the lowest id. No entity if there is none. Leave `accept` out to take all.
Entity nearest(const World& world, const Collider& probe, const Transform& at, Level level = main_level,
               Delegate<bool(Entity)> accept = {});

/// Whether something could be put there: the probe is clear of solid tiles, walls and bodies. Sensors, one-way surfaces
/// and movers do not count.
bool fits(const World& world, const Collider& probe, const Transform& at, Level level = main_level);

/// Where a ray or a probe meets an entity's collider, or the solid tiles of a map.
struct CastHit {
  Entity entity;
  Vec2 point;   ///< On its surface. Across a Wrap, it is where the ray would be if the level went on.
  Vec2 normal;  ///< Out of it.
  /// How far the ray or the probe went. For an overlap it is negative, and the depth.
  float distance = 0;
};
ORRERY_DESCRIBE(CastHit, entity, point, normal, distance);

struct Ray {
  Vec2 from, to;
  std::uint32_t layers = default_layer, mask = all_layers;
  Entity owner;         ///< It passes through this entity, such as the one that it starts in.
  bool sensor = false;  ///< Whether it meets sensors too.
};

// Casts meet tiles, walls, bodies and movers, and sensors only if the ray or probe is a sensor itself. One that starts
// inside something meets it at distance 0, except that a one-way surface is met only from above. The lists have the
// first meeting with each entity, nearest first and then by id.

std::optional<CastHit> cast_ray(const World& world, const Ray& ray, Level level = main_level);
List<CastHit> cast_ray_all(const World& world, const Ray& ray, Level level = main_level);

/// Moves the probe in a straight line. It passes along a surface that it only touches.
std::optional<CastHit> cast_shape(const World& world, const Collider& probe, const Transform& at, Vec2 move,
                                  Level level = main_level);
List<CastHit> cast_shape_all(const World& world, const Collider& probe, const Transform& at, Vec2 move,
                             Level level = main_level);

/// What the probe overlaps, tiles included, and sensors if it is one. Each entity is listed once, for the convex piece
/// that the probe is deepest in, and the deepest is first.
List<CastHit> penetrations(const World& world, const Collider& probe, const Transform& at, Level level = main_level);

}  // namespace orrery
