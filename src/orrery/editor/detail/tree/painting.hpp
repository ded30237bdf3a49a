#pragma once

#include <map>

#include "orrery/editor/detail/pan_zoom.hpp"
#include "orrery/editor/detail/tree/layout.hpp"
#include "orrery/editor/detail/tree/tree_editor.hpp"
#include "orrery/logic/detail/trees/insight.hpp"

namespace orrery::editor::tree {

/// What is known of a tree's nodes beside what its file says.
struct Findings {
  std::multimap<std::size_t, std::string> errors;  ///< By node.
  std::span<const trees::Standing> standings;      ///< Empty, or one for each node.

  trees::Standing standing_of(std::size_t node) const {
    return node < standings.size() ? standings[node] : trees::Standing{};
  }
};

Color color_of(trees::Standing standing);
const char* name_of(trees::Standing standing);

inline Box on_screen(const PanZoom& view, Box area) { return {view.to_screen(area.min), view.to_screen(area.max)}; }

/// Draws the nodes that are in view, and marks each as "node 1", "node 2" and so on. Those under `dragged` are faint.
void paint(const TreeEditor& editor, std::span<const Card> cards, const Findings& findings, const PanZoom& view,
           std::size_t hovered, std::size_t dragged);

}  // namespace orrery::editor::tree
