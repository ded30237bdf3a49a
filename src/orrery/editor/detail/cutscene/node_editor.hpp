#pragma once

#include "orrery/editor/detail/cutscene/step_form.hpp"

namespace orrery::editor::cutscene {

/// The node that is open, its selected step, and the edits that the panel makes there.
class NodeEditor {
 public:
  static constexpr std::size_t none = YarnFile::none;

  /// Follows the file. Call it at the start of each frame.
  void refresh(Desk& desk);
  /// Turns to the step on that line.
  void open(Desk& desk, Name file, int line);
  void show_node(std::size_t index);
  void select(std::size_t row);

  const Script& script() const { return script_; }
  /// Null if the script has none.
  const YarnFile::Node* node() const;
  std::size_t node_index() const { return node_; }
  std::size_t selected() const { return selected_; }

  /// Opens the form for a new step after the selected one, or at the end of a selected option or branch.
  void begin_step(YarnStep::Kind kind);
  /// The same for a new option or branch of the selected group.
  void begin_clause();
  /// Where that goes.
  YarnFile::Slot new_slot() const { return new_slot_; }
  /// Writes the draft, or leaves it with a complaint. A variable that is new is declared.
  void write(Desk& desk, const Story& story);
  /// Call it before turning to something else: it adds a new step that has been filled in. It returns false if that is
  /// refused, and so still open.
  bool finish(Desk& desk, const Story& story);
  bool has_unwritten_step() const { return draft.is_new && draft.is_touched; }

  void remove(Desk& desk);
  void move(Desk& desk, std::size_t row, YarnFile::Slot slot);
  /// One place up or down, and out of its block if it is at the edge.
  void nudge(Desk& desk, bool is_up);
  /// Makes any other edit of the script.
  bool change(Desk& desk, const std::string& label, const Result<edit::Splices>& splices);

  Draft draft;               ///< Of the selected step, unless it is new.
  bool must_scroll = false;  ///< To that.

 private:
  void declare(Desk& desk, const YarnStep& step);

  Script script_;
  std::size_t node_ = 0, selected_ = none;
  YarnFile::Slot new_slot_;
};

}  // namespace orrery::editor::cutscene
