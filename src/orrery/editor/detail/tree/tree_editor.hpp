#pragma once

#include <map>

#include "orrery/editor/detail/logic/open_file.hpp"
#include "orrery/editor/detail/tree/catalogue.hpp"

namespace orrery::editor::tree {

using Source = OpenFile<TreeFile>;

/// The tree that is open, its selected node, and the edits that the panel makes there.
class TreeEditor {
 public:
  static constexpr std::size_t none = TreeFile::none;

  /// Follows the file. Call it at the start of each frame.
  void refresh(Desk& desk);
  /// Turns to the node on that line, or with 0 to the file's main tree.
  void open(Desk& desk, Name file, int line);
  /// Turns to the tree of that id, in the open file or in one that it includes. It is false if there is none.
  bool open_tree(Desk& desk, std::string_view id);

  const Source& source() const { return source_; }
  /// Null if the file has none.
  const TreeFile::Tree* tree() const;
  std::size_t tree_index() const { return tree_; }
  /// Each rises when the nodes may have changed; the second only when another tree is shown.
  std::uint64_t revision() const { return revision_; }
  std::uint64_t turns() const { return turns_; }

  /// All that a node of this file may be.
  const std::vector<NodeType>& types() const { return types_; }
  /// One of the family `unknown` if it is none of those.
  const NodeType& type_of(const TreeStep& step) const;
  bool has_room(std::size_t node) const;

  /// Under the selected node if that has room, and otherwise after it, in a new Sequence if need be.
  void add(Desk& desk, const NodeType& type);
  void wrap(Desk& desk, const NodeType& type);
  /// It keeps its children, its name and conditions, and the ports that the new type has too.
  void retype(Desk& desk, const NodeType& type);
  /// An empty value takes the attribute away, unless `keeps_empty`.
  void set(Desk& desk, std::size_t node, std::string_view attribute, const std::string& value,
           bool keeps_empty = false);
  void remove(Desk& desk);
  void unwrap(Desk& desk);
  void copy(Desk& desk);
  void move(Desk& desk, std::size_t node, TreeFile::Slot slot);
  /// One place up or down among its siblings.
  void nudge(Desk& desk, bool is_up);
  /// Makes any other edit of the file.
  bool change(Desk& desk, const std::string& label, const Result<edit::Splices>& splices);

  std::size_t selected = none;

 private:
  bool make(Desk& desk, const std::string& label, const Result<TreeFile::Edit>& edit);
  void read_types(Desk& desk);

  Source source_;
  std::vector<Source> included_;
  std::size_t tree_ = 0;
  std::uint64_t revision_ = 0, turns_ = 0;
  std::vector<NodeType> types_;
  std::size_t own_types_ = 0;  ///< Those of the game, which come ahead of the subtrees.
  std::map<std::pair<bool, std::string_view>, const NodeType*> by_name_;
};

}  // namespace orrery::editor::tree
