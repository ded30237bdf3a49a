#pragma once

#include "orrery/editor/detail/pan_zoom.hpp"

// Drawing the shown world with the game's renderer, into an area of the editor's window.

namespace orrery::editor {

class Desk;

/// Through `view`; or, if the game's own camera is followed, through that, which then sets `view`.
void draw_scene_frame(Desk& desk, PanZoom& view);
/// The same in all the room that is left, with nothing over it.
void draw_game_alone(Desk& desk);

}  // namespace orrery::editor
