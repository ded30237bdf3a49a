#pragma once

#include <string>
#include <vector>

#include "orrery/edit/tree_file.hpp"
#include "orrery/editor/detail/logic/forms.hpp"

namespace orrery::editor::tree {

using edit::TreeFile;
using edit::TreeStep;

enum class Family : std::uint8_t { control, decorator, condition, action, subtree, unknown };

Color color_of(Family family);
const char* name_of(Family family);

struct PortType {
  std::string name;
  std::string kind;   ///< As the reference has it: "number", "place", "out entity", "left/right". It may be empty.
  std::string usual;  ///< Its default, or what a new node starts with if it is required.
  bool is_required = false;
};

struct NodeType {
  std::string name, about;
  Family family = Family::unknown;
  std::size_t most_children = 0;
  std::vector<PortType> ports{};

  /// A new node of it, with its required ports.
  TreeStep fresh() const;
};

/// The stock nodes, and then the game's actions by name.
std::vector<NodeType> types_of(const Game& game);
NodeType type_of_subtree(const TreeFile::Tree& tree);

}  // namespace orrery::editor::tree
