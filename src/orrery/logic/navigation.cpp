#include "orrery/logic/navigation.hpp"

#include "orrery/logic/detail/navigation/walker.hpp"
#include "orrery/physics/physics.hpp"

namespace orrery {
namespace nav {
namespace {

/// A goal that moves by less than this is the same one, and the navigator carries on towards it.
constexpr float small_change = 16;

Travel send(World& world, Entity entity, Entity target, Vec2 point, float within) {
  require(math::is_finite(point.x + point.y + within), "go_to needs finite numbers");
  within = math::max(within, 0.0F);
  if (!world.has<Navigator>(entity)) world.add<Navigator>(entity);
  const Travel status = world.get<Navigator>(entity).status;
  const Journey& old = world.get<Journey>(entity);

  if (status != Travel::idle && old.target == target && old.within == within) {
    if (target) return status;
    const float leeway = old.goal == point ? old.nearest + small_change : within;
    const bool has_strayed =
        status == Travel::arrived && distance(world.get<Transform>(entity).position, point) > leeway;
    if (!has_strayed && distance(old.goal, point) < small_change) {
      if (old.goal != point) world.edit<Journey>(entity).goal = point;
      return status;
    }
  }
  // One that is sent somewhere new on every tick keeps its place in the queue.
  const std::uint64_t turn = status == Travel::searching ? old.turn : 0;
  world.edit<Journey>(entity) = {.turn = turn, .target = target, .goal = point, .within = within};
  return world.edit<Navigator>(entity).status = Travel::searching;
}

}  // namespace
}  // namespace nav

void navigation(Game& game) {
  game.add(physics);
  game.component<Navigator>();
  game.component<GroundCosts>();
  game.component<NavigationSettings>();
  game.system(Phase::control, nav::prepare_terrain).named("navigation.prepare").early();
  game.system(Phase::forces, nav::move_navigators).named("navigation.move").early();
}

Travel go_to(World& world, Entity entity, Vec2 point, float within) {
  return nav::send(world, entity, {}, point, within);
}

Travel go_to(World& world, Entity entity, Entity target, float within) {
  if (!target) stop(world, entity);
  if (target) nav::send(world, entity, target, {}, within);
  const bool is_here = world.has<Transform>(target) && world.level_of(target) == world.level_of(entity);
  return is_here ? world.get<Navigator>(entity).status : Travel::no_way;
}

void stop(World& world, Entity entity) {
  const auto* navigator = world.find<Navigator>(entity);
  if (!navigator || navigator->status == Travel::idle) return;
  Navigator& stopped = world.edit<Navigator>(entity);
  stopped.status = Travel::idle;
  stopped.velocity = {};
  world.edit<nav::Journey>(entity) = {};
}

}  // namespace orrery
