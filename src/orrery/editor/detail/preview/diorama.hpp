#pragma once

#include <cstdint>

#include "orrery/editor/detail/desk.hpp"
#include "orrery/editor/detail/pan_zoom.hpp"
#include "orrery/render/renderer.hpp"

namespace orrery::editor::preview {

/// The clock of a preview.
struct Transport {
  bool is_playing = true;
  float speed = 1;

  /// Draws its buttons, and returns -1 or 1 if the user has asked for a step.
  int draw();
  /// The seconds that pass in this frame.
  float seconds(const Desk& desk) const { return is_playing ? math::min(desk.seconds, 0.1F) * speed : 0; }
};

/// A small world of a preview's own, in which no system runs, and the view of it.
class Diorama {
 public:
  enum class Backdrop : std::uint8_t { dark, light, night, card, map };

  Diorama(Desk& desk, Backdrop backdrop);

  /// Draws a list to choose the backdrop from. Another brings a new, empty world, and then it returns true.
  bool choose_backdrop(Desk& desk);
  /// Takes all the room that is left. It starts by showing that area. A map has its middle at the origin.
  void claim(Box area, float most_zoom);

  /// With `jumps`, all particles are forgotten first.
  void draw(Desk& desk, double seconds, bool jumps = false, std::span<const Cue> cues = {},
            Delegate<void(Canvas&)> drawing = {});

  /// Fills the view with what was last drawn.
  void show() const { view.show(renderer_); }

  World world;
  PanZoom view;

 private:
  void build(Desk& desk);

  Backdrop backdrop_;
  Renderer renderer_;

  int frames_ = 0;
};

}  // namespace orrery::editor::preview
