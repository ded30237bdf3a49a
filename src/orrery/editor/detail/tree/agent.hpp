#pragma once

#include "orrery/editor/detail/tree/tree_editor.hpp"
#include "orrery/logic/detail/trees/insight.hpp"

namespace orrery::editor::tree {

/// The selected entity, as the Tree panel sees it.
class Agent {
 public:
  /// Reads it from the world that is shown. The editor turns to its tree when that is another than before.
  void follow(Desk& desk, TreeEditor& editor);
  /// Its use of the open tree, and of several the one that is running; or null.
  const trees::TreeUse* use_of(const TreeEditor& editor) const;

  /// The open tree's blackboard: the agent's values, and the entries that the tree declares.
  void draw_blackboard(Desk& desk, TreeEditor& editor);
  /// The button that gives the open tree to the selected object.
  void draw_giving(Desk& desk, const TreeEditor& editor) const;

 private:
  Entity entity_;
  Name tree_;  ///< As its Brain has it.
  std::uint64_t revision_ = 0;
  std::vector<trees::TreeUse> uses_;
  std::string new_entry_;
};

}  // namespace orrery::editor::tree
