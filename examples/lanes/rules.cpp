// The course of a match: cards, energy, the clock and the result.

#include "lanes.hpp"

namespace lanes {
namespace {

constexpr float seconds_per_energy = 2;

/// What the ranges of the fields cannot say.
void check_army(World& world) {
  const List<Stats>& kinds = kinds_of(world);
  require(kinds.size() > first_card + hand_size && kinds.size() <= UINT8_MAX,
          "army.toml: it needs the core, the turret, and from 5 to 253 cards");
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    const Stats& stats = kinds[kind];
    const auto check = [&](bool holds, const char* rule) {
      if (!holds) fail(concat("army.toml: ", stats.title, ": ", rule));
    };
    check(stats.is_tower() == (kind < first_card), "cards must have a cost, and the two towers none");
    check(stats.splash > 0 || (stats.flight_seconds == 0 && !stats.is_strike()), "a shell or a strike needs a splash");
  }
}

void begin_battle(World& world, Query<Entity, With<Unit>> units, Query<Entity, With<Shell>> shells, Battle& battle) {
  for (auto [entity] : units) world.destroy(entity);
  for (auto [entity] : shells) world.destroy(entity);

  const Field field = world.get<Field>();
  const Battle last = std::exchange(battle, {});
  battle.clock = world.timer(battle_seconds);
  for (const Side side : sides) {
    Commander& commander = battle.of(side);
    commander.wins = last.of(side).wins;
    for (std::size_t kind = first_card; kind < kinds_of(world).size(); ++kind) {
      commander.cards.push_back(static_cast<Kind>(kind));
    }
    world.random().shuffle(commander.cards);
    commander.core = spawn_unit(world, side, core_kind, {home_of(side) * Field::core_x, 0});
    for (int lane = 0; lane < field.lanes; ++lane) {
      const Vec2 at{home_of(side) * Field::turret_x, field.middle_of(lane)};
      commander.turrets.push_back(spawn_unit(world, side, turret_kind, at));
    }
  }
}

void fill_energy(World& world, Battle& battle) {
  const float gain = world.dt() / seconds_per_energy * (is_surging(world) ? 2 : 1);
  for (Commander& commander : battle.commanders) commander.energy = math::min(commander.energy + gain, most_energy);
}

void fade_emotes(Battle& battle) {
  for (Commander& commander : battle.commanders) commander.emoting.advance();
}

int tower_health(const World& world, const Commander& commander) {
  int health = 0;
  const auto add = [&](Entity tower) { health += world.alive(tower) ? world.get<Unit>(tower).health : 0; };
  add(commander.core);
  for (const Entity turret : commander.turrets) add(turret);
  return health;
}

/// A core ends it at once. Otherwise the most towers win when the clock runs out, then the first tower of overtime, and
/// then the most health left in the towers.
void judge(World& world, Battle& battle) {
  const Commander &west = battle.of(Side::west), &east = battle.of(Side::east);
  const auto end = [&](Ending ending, int lead_of_west) {
    battle.ending = lead_of_west == 0 ? Ending::draw : ending;
    battle.winner = lead_of_west > 0 ? Side::west : Side::east;
    if (lead_of_west != 0) ++battle.of(battle.winner).wins;
    world.enter(Act::result);
  };

  const bool is_time_up = battle.clock.advance();
  const int lead = west.towers_taken - east.towers_taken;
  if (!world.alive(west.core) || !world.alive(east.core)) {
    end(Ending::core, world.alive(west.core) - world.alive(east.core));
  } else if (lead != 0 && (is_time_up || battle.is_overtime)) {
    end(Ending::towers, lead);
  } else if (is_time_up && battle.is_overtime) {
    end(Ending::health, tower_health(world, west) - tower_health(world, east));
  } else if (is_time_up) {
    battle.is_overtime = true;
    battle.clock = world.timer(overtime_seconds);
  }
}

void ask_for_rematch(World& world, Player player, const Rematch& /*rematch*/) {
  // The wait keeps a player who is still playing cards from skipping the result.
  if (world.state<Act>() != Act::result || world.seconds_in<Act>() < rematch_seconds) return;
  world.edit<Battle>().of(side_of(player)).wants_rematch = true;
}

void honor_winner(World& world, const Inputs& inputs, const Battle& battle) {
  play_sound(world, "sounds/result.ogg");
  const Player winner = player_of(battle.winner);
  if (battle.ending == Ending::draw || !inputs.of(winner).present()) return;
  const float left = battle.clock.ticks_left * world.dt();
  post_score(world, winner, "quickest", battle_seconds + (battle.is_overtime ? overtime_seconds : 0) - left);
  achieve(world, winner, "victory");
  achieve(world, winner, "veteran");
  if (battle.ending == Ending::core) achieve(world, winner, "core");
  if (battle.is_overtime) achieve(world, winner, "overtime");
}

/// The computer is always willing.
void await_rematch(World& world, const Inputs& inputs, const Battle& battle) {
  bool all_agree = world.seconds_in<Act>() >= rematch_seconds;
  for (const Player player : inputs.players()) all_agree = all_agree && battle.of(side_of(player)).wants_rematch;
  if (all_agree) world.enter(Act::battle);
}

}  // namespace

