#pragma once

#include "orrery/edit/detail/xml_text.hpp"
#include "orrery/edit/tree_file.hpp"

namespace orrery::edit {

struct TreeFile::State {
  class Reader;
  struct Placed {
    const xml::Element* element = nullptr;
    std::size_t begin = 0, end = 0;  ///< With its comments.

    /// Only its place is filled in.
    xml::Element with_comments() const { return {.begin = begin, .end = end}; }
  };
  struct PlacedTree {
    const xml::Element* element = nullptr;
    const xml::Element* model = nullptr;  ///< That declares its ports, if anything does.
    std::vector<Placed> nodes;
  };

  Error error(std::string message) const { return {.file = std::string{file.view()}, .message = std::move(message)}; }
  std::optional<Error> why_no_id(std::string_view id) const;
  /// A node's, or with none the tree's.
  const xml::Element& element_of(std::size_t tree, std::size_t node) const {
    return node == none ? *placed.at(tree).element : *placed.at(tree).nodes.at(node).element;
  }

  std::string_view text;
  Name file;
  xml::Element root;
  std::vector<Tree> trees;
  std::vector<PlacedTree> placed;
};

namespace tree_text {

/// Whether it may be a tag or an attribute.
bool is_xml_name(std::string_view name);

}  // namespace tree_text
}  // namespace orrery::edit
