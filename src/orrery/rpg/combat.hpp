#pragma once

#include "orrery/rpg/reach.hpp"

namespace orrery::rpg {

/// The feature for damage, healing and finding foes. It adds `death`.
void combat(Game& game);

struct DamageRule {
  using Kind = kind::damage;

  Text title;
  Color color;     ///< Of the numbers that float up. With no alpha there are none.
  Amount formula;  ///< What is left of `value` for its victim, before resistances: "max(1, value - armour)".
  FileName sound;
};
ORRERY_DESCRIBE(DamageRule, title, color, formula, sound);

/// An event, fired before damage is taken, with stats and resistances counted. A listener may change `amount`.
struct Hurting {
  Entity target, attacker;
  float amount = 0;
  Ref<kind::damage> type;
};

/// An event, fired once health has been lost, and before any death.
struct Hurt {
  Entity target, attacker;
  float amount = 0;
  Ref<kind::damage> type;
};

/// Returns the health that it lost. With no type it is "physical". One in a safe zone takes none from others, and gives
/// none.
float hurt(World& world, Entity target, float amount, Name type = {}, Entity attacker = {});
/// Returns the health that it gained. The dead gain none.
float heal(World& world, Entity target, float amount);

/// What a weapon, a shot or an area does to those that it meets.
struct Impact {
  Amount damage;
  Ref<kind::damage> type;
  float knock = 0;  ///< Pixels.
  List<Passing> passes;
  Script on_hit;  ///< With the damage that was taken.
};
ORRERY_DESCRIBE(Impact, damage, type, (knock, range(-1000, 1000)), passes, on_hit);

struct Contact {
  Entity target, attacker;
  Entity by;        ///< The shot or the area.
  Vec2 direction;   ///< Of the knock.
  float scale = 1;  ///< Of the damage.
  Aim aim;
};
/// Returns the health that was lost. Across the edge of a safe zone it does nothing, except between allies.
float land(World& world, const Impact& impact, const Contact& contact);
/// Rolls each chance, and fires Passed for those that come up.
void pass_on(World& world, const List<Passing>& passes, Entity target, Entity source);

/// An event that asks for a status to be given.
struct Passed {
  Entity target, source;
  Passing passing;
};

}  // namespace orrery::rpg
