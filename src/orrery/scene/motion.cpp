// These systems read through queries and write by id, so that a snapshot copies nothing of entities at rest.

#include "orrery/scene/motion.hpp"

#include "orrery/scene/detail/systems.hpp"
#include "orrery/world/world.hpp"

namespace orrery {
namespace {

float wrap_axis(float value, float low, float high) {
  return low < high && (value < low || value >= high) ? math::wrap(value, low, high) : value;
}

}  // namespace

Vec2 Wrap::inside(Vec2 point) const {
  return {wrap_axis(point.x, area.min.x, area.max.x), wrap_axis(point.y, area.min.y, area.max.y)};
}

Vec2 Wrap::shortest(Vec2 from, Vec2 to) const { return Wrap{Box::around({}, area.size() / 2)}.inside(to - from); }

void detail::turn(World& world) {
  const float dt = world.dt();
  world.query<Entity, const Velocity, const Displacement>().each(
      [&](Entity entity, const Velocity& velocity, const Displacement& displacement) {
        if (velocity.angular == 0) return;
        const float radians = velocity.angular * dt * displacement.scale * world.time_scale(entity);
        if (radians == 0) return;
        Rotation& rotation = world.edit<Transform>(entity).rotation;
        rotation = Rotation::from_radians(radians) * rotation;
      });
}

void detail::displace(World& world) {
  const float dt = world.dt();
  world.query<Entity, const Displacement, const Velocity*, With<Transform>>().each(
      [&](Entity entity, const Displacement& displacement, const Velocity* velocity) {
        const Vec2 move = movement(displacement, velocity, dt, world.time_scale(entity));
        if (move != Vec2{}) world.edit<Transform>(entity).position += move;
        if (displacement != Displacement{}) world.edit<Displacement>(entity) = {};
      });
}

void detail::wrap_around(World& world) {
  require(!world.find<Wrap>(), "a Wrap belongs to a level: write world.edit<Wrap>(main_level)");
  for (const Level level : world.levels()) {
    const Wrap* wrap = world.find<Wrap>(level);
    if (!wrap || world.frozen(level)) continue;
    for (const auto [entity, transform] :
         world.query<Entity, const Transform, With<Displacement>, Without<Attached>>().in(level)) {
      const Vec2 inside = wrap->inside(transform.position);
      if (inside != transform.position) world.edit<Transform>(entity).position = inside;
    }
  }
}

}  // namespace orrery
