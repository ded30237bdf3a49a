#pragma once

#include <optional>

#include "orrery/editor/detail/pan_zoom.hpp"

namespace orrery::editor {

class Desk;

/// Adds the brush's thing to the open map: a point by a click, or a rectangle by a drag.
class PlaceTool {
 public:
  /// Call it while the scene is the last widget.
  void update(Desk& desk, const PanZoom& view);
  void draw(Desk& desk, const PanZoom& view) const;

 private:
  /// With no size for a point.
  Box shape(const Desk& desk, const PanZoom& view) const;

  std::optional<Vec2> from_;
};

}  // namespace orrery::editor
