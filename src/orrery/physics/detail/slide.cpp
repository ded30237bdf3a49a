#include "orrery/physics/body.hpp"
#include "orrery/physics/character.hpp"
#include "orrery/physics/detail/slider.hpp"
#include "orrery/physics/detail/systems.hpp"
#include "orrery/world/world.hpp"

namespace orrery::detail {
namespace {

void report(World& world, Entity entity, const Velocity* velocity, std::span<const Surface> surfaces) {
  const Vec2 before = velocity ? velocity->linear : Vec2{}, after = along(before, surfaces);
  for (const Surface& surface : surfaces) world.queue(Blocked{entity, surface.entity, surface.normal, before});
  if (after != before) world.edit<Velocity>(entity).linear = after;
}

/// Whether nothing is anywhere near its way, which is so of most movers on most ticks.
bool is_in_the_open(const World& world, Space& space, Entity entity, const Collider& collider, const Transform& at,
                    Vec2 move) {
  if (collider.outline || world.has<ExtraShapes>(entity)) return false;
  thread_local Convex shape;
  const Box bounds = place_simple(shape, collider, at), swept = bounds.merged(bounds.moved(move)).grown(4 * slop);
  return math::is_finite(swept.size().x + swept.size().y) &&
         space.is_surely_clear({swept, collider.layers, collider.mask});
}

}  // namespace

void slide(World& world) {
  thread_local Slider slider;
  for (const Level level : every_level(world)) {
    if (world.frozen(level)) continue;
    Space& space = Space::of(world, level);
    if (!space.has_obstacles()) continue;

    for (const auto [entity, collider, at, displacement, velocity] :
         world
             .query<Entity, const Collider, const Transform, const Displacement, const Velocity*, Without<Attached>,
                    Without<Body>, Without<Character>>()
             .in(level)) {
      if (collider.sensor) continue;
      const float time_scale = world.time_scale(entity);
      const Vec2 move = movement(displacement, velocity, world.dt(), time_scale);
      const bool turns = velocity && velocity->angular * displacement.scale * time_scale != 0;
      if (move == Vec2{} && !turns) continue;
      if (!math::is_finite(length(move))) fail(to_string(entity) + ": its Displacement or Velocity is not finite");

      const bool is_free = is_in_the_open(world, space, entity, collider, at, move);
      const Vec2 position =
          is_free ? at.position + move
                  : slider.run(world, space, entity, collider, at, {move},
                               [](Vec2 offset, Vec2 leg, bool /*is_first*/) { return slider.travel(offset, leg); });
      if (position != at.position) world.edit<Transform>(entity).position = position;
      world.edit<Displacement>(entity).damp(0);
      if (!is_free) report(world, entity, velocity, slider.surfaces());
    }
  }
}

}  // namespace orrery::detail
