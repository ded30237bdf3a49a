// The lights, the shadows and the clock are all in the map and its prefabs. These rules only walk about among them.

#include "lights.hpp"

namespace lights {
namespace {

constexpr std::array coats{Color::rgb(0xffffff), Color::rgb(0xffb0a0), Color::rgb(0xa8d0ff), Color::rgb(0xc0ffb0)};
constexpr std::int16_t ground_layer = -2;

void start(World& world) {
  place_map(world, "maps/hollow.tmx");
  for (int i = 0; i < 24; ++i) spawn_prefab(world, "firefly", {world.random().point_in(hollow)});
}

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
  }
}

void bump(World& world, const Blocked& blocked) {
  auto* walker = world.try_edit<Walker>(blocked.entity);
  if (!walker || walker->dazed.running() || !world.has<Exhibit>(blocked.by)) return;
  walker->dazed = world.timer(0.8F);
  const std::uint32_t key = world.get<Player>(blocked.entity).index;
  world.cue(HitFlash{.entity = blocked.by, .seconds = 0.3F}, key);
  world.cue(ShadingPulse{.chain = "effects/radial_blur.toml", .strength = 0.5F}, key);
}

void flit(Query<Firefly, Transform> fireflies, Random& random, const Inputs& inputs) {
  for (auto [firefly, at] : fireflies) {
    const Vec2 home = hollow.grown(-12).nearest_to(at.position) - at.position;
    firefly.heading = clamp_length(firefly.heading + (random.direction() * 90 + home * 4) * inputs.dt, 14);
    at.position += firefly.heading * inputs.dt;
  }
}

}  // namespace

void rules(Game& game) {
  game.settings.max_players = coats.size();
  game.settings.bot_area = hollow;
  game.controls.button("hurry", {.keys = {"t", "rightshift"}, .pad = "y"});
  game.component<Exhibit>();
  game.add(physics);
  game.on_start(start);
  game.on_join(join);
  game.on_leave(leave);
  game.on<Blocked>(bump);
  game.system(Phase::control, walk);
  game.system(Phase::control, flit);
}

}  // namespace lights
