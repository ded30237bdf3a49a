#pragma once

#include <orrery/orrery.hpp>

// All of the game's state is in these structs. That is what gives it rewind, saves and replays, with no code of its
// own.

namespace roids {

using namespace orrery;

inline constexpr Box arena{{0, 0}, {1280, 720}};
inline constexpr std::array seat_colors{Color::rgb(0x6ae4ff), Color::rgb(0xff8a70), Color::rgb(0xa6f56e),
                                        Color::rgb(0xffe066)};
inline constexpr Color dust_color = Color::rgb(0xffb37a), jelly_color = Color::rgb(0xc77dff);

struct Hull {
  const char *prefab, *title, *boast;
};
inline constexpr std::array hulls{Hull{"dart", "DART", "good at everything"},
                                  Hull{"anvil", "ANVIL", "slow, but shots pierce"},
                                  Hull{"moth", "MOTH", "quick, with short reach"}};

enum class Mode : std::uint8_t { select, play, result };
ORRERY_DESCRIBE(Mode, select, play, result);

/// A singleton.
struct Match {
  int wave = 0;
  Timer until_wave;
};
ORRERY_DESCRIBE(Match, wave, until_wave);

/// A singleton.
struct Wind {
  Vec2 gust;      ///< Its velocity when it blows hardest.
  float age = 0;  ///< In seconds since the gust began; negative in the calm before it.
  Vec2 blown;     ///< How far this gust has carried things.

  /// From 0 to 1.
  float strength() const { return age > 0 ? math::sin(age / gust_seconds * math::pi) : 0; }

  static constexpr float gust_seconds = 5;
};
ORRERY_DESCRIBE(Wind, gust, age, blown);

/// One for each player. It outlasts their ships.
struct Pilot {
  std::uint32_t hull = 0;
  bool ready = false;
  int score = 0;
  int lives = 3;
  int streak = 0;  ///< Hits in quick succession.
  Timer streak_left, until_launch;
  Entity ship;

  int multiplier() const { return math::min(1 + streak / 5, 5); }
};
ORRERY_DESCRIBE(Pilot, hull, ready, score, lives, streak, streak_left, until_launch, ship);

struct Ship {
  using Needs = Components<Velocity>;

  float thrust = 600, turn_speed = 4;
  float reload_seconds = 0.2F, shot_seconds = 0.7F;
  int shot_hits = 1;
  Entity pilot, flame;
  Timer reload, stun, shield, spread, rapid;
};
ORRERY_DESCRIBE(Ship, thrust, turn_speed, reload_seconds, shot_seconds, shot_hits, pilot, flame, reload, stun, shield,
                spread, rapid);

struct Shot {
  Entity pilot;
  int hits_left = 1;
};
ORRERY_DESCRIBE(Shot, pilot, hits_left);

struct Rock {
  int points = 0;
  float speed = 0;
  Name splits_into;
};
ORRERY_DESCRIBE(Rock, points, speed, splits_into);

/// It swims after ships and spits sparks at them.
struct Jelly {
  int health = 1;
  Timer until_spit;
};
ORRERY_DESCRIBE(Jelly, health, until_spit);

/// It stuns a ship that it touches.
struct Stunner {
  float seconds = 1;
  bool is_spent_on_touch = false;
};
ORRERY_DESCRIBE(Stunner, seconds, is_spent_on_touch);

/// In the order of their pictures.
enum class Gift : std::uint8_t { spread, rapid, shield, life };
ORRERY_DESCRIBE(Gift, spread, rapid, shield, life);

struct Pickup {
  Gift gift = Gift::spread;
};
ORRERY_DESCRIBE(Pickup, gift);

enum class Cause : std::uint8_t { rock, jelly, crash, stun, gift, arrival };
ORRERY_DESCRIBE(Cause, rock, jelly, crash, stun, gift, arrival);

/// A cue: the view answers it with sparks, a sound and a shake.
struct Blast {
  Cause cause = Cause::rock;
  Vec2 position;
  float size = 0;
  Color color;
  Text caption;
};
ORRERY_DESCRIBE(Blast, cause, position, size, color, caption);

/// A cue: a player's pad rumbles.
struct Jolt {
  Player player;
  float strength = 0;
};
ORRERY_DESCRIBE(Jolt, player, strength);

// rules.cpp
void rules(Game& game);
/// Spawns a prefab that lasts until the mode changes.
Entity launch(World& world, Name prefab, Vec2 position, Vec2 velocity);
void blast(World& world, Cause cause, Entity at, float size, Color color, const Text& caption = {});

// ships.cpp
void ships(Game& game);
Entity launch_ship(World& world, Entity pilot, Vec2 position);
/// Scores for a pilot, and shows that in a blast.
void award(World& world, Entity pilot, int points, Cause cause, Entity at, float size, Color color);

// hazards.cpp
void hazards(Game& game);
Entity launch_rock(World& world, Name prefab, Vec2 position, Vec2 direction);
/// The roomiest of a few places. Ships get twice the room that other things do.
Vec2 open_place(World& world);
void launch_wave(World& world, int wave);

// view.cpp and screens.cpp
View make_view();
void draw_screen(Canvas& canvas, const World& world);

}  // namespace roids
