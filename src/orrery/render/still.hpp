#pragma once

#include <cstddef>
#include <optional>

#include "orrery/platform/window.hpp"
#include "orrery/scene/image.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {

class Content;
class Name;
class World;

struct StillOptions {
  Level level = main_level;
  /// Only tile and image layers, on a transparent background, as Tiled's rasterizer draws them.
  bool tiles_only = false;
  /// In the level's pixels. By default, the rectangle of its maps, widened by their layers' offsets.
  std::optional<IntBox> area{};
};

/// Draws a level at scale 1, with no parallax and with animated tiles at their first frame. The picture may be larger
/// than the GPU's limit, up to 2^28 pixels. Its errors name no file.
Result<Image> draw_level(Window& window, const World& world, const StillOptions& options = {});

/// Draws one frame of a SpriteSheet, counted from 0, at scale 1 on a transparent background.
Result<Image> draw_sheet_frame(Window& window, const Content& content, Name sheet, std::size_t frame = 0);

}  // namespace orrery
