#pragma once

#include "orrery/core/geometry.hpp"

namespace orrery {
class Renderer;
}

namespace orrery::editor {

/// A plane that is seen through an area of the window.
struct PanZoom {
  Vec2 center;
  float zoom = 1;  ///< The window's units to one of the plane's.
  Box screen;
  bool is_hovered = false;

  /// Makes a widget of that name from all the room that is left. The wheel zooms it about the mouse, and the middle
  /// button, or the left with Space, pans. Until the next widget, `ImGui::IsItemActive` and the like speak of this one.
  void claim(const char* name);
  bool is_panning() const;
  /// Whether a drag in it has been called off, by Escape or by ending while it was not drawn.
  static bool is_called_off();
  /// Shows all of an area, at no more than that zoom.
  void frame(Box area, float most_zoom = 4);

  Vec2 to_screen(Vec2 point) const { return screen.center() + (point - center) * zoom; }
  Vec2 to_plane(Vec2 point) const { return center + (point - screen.center()) / zoom; }
  Box shown() const { return {to_plane(screen.min), to_plane(screen.max)}; }
  /// On the plane.
  Vec2 mouse() const;

  /// The size of a Frame that fills it, and the zoom of that frame's Lookout.
  Int2 pixels() const;
  float pixel_zoom() const;
  /// Fills it with the renderer's latest frame.
  void show(const Renderer& renderer) const;
};

}  // namespace orrery::editor
