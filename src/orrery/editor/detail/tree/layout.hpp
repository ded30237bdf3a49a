#pragma once

#include <span>
#include <string>
#include <vector>

#include "orrery/core/geometry.hpp"
#include "orrery/edit/tree_file.hpp"

namespace orrery::editor::tree {

/// A node on the graph's plane, whose unit is the window's at a zoom of 1.
struct Card {
  std::string title;
  std::vector<std::string> details;  ///< A line each.
  Box box;
  Box extent;  ///< Of it and all that are under it.
};

/// In lines of text.
inline constexpr float card_margin = 0.55F, title_height = 1.6F, detail_height = 1.0F, detail_scale = 0.86F,
                       column_gap = 1.9F;

/// From left to right, with each node's children from top to bottom in the order in which they run.
std::vector<Card> lay_out(std::span<const edit::TreeFile::Node> nodes);

}  // namespace orrery::editor::tree
