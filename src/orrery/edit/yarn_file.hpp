#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "orrery/core/error.hpp"
#include "orrery/core/name.hpp"
#include "orrery/edit/splice.hpp"
#include "orrery/edit/yarn_step.hpp"

namespace orrery::edit {

/// The text of a Yarn script as an outline of steps, and the edits that can be made to it. Each keeps the file's
/// comments, tags, line ends and indents, and adds or drops a blank line only where that parts two choices. Make
/// another after each edit.
///
///     const YarnFile script = *YarnFile::parse(text, "baker.yarn");
///     text = spliced(text, script.add(0, {}, {.speaker = "Baker", .text = "We're #1!"})->splices);
class YarnFile {
 public:
  static constexpr std::size_t none = SIZE_MAX;

  /// Among the steps that `parent` holds, or with none among the node's own: ahead of the one with that index, or last.
  struct Slot {
    std::size_t parent = none, index = none;

    bool operator==(const Slot&) const = default;
  };
  struct Row {
    YarnStep step;
    Slot slot;
    std::size_t end = 0;  ///< The row after all that it holds.
    int depth = 0;
    int line = 0, last_line = 0;  ///< A group's first line is also its first clause's.
    std::string comment;          ///< Those above it and at its end, without their slashes.
  };
  struct Node {
    std::string title;
    int line = 0, last_line = 0;
    std::vector<std::pair<std::string, std::string>> headers;
    std::vector<Row> rows;  ///< In the order of the file, each ahead of those that it holds.

    /// The first of that key, or an empty string.
    std::string header(std::string_view key) const;
    /// The one that is written on that line, or else the last that starts above it; never a group.
    std::optional<std::size_t> row_on_line(int number) const;
  };
  struct Edit {
    Splices splices;
    std::size_t row = 0;  ///< Where the step is afterwards.
  };

  /// It takes a script that has mistakes, and refuses only what is not UTF-8 or is too large. `text` must outlive the
  /// result.
  static Result<YarnFile> parse(std::string_view text, Name file);

  const std::vector<Node>& nodes() const;
  std::optional<std::size_t> node_on_line(int line) const;

  /// An option goes in a choice or a line group, a branch in a condition, and any other step in one of those two or in
  /// the node. A group comes with its `clauses`.
  Result<Edit> add(std::size_t node, Slot slot, const YarnStep& step, std::span<const YarnStep> clauses = {}) const;
  /// Only the parts of its line that differ are written. A group or a clause stays of its kind.
  Result<Splices> change(std::size_t node, std::size_t row, const YarnStep& step) const;
  /// With all that it holds. A group goes with its last clause. The comments above it stay.
  Result<Splices> remove(std::size_t node, std::size_t row) const;
  /// With all that it holds and the comments above it. `slot` is as the outline is now. A clause stays in its group.
  Result<Edit> move(std::size_t node, std::size_t row, Slot slot) const;

  /// At the end of the file, which may be empty.
  Result<Splices> add_node(std::string_view title, bool is_cutscene = false) const;
  Splices remove_node(std::size_t node) const;
  /// Gives every node called `from` another title, and leads this file's jumps and detours there.
  Result<Splices> rename_node(std::string_view from, std::string_view to) const;
  /// Sets the first header of that key. An empty value takes it away.
  Result<Splices> set_header(std::size_t node, std::string_view key, std::string_view value) const;

 private:
  struct State;
  explicit YarnFile(std::shared_ptr<const State> state) : state_(std::move(state)) {}

  std::shared_ptr<const State> state_;
};

}  // namespace orrery::edit
