#pragma once

#include <cstdint>

#include "orrery/core/any.hpp"
#include "orrery/logic/datum.hpp"

namespace orrery {

class Game;

/// The feature that ticks each Brain's behaviour tree, in "trees.tick" of Phase::control. It adds `wiring`.
void behaviour_trees(Game& game);
/// The feature with the stock leaves: see, hear, wander, patrol, go_to, move, follow, flee and attack. It adds
/// `behaviour_trees`, `navigation` and `staging`.
void stock_leaves(Game& game);

/// An action's argument that is an output port: what the action leaves in it goes to the blackboard, as `found="{foe}"`
/// says. It starts with what the blackboard has there.
template <class T>
struct Out {
  T value{};
};
ORRERY_DESCRIBE_TEMPLATE(Out, value);

/// An entry of the blackboard of an entity's main tree. Nothing if there is none.
Datum recall(const World& world, Entity entity, Name key);
/// A Fault if the entity has no Brain.
void remember(World& world, Entity entity, Name key, const Datum& value);

/// On the next tick, `hear` succeeds for others within so many pixels.
void make_noise(World& world, Entity source, float radius);

/// An event, fired when the blow of an `attack` lands.
struct AttackLanded {
  Entity attacker, target;
  float damage = 0;
};

namespace trees {

/// A node that is running.
struct TreeTip {
  std::uint32_t op = 0;
  std::uint32_t word = 0;  ///< Its timer or its count; for an action, a hash of its name.
  Any arguments;           ///< An action's, unless they are as the tree has them.
};
ORRERY_DESCRIBE(TreeTip, op, word, arguments);

/// An entry of the blackboard, or what a node remembers between runs, by a hash of its name.
struct TreeMemory {
  std::uint32_t key = 0;
  Any value;
};
ORRERY_DESCRIBE(TreeMemory, key, value);

struct TreeCursor {
  /// Of the tree that the tips are in, which is odd. It is 0 before the start, and is made even to ask for a new one.
  std::uint32_t shape = 0;
  List<TreeTip> tips;  ///< By op.
  List<TreeMemory> memories;
};
ORRERY_DESCRIBE(TreeCursor, shape, tips, memories);

}  // namespace trees

namespace parts {

/// Change any field but `progress` at any time. What was running is halted when the entity's turn next comes.
struct Brain {
  Name tree;    ///< "trees/guard.xml", or "trees/all.xml#Guard".
  Name values;  ///< A script that fills the blackboard as the tree starts: "speed := 40; post := gate".
  bool enabled = true;
  bool repeats = true;  ///< Otherwise it is disabled when the tree ends.
  trees::TreeCursor progress;
};
ORRERY_DESCRIBE(Brain, tree, values, enabled, repeats, progress);

}  // namespace parts
}  // namespace orrery
