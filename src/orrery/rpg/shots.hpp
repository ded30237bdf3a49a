#pragma once

#include "orrery/rpg/weapons.hpp"

namespace orrery::rpg {

/// The feature for projectiles.
void shots(Game& game);

struct ShotRule {
  using Kind = kind::shot;
  enum class Flight : std::uint8_t {
    straight,
    homing,    ///< It turns towards its target, or the nearest that it affects.
    orbiting,  ///< It circles its owner, and may hit the same one on each round.
    jumping,   ///< From each that it hits, it goes straight to the nearest that it has not.
  };

  PrefabName prefab;  ///< Its look, which points right.
  Flight flight = Flight::straight;
  float speed = 160;
  float seconds = 1.5F;
  float radius = 3;
  std::uint32_t hits = 1;  ///< It ends at the last.
  Sides affects = Sides::foes;
  float turn_degrees = 270;  ///< A second, when homing.
  float reach = 80;          ///< How far it looks for a target, or the radius of its orbit.
  bool passes_walls = false;
  bool stops_at_aim = false;
  bool turns = true;  ///< Whether its look points the way that it goes.
  FileName sound;     ///< As it leaves.
  Script on_end;      ///< For the shot, where it has ended.
  Impact deals;
};
ORRERY_DESCRIBE(ShotRule::Flight, straight, homing, orbiting, jumping);
ORRERY_DESCRIBE(ShotRule, prefab, flight, (speed, range(0, 1e4)), (seconds, range(0.001, 3600)),
                (radius, range(0.1, 1024)), (hits, range(1, 1e4)), affects, (turn_degrees, range(0, 1e5)),
                (reach, range(1, 4096)), passes_walls, stops_at_aim, turns, sound, on_end, deals);

/// On a shot or an area: whose it is. It takes that one's side, and uses its stats.
struct Conjured {
  Entity owner;
  Ref<kind::faction> faction;  ///< For when the owner is gone.
  std::uint64_t tick = 0;
};
ORRERY_DESCRIBE(Conjured, owner, faction, tick);

struct Shot {
  Ref<kind::shot> kind;
  Swing swing;  ///< If a weapon loosed it.
  Vec2 direction;
  Entity target;
  Timer left;
  std::uint32_t hits = 0;
  List<Entity> met;
};
ORRERY_DESCRIBE(Shot, kind, swing, direction, target, left, hits, met);

/// `from` may be any entity, such as a trap. If it is a shot or an area, its owner owns this one too. Returns none if
/// there is no such shot, or the world is at its limit.
Entity shoot(World& world, Entity from, Name shot, const Aim& aim);

/// An event, fired after the shot's own impact.
struct ShotLanded {
  Contact contact;
  Swing swing;
};

/// Shots and areas together. One that would pass it is not made, and that is reported.
inline constexpr std::size_t most_conjured = 20'000;

}  // namespace orrery::rpg
