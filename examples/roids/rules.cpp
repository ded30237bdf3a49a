// The course of a match: choosing ships, waves, lives and the result.

#include "roids.hpp"

namespace roids {
namespace {

constexpr std::uint32_t hull_count = hulls.size();

/// Dim ones, to drift behind the menus.
void scatter_rocks(World& world) {
  for (const char* prefab : {"boulder", "boulder", "rock", "rock", "rock", "pebble", "pebble", "pebble"}) {
    const Entity rock = launch_rock(world, prefab, open_place(world), {0.5F, 0.2F});
    world.edit<Sprite>(rock).tint = Color::rgb(0x686488);
  }
}

void start_afresh(Query<Pilot> pilots, Match& match) {
  match = {};
  for (auto [pilot] : pilots) pilot = {.hull = pilot.hull};
}

void choose_ships(World& world, Query<Pilot, const Player> pilots, const Inputs& inputs) {
  bool all_ready = !pilots.empty();
  for (auto [pilot, player] : pilots) {
    const PlayerControls controls = inputs.of(player);
    if (controls.pressed("move.right")) pilot = {.hull = (pilot.hull + 1) % hull_count};
    if (controls.pressed("move.left")) pilot = {.hull = (pilot.hull + hull_count - 1) % hull_count};
    if (controls.pressed("move.left") || controls.pressed("move.right")) play_sound(world, "sounds/move.ogg");
    if (controls.pressed("action")) pilot.ready = true;
    all_ready = all_ready && pilot.ready;
  }
  if (all_ready) world.enter(Mode::play);
}

/// A wave does not wait for the last two rocks, since hunting them down is dull.
void run_waves(World& world, Query<const Rock> rocks, Query<const Jelly> jellies, Match& match) {
  if (match.until_wave.advance(world.time_scale(main_level))) {
    launch_wave(world, match.wave);
  } else if (!match.until_wave.running() && rocks.size() <= 2 && jellies.empty()) {
    ++match.wave;
    // Those who clear a wave bring back those who fell in it.
    for (auto [pilot, player] : world.query<Pilot, const Player>()) {
      pilot.lives = math::max(pilot.lives, 1);
      if (match.wave == 5) achieve(world, player, "fifth_wave");
    }
    play_sound(world, "sounds/wave.ogg");
    match.until_wave = world.timer(1.6F);
  }
}

/// Gives each pilot a ship while they have lives, and ends the match when nobody has any.
void run_lives(World& world, Query<Entity, Pilot, const Player> pilots) {
  bool is_over = true;
  for (auto [entity, pilot, player] : pilots) {
    pilot.until_launch.advance(world.time_scale(entity));
    if (pilot.streak_left.advance(world.time_scale(entity))) pilot.streak = 0;
    if (pilot.lives > 0 && !world.alive(pilot.ship) && !pilot.until_launch.running()) {
      pilot.ship = launch_ship(world, entity, {490 + 100 * static_cast<float>(player.index), 380});
    }
    is_over = is_over && pilot.lives == 0 && !pilot.until_launch.running();
  }
  if (is_over) world.enter(Mode::result);
}

void post_scores(World& world, Query<const Pilot, const Player> pilots) {
  for (auto [pilot, player] : pilots) post_score(world, player, "points", pilot.score);
  play_sound(world, "sounds/over.ogg");
}

void leave_result(World& world, const Inputs& inputs) {
  // The wait keeps a player who is still firing from skipping the scores.
  if (world.seconds_in<Mode>() > 1.5F && inputs.any_pressed("action")) world.enter(Mode::select);
}

}  // namespace

void rules(Game& game) {
  game.settings.max_players = seat_colors.size();
  game.component<Pickup>();  // The rpg layer has one too.
  game.add(physics);
  game.add(ships);
  game.add(hazards);

  game.on_start([](World& world) {
    world.edit<Wrap>(main_level).area = arena;
    world.edit<Music>().file = "sounds/music.ogg";
  });
  game.on_join([](World& world, Player player) { world.spawn(player, Pilot{.hull = player.index % hull_count}); });
  game.on_leave(destroy_owned);

  game.on_enter(Mode::select, start_afresh);
  game.on_enter(Mode::select, scatter_rocks);
  game.system(Phase::control, choose_ships).during(Mode::select);
  game.system(Phase::react, run_waves).during(Mode::play);
  game.system(Phase::react, run_lives).during(Mode::play);
  game.on_enter(Mode::result, scatter_rocks);
  game.on_enter(Mode::result, post_scores);
  game.system(Phase::control, leave_result).during(Mode::result);
}

Entity launch(World& world, Name prefab, Vec2 position, Vec2 velocity) {
  const Entity entity = spawn_prefab(world, prefab, {position});
  world.add(entity, Velocity{velocity});
  world.add(entity, during(world.state<Mode>()));
  return entity;
}

void blast(World& world, Cause cause, Entity at, float size, Color color, const Text& caption) {
  world.cue(Blast{cause, world.get<Transform>(at).position, size, color, caption}, at.index);
}

}  // namespace roids
