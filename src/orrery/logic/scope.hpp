#pragma once

#include <cstdint>

#include "orrery/logic/datum.hpp"
#include "orrery/world/world.hpp"

namespace orrery {

/// A front's own variables, such as a tree's blackboard, by the slots that it gave them when it was compiled.
class Locals {
 public:
  virtual Datum get(std::uint32_t slot) const = 0;
  virtual void set(std::uint32_t slot, Datum value) = 0;

 protected:
  ~Locals() = default;
};

/// What an expression is evaluated in. With a const world, one that assigns or draws a random number goes wrong.
struct Scope {
  Scope(const World& given, Entity own = {}, Entity cause = {}) : world(given), self(own), activator(cause) {}
  Scope(World& given, Entity own = {}, Entity cause = {})
      : world(given), changes(&given), self(own), activator(cause) {}

  const World& world;
  World* changes = nullptr;
  Entity self, activator, caller;
  const Datum* value = nullptr;  ///< Of the output that fired.
  Locals* locals = nullptr;
  Level home;  ///< If set, where names are looked for.

  /// `home`, or else the level of `self`, or else the activator's, or else the main one.
  Level level() const;
};

/// An event: data has gone wrong as it ran, say by dividing by zero or looping without end. The game goes on.
struct LogicError {
  Error error;
};

/// Shows the error to the player, or prints it when there is no window, and fires LogicError if the scope may change
/// the world. The same error is shown once.
void report(const Scope& scope, const Error& error);

}  // namespace orrery
