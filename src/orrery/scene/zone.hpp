#pragma once

#include <cstdint>

#include "orrery/core/delegate.hpp"
#include "orrery/core/list.hpp"
#include "orrery/scene/transform.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {

class World;

/// An area of a level. What holds there is said by the entity's other components, such as an Ambient.
struct Zone {
  using Needs = Components<Transform>;

  /// In the entity's own coordinates. If it is empty, the area is the outline of the entity's MapObject.
  Box area;
  std::int32_t priority = 0;  ///< Where zones overlap, the highest wins, and then the smallest.
  bool holds_time = false;    ///< The DayClock stops while every player is in such a zone.
};
ORRERY_DESCRIBE((Zone, seen_by(Audience::everyone)), area, priority, holds_time);

/// In the level's coordinates. There are none if the entity is no zone, or has no area.
List<Vec2> zone_corners(const World& world, Entity zone);
bool zone_contains(const World& world, Entity zone, Vec2 point);
/// Whether `a` wins where the two overlap. No two zones tie.
bool zone_outranks(const World& world, Entity a, Entity b);

/// The zone that wins at a point, among those that are `wanted`, or `Entity{}`.
Entity zone_at(const World& world, Level level, Vec2 point, Delegate<bool(Entity)> wanted = {});
/// The same where a player stands: at the first entity that has their Player and a Transform.
Entity zone_of(const World& world, Player player, Delegate<bool(Entity)> wanted = {});

}  // namespace orrery
