#pragma once

#include "orrery/editor/detail/cutscene/story.hpp"

namespace orrery::editor::cutscene {

struct KindLook {
  const char* name;
  Color color;
  const char* about;
};

const KindLook& look_of(YarnStep::Kind kind);

/// Draws a step as one line of the list: its kind, and what it does in plain words. `is_first` is among its siblings.
void draw_step(Box area, const YarnStep& step, bool is_first, std::string_view comment);

}  // namespace orrery::editor::cutscene
