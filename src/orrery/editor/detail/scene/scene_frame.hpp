#pragma once

#include <tuple>

#include "orrery/editor/detail/pan_zoom.hpp"

// Drawing the shown world with the game's renderer, into an area of the editor's window.

namespace orrery::editor {

class Desk;

class SceneFrame {
 public:
  /// Through `view`; or, if the game's own camera is followed, through that, which then sets `view`. Returns the part
  /// of the level that it shows.
  Box draw(Desk& desk, PanZoom& view);

 private:
  /// Whether the renderer has this very picture already, as it does while a map is left alone.
  bool is_drawn(const Desk& desk, const PanZoom& view);

  std::tuple<std::uint64_t, std::uint64_t, Box, Box, bool, bool, bool> drawn_;
  int frames_alike_ = 0;
};

/// Draws the game in all the room that is left, with nothing over it.
void draw_game_alone(Desk& desk);

}  // namespace orrery::editor
