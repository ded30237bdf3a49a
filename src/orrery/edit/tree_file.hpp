#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "orrery/core/error.hpp"
#include "orrery/core/name.hpp"
#include "orrery/edit/splice.hpp"

namespace orrery::edit {

/// What one node of a behaviour tree is, without its children.
struct TreeStep {
  struct Attribute {
    std::string name, value;

    bool operator==(const Attribute&) const = default;
  };

  std::string type;  ///< Such as "Sequence" or "go_to"; of a subtree, that tree's id.
  /// Its ports, its `name`, and its conditions such as `_skipIf`, in the order of the file.
  std::vector<Attribute> attributes{};
  bool is_subtree = false;

  /// Null if it is not written.
  const std::string* find(std::string_view name) const;
  bool operator==(const TreeStep&) const = default;
};

/// The XML text of some behaviour trees, and the edits that can be made to it. Each keeps the file's layout, its
/// comments, its node model and all that the engine does not know. None asks whether the result is a tree that can run,
/// since one is built a node at a time. Make another after each edit.
///
///     const TreeFile trees = *TreeFile::parse(text, "guard.xml");
///     text = spliced(text, trees.add(0, {.parent = 0}, {"wait", {{"seconds", "2"}}})->splices);
class TreeFile {
 public:
  static constexpr std::size_t none = SIZE_MAX;

  /// Among the children of `parent`, or with none at the tree's top: ahead of the one with that index, or last.
  struct Slot {
    std::size_t parent = none, index = none;

    bool operator==(const Slot&) const = default;
  };
  struct Node {
    TreeStep step;
    Slot slot;
    std::size_t end = 0;  ///< The node after all that are under it.
    std::size_t child_count = 0;
    int depth = 0, line = 0;
    std::string comment;  ///< Those just above it, and after it on its line.
  };
  struct Tree {
    std::string id;
    int line = 0, last_line = 0;
    std::vector<Node> nodes;                 ///< In the order of the file, each ahead of those under it.
    std::vector<TreeStep::Attribute> ports;  ///< That the file's node model gives it, with their defaults.

    /// The first that starts on that line, or else the last that starts above it.
    std::optional<std::size_t> node_on_line(int number) const;
  };
  struct Edit {
    Splices splices;
    std::size_t node = 0;  ///< Where the node is afterwards.
  };

  /// `text` must outlive the result.
  static Result<TreeFile> parse(std::string_view text, Name file);
  /// The text of a file with one tree, which has an empty Sequence.
  static Result<std::string> blank(std::string_view id);

  const std::vector<Tree>& trees() const;
  std::optional<std::size_t> find_tree(std::string_view id) const;
  /// The one that a Brain runs if it names only the file.
  std::optional<std::size_t> main_tree() const;
  /// The paths of the files that it includes, as they are written.
  std::vector<std::string> includes() const;

  Result<Edit> add(std::size_t tree, Slot slot, const TreeStep& step) const;
  /// Puts a new node in that one's place, and that one under it.
  Result<Edit> wrap(std::size_t tree, std::size_t node, const TreeStep& step) const;
  /// Puts its children in its place.
  Splices unwrap(std::size_t tree, std::size_t node) const;
  /// With all that is under it. Its comments stay.
  Splices remove(std::size_t tree, std::size_t node) const;
  /// With all that is under it, and its comments. `slot` is as the tree is now.
  Result<Edit> move(std::size_t tree, std::size_t node, Slot slot) const;
  /// The copy comes just after it.
  Edit copy(std::size_t tree, std::size_t node) const;
  /// Only what differs is written. New attributes come last.
  Result<Splices> change(std::size_t tree, std::size_t node, const TreeStep& step) const;

  /// It has an empty Sequence, and comes after the others. The main tree stays so.
  Result<Splices> add_tree(std::string_view id) const;
  /// The file's subtrees, its node model and its choice of a main tree follow.
  Result<Splices> rename_tree(std::size_t tree, std::string_view id) const;
  /// Declares an entry of a tree's blackboard, with its default; or with nothing, takes that back.
  Result<Splices> set_port(std::size_t tree, std::string_view name, std::optional<std::string_view> usual) const;

 private:
  struct State;
  explicit TreeFile(std::shared_ptr<const State> state) : state_(std::move(state)) {}

  std::shared_ptr<const State> state_;
};

}  // namespace orrery::edit
