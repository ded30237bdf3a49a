#pragma once

#include "orrery/physics/collider.hpp"
#include "orrery/rpg/stats.hpp"

// What lies within an actor's reach. Entities that are given must have a Transform.

namespace orrery::rpg {

/// The nearest living foe in sight that may be harmed, or none. With a `cone_degrees`, it looks about `forward`.
Entity nearest_foe(const World& world, Entity actor, float range, Vec2 forward = {}, float cone_degrees = 360);

/// Its collider, as a probe that does not meet it; or a small one, if that is an outline or it has none.
Collider probe_of(const World& world, Entity entity);
/// The middle of its collider, or else its position.
Vec2 middle_of(const World& world, Entity entity);
/// From one point of a level to another, across a Wrap if that is shorter.
Vec2 way_between(const World& world, Level level, Vec2 from, Vec2 to);
/// From a point to the nearest part of an entity.
float gap_to(const World& world, Vec2 from, Entity target);
/// Whether its nearest part is within a slice of a circle about `forward`.
bool is_within(const World& world, Vec2 from, Entity target, float radius, Vec2 forward, float arc_degrees);
/// Whether no wall lies between them, other than `viewer` itself.
bool is_exposed(const World& world, Vec2 from, Entity target, Entity viewer = {});
/// The actors whose colliders reach into a circle, or a slice of one about `forward`, from the nearest.
List<Entity> actors_within(const World& world, Level level, Vec2 middle, float radius, Vec2 forward = {},
                           float arc_degrees = 360);
/// How far something can go in a straight line before it meets a wall, as a share of the way.
float clear_share(const World& world, Level level, Vec2 from, Vec2 way, Entity viewer = {});

}  // namespace orrery::rpg
