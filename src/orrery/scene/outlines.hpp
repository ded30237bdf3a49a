#pragma once

#include <span>

#include "orrery/scene/tile.hpp"

namespace orrery {

/// The corners of a shape, with curves cut into short lines.
List<Vec2> corners_of(const Outline& outline);
/// Whether the shape has an inside.
inline bool is_closed(const Outline& outline) {
  return outline.form != Outline::Form::point && outline.form != Outline::Form::polyline;
}
/// The polygon may be concave, and wind either way. As with a Box, top and left edges are inside.
bool polygon_contains(std::span<const Vec2> corners, Vec2 point);
/// Positive if the corners go clockwise on screen.
float signed_area(std::span<const Vec2> corners);

}  // namespace orrery
