#include <algorithm>

#include "orrery/logic/actor.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/logic/navigation.hpp"
#include "orrery/logic/staging.hpp"
#include "orrery/logic/trees.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/rpg/combat.hpp"
#include "orrery/rpg/moves.hpp"
#include "orrery/scene/lifetime.hpp"
#include "orrery/scene/prefab.hpp"

namespace orrery::rpg {
namespace {

struct Summoning {
  PrefabName prefab;
  Place at = Place::nowhere();
  float seconds = 0;
  std::uint32_t most = 1;
};
ORRERY_DESCRIBE(Summoning, prefab, at, (seconds, range(0, 1e6)), (most, range(1, 1000)));

struct Summoned {
  Name prefab;
  std::uint64_t tick = 0;
};
ORRERY_DESCRIBE(Summoned, prefab, tick);

struct Accompanying {
  Entity leader;
};
ORRERY_DESCRIBE(Accompanying, leader);

struct TakingOver {
  Entity puppet;
  float speed = 80, leash = 160;
};
ORRERY_DESCRIBE(TakingOver, puppet, (speed, range(0, 1e4)), (leash, range(1, 1e5)));

void accompany(World& world, Entity follower, Entity leader) {
  (world.has<Companion>(follower) ? world.edit<Companion>(follower) : world.add<Companion>(follower)).leader = leader;
  if (!ready(world, leader) || !world.has<Actor>(follower)) return;
  world.edit<Actor>(follower).faction = world.get<Bearing>(leader).faction;
  refresh(world, follower);
}

bool summon(const ActionCall& call, const Summoning& given) {
  World& world = call.world;
  const std::optional<Vec2> at = position_of(world, given.at == Place::nowhere() ? Place{call.self} : given.at);
  if (!at || !world.alive(call.self)) return false;
  Entity oldest;
  std::uint32_t count = 0;
  for (const auto [entity, summoned, companion] : world.query<Entity, const Summoned, const Companion>().everywhere()) {
    if (companion.leader != call.self || summoned.prefab != given.prefab.name) continue;
    ++count;
    if (!oldest || summoned.tick < world.get<Summoned>(oldest).tick) oldest = entity;
  }
  if (count >= given.most) world.destroy(oldest);
  const Entity made = spawn_prefab(world, given.prefab.name, {*at}, world.level_of(call.self));
  world.add(made, Summoned{given.prefab.name, world.tick()});
  if (given.seconds > 0) world.add(made, Lifetime{given.seconds});
  accompany(world, made, call.self);
  return true;
}

Entity companion_of(const World& world, Entity leader) {
  Entity first;
  for (const auto [entity, companion] : world.query<Entity, const Companion, Without<Dead>>().everywhere()) {
    if (companion.leader == leader && (!first || entity < first)) first = entity;
  }
  return first;
}

bool is_steered(const World& world, Entity puppet) {
  for (const auto [steering] : world.query<const Steering>().everywhere()) {
    if (steering.puppet == puppet) return true;
  }
  return false;
}

void keep_to_party(World& world, const Inputs& inputs) {
  for (const auto [entity, companion] : world.query<Entity, const Companion, Without<Summoned>>().everywhere()) {
    if (world.alive(companion.leader) && companion.is_of_party != world.has<Player>(companion.leader))
      world.edit<Companion>(entity).is_of_party ^= true;
    if (!companion.is_of_party || !companion.leader || world.alive(companion.leader)) continue;
    for (const Player player : inputs.players()) {
      if (const Entity body = body_of(world, player); body && !world.alive(companion.leader))
        world.edit<Companion>(entity).leader = body;
    }
  }
}

/// Their own level may have frozen since the leader left it.
void bring_along(World& world) {
  List<Entity> behind;
  for (const auto [entity, companion, at] : world.query<Entity, const Companion, const Transform>().everywhere()) {
    const auto* leader = world.find<Transform>(companion.leader);
    if (!leader) {
      if (companion.leader && world.has<Summoned>(entity)) behind.push_back(entity);
    } else if (world.level_of(entity) != world.level_of(companion.leader) ||
               length(way_between(world, world.level_of(entity), at.position, leader->position)) > companion.leash) {
      behind.push_back(entity);
    }
  }
  for (const Entity entity : behind) {
    const Entity leader = world.has<Companion>(entity) ? world.get<Companion>(entity).leader : Entity{};
    if (!world.has<Transform>(leader)) {
      world.destroy(entity);
    } else if (!world.has<Dead>(entity) && !is_steered(world, entity)) {
      teleport(world, entity, world.level_of(leader), world.get<Transform>(leader).position);
    }
  }
}

void look_at(World& world, Entity viewer, Entity subject) {
  const auto* old = world.find<parts::CameraShot>(viewer);
  const Vec2 from = old ? old->center() : world.get<Transform>(viewer).position;
  world.add(viewer, parts::CameraShot{.from = from,
                                      .to = from,
                                      .follows = subject,
                                      .transition = {static_cast<float>(world.ticks(0.3F))},
                                      .ends = subject == viewer});
}

bool steer(const ActionCall& call, const TakingOver& given) {
  World& world = call.world;
  const Entity puppet = given.puppet;
  if (!world.has<Player>(call.self) || !is_alive(world, call.self) || world.has<Steering>(call.self) ||
      !world.has<Displacement>(puppet) || puppet == call.self || world.has<Dead>(puppet) || is_steered(world, puppet)) {
    return false;
  }
  const Vec2 at = world.get<Transform>(call.self).position;
  if (world.level_of(puppet) != world.level_of(call.self) ||
      distance(at, world.get<Transform>(puppet).position) > given.leash)
    teleport(world, puppet, world.level_of(call.self), at);
  Steering steering{puppet, given.speed, given.leash, false, world.tick()};
  if (auto* brain = world.try_edit<parts::Brain>(puppet)) steering.had_brain = std::exchange(brain->enabled, false);
  stop(world, puppet);
  world.add(call.self, steering);
  look_at(world, call.self, puppet);
  refresh(world, call.self);
  return true;
}

void drive_puppets(World& world, Query<const Steering, const Player, const Transform> drivers, const Inputs& inputs) {
  for (const auto [steering, player, at] : drivers) {
    if (!world.has<Displacement>(steering.puppet)) continue;
    const Vec2 out = way_between(world, world.level_of(steering.puppet), at.position,
                                 world.get<Transform>(steering.puppet).position);
    const Vec2 step = inputs.of(player).axis("move") * steering.speed * inputs.dt;
    world.edit<Displacement>(steering.puppet)
        .push(clamp_length(out + step, math::max(steering.leash, length(out))) - out);
  }
}

/// It comes after the buttons have been read, so the press that ends it does nothing else.
void end_steering(World& world, const Inputs& inputs) {
  List<Entity> ended;
  for (const auto [actor, steering, player] : world.query<Entity, const Steering, const Player>()) {
    const PlayerControls pad = inputs.of(player);
    const auto is_pressed = [&pad](const auto& button) { return pad.pressed(button.name); };
    if (!world.has<Transform>(steering.puppet) || world.has<Dead>(steering.puppet) || world.has<Dead>(actor) ||
        !pad.present() || world.level_of(steering.puppet) != world.level_of(actor) ||
        (world.tick() > steering.tick && std::ranges::any_of(world.game().controls.buttons(), is_pressed))) {
      ended.push_back(actor);
    }
  }
  for (const Entity actor : ended) stop_steering(world, actor);
}

void gather_trance(Sheet& sheet) {
  static const Trait trance{.cannot = {Act::move, Act::attack, Act::cast, Act::use_items}};
  if (sheet.world().has<Steering>(sheet.entity())) sheet.add({&trance, Sheet::Rank::status});
}

}  // namespace

bool stop_steering(World& world, Entity actor) {
  if (!world.has<Steering>(actor)) return false;
  const Steering steering = world.get<Steering>(actor);
  world.remove<Steering>(actor);
  if (auto* dead = world.try_edit<Dead>(steering.puppet)) {
    dead->had_brain = steering.had_brain;
  } else if (auto* brain = world.try_edit<parts::Brain>(steering.puppet)) {
    brain->enabled = steering.had_brain;
  }
  // A cutscene may have taken the camera meanwhile.
  if (const auto* shot = world.find<parts::CameraShot>(actor); shot && shot->follows == steering.puppet)
    look_at(world, actor, actor);
  refresh(world, actor);
  return true;
}

void companions(Game& game) {
  game.add(combat);
  game.add(staging);
  add_trait_source(game, Sheet::Rank::status, gather_trance);
  part<Companion>(game, "Has its `leader`'s side, and comes along to other levels. Its tree does the following.");
  add_entity_action(game, "summon",
                    "Spawns a prefab as its Companion, for so many seconds or for good. Past `most`, the oldest goes.",
                    summon);
  add_entity_action(game, "accompany", "Makes it a Companion.", [](const ActionCall& call, const Accompanying& given) {
    if (call.world.alive(call.self) && given.leader != call.self) accompany(call.world, call.self, given.leader);
  });
  add_entity_action(game, "steer", "Has its player drive another, until they press a button or are hurt.", steer);
  add_entity_action(game, "stop_steering", "Ends that.",
                    [](const ActionCall& call) { return stop_steering(call.world, call.self); });
  require_argument(game, "summon", "prefab");
  require_argument(game, "accompany", "leader");
  require_argument(game, "steer", "puppet");
  add_function(game, "companion_of", "One of an entity's living companions, or none.", companion_of);

  game.on<Hurt>([](World& world, const Hurt& event) { stop_steering(world, event.target); });
  // The puppet gets its brain back before a later handler destroys the leaver.
  game.on_leave([](World& world, Player player) { stop_steering(world, body_of(world, player)); });
  game.system(Phase::control, drive_puppets).named("rpg.steer");
  game.system(Phase::react, end_steering).named("rpg.end steering");
  game.system(Phase::late, keep_to_party).named("rpg.party").early();
  game.system(Phase::late, bring_along).named("rpg.companions").early();
}

}  // namespace orrery::rpg
