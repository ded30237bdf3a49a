// The players' frogs: steering them, their looks, and their mishaps.

#include "hopper.hpp"

namespace hopper {
namespace {

void puff(World& world, Name effect, Entity at) {
  world.cue(Burst{effect, {world.get<Transform>(at).position}}, at.index);
}

/// Every player who has no frog gets one: on joining, in a new stage, and after a tumble.
void hatch(World& world, Query<const Player, With<Frog>> frogs, const Inputs& inputs) {
  List<Player> waiting = inputs.players();
  for (auto [owner] : frogs) waiting.erase_if([present = owner](Player player) { return player == present; });
  for (const Player player : waiting) {
    const Vec2 start = world.get<Transform>(find_named(world, "start")).position;
    const Entity frog = spawn_prefab(world, "frog", {start + Vec2{7, 0} * static_cast<float>(player.index)});
    world.add(frog, player);
    world.edit<Sprite>(frog).tint = seat_tints[player.index % seat_tints.size()];
  }
}

void steer(World& world, Query<const Player, Character> frogs, const Inputs& inputs) {
  for (auto [player, frog] : frogs) {
    const PlayerControls controls = inputs.of(player);
    const bool is_free = world.state<Act>() == Act::play;
    // Holding down or up as well is not to slow it.
    frog.steer.x = is_free ? math::clamp(controls.axis("move").x * 1.5F, -1.0F, 1.0F) : 0;
    frog.jump = controls.held("action") && is_free;
    frog.drop = controls.held("move.down") && is_free;
  }
}

void pose(World& world, Query<Entity, const Character, const Velocity, Sprite> frogs) {
  for (auto [entity, frog, velocity, sprite] : frogs) {
    if (frog.steer.x != 0) sprite.scale.x = math::sign(frog.steer.x);
    const char* in_the_air = velocity.linear.y < 0 ? "rise" : "fall";
    play(world, entity, !frog.grounded() ? in_the_air : frog.steer.x != 0 ? "run" : "idle");
  }
}

void tumble(World& world, Entity frog) {
  if (world.state<Act>() != Act::play || !world.remove<Character>(frog)) return;
  world.remove<Collider>(frog);
  world.edit<Velocity>(frog) = {{0, -220}, 5};
  world.edit<Frog>(frog).tumbling = world.timer(0.9F);
  ++world.edit<Journey>().tumbles;
  play(world, frog, "ouch");
  world.cue(Tumbled{world.get<Transform>(frog).position}, frog.index);
}

/// The stage starts again when no frog is left on its feet.
void recover(World& world, Query<Entity, Frog, Velocity, Without<Character>> fallen, Query<With<Character>> standing) {
  for (auto [entity, frog, velocity] : fallen) {
    velocity.linear.y += 800 * world.dt();
    if (!frog.tumbling.advance()) continue;
    world.destroy(entity);
    if (standing.empty()) world.enter(Act::play);
  }
}

}  // namespace

void frogs(Game& game) {
  game.system(Phase::control, hatch).when([](const World& world) { return world.state<Act>() != Act::cleared; });
  game.system(Phase::control, steer);
  game.system(Phase::react, recover).during(Act::play);
  game.system(Phase::react, pose);
  game.on_leave(destroy_owned);

  game.on<Jumped>([](World& world, const Jumped& jumped) { puff(world, "effects/hop.toml", jumped.entity); });
  game.on<Landed>([](World& world, const Landed& landed) {
    if (landed.speed > 150) puff(world, "effects/landing.toml", landed.entity);
  });
  game.on<Squeezed>([](World& world, const Squeezed& squeezed) { tumble(world, squeezed.entity); });
  on_overlap<Frog, Peril>(game, [](World& world, Entity frog, Entity /*peril*/) { tumble(world, frog); });
  on_overlap<Frog, Firefly>(game, [](World& world, Entity frog, Entity firefly) {
    puff(world, "effects/caught.toml", firefly);
    achieve(world, world.get<Player>(frog), "fireflies");
    world.destroy(firefly);
  });
}

}  // namespace hopper
