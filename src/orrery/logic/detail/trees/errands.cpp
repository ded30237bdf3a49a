// The leaves that send a Navigator somewhere.

#include <algorithm>

#include "orrery/logic/actor.hpp"
#include "orrery/logic/detail/trees/leaves.hpp"
#include "orrery/logic/interaction.hpp"
#include "orrery/logic/navigation.hpp"
#include "orrery/logic/staging.hpp"
#include "orrery/logic/vocabulary.hpp"

namespace orrery::trees {
namespace {

struct GoingTo {
  Place to = Place::nowhere();
  float within = 0;
  float speed = 0;
};
ORRERY_DESCRIBE(GoingTo, to, (within, range(0, 1e6)), (speed, range(0, 1e5)));

struct Following {
  Entity target;
  float within = 24;
  float speed = 0;
};
ORRERY_DESCRIBE(Following, target, (within, range(0, 1e6)), (speed, range(0, 1e5)));

/// One of a run of walks, with rests between.
struct Stroll {
  Vec2 home, goal;
  Timer rest;
  std::uint32_t stop = 0;  ///< Of a patrol, counted there and back.
  bool is_walking = false;
};
ORRERY_DESCRIBE(Stroll, home, goal, rest, stop, is_walking);

struct Wandering {
  float radius = 64;
  float pause_seconds = 1;
  Place around = Place::nowhere();
  float speed = 0;
  Stroll progress;
};
ORRERY_DESCRIBE(Wandering, (radius, range(1, 4096)), (pause_seconds, range(0, 1e6)), around, (speed, range(0, 1e5)),
                progress);

struct Patrolling {
  Entity route;
  float pause_seconds = 0;
  float speed = 0;
  Stroll progress;
};
ORRERY_DESCRIBE(Patrolling, route, (pause_seconds, range(0, 1e6)), (speed, range(0, 1e5)), progress);

struct Fleeing {
  Place from = Place::nowhere();
  float distance = 128;
  float speed = 0;
  Stroll progress;
};
ORRERY_DESCRIBE(Fleeing, from, (distance, range(1, 4096)), (speed, range(0, 1e5)), progress);

Travel travel(const ActionCall& call, const Place& to, float within, float speed) {
  World& world = call.world;
  const Travel travel =
      to.entity ? go_to(world, call.self, to.entity, within) : go_to(world, call.self, to.point, within);
  if (speed > 0 && world.get<Navigator>(call.self).speed != speed) world.edit<Navigator>(call.self).speed = speed;
  return travel;
}

/// What takes over from an action starts before that is halted, and may have given a goal of its own.
void stop_if_bound_for(const ActionCall& call, const Place& to) {
  const auto* journey = call.world.find<nav::Journey>(call.self);
  if (journey && journey->target == to.entity && (to.entity || journey->goal == to.point)) stop(call.world, call.self);
}

/// What stands still is a place to go to, and not a thing to follow or to touch.
Place destination(const World& world, const Place& given) {
  const bool is_spot = world.has<Transform>(given.entity) && !world.has<Collider>(given.entity) &&
                       !world.has<Displacement>(given.entity);
  return is_spot ? Place{{}, extent_of(world, given.entity).center()} : given;
}

Status go(const ActionCall& call, const GoingTo& own) {
  if (!call.world.has<Transform>(call.self)) return Status::failure;
  const Travel now = travel(call, destination(call.world, own.to), own.within, own.speed);
  if (now != Travel::arrived && now != Travel::no_way) return Status::running;
  stop(call.world, call.self);
  return now == Travel::arrived ? Status::success : Status::failure;
}

constexpr auto stop_going = [](const ActionCall& call, const GoingTo& own) {
  stop_if_bound_for(call, destination(call.world, own.to));
};

Status follow(const ActionCall& call, const Following& own) {
  if (!call.world.has<Transform>(call.self) || !own.target) return Status::failure;
  if (travel(call, {own.target}, own.within, own.speed) != Travel::no_way) return Status::running;
  stop(call.world, call.self);
  return Status::failure;
}

/// Walks on, or rests, and returns whether it is time for another goal.
bool stroll(const ActionCall& call, Stroll& own, float rest_seconds, float speed) {
  World& world = call.world;
  if (own.is_walking) {
    const Travel now = travel(call, {{}, own.goal}, 1, speed);
    if (now != Travel::arrived && now != Travel::no_way) return false;
    stop(world, call.self);
    own.is_walking = false;
    // With no way, it does not search again on every tick.
    own.rest = world.timer(now == Travel::no_way ? math::max(rest_seconds, 0.5F) : rest_seconds);
  } else {
    own.rest.advance(world.time_scale(call.self));
  }
  return !own.rest.running();
}

void set_off(const ActionCall& call, Stroll& own, std::optional<Vec2> goal, float speed) {
  own.is_walking = goal.has_value();
  own.goal = goal.value_or(own.goal);
  if (goal) travel(call, {{}, own.goal}, 1, speed);
}

template <class T>
constexpr auto stop_strolling = [](const ActionCall& call, const T& own) {
  if (own.progress.is_walking) stop_if_bound_for(call, {{}, own.progress.goal});
};

Status wander(const ActionCall& call, Wandering& own) {
  World& world = call.world;
  if (!world.has<Transform>(call.self)) return Status::failure;
  Stroll& way = own.progress;
  if (call.first) way.home = world.get<Transform>(call.self).position;
  if (!stroll(call, way, own.pause_seconds, own.speed)) return Status::running;
  const Vec2 around = position_of(world, own.around).value_or(way.home);
  set_off(call, way,
          random_point_near(world, world.random(), around, own.radius, traveller_of(world, call.self),
                            world.level_of(call.self)),
          own.speed);
  return way.is_walking ? Status::running : Status::failure;
}

Status patrol(const ActionCall& call, Patrolling& own) {
  World& world = call.world;
  if (!world.has<Transform>(call.self)) return Status::failure;
  Stroll& way = own.progress;
  if (!stroll(call, way, own.pause_seconds, own.speed)) return Status::running;
  const Route route = route_of(world, own.route);
  if (route.points.empty()) return Status::failure;

  const auto count = static_cast<std::uint32_t>(route.points.size());
  const std::uint32_t round = route.is_closed || count < 2 ? count : 2 * count - 2;
  const auto gap = [from = world.get<Transform>(call.self).position](Vec2 point) {
    return length_squared(point - from);
  };
  way.stop = call.first
                 ? static_cast<std::uint32_t>(std::ranges::min_element(route.points, {}, gap) - route.points.begin())
                 : (way.stop + 1) % round;
  set_off(call, way, route.points[way.stop < count ? way.stop : round - way.stop], own.speed);
  return Status::running;
}

Status flee(const ActionCall& call, Fleeing& own) {
  World& world = call.world;
  if (!world.has<Transform>(call.self)) return Status::failure;
  const Vec2 at = world.get<Transform>(call.self).position;
  const std::optional<Vec2> threat = position_of(world, own.from);
  if (!threat || distance(at, *threat) >= own.distance) {
    stop_strolling<Fleeing>(call, own);
    return Status::success;
  }
  // `home` is where the threat was when the way was chosen.
  Stroll& way = own.progress;
  if (!stroll(call, way, 0, own.speed) && distance(way.home, *threat) < own.distance / 4) return Status::running;
  const std::optional<Vec2> refuge =
      point_away_from(world, *threat, at, own.distance, traveller_of(world, call.self), world.level_of(call.self));
  if (!refuge || distance(*refuge, *threat) < distance(at, *threat) + 2) {
    stop_strolling<Fleeing>(call, own);
    return Status::failure;
  }
  way.home = *threat;
  set_off(call, way, refuge, own.speed);
  return Status::running;
}

}  // namespace

void add_errands(Game& game) {
  add_entity_action(game, "go_to",
                    "Finds its way there, and fails if there is none. A `speed` becomes its Navigator's.", go,
                    stop_going);
  add_entity_action(game, "move", "The same as `go_to`.", go, stop_going);
  add_entity_action(game, "follow", "Keeps near the target, until that is gone or cannot be reached.", follow,
                    [](const ActionCall& call, const Following& own) { stop_if_bound_for(call, {own.target}); });
  add_entity_action(game, "wander", "Strolls without end about `around`, or else where it began.", wander,
                    stop_strolling<Wandering>);
  add_entity_action(game, "patrol",
                    "Walks without end round a polygon, or to and fro along a line, from its nearest corner.", patrol,
                    stop_strolling<Patrolling>);
  add_entity_action(game, "flee", "Runs until it is so far away, and fails if it is cornered.", flee,
                    stop_strolling<Fleeing>);
}

}  // namespace orrery::trees

namespace orrery {

void stock_leaves(Game& game) {
  for (const Game::Feature feature :
       {behaviour_trees, navigation, staging, trees::add_senses, trees::add_errands, trees::add_attack}) {
    game.add(feature);
  }
}

}  // namespace orrery
