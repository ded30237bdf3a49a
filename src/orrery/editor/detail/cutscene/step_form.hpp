#pragma once

#include "orrery/editor/detail/cutscene/story.hpp"

namespace orrery::editor::cutscene {

/// A step as it is being filled in.
struct Draft {
  /// With what a new step of that kind starts as.
  static Draft of_new(YarnStep::Kind kind);

  YarnStep step;
  std::vector<YarnStep> clauses{};  ///< Of a new group.
  bool is_new = false;
  bool is_touched = false;   ///< Something has been filled in.
  bool wants_focus = false;  ///< Its main field takes the keys in the next frame.
  std::string complaint{};   ///< Why it could not be written.
};

/// Draws its fields, and returns whether one has been changed.
bool step_form(Desk& desk, Story& story, Draft& draft);

}  // namespace orrery::editor::cutscene
