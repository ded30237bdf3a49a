// The lights, the shadows, the sounds and the clock are in the map and its prefabs. These rules only walk about among
// them.

#include "lights.hpp"

namespace lights {
namespace {

constexpr std::array coats{Color::rgb(0xffffff), Color::rgb(0xffb0a0), Color::rgb(0xa8d0ff), Color::rgb(0xc0ffb0)};
constexpr std::int16_t ground_layer = -2;
constexpr std::uint32_t jar_size = 10;

void join(World& world, Player player) {
  const Entity walker = spawn_prefab(world, "walker", {{232 + 12.0F * static_cast<float>(player.index), 152}});
  world.edit<Sprite>(walker).tint = coats[player.index % coats.size()];
  world.add(walker, player);
}

void leave(World& world, Player player) {
  for (auto [walker, owner] : world.query<Entity, const Player>()) {
    if (owner == player) world.destroy(walker);
  }
}

void walk(World& world, const Inputs& inputs, Query<Entity, const Player, Walker, Character, Sprite> walkers) {
  for (auto [entity, player, walker, character, sprite] : walkers) {
    const PlayerControls controls = inputs.of(player);
    character.steer = controls.axis("move");
    if (character.steer.x != 0) sprite.scale.x = math::sign(character.steer.x);
    play(world, entity, character.steer == Vec2{} ? "stand" : "walk");
    walker.dazed.advance();
    if (controls.held("hurry") && !world.get<DayClock>().is_held) world.edit<DayClock>().hour += 4 * inputs.dt;
    if (!controls.pressed("action")) continue;

    // On a player's own entity, a Shading shows only on their screen.
    walker.look = (walker.look + 1) % looks.size();
    const Look& look = looks[walker.look];
    world.add(entity, Shading{.chain = look.chain, .on = look.on, .layer = ground_layer});
    play_sound(world, "sounds/accept.ogg");
    if (walker.look == 0) achieve(world, player, "every_effect");
  }
}

void bump(World& world, const Blocked& blocked) {
  auto* walker = world.try_edit<Walker>(blocked.entity);
  if (!walker || walker->dazed.running() || !world.has<Exhibit>(blocked.by)) return;
  walker->dazed = world.timer(0.8F);
  const std::uint32_t key = world.get<Player>(blocked.entity).index;
  world.cue(HitFlash{.entity = blocked.by, .seconds = 0.3F}, key);
  world.cue(ShadingPulse{.chain = "effects/radial_blur.toml", .strength = 0.5F}, key);
  play_sound(world, "sounds/bump.ogg", blocked.by);
  achieve(world, world.get<Player>(blocked.entity), "bump");
}

void flit(Query<Firefly, Transform> fireflies, Random& random, const Inputs& inputs) {
  for (auto [firefly, at] : fireflies) {
    const Vec2 home = hollow.grown(-12).nearest_to(at.position) - at.position;
    firefly.heading = clamp_length(firefly.heading + (random.direction() * 90 + home * 4) * inputs.dt, 14);
    at.position += firefly.heading * inputs.dt;
  }
}

/// The time that a jar takes to fill is a score.
void catch_fireflies(World& world, Query<const Player, Walker, const Transform> walkers,
                     Query<Entity, const Transform, With<Firefly>> fireflies) {
  for (auto [player, walker, at] : walkers) {
    if (walker.jarred > 0) walker.jar_seconds += world.dt();
    for (auto [firefly, place] : fireflies) {
      if (distance(at.position, place.position) > 9) continue;
      world.cue(Burst{"effects/caught.toml", place}, player.index);
      world.cue(FloatingText{concat(++walker.jarred, " of ", jar_size), place.position, Color::rgb(0xe0ffa0), 7},
                player.index);
      achieve(world, player, "fireflies");
      world.destroy(firefly);
      break;
    }
    if (walker.jarred < jar_size) continue;
    post_score(world, player, "jar", walker.jar_seconds);
    walker.jarred = 0;
    walker.jar_seconds = 0;
  }
}

void hatch_fireflies(World& world, Query<With<Firefly>> fireflies) {
  for (std::size_t count = fireflies.size(); count < 24; ++count)
    spawn_prefab(world, "firefly", {world.random().point_in(hollow)});
}

}  // namespace

void rules(Game& game) {
  game.settings.max_players = coats.size();
  game.settings.bot_area = hollow;
  game.controls.button("hurry", {.keys = {"t", "rightshift"}, .pad = "y"});
  game.component<Exhibit>();
  game.add(physics);
  game.on_start([](World& world) { place_map(world, "maps/hollow.tmx"); });
  game.on_join(join);
  game.on_leave(leave);
  game.on<Blocked>(bump);
  game.system(Phase::control, walk);
  game.system(Phase::control, flit);
  game.system(Phase::react, catch_fireflies);
  game.system(Phase::react, hatch_fireflies);
}

}  // namespace lights
