#pragma once

#include "orrery/editor/detail/tree/tree_editor.hpp"

namespace orrery::editor::tree {

/// The searchable list of the types of node, as a pop-up.
class Palette {
 public:
  enum class Use : std::uint8_t { add, wrap, retype };

  void open(Use use) { asked_ = use; }
  /// It makes the edit once a type is picked.
  void draw(Desk& desk, TreeEditor& editor);

 private:
  /// The best first.
  std::vector<const NodeType*> search(const TreeEditor& editor) const;

  std::optional<Use> asked_;
  Use use_ = Use::add;
  std::string wanted_;
  std::size_t lit_ = 0;
};

}  // namespace orrery::editor::tree
