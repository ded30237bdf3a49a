#pragma once

#include <string>
#include <vector>

#include "orrery/logic/detail/trees/tree.hpp"

namespace orrery::trees {

inline constexpr std::size_t most_nodes = 65'535;

/// An element of XML. They refer to each other by index, so that no depth can overflow the stack.
struct Element {
  struct Attribute {
    std::string name, value;
  };

  std::string tag;
  std::vector<Attribute> attributes;
  std::vector<std::uint32_t> children;
  Name file;
  int line = 0;

  const std::string* find(std::string_view name) const;
  /// Empty if it is missing.
  std::string_view text(std::string_view name) const;
  Error error(std::string message) const { return {std::string{file.view()}, line, {}, std::move(message)}; }
};

/// A file with all that it includes.
struct Document {
  std::vector<Element> elements;
  std::vector<std::uint32_t> roots;  ///< The file's own `<root>` comes first.
};

struct TreeOptions {
  std::string_view id;  ///< By default, the file's main tree.
  /// Takes a node that only a node model describes. Such a tree cannot be run.
  bool is_check = false;
};

Result<Tree> compile_tree(const Document& document, const TreeOptions& options, const Game& game,
                          const Content& content);
/// The ids of the first file's trees that no other uses.
std::vector<std::string_view> top_trees(const Document& document);

}  // namespace orrery::trees
