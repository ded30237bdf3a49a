#pragma once

#include <orrery/orrery.hpp>

// A solo game for one or two. Nothing in it knows about the network, and yet it plays online.

namespace lanes {

using namespace orrery;

/// Player 0 has the west, and player 1 the east.
enum class Side : std::uint8_t { west, east };
ORRERY_DESCRIBE(Side, west, east);

inline constexpr std::array sides{Side::west, Side::east};
constexpr std::uint32_t index_of(Side side) { return static_cast<std::uint32_t>(side); }
constexpr Side side_of(Player player) { return player.index == 0 ? Side::west : Side::east; }
constexpr Player player_of(Side side) { return {index_of(side)}; }
constexpr Side foe_of(Side side) { return side == Side::west ? Side::east : Side::west; }
/// The sign of x in that side's half.
constexpr float home_of(Side side) { return side == Side::west ? -1 : 1; }

/// A singleton: two decks, with a gap between them that each lane crosses by a bridge. The origin is in the middle, so
/// that the halves mirror each other to the last bit.
struct Field {
  std::uint16_t lanes = 2;  ///< The pictures show two.

  static constexpr float half_length = 590, lane_width = 250, half_gap = 44, half_bridge = 46;
  static constexpr float turret_x = 365, core_x = 515;

  constexpr Box area() const { return Box::around({}, {half_length, lane_width / 2 * lanes}); }
  /// Where a side may put its units.
  constexpr Box deck_of(Side side) const {
    return side == Side::west ? Box{area().min, {-half_gap, area().max.y}} : Box{{half_gap, area().min.y}, area().max};
  }
  constexpr int lane_at(float y) const {
    return math::clamp(math::to_int((y - area().min.y) / lane_width), 0, lanes - 1);
  }
  constexpr float middle_of(int lane) const { return area().min.y + lane_width * (static_cast<float>(lane) + 0.5F); }
};
ORRERY_DESCRIBE(Field, lanes);

enum class Prey : std::uint8_t { ground, all, towers };
ORRERY_DESCRIBE(Prey, ground, all, towers);

/// How an attack looks.
enum class Weapon : std::uint8_t { claw, bolt, beam, flame, shell };
ORRERY_DESCRIBE(Weapon, claw, bolt, beam, flame, shell);

/// A tower or a card. assets/army.toml says what the fields mean.
struct Stats {
  Text title, hint;
  std::uint16_t picture = 0;
  int cost = 0, count = 1;
  int health = 1;
  float radius = 10, speed = 0;
  bool flies = false;
  Prey prey = Prey::ground;
  Weapon weapon = Weapon::claw;
  int damage = 0, tower_percent = 100;
  float reload_seconds = 1, reach = 6, splash = 0, flight_seconds = 0;

