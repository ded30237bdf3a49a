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

/// A component: which of the entity's walking actions its Navigator obeys.
struct Errand {
  std::uint32_t ticket = 0;
  bool is_order = false;  ///< That of a `move`.
};
ORRERY_DESCRIBE(Errand, ticket, is_order);

struct Ticket {
  std::uint32_t ticket = 0;  ///< 0 until it has the Navigator.
};
ORRERY_DESCRIBE(Ticket, ticket);

struct GoingTo {
  Place to = Place::nowhere();
  float within = 0;
  float speed = 0;
  Ticket progress;
};
ORRERY_DESCRIBE(GoingTo, to, (within, range(0, 1e6)), (speed, range(0, 1e5)), progress);

struct Following {
  Entity target;
  float within = 24;
  float speed = 0;
  Ticket progress;
};
ORRERY_DESCRIBE(Following, target, (within, range(0, 1e6)), (speed, range(0, 1e5)), progress);

/// One of a run of walks, with rests between.
struct Stroll {
  std::uint32_t ticket = 0;
  Vec2 home, goal;
  Timer rest;
  std::uint32_t stop = 0;  ///< Of a patrol, counted there and back.
  bool is_walking = false;
};
ORRERY_DESCRIBE(Stroll, ticket, home, goal, rest, stop, is_walking);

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

/// Only the action that has the Navigator may stop it, since what takes over from one starts before that is halted.
template <class T>
constexpr auto end_errand = [](const ActionCall& call, const T& own) {
  const auto* errand = call.world.find<Errand>(call.self);
  if (errand && errand->ticket == own.progress.ticket) stop(call.world, call.self);
};

/// The newest action gets the Navigator, and the one that had it fails. But the rest wait for an order to end, and then
/// begin again.
template <class T, Status (*walk)(const ActionCall&, T&), bool is_order = false>
Status as_errand(const ActionCall& call, T& own) {
  World& world = call.world;
  if (!world.has<Transform>(call.self)) return Status::failure;
  const Errand errand = world.has<Errand>(call.self) ? world.get<Errand>(call.self) : Errand{};
  if (errand.is_order && !is_order) {
    own.progress = {};
    const auto* navigator = world.find<Navigator>(call.self);
    if (navigator && (navigator->status == Travel::searching || navigator->status == Travel::moving))
      return Status::running;
  }
  const bool begins = own.progress.ticket == 0;
  if (begins) {
    own.progress.ticket = math::max(errand.ticket + 1, 1U);
    world.add(call.self, Errand{own.progress.ticket, is_order});
  } else if (own.progress.ticket != errand.ticket) {
    return Status::failure;
  }
  const Status status = walk({world, call.self, call.activator, begins}, own);
  if (status != Status::running) stop(world, call.self);
  return status;
}

template <class T, Status (*walk)(const ActionCall&, T&), bool is_order = false>
void add_errand(Game& game, Name name, std::string_view about, std::string_view required = {}) {
  add_entity_action(game, name, about, as_errand<T, walk, is_order>, end_errand<T>);
  if (!required.empty()) require_argument(game, name, required);
}

/// What stands still is a place to go to, and not a thing to follow or to touch.
Place destination(const World& world, const Place& given) {
  const bool is_spot = world.has<Transform>(given.entity) && !world.has<Collider>(given.entity) &&
                       !world.has<Displacement>(given.entity);
  return is_spot ? Place{{}, extent_of(world, given.entity).center()} : given;
}

Status go(const ActionCall& call, GoingTo& own) {
  const Travel now = travel(call, destination(call.world, own.to), own.within, own.speed);
  return now == Travel::arrived ? Status::success : now == Travel::no_way ? Status::failure : Status::running;
}

Status follow(const ActionCall& call, Following& own) {
  return own.target && travel(call, {own.target}, own.within, own.speed) != Travel::no_way ? Status::running
                                                                                           : Status::failure;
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

Status wander(const ActionCall& call, Wandering& own) {
  World& world = call.world;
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
  const Vec2 at = world.get<Transform>(call.self).position;
  const std::optional<Vec2> threat = position_of(world, own.from);
  if (!threat || distance(at, *threat) >= own.distance) return Status::success;
  // `home` is where the threat was when the way was chosen.
  Stroll& way = own.progress;
  if (!stroll(call, way, 0, own.speed) && distance(way.home, *threat) < own.distance / 4) return Status::running;
  const std::optional<Vec2> refuge =
      point_away_from(world, *threat, at, own.distance, traveller_of(world, call.self), world.level_of(call.self));
  if (!refuge || distance(*refuge, *threat) < distance(at, *threat) + 2) return Status::failure;
  way.home = *threat;
  set_off(call, way, refuge, own.speed);
  return Status::running;
}

}  // namespace

void add_errands(Game& game) {
  add_errand<GoingTo, go>(game, "go_to",
                          "Finds its way there, and fails if there is none. A `speed` becomes its Navigator's.", "to");
  add_errand<GoingTo, go, true>(
      game, "move", "The same, for wiring and cutscenes: its tree's walking waits until it is there.", "to");
  add_errand<Following, follow>(game, "follow", "Keeps near the target, until that is gone or cannot be reached.",
                                "target");
  add_errand<Wandering, wander>(game, "wander", "Strolls without end about `around`, or else where it began.");
  add_errand<Patrolling, patrol>(
      game, "patrol", "Walks without end round a polygon, or to and fro along a line, from its nearest corner.",
      "route");
  add_errand<Fleeing, flee>(game, "flee", "Runs until it is so far away, and fails if it is cornered.", "from");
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
