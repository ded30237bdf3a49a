#pragma once

#include "orrery/core/color.hpp"
#include "orrery/rpg/rules.hpp"

// All that can set one actor apart from another. Races, classes, items, statuses and styles each give a Trait.

namespace orrery::rpg {

/// What an actor can do. It can do the first five unless a trait says otherwise, and the rest only if one says so.
enum class Act : std::uint8_t {
  move,
  attack,
  cast,
  use_items,  ///< And verbs.
  be_hit,
  swim,
  fly,
  pass_walls,
  dual_wield,
  shield_with_two_hands,
};
ORRERY_DESCRIBE(Act, move, attack, cast, use_items, be_hit, swim, fly, pass_walls, dual_wield, shield_with_two_hands);

struct Modifier {
  Ref<kind::stat> stat;
  Amount amount;
};
ORRERY_DESCRIBE(Modifier, stat, amount);

struct Resistance {
  Ref<kind::damage> type;
  Amount share;  ///< Shares add up. 1 is immunity, and less than 0 a weakness.
};
ORRERY_DESCRIBE(Resistance, type, share);

struct Spell {
  Ref<kind::ability> ability;
  std::int32_t level = 1;  ///< From which it is known.
};
ORRERY_DESCRIBE(Spell, ability, (level, range(1, 1e6)));

/// A status that a blow may give.
struct Passing {
  Ref<kind::status> status;
  float chance = 1;
  float strength = 1;
  float seconds = 0;  ///< 0 for the status's own.
};
ORRERY_DESCRIBE(Passing, status, (chance, range(0, 1)), (strength, range(0.001, 1e6)), (seconds, range(0, 1e6)));

/// A sprite that is shown on an actor's own.
struct Accessory {
  FileName sheet;
  std::uint16_t frame = 0;
  Name point;                 ///< Of the actor's sheet. It is hidden on frames that lack the point.
  bool shares_frame = false;  ///< It shows the actor's frame number, in place of `frame`.
  Vec2 offset;
  Color tint;

  bool operator==(const Accessory&) const = default;
};
ORRERY_DESCRIBE(Accessory, sheet, frame, point, shares_frame, offset, tint);

struct Look {
  FileName sheet;  ///< In place of its own. That of an item or a status also hides what was worn before.
  Color tint;      ///< Tints multiply.
  float burning = 0, poisoned = 0, frozen = 0;
  Color outline{255, 255, 255, 0};
  List<Accessory> wears;
  PrefabName prefab;  ///< Attached to it, for a light or an emitter.
};
ORRERY_DESCRIBE(Look, sheet, tint, (burning, range(0, 1)), (poisoned, range(0, 1)), (frozen, range(0, 1)), outline,
                wears, prefab);

struct Trait {
  Test when;             ///< The rest counts only while this holds.
  List<Modifier> stats;  ///< Each takes the place of the stat's base.
  List<Modifier> add, multiply;
  List<Resistance> resists;
  List<Act> can, cannot;  ///< `cannot` wins.
  List<Ref<kind::trait>> traits;
  List<Spell> spells;
  List<Passing> passes;  ///< By the blows of its weapons.
  List<Ref<kind::status>> immune;
  Ref<kind::weapon> weapon;
  Ref<kind::faction> faction;
  Look look;
  Script on_hit;    ///< For whom its weapon has struck.
  Script on_hurt;   ///< For itself, with the damage.
  Script on_kill;   ///< For whom it has killed.
  Script on_death;  ///< For itself.
};
ORRERY_DESCRIBE(Trait, when, stats, add, multiply, resists, can, cannot, traits, spells, passes, immune, weapon,
                faction, look, on_hit, on_hurt, on_kill, on_death);

struct StatRule {
  using Kind = kind::stat;

  Text title;
  Amount base;
  float least = -1e9, most = 1e9;
  bool whole = false;   ///< Whether it is rounded down.
  bool hidden = false;  ///< From the stock screens.
};
ORRERY_DESCRIBE(StatRule, title, base, (least, range(-1e9, 1e9)), (most, range(-1e9, 1e9)), whole, hidden);

struct TraitRule {
  using Kind = kind::trait;

  Text title, about;
  Trait gives;
};
ORRERY_DESCRIBE(TraitRule, title, about, gives);

struct RaceRule {
  using Kind = kind::race;

  Text title, about;
  Trait gives;
  bool playable = false;  ///< Whether a new character on a server may choose it.
};
ORRERY_DESCRIBE(RaceRule, title, about, gives, playable);

struct ClassRule {
  using Kind = kind::actor_class;

  Text title, about;
  Trait gives;
  bool playable = false;  ///< Whether a new character on a server may choose it.
};
ORRERY_DESCRIBE(ClassRule, title, about, gives, playable);

struct FactionRule {
  using Kind = kind::faction;

  Text title;
  List<Ref<kind::faction>> foes, friends;  ///< It is enough that one of the two says so. One may be its own foe.
};
ORRERY_DESCRIBE(FactionRule, title, foes, friends);

}  // namespace orrery::rpg