  bool is_strike() const { return count == 0; }
  bool is_tower() const { return cost == 0; }
  int damage_to(const Stats& victim) const { return victim.is_tower() ? damage * tower_percent / 100 : damage; }
  bool can_hit(const Stats& victim) const {
    return prey == Prey::all || (prey == Prey::ground ? !victim.flies : victim.is_tower());
  }
};
ORRERY_DESCRIBE(Stats, title, hint, picture, (cost, range(0, 10)), (count, range(0, 30)), (health, range(1, 100000)),
                (radius, range(1, 60)), (speed, range(0, 300)), flies, prey, weapon, (damage, range(0, 10000)),
                (tower_percent, range(0, 1000)), (reload_seconds, range(0.05, 60)), (reach, range(0, 600)),
                (splash, range(0, 300)), (flight_seconds, range(0, 10)));

/// A place in the Army's list.
using Kind = std::uint8_t;
inline constexpr Kind core_kind = 0, turret_kind = 1, first_card = 2;

struct Army {
  List<Stats> kinds;
};
ORRERY_DESCRIBE(Army, kinds);

inline const List<Stats>& kinds_of(const World& world) { return world.content().get<Army>("army.toml").kinds; }

/// A troop or a tower. It has a Transform too.
struct Unit {
  Kind kind = 0;
  Side side = Side::west;
  bool is_marching = false;
  /// Its side's count of what it had sent out before. Unlike an Entity, this stays the same when a rollback finds that
  /// the other side played a card first, so it is what keys the cues.
  std::uint32_t serial = 0;
  int health = 0;
  Entity target;
  Vec2 shove;  ///< How far its neighbours move it on each tick.
  Timer arriving, reload;
};
ORRERY_DESCRIBE(Unit, kind, side, is_marching, serial, health, target, shove, arriving, reload);

/// A shot in the air, or a strike on its way. It hurts what is there when it lands.
struct Shell {
  Kind kind = 0;
  Side side = Side::west;
  std::uint32_t serial = 0;
  Vec2 from, to;
  Timer flight;
};
ORRERY_DESCRIBE(Shell, kind, side, serial, from, to, flight);

/// In the order of their pictures.
enum class Face : std::uint8_t { grin, laugh, cry, rage };
ORRERY_DESCRIBE(Face, grin, laugh, cry, rage);

inline constexpr std::uint32_t hand_size = 4;
inline constexpr float most_energy = 10, arrival_seconds = 0.8F, emote_seconds = 2.5F;
inline constexpr float battle_seconds = 150, surge_seconds = 60, overtime_seconds = 60, rematch_seconds = 2;

/// All that a side has, whether a person or the computer is playing it.
struct Commander {
  List<Kind> cards;  ///< The hand, and then the deck from its top.
  float energy = 7;
  Entity core;
  List<Entity> turrets;  ///< By lane.
  int towers_taken = 0, wins = 0;
  std::uint32_t sent = 0;
  Face face = Face::grin;
  Timer emoting;
  bool wants_rematch = false;
  Timer until_thought;  ///< The computer's.
};
ORRERY_DESCRIBE(Commander, cards, energy, core, turrets, towers_taken, wins, sent, face, emoting, wants_rematch,
                until_thought);

enum class Act : std::uint8_t { battle, result };
ORRERY_DESCRIBE(Act, battle, result);

enum class Ending : std::uint8_t { none, core, towers, health, draw };
ORRERY_DESCRIBE(Ending, none, core, towers, health, draw);

/// A singleton.
struct Battle {
  std::array<Commander, 2> commanders;
  Timer clock;
  bool is_overtime = false;
  Ending ending = Ending::none;
  Side winner = Side::west;

  Commander& of(Side side) { return commanders[index_of(side)]; }
  const Commander& of(Side side) const { return commanders[index_of(side)]; }
};
ORRERY_DESCRIBE(Battle, commanders, clock, is_overtime, ending, winner);

/// An event.
struct TowerFell {
  Kind kind = 0;
  Side side = Side::west;
};

// The commands.

struct PlayCard {
  std::uint32_t slot = 0;
  Vec2 at;
};
ORRERY_DESCRIBE(PlayCard, (slot, range(0, hand_size - 1)), at);

struct Emote {
  Face face = Face::grin;
};
ORRERY_DESCRIBE(Emote, face);

struct Rematch {};
ORRERY_DESCRIBE(Rematch);

// The cues. Each is a type of its own, so that a rollback never takes one for another.

struct Occasion {
  Kind kind = 0;
  Side side = Side::west;
  Vec2 from, at;
  std::uint64_t tick = 0;
};
ORRERY_DESCRIBE(Occasion, kind, side, from, at, tick);

struct Fired {
  Occasion occasion;
};
ORRERY_DESCRIBE(Fired, occasion);

struct Impact {
  Occasion occasion;
};
ORRERY_DESCRIBE(Impact, occasion);

struct Wrecked {
  Occasion occasion;
};
ORRERY_DESCRIBE(Wrecked, occasion);

// rules.cpp
void rules(Game& game);
/// Where a side may play a card.
Box room_for(const World& world, Side side, const Stats& card);
/// Both do nothing unless the rules allow it. People and the computer alike go through them.
void play_card(World& world, Side side, const PlayCard& play);
void emote(World& world, Side side, Face face);
/// Whether energy comes at twice the pace.
bool is_surging(const World& world);

// units.cpp
void units(Game& game);
Entity spawn_unit(World& world, Side side, Kind kind, Vec2 at);
/// Brings out what a card holds, for free.
void deploy(World& world, Side side, Kind kind, Vec2 at);
/// Where one of a card's units arrives.
Vec2 place_in_squad(const Field& field, Side side, const Stats& card, int member, Vec2 at);

// computer.cpp
void computer(Game& game);

// view.cpp
View make_view();

}  // namespace lanes