Box room_for(const World& world, Side side, const Stats& card) {
  const Field& field = world.get<Field>();
  return card.is_strike() ? field.area() : field.deck_of(side);
}

void play_card(World& world, Side side, const PlayCard& play) {
  if (world.state<Act>() != Act::battle || play.slot >= hand_size) return;
  Commander& commander = world.edit<Battle>().of(side);
  const Kind kind = commander.cards[play.slot];
  const Stats& card = kinds_of(world)[kind];
  // A NaN equals nothing, so this refuses it too.
  const bool has_room = room_for(world, side, card).nearest_to(play.at) == play.at;
  if (!has_room || commander.energy < static_cast<float>(card.cost)) return;

  commander.energy -= static_cast<float>(card.cost);
  commander.cards[play.slot] = commander.cards[hand_size];
  commander.cards.erase(hand_size);
  commander.cards.push_back(kind);
  deploy(world, side, kind, play.at);
  world.cue(Sound{.file = "sounds/deploy.ogg", .is_placed = true, .position = play.at}, index_of(side));
}

void emote(World& world, Side side, Face face) {
  Commander& commander = world.edit<Battle>().of(side);
  if (face > Face::rage || commander.emoting.running()) return;
  commander.face = face;
  commander.emoting = world.timer(emote_seconds);
}

bool is_surging(const World& world) {
  const Battle& battle = world.get<Battle>();
  return battle.is_overtime || battle.clock.ticks_left <= static_cast<float>(world.ticks(surge_seconds));
}

void rules(Game& game) {
  game.settings.max_players = sides.size();
  // Near the bridges, so that bots come to blows within seconds.
  game.settings.bot_area = Box::around({}, {130, 170});

  // Only the view reads these. It turns them into commands.
  game.controls.axis("move", {.keys = {"w a s d", "up left down right"}, .pad = "leftstick dpad"});
  game.controls.axis("emote", {.keys = {"z x c v", "h j k l"}, .pad = "rightstick", .dead_zone = 0.6F});
  game.controls.button("action", {.keys = {"space", "return"}, .pad = "a"});
  game.controls.button("click", {.mouse = "left", .touch = "any"});
  game.controls.button("previous", {.keys = {"q", ","}, .pad = "x lefttrigger"});
  game.controls.button("next", {.keys = {"e", "."}, .pad = "b righttrigger"});
  for (std::uint32_t slot = 0; slot < hand_size; ++slot) {
    game.controls.button(concat("card", slot + 1), {.keys = {concat(slot + 1), concat((slot + 7) % 10)}});
  }

  game.on_command<PlayCard>(
      [](World& world, Player player, const PlayCard& play) { play_card(world, side_of(player), play); });
  game.on_command<Emote>(
      [](World& world, Player player, const Emote& sent) { emote(world, side_of(player), sent.face); });
  game.on_command<Rematch>(ask_for_rematch);

  game.on<TowerFell>(
      [](World& world, const TowerFell& fell) { ++world.edit<Battle>().of(foe_of(fell.side)).towers_taken; });
  game.on_start(check_army);
  game.on_start(begin_battle);
  game.on_start([](World& world) { world.edit<Music>().file = "sounds/music.ogg"; });
  game.on_enter(Act::result, honor_winner);
  game.on_exit(Act::result, begin_battle);
  game.add(computer);
  game.add(units);
  game.system(Phase::react, fill_energy).during(Act::battle);
  game.system(Phase::react, judge).during(Act::battle);
  game.system(Phase::react, await_rematch).during(Act::result);
  game.system(Phase::late, fade_emotes);
}

}  // namespace lanes
