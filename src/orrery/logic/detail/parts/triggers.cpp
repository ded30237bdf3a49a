// Triggers, and the parts that carry off what enters them.

#include <algorithm>

#include "orrery/logic/detail/parts/common.hpp"
#include "orrery/logic/interaction.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/logic/staging.hpp"
#include "orrery/physics/physics.hpp"
#include "orrery/scene/placed_map.hpp"

namespace orrery {
namespace parts {
namespace {

struct Teleported {
  std::uint64_t tick = 0;
};
ORRERY_DESCRIBE(Teleported, tick);

struct TeleportTo {
  Place to = Place::nowhere();
};
ORRERY_DESCRIBE(TeleportTo, to);

/// The way into another level.
struct Entrance {
  Name map, entrance;
};
ORRERY_DESCRIBE(Entrance, map, entrance);

void note_touch(World& world, Entity trigger, Entity other, bool is_touching) {
  auto* own = world.try_edit<Trigger>(trigger);
  if (!own) return;
  List<Entity>& touching = own->progress.touching;
  touching.erase_if([other](Entity entity) { return entity == other; });
  const auto place = static_cast<std::size_t>(std::ranges::lower_bound(touching, other) - touching.begin());
  if (is_touching) touching.insert(place, other);
}

template <class Overlap>
void note_overlap(World& world, const Overlap& overlap) {
  note_touch(world, overlap.a, overlap.b, std::is_same_v<Overlap, OverlapBegan>);
  note_touch(world, overlap.b, overlap.a, std::is_same_v<Overlap, OverlapBegan>);
}

void make_sensors(World& world) {
  for (const auto [entity, collider] : world.query<Entity, const Collider, With<Trigger>, Without<Door>>()) {
    if (!collider.sensor) world.edit<Collider>(entity).sensor = true;
  }
}

bool go_through(const ActionCall& call, const Entrance& way) {
  World& world = call.world;
  if (!world.has<Transform>(call.self)) return false;
  const Level level = way.map.empty() ? world.level_of(call.self) : load_level(world, way.map);
  const Entity entrance = first_named(world, level, way.entrance);
  if (!world.has<Transform>(entrance)) {
    report(world, {.file = concat(way.map), .message = concat("there is no entrance called \"", way.entrance, '"')});
    return false;
  }
  teleport(world, call.self, level, extent_of(world, entrance).center());
  return true;
}

bool send_by_teleporter(const ActionCall& call) {
  World& world = call.world;
  const auto& own = world.get<Teleporter>(call.self);
  const Entity to = own.to ? own.to : entity_called(Scope{world, call.self}, own.to_name);
  if (!world.has<Transform>(to) || !world.has<Transform>(call.activator)) return false;
  teleport(world, call.activator, world.level_of(to), extent_of(world, to).center());
  fire_output(world, call.self, "on_sent", call.activator);
  return true;
}

bool send_by_exit(const ActionCall& call) {
  const LevelExit own = call.world.get<LevelExit>(call.self);
  List<Entity> going = own.takes_everyone ? bodies_in(call.world, level_of(call)) : List<Entity>{};
  if (!going.contains(call.activator)) going.push_back(call.activator);
  bool has_sent = false;
  for (const Entity entity : going) has_sent |= go_through({call.world, entity, entity}, {own.map, own.entrance});
  if (has_sent) fire_output(call.world, call.self, "on_sent", call.activator);
  return has_sent;
}

void carry_off(World& world, Entity trigger, Entity entity) {
  // It is found there on the tick after it has landed.
  const auto* teleported = world.find<Teleported>(entity);
  if (teleported && world.tick() <= teleported->tick + 1) return;
  if (world.has<Teleporter>(trigger)) send_by_teleporter({world, trigger, entity});
  if (world.has<LevelExit>(trigger)) send_by_exit({world, trigger, entity});
}

List<Entity> passing(World& world, Entity entity) {
  const Trigger trigger = world.get<Trigger>(entity);
  if (const auto* door = world.find<Door>(entity); door && !door->progress.is_open) return {};
  List<Entity> found;
  for (const Entity other : trigger.progress.touching) {
    if (!trigger.enabled || !world.alive(other) || world.level_of(other) != world.level_of(entity)) continue;
    if (trigger.filter.empty() ? world.has<Player>(other) : holds(trigger.filter, {world, entity, other})) {
      found.push_back(other);
    }
  }
  return found;
}

void watch_trigger(World& world, Entity entity) {
  List<Entity> now = passing(world, entity);
  if (!world.has<Trigger>(entity)) return;
  const auto& seen = world.get<Trigger>(entity);
  const bool repeats = runs_out(world, entity, seen, [](auto& own) -> auto& { return own.progress.repeat; });
  if (now == seen.progress.inside && !repeats) return;

  auto& own = world.edit<Trigger>(entity);
  const bool is_spent = own.once && !now.empty();
  if (is_spent) now.resize(1);
  const List<Entity> before = std::exchange(own.progress.inside, is_spent ? List<Entity>{} : now);
  own.enabled = own.enabled && !is_spent;
  if (now.empty() || repeats || before.empty()) own.progress.repeat = world.timer(now.empty() ? 0 : own.repeat_seconds);

  for (const Entity other : before) {
    if (!std::ranges::binary_search(now, other)) fire_output(world, entity, "on_leave", other);
  }
  if (now.empty() && !before.empty()) fire_output(world, entity, "on_last_out", before.back());
  if (before.empty() && !now.empty()) fire_output(world, entity, "on_first_in", now.front());
  for (const Entity other : now) {
    if (!std::ranges::binary_search(before, other)) {
      fire_output(world, entity, "on_enter", other);
      carry_off(world, entity, other);
    } else if (repeats) {
      fire_output(world, entity, "on_stay", other);
    }
  }
}

void watch_triggers(World& world) {
  // The ids are gathered first, so that a level that an exit loads is whole at once.
  List<Entity> busy;
  for (const auto [entity, trigger] : world.query<Entity, const Trigger>()) {
    if (!trigger.progress.touching.empty() || !trigger.progress.inside.empty()) busy.push_back(entity);
  }
  for (const Entity entity : busy) {
    if (world.has<Trigger>(entity)) watch_trigger(world, entity);
  }
}

Errors check_entrance(Name map, Name entrance, const script::Compiling& compiling) {
  if (const auto* finder = compiling.content.find<script::FileFinder>({}); finder && !map.empty()) {
    const std::string why = finder->why_no_entrance(compiling, map, entrance);
    if (!why.empty()) return {compiling.error(why)};
  }
  return {};
}

}  // namespace

void add_triggers(Game& game) {
  game.add(physics);
  auto trigger = part<Trigger>(game, "An area that notices players, or whatever its filter takes.");
  add_enabling(trigger)
      .output("on_enter", "Something has come in. It is the activator.")
      .output("on_leave", "It has gone out, or been destroyed, or the trigger has been disabled.")
      .output("on_first_in", "Before `on_enter`, if the trigger was empty.")
      .output("on_last_out", "After `on_leave`, if the trigger is now empty.")
      .output("on_stay", "Every `repeat_seconds`, for each that is inside.");
  part<Teleporter>(game, "Takes what enters its Trigger to `to`, or to the entity called `to_name`.")
      .input("send", "Takes the activator there.", send_by_teleporter)
      .output("on_sent", "The activator has gone through.");
  part<LevelExit>(game, "Takes what enters its Trigger to the entity called `entrance` in the level of `map`.")
      .input("send", "Takes the activator there.", send_by_exit)
      .output("on_sent", "The activator has gone through.");

  add_entity_action(game, "teleport", "Puts it at an entity or a point.",
                    [](const ActionCall& call, const TeleportTo& place) {
                      World& world = call.world;
                      const Entity to = place.to.entity;
                      if (!world.has<Transform>(call.self) || (to && !world.has<Transform>(to))) return false;
                      teleport(world, call.self, world.level_of(to ? to : call.self),
                               to ? extent_of(world, to).center() : place.to.point);
                      return true;
                    });
  add_entity_action(game, "enter_level", "Takes it to the entity called `entrance` in the level of a map.", go_through);

  require_argument(game, "teleport", "to");
  require_argument(game, "enter_level", "entrance");

  add_check<Entrance>(game, [](const Entrance& way, const script::Compiling& compiling) {
    return check_entrance(way.map, way.entrance, compiling);
  });
  add_check<LevelExit>(game, [](const LevelExit& exit, const script::Compiling& compiling) {
    return check_entrance(exit.map, exit.entrance, compiling);
  });
  add_check<Teleporter>(game, [](const Teleporter& own, const script::Compiling& compiling) {
    if (own.to || !compiling.check_name) return Errors{};
    // In a prefab any name passes, and so does none: the objects that use it may say where.
    const std::string why = compiling.check_name(own.to_name.view());
    if (why.empty()) return Errors{};
    return Errors{compiling.error(own.to_name.empty() ? "it leads nowhere; set its to" : why)};
  });

  game.on<OverlapBegan>(note_overlap<OverlapBegan>);
  game.on<OverlapEnded>(note_overlap<OverlapEnded>);
  // The first players come before any system has run, and must not take a trigger for a wall.
  game.on_join([](World& world, Player /*player*/) { make_sensors(world); });
  game.system(Phase::control, make_sensors).named("parts.sensors").early();
  game.system(Phase::react, watch_triggers).named("parts.triggers").early();
}

}  // namespace parts

void teleport(World& world, Entity entity, Level level, Vec2 position) {
  const Vec2 shift = position - world.get<Transform>(entity).position;
  if (level != world.level_of(entity)) {
    world.move_to(entity, level);
    world.remove<parts::CameraShot>(entity);
  }
  for (const Entity member : world.family_of(entity)) {
    if (auto* at = world.try_edit<Transform>(member)) at->position = member == entity ? position : at->position + shift;
  }
  world.add(entity, parts::Teleported{world.tick()});
}

}  // namespace orrery
