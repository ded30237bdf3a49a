#pragma once

#include "orrery/editor/detail/tree/painting.hpp"
#include "orrery/editor/detail/tree/palette.hpp"

namespace orrery::editor::tree {

/// The selected node: what it does, what is wrong with it, its ports and its conditions.
void node_form(Desk& desk, TreeEditor& editor, const Findings& findings, Palette& palette);

}  // namespace orrery::editor::tree
