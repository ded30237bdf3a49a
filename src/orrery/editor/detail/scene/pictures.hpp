#pragma once

#include <optional>

#include "orrery/editor/detail/desk.hpp"
#include "orrery/editor/detail/pan_zoom.hpp"
#include "orrery/scene/tile.hpp"

// Tiles and sprites in the window's draw list.

namespace orrery::editor {

/// `placement` takes its pixels to the window.
void draw_picture(Desk& desk, const Picture& picture, const Affine& placement, Color tint = {});
/// As large as fits, in the middle.
void draw_picture_in(Desk& desk, const Picture& picture, Box area);
/// Takes the plane to the window.
Affine screen_of(const PanZoom& view);

struct Look {
  Picture picture;
  Affine placement;  ///< From the entity's position.
};
/// The first sprite of a prefab, once that has loaded.
std::optional<Look> look_of_prefab(const Content& content, Name prefab);

}  // namespace orrery::editor
