// The course of the journey: the title, the stages with their doors and retries, and the ending.

#include "hopper.hpp"

namespace hopper {
namespace {

void show(World& world, Name map) {
  world.discard(main_level);
  place_map(world, map);
  spawn_prefab(world, "evening", {screen.center()});
}

void open_doors(World& world, Query<Entity, With<Doorway>> doors, Query<With<Firefly>> fireflies) {
  if (!fireflies.empty()) return;
  for (auto [door] : doors) {
    play(world, door, "open");
    world.edit<Emitter>(door).on = true;
    for (const Entity visitor : contacts_of(world, door)) {
      if (world.has<Frog>(visitor)) world.enter(Act::cleared);
    }
  }
}

void keep_time(World& world, const Inputs& inputs, Journey& journey) {
  journey.seconds += inputs.dt;
  bool is_held = false;
  for (const Player player : inputs.players()) is_held = is_held || inputs.of(player).held("retry");
  journey.retry_held = is_held ? journey.retry_held + inputs.dt : 0;
  if (journey.retry_held < retry_seconds) return;
  journey.retry_held = 0;
  world.enter(Act::play);
}

void go_on(World& world, Journey& journey) {
  if (world.seconds_in<Act>() < 1) return;
  world.enter(++journey.stage < stages.size() ? Act::play : Act::ending);
}

void come_home(World& world, const Inputs& inputs, const Journey& journey) {
  for (const Player player : inputs.players()) {
    post_score(world, player, "journey", journey.seconds);
    achieve(world, player, "home");
    if (journey.tumbles == 0) achieve(world, player, "dry");
  }
  show(world, "maps/title.tmx");
}

}  // namespace

void rules(Game& game) {
  game.settings.max_players = seat_tints.size();
  game.settings.rewind_seconds = 0;  // Turning back the whole game would undo the frogs' own power.
  game.controls.button("rewind", {.keys = {"leftshift e", "rightshift"}, .pad = "x righttrigger"});
  game.controls.button("retry", {.keys = {"t", "delete"}, .pad = "y"});
  game.add(physics);
  game.add(frogs);
  game.add(machines);

  // It lasts for one tick, which the title screen shows behind its menu.
  game.on_enter(Act::title, [](World& world) {
    world.edit<Journey>() = {};
    show(world, "maps/title.tmx");
  });
  game.system(Phase::control, [](World& world) { world.enter(Act::play); }).during(Act::title);

  game.on_enter(Act::play, [](World& world) { show(world, world.get<Journey>().now().map); });
  game.system(Phase::react, keep_time).during(Act::play);
  game.system(Phase::react, open_doors).during(Act::play);
  game.on_enter(Act::cleared, [](World& world) { play_sound(world, "sounds/cleared.ogg"); });
  game.system(Phase::react, go_on).during(Act::cleared);

  game.on_enter(Act::ending, come_home);
  game.system(Phase::control,
              [](World& world, const Inputs& inputs) {
                if (world.seconds_in<Act>() > 2 && inputs.any_pressed("action")) world.enter(Act::title);
              })
      .during(Act::ending);
}

}  // namespace hopper
