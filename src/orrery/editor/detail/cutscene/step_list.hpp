#pragma once

#include "orrery/editor/detail/cutscene/node_editor.hpp"

namespace orrery::editor::cutscene {

/// The open node's steps, with the form of the selected one just under it.
class StepList {
 public:
  /// `playing` are the lines of the file at which dialogues stand.
  void draw(Desk& desk, Story& story, NodeEditor& editor, std::span<const int> playing);

 private:
  struct Frame;

  void draw_row(Frame& frame, std::size_t index);
  void draw_form(Frame& frame, int depth);
  void aim_drop(Frame& frame, std::size_t index, Box area) const;

  std::vector<float> heights_;  ///< By row.
  std::size_t dragged_ = YarnFile::none;
  std::size_t lit_ = YarnFile::none;  ///< The row that was last scrolled to for being played.
};

}  // namespace orrery::editor::cutscene
