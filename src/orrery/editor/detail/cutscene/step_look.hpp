#pragma once

#include "orrery/editor/detail/cutscene/story.hpp"

namespace orrery::editor::cutscene {

struct KindLook {
  const char* name;
  Color color;
  const char* about;
};

const KindLook& look_of(YarnStep::Kind kind);

/// Of a step with one line of words.
float row_height();
/// Of its words, once they are wrapped to that width.
float height_of(const YarnFile::Row& row, float width);
/// Draws its kind, and what it does in plain words.
void draw_step(Box area, const YarnFile::Row& row);

}  // namespace orrery::editor::cutscene
