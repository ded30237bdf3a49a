#pragma once

#include <map>

#include "orrery/logic/detail/trees/document.hpp"

namespace orrery::trees {

enum class Kind : std::uint8_t {
  action,
  foreign,  ///< Known only to a node model; or wrong, so that the rest can still be checked.
  subtree,
  sequence,
  fallback,
  reactive_sequence,
  reactive_fallback,
  sequence_with_memory,
  parallel,
  parallel_all,
  if_then_else,
  while_do_else,
  choice,
  try_catch,
  inverter,
  force_success,
  force_failure,
  repeat,
  retry,
  keep_running,
  timeout,
  delay,
  run_once,
  precondition,
  loop,
  skip_unless_updated,
  wait_for_update,
  was_updated,
  always_success,
  always_failure,
  script,
  script_condition,
  set,
  unset,
  sleep,
  send,
};

/// A node of a tree whose subtrees have been put in place.
struct TreeNode {
  const Element* element = nullptr;
  std::string_view id;  ///< Such as "Sequence", or an action's name.
  Kind kind = Kind::foreign;
  std::uint32_t scope = 0;
  std::vector<std::uint32_t> children;  ///< They come after it.
  std::uint64_t path = 0;               ///< A hash of the way to it, which most edits elsewhere leave alone.
};

/// One use of a tree, which has a blackboard of its own.
struct TreeScope {
  std::uint32_t parent = 0;
  const Element* use = nullptr;    ///< Its `<SubTree>`; null for the main one.
  const Element* model = nullptr;  ///< What declares its ports, if anything does.
  std::string_view id;
  std::uint64_t path = 0;
};

struct TreeOutline {
  std::vector<TreeNode> nodes;
  std::vector<TreeScope> scopes;
  bool has_foreign = false;
};

/// Checks each node's name, its ports' names and how many children it has.
TreeOutline outline_of(const Document& document, const TreeOptions& options, const Game& game, Errors& errors);

/// Whether a node of that tag has its type in its `ID`.
bool is_category(std::string_view tag);
/// Whether an attribute is a port, rather than a name or a condition.
bool is_port(const Element& element, std::string_view attribute);

}  // namespace orrery::trees
