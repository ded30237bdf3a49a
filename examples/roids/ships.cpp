// Flying, firing, being stunned, crashing and picking things up.

#include "roids.hpp"

namespace roids {
namespace {

void fly(World& world, Query<Entity, const Ship, const Player, const Transform, Velocity> ships, const Inputs& inputs) {
  for (auto [entity, ship, player, at, velocity] : ships) {
    const Vec2 stick = ship.stun.running() ? Vec2{} : inputs.of(player).axis("move");
    const bool thrusts = stick.y < -0.4F, brakes = stick.y > 0.4F;
    const float dt = world.dt(entity);
    // Easing into a turn lets a tap of a key aim finely.
    const float turn = math::clamp(stick.x * 1.5F, -1.0F, 1.0F) * ship.turn_speed;
    velocity.angular = turn == 0 ? 0 : math::move_toward(velocity.angular, turn, 36 * dt);
    if (thrusts) velocity.linear += at.rotation.forward() * ship.thrust * dt;
    velocity.linear = clamp_length(velocity.linear * (1 - (brakes ? 5 : 0.9F) * dt), 460);
    world.edit<Sprite>(ship.flame).tint.a = thrusts ? 255 : 0;
    world.edit<Emitter>(ship.flame).on = thrusts;
  }
}

void fire(World& world, Query<Entity, Ship, const Player, const Transform, const Velocity> ships,
          const Inputs& inputs) {
  for (auto [entity, ship, player, at, velocity] : ships) {
    if (!inputs.of(player).held("action") || ship.reload.running()) continue;
    ship.reload = world.timer(ship.reload_seconds / (ship.rapid.running() ? 2.0F : 1.0F));
    play_sound(world, ship.shot_hits > 1 ? "sounds/cannon.ogg" : "sounds/shot.ogg", entity);
    for (const float degrees : {0.0F, -12.0F, 12.0F}) {
      if (degrees != 0 && !ship.spread.running()) break;
      const Transform muzzle = at * Transform{{24, 0}, Rotation::from_degrees(degrees)};
      const float bulk = ship.shot_hits > 1 ? 1.5F : 1;
      world.spawn(
          Shot{ship.pilot, ship.shot_hits}, muzzle, Velocity{muzzle.rotation.forward() * 820 + velocity.linear / 3},
          Collider{.radius = 6 * bulk, .owner = entity},
          Sprite{.sheet = "art/shot.png", .layer = 2, .tint = seat_colors[player.index], .scale = {bulk, bulk}},
          Emitter{.effect = "effects/shot.toml", .offset = {}, .tint = seat_colors[player.index], .scale = bulk},
          Lifetime{ship.shot_seconds}, during(Mode::play));
    }
  }
}

void count_down(World& world, Query<Entity, Ship> ships) {
  for (auto [entity, ship] : ships) {
    for (Timer* timer : {&ship.reload, &ship.stun, &ship.shield, &ship.spread, &ship.rapid}) {
      timer->advance(world.time_scale(entity));
    }
  }
}

/// It knows nothing of thrust or wind, and stops both.
void hold_stunned(Query<const Ship, Displacement> ships) {
  for (auto [ship, displacement] : ships) {
    if (ship.stun.running()) displacement.damp(0);
  }
}

void stun(World& world, Entity ship, Entity cause) {
  const Stunner stunner = world.get<Stunner>(cause);
  if (!world.get<Ship>(ship).shield.running() && !world.get<Ship>(ship).stun.running()) {
    world.edit<Ship>(ship).stun = world.timer(stunner.seconds);
    world.cue(Jolt{world.get<Player>(ship), 0.5F}, world.get<Player>(ship).index);
    blast(world, Cause::stun, ship, 26, jelly_color, "STUNNED");
  }
  if (stunner.is_spent_on_touch) {
    world.destroy(cause);
  } else {
    const Vec2 away = Wrap{arena}.shortest(world.get<Transform>(ship).position, world.get<Transform>(cause).position);
    world.edit<Velocity>(cause).linear = normalized(away) * 280;
  }
}

void crash(World& world, Entity ship, Entity /*rock*/) {
  if (world.get<Ship>(ship).shield.running()) return;
  const Player player = world.get<Player>(ship);
  Pilot& pilot = world.edit<Pilot>(world.get<Ship>(ship).pilot);
  --pilot.lives;
  pilot.streak = 0;
  pilot.until_launch = world.timer(1.2F);
  blast(world, Cause::crash, ship, 110, seat_colors[player.index]);
  world.cue(Jolt{player, 1}, player.index);
  world.slow(main_level, 0.1F, 0.35F);
  world.destroy(ship);
}

void pick_up(World& world, Entity entity, Entity pickup) {
  constexpr std::array captions{"SPREAD SHOT", "RAPID FIRE", "SHIELD", "EXTRA SHIP"};
  const Gift gift = world.get<Pickup>(pickup).gift;
  Ship& ship = world.edit<Ship>(entity);
  switch (gift) {
    case Gift::spread: ship.spread = world.timer(12); break;
    case Gift::rapid: ship.rapid = world.timer(12); break;
    case Gift::shield: ship.shield = world.timer(8); break;
    case Gift::life: ++world.edit<Pilot>(ship.pilot).lives; break;
  }
  blast(world, Cause::gift, pickup, 24, Color{}, captions[static_cast<std::size_t>(gift)]);
  world.destroy(pickup);
}

}  // namespace

void ships(Game& game) {
  game.system(Phase::control, count_down);
  game.system(Phase::control, fly);
  game.system(Phase::control, fire);
  game.system(Phase::forces, hold_stunned);
  on_overlap<Ship, Stunner>(game, stun);
  on_overlap<Ship, Rock>(game, crash);
  on_overlap<Ship, Pickup>(game, pick_up);
}

Entity launch_ship(World& world, Entity pilot, Vec2 position) {
  const Player player = world.get<Player>(pilot);
  const Entity ship = launch(world, hulls[world.get<Pilot>(pilot).hull].prefab, position, {});
  world.add(ship, player);
  world.edit<Transform>(ship).rotation = Rotation::from_degrees(-90);
  world.edit<Sprite>(ship).tint = seat_colors[player.index];
  world.edit<Emitter>(world.get<Ship>(ship).flame).tint = lerp(seat_colors[player.index], Color{}, 0.2F);
  world.edit<Ship>(ship).pilot = pilot;
  world.edit<Ship>(ship).shield = world.timer(3);
  return ship;
}

void award(World& world, Entity pilot, int points, Cause cause, Entity at, float size, Color color) {
  if (Pilot* scorer = world.try_edit<Pilot>(pilot)) {
    points *= scorer->multiplier();
    scorer->score += points;
    ++scorer->streak;
    scorer->streak_left = world.timer(2);
    const Player player = world.get<Player>(pilot);
    achieve(world, player, cause == Cause::rock ? "rocks" : "jellies");
    if (scorer->streak == 20) achieve(world, player, "streak");
  }
  blast(world, cause, at, size, color, concat(points));
}

}  // namespace roids
