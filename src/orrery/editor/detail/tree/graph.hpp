#pragma once

#include "orrery/editor/detail/tree/painting.hpp"

namespace orrery::editor::tree {

/// The open tree as a graph, and what the mouse does to it.
class Graph {
 public:
  /// What the user has asked of the selected node.
  enum class Wish : std::uint8_t { nothing, add, open };

  /// It fills the room that is left.
  Wish draw(Desk& desk, TreeEditor& editor, const Findings& findings);
  /// From the next frame, it shows the whole tree.
  void fit() { must_fit_ = true; }

 private:
  struct Drop {
    TreeFile::Slot slot;
    Box shown_as;  ///< On the plane.
  };

  void follow(const TreeEditor& editor);
  std::size_t node_at(Vec2 point) const;
  std::optional<Drop> drop_at(const TreeEditor& editor, Vec2 point) const;
  void drag(Desk& desk, TreeEditor& editor);
  /// The button beside the selected node that adds another.
  std::optional<Box> adder_of(const TreeEditor& editor) const;

  PanZoom view_;
  PanZoom framed_;  ///< Until the view has been moved from this, it follows the size of the tree and of the panel.
  std::vector<Card> cards_;
  std::uint64_t revision_ = 0, turns_ = 0;
  float em_ = 0;
  bool must_fit_ = false, is_dragging_ = false;
  std::size_t pressed_ = TreeFile::none, revealed_ = TreeFile::none;
};

}  // namespace orrery::editor::tree
