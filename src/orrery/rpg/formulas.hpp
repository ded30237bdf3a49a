#pragma once

#include "orrery/rpg/rules.hpp"

// Working out the formulas and running the scripts of definitions.

namespace orrery::rpg {

/// Where something is aimed.
struct Aim {
  Vec2 from;  ///< The caster, or the start of a line.
  Vec2 to;
  Entity target;
};
ORRERY_DESCRIBE(Aim, from, to, target);

/// Whom a formula or a script is about.
struct Occasion {
  Entity self;       ///< Whom it happens to.
  Entity activator;  ///< Who did it.
  Entity owner;      ///< Whose stats the bare names are.
  Entity caller;     ///< The shot, area or item by which it was done.
  float value = 0;
  Aim aim;

  static Occasion of(Entity entity) { return {entity, entity, entity}; }
};

/// An empty Amount gives `otherwise`. It changes nothing, so a formula that draws a random number goes wrong.
float amount_of(const World& world, const Amount& amount, const Occasion& occasion, float otherwise = 0);
/// The same where dice are allowed.
float roll(World& world, const Amount& amount, const Occasion& occasion, float otherwise = 0);
bool passes(const World& world, const Test& test, const Occasion& occasion);
/// A `take` or an `invoke` that fails ends it, and it then returns false.
/// Whatever it does may destroy entities and move components. Scripts that set each other off without end are stopped,
/// and reported.
bool perform(World& world, const Script& script, const Occasion& occasion);

}  // namespace orrery::rpg
