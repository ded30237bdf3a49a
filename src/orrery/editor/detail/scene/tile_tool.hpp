#pragma once

#include <optional>

#include "orrery/edit/map_file.hpp"
#include "orrery/editor/detail/pan_zoom.hpp"

namespace orrery::editor {

class Desk;

/// Paints, fills and erases the open map's tiles. A stroke shows at once, and goes to the file as it ends.
class TileTool {
 public:
  /// Call it while the scene is the last widget.
  void update(Desk& desk, const PanZoom& view);
  void draw(Desk& desk, const PanZoom& view) const;

 private:
  void begin(Desk& desk, std::size_t layer, Int2 cell);
  void end(Desk& desk, Int2 cell);
  /// Gives a cell what the brush has for it, as if the brush were repeated from where the stroke began.
  void lay(Desk& desk, Int2 cell);
  void stamp(Desk& desk, Int2 cell);

  std::optional<std::size_t> layer_;  ///< During a stroke.
  bool copies_ = false, is_infinite_ = false;
  Int2 from_, last_;
  std::vector<edit::TileAt> laid_;
};

}  // namespace orrery::editor
