#pragma once

#include "orrery/core/color.hpp"
#include "orrery/editor/detail/scene/sights.hpp"

namespace orrery::editor {

/// The cells of the open map, and its edge.
void draw_grid(const Desk& desk, const PanZoom& view);
/// Zones and other shapes, marks for what has no picture, and names, as `Desk::overlays` asks.
void draw_sights(const Desk& desk, const PanZoom& view, std::span<const Sight> sights);
/// A frame around it, and the reach of its light.
void draw_highlight(const World& world, const PanZoom& view, const Sight& sight, Color color);
/// `points` are in the level.
void draw_outline(const PanZoom& view, std::span<const Vec2> points, Color color, float fill = 0,
                  bool is_closed = true);

}  // namespace orrery::editor
