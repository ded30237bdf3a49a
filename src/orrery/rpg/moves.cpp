#include "orrery/rpg/moves.hpp"

#include "orrery/logic/actor.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/physics/queries.hpp"
#include "orrery/rpg/aiming.hpp"
#include "orrery/rpg/combat.hpp"
#include "orrery/rpg/detail/ground_chart.hpp"
#include "orrery/rpg/statuses.hpp"

namespace orrery::rpg {
namespace {

struct Dashing {
  Place to = Place::nowhere();
  float speed = 240;
  float distance = 0;  ///< 0 for as far as `to`.
  Ref<kind::status> status;
};
ORRERY_DESCRIBE(Dashing, to, (speed, range(1, 1e4)), (distance, range(0, 1e5)), status);

struct Knocking {
  float distance = 24;
  Place from = Place::nowhere();
};
ORRERY_DESCRIBE(Knocking, (distance, range(-1000, 1000)), from);

struct Blinking {
  Place to = Place::nowhere();
};
ORRERY_DESCRIBE(Blinking, to);

bool is_dashing(const World& world, Entity actor) {
  const auto* dash = world.find<Dash>(actor);
  return dash && dash->distance > 0 && !dash->is_knock;
}

/// The component stays, so that the actor keeps to its table from blow to blow.
void end_dash(World& world, Entity actor) {
  if (!world.has<Dash>(actor)) return;
  const Dash old = std::exchange(world.edit<Dash>(actor), {});
  if (old.status) dispel(world, actor, old.status.name);
}

Status dash(const ActionCall& call, const Dashing& given) {
  World& world = call.world;
  if (call.first) {
    if (!ready(world, call.self) || !can(world, call.self, Act::move) || !world.has<Displacement>(call.self))
      return Status::failure;
    const Aim aim = aim_at(world, call.self, given.to, 48);
    const float far = given.distance > 0 ? given.distance : distance(aim.from, aim.to);
    if (far <= 0) return Status::success;
    end_dash(world, call.self);
    if (!world.has<Transform>(call.self)) return Status::failure;
    world.add(call.self, Dash{direction_of(world, call.self, aim), given.speed, far, given.status});
    if (given.status) afflict(world, call.self, {.status = given.status, .seconds = 1e6}, call.self);
  }
  return is_dashing(world, call.self) ? Status::running : Status::success;
}

bool knock_from(const ActionCall& call, const Knocking& given) {
  const Place from = given.from == Place::nowhere() ? Place{call.activator} : given.from;
  if (!call.world.has<Transform>(call.self)) return false;
  knock(call.world, call.self,
        direction_of(call.world, call.self, aim_at(call.world, call.self, from, 1)) * -given.distance);
  return true;
}

bool blink(const ActionCall& call, const Blinking& given) {
  World& world = call.world;
  if (!world.has<Transform>(call.self) || !position_of(world, given.to)) return false;
  const Level level = world.level_of(given.to.entity ? given.to.entity : call.self);
  const Collider probe = probe_of(world, call.self);
  const Box bounds = GroundChart{world, level}.bounds();
  const Vec2 goal = (given.to.entity ? middle_of(world, given.to.entity) : given.to.point) - probe.offset;
  const Vec2 back =
      level == world.level_of(call.self) ? clamp_length(world.get<Transform>(call.self).position - goal, 256) : Vec2{};
  for (std::int32_t gone = 0; gone <= math::to_int(length(back)); gone += 2) {
    const Vec2 at = goal + normalized(back) * static_cast<float>(gone);
    if ((!bounds.empty() && !bounds.contains(at)) || (!probe.sensor && !fits(world, probe, {at}, level))) continue;
    teleport(world, call.self, level, at);
    return true;
  }
  return false;
}

/// A dash takes the place of walking before Facing looks at that, and a knock after.
template <bool is_knock>
void carry(World& world, Query<Entity, const Dash, With<Displacement>> all) {
  all.each([&](Entity actor, const Dash& seen) {
    if (seen.distance <= 0 || seen.is_knock != is_knock) return;
    const float scale = world.time_scale(actor);
    if (scale <= 0) return;
    auto& own = world.edit<Dash>(actor);
    const float step =
        math::min(own.distance, (is_knock ? own.speed + own.distance * 10 : own.speed) * world.dt() * scale);
    world.edit<Displacement>(actor) = {own.direction * (step / scale)};
    own.distance -= step;
  });
}

void end_dashes(World& world) {
  List<Entity> ended;
  world.query<Entity, const Dash>().each([&](Entity actor, const Dash& own) {
    if (own.speed > 0 && !own.is_knock && (own.distance <= 0 || !can(world, actor, Act::move))) ended.push_back(actor);
  });
  for (const Entity actor : ended) end_dash(world, actor);
}

}  // namespace

void knock(World& world, Entity actor, Vec2 pixels) {
  static const Name knock_taken = "knock_taken";
  if (!world.has<Displacement>(actor) || !world.has<Actor>(actor)) return;
  if (const auto* own = world.find<Dash>(actor); own && own->speed > 0 && !own->is_knock) return;
  const float far = length(pixels) * stat(world, actor, knock_taken);
  if (far > 0)
    world.add(actor,
              Dash{.direction = normalized(pixels), .speed = 40, .distance = math::min(far, 1e4F), .is_knock = true});
}

void moves(Game& game) {
  game.add(stats);
  define(game, "knock_taken", StatRule{.base = {"1"}, .least = 0, .hidden = true});
  add_entity_action(game, "dash",
                    "Rushes straight to a place, or so far towards it, with a `status` meanwhile. Walls stop it.", dash,
                    [](const ActionCall& call, const Dashing&) { end_dash(call.world, call.self); });
  add_entity_action(game, "knock", "Throws it so far from the activator, or from a place. Less than 0 pulls.",
                    knock_from);
  add_entity_action(game, "blink", "Teleports it, to the nearest place on the way back where it fits.", blink);
  require_argument(game, "blink", "to");
  game.system(Phase::move, carry<false>).named("rpg.dash").predicted().early().before("actors.face");
  game.system(Phase::move, carry<true>).named("rpg.knock").predicted().early().before("scene.turn");
  game.system(Phase::react, end_dashes).named("rpg.end dashes").early();
}

}  // namespace orrery::rpg
