#pragma once

#include <string>
#include <vector>

#include "orrery/logic/datum.hpp"

namespace orrery::trees {

enum class Standing : std::uint8_t { unknown, running, succeeded, failed };

/// One use of a `<BehaviorTree>` by an agent: its main tree, or a subtree.
struct TreeUse {
  Name file;
  std::string id;
  /// Of its own nodes, in the order of the file. A success or a failure is one that must have come about for the tree
  /// to be where it is.
  std::vector<Standing> nodes;
  std::vector<std::pair<std::string, Datum>> blackboard;  ///< By name.
};

/// Content, under the empty name, in a game that has behaviour trees. Through it a tool reads agents without linking
/// their components into the games that have none.
struct Insight {
  const TypeInfo* brain = nullptr;
  /// The main tree comes first. Empty for an entity with no Brain, or whose tree does not load.
  std::vector<TreeUse> (*look_into)(const World& world, Entity agent) = nullptr;
};

std::vector<TreeUse> look_into(const World& world, Entity agent);

}  // namespace orrery::trees
