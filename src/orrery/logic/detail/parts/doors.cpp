// Doors and switches: the parts that are in one of two states, and show it.

#include <algorithm>

#include "orrery/logic/detail/parts/common.hpp"
#include "orrery/physics/physics.hpp"
#include "orrery/scene/motion.hpp"
#include "orrery/scene/tile_map.hpp"

namespace orrery::parts {
namespace {

bool is_doorway_clear(const World& world, Entity door) {
  return std::ranges::none_of(contacts_of(world, door), [&](Entity other) {
    const auto* collider = world.find<Collider>(other);
    return collider && !collider->sensor && (world.has<Displacement>(other) || world.has<Body>(other));
  });
}

void show_door(World& world, Entity door, bool is_open, bool is_first) {
  if (auto* collider = world.try_edit<Collider>(door)) collider->sensor = is_open;
  const bool has_art = is_first  ? show_state(world, door, {is_open ? "open" : "closed"}, is_open)
                       : is_open ? show_state(world, door, {"opening", "open"}, true)
                                 : show_state(world, door, {"closing", "closed"}, false);
  if (!has_art && (is_open || !is_first)) set_hidden(world, door, is_open);

  if (const auto* shadow = world.find<ShadowCaster>(door); shadow && is_open) {
    world.edit<Door>(door).progress.shadow = {*shadow};
    world.remove<ShadowCaster>(door);
  } else if (!is_open && !world.get<Door>(door).progress.shadow.empty()) {
    ShadowCaster kept = std::exchange(world.edit<Door>(door).progress.shadow, {}).front();
    world.add(door, std::move(kept));
  }
}

/// Brings the door into line with its `open`, whoever set that.
void settle_door(World& world, Entity door, Entity activator) {
  const auto& seen = world.get<Door>(door);
  const bool is_open = seen.open, is_first = !seen.progress.is_set_up;
  if (!is_first && is_open == seen.progress.is_open) return;
  if (!is_first && !is_open && !is_doorway_clear(world, door)) {
    if (seen.progress.is_blocked) return;
    world.edit<Door>(door).progress.is_blocked = true;
    return fire_output(world, door, "on_blocked", activator);
  }
  auto& own = world.edit<Door>(door);
  own.progress = {true, is_open, false, world.timer(is_open ? own.close_after_seconds : 0), own.progress.shadow};
  show_door(world, door, is_open, is_first);
  if (!is_first) fire_output(world, door, is_open ? "on_opened" : "on_closed", activator);
}

bool set_door(const ActionCall& call, bool is_open) {
  settle_door(call.world, call.self, {});
  auto* own = call.world.try_edit<Door>(call.self);
  if (!own) return false;
  if (own->locked && is_open && !own->open) {
    fire_from(call, "on_refused");
    return false;
  }
  own->open = is_open;
  if (is_open) {
    own->progress.closing = call.world.timer(own->close_after_seconds);
    own->progress.is_blocked = false;
  }
  settle_door(call.world, call.self, call.activator);
  return true;
}

void run_doors(World& world, Query<Entity, const Door> doors) {
  for (const auto [entity, door] : doors) {
    if (runs_out(world, entity, door, [](auto& own) -> auto& { return own.progress.closing; })) {
      world.edit<Door>(entity).open = false;
    }
    if (!door.progress.is_set_up || door.open != door.progress.is_open) settle_door(world, entity, {});
  }
}

/// With no art for its states, it is mirrored.
void show_switch(World& world, Entity entity, bool is_on, bool is_first) {
  if (show_state(world, entity, {is_on ? "on" : "off"}, is_on) || (is_first && !is_on)) return;
  if (auto* sprite = world.try_edit<Sprite>(entity)) sprite->scale.x = -sprite->scale.x;
  if (auto* sprite = world.try_edit<TileSprite>(entity)) sprite->tile.bits ^= Tile::flip_x;
}

void settle_switch(World& world, Entity entity, Entity activator) {
  const auto& seen = world.get<Switch>(entity);
  const bool is_on = seen.on, is_first = !seen.progress.is_set_up;
  if (!is_first && is_on == seen.progress.is_on) return;
  world.edit<Switch>(entity).progress = {true, is_on, world.timer(is_on ? seen.off_after_seconds : 0)};
  show_switch(world, entity, is_on, is_first);
  if (is_first) return;
  fire_output(world, entity, "on_changed", activator, Datum::of(is_on));
  fire_output(world, entity, is_on ? "on_turned_on" : "on_turned_off", activator);
}

bool set_switch(const ActionCall& call, bool is_on) {
  settle_switch(call.world, call.self, {});
  auto* own = call.world.try_edit<Switch>(call.self);
  if (!own) return false;
  if (own->locked && own->on != is_on) {
    fire_from(call, "on_refused");
    return false;
  }
  own->on = is_on;
  if (is_on) own->progress.reset = call.world.timer(own->off_after_seconds);
  settle_switch(call.world, call.self, call.activator);
  return true;
}

void run_switches(World& world, Query<Entity, const Switch> switches) {
  for (const auto [entity, seen] : switches) {
    if (!seen.locked && runs_out(world, entity, seen, [](auto& own) -> auto& { return own.progress.reset; })) {
      world.edit<Switch>(entity).on = false;
    }
    if (!seen.progress.is_set_up || seen.on != seen.progress.is_on) settle_switch(world, entity, {});
  }
}

template <class T>
void add_locking(PartOptions<T>& options) {
  options.input("lock", "Sets `locked`.", [](const ActionCall& call) { call.world.edit<T>(call.self).locked = true; })
      .input("unlock", "Clears `locked`.", [](const ActionCall& call) { call.world.edit<T>(call.self).locked = false; })
      .output("on_refused", "It was tried while it was locked.");
}

}  // namespace

void add_doors(Game& game) {
  game.add(physics);
  auto door =
      part<Door>(game, "A wall that opens. It plays its clips `open` and `closed`, or else vanishes while open.");
  door.input("open", "Opens it, unless it is locked.", [](const ActionCall& call) { return set_door(call, true); })
      .input("close", "Shuts it, once its doorway is clear.",
             [](const ActionCall& call) { return set_door(call, false); })
      .input("toggle", "One or the other.",
             [](const ActionCall& call) { return set_door(call, !call.world.get<Door>(call.self).open); })
      .output("on_opened", "It has opened.")
      .output("on_closed", "It has shut.")
      .output("on_blocked", "It would shut, but something is in the way.");
  add_locking(door);

  auto lever =
      part<Switch>(game, "A lever or a button. It plays its clips `on` and `off`, or else is mirrored while on.");
  lever.input("turn_on", "Unless it is locked.", [](const ActionCall& call) { return set_switch(call, true); })
      .input("turn_off", "Unless it is locked.", [](const ActionCall& call) { return set_switch(call, false); })
      .input("toggle", "One or the other.",
             [](const ActionCall& call) { return set_switch(call, !call.world.get<Switch>(call.self).on); })
      .output("on_changed", "With true or false.")
      .output("on_turned_on", "It was off.")
      .output("on_turned_off", "It was on.");
  add_locking(lever);

  game.system(Phase::control, run_doors).named("parts.doors").early();
  game.system(Phase::control, run_switches).named("parts.switches").early();
}

}  // namespace orrery::parts
