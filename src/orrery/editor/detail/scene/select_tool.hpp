#pragma once

#include "orrery/edit/map_file.hpp"
#include "orrery/editor/detail/scene/sights.hpp"

namespace orrery::editor {

/// Selects entities, and moves, turns, sizes, copies and deletes those that are objects of the open map.
class SelectTool {
 public:
  /// Call it while the scene is the last widget.
  void update(Desk& desk, const PanZoom& view, Sights& sights);
  void draw(const Desk& desk, const PanZoom& view) const;

 private:
  enum class Drag : std::uint8_t { none, pressed, box, move, turn, size };

  void press(Desk& desk, const PanZoom& view);
  void drag(Desk& desk, const PanZoom& view);
  void release(Desk& desk, const PanZoom& view, Sights& sights);
  void obey_keys(Desk& desk, const PanZoom& view);
  void paste(Desk& desk, const PanZoom& view, Vec2 step) const;

  Drag drag_ = Drag::none;
  Entity hovered_;
  Vec2 from_, size_;
  Vec2 grabbed_at_;          ///< Where the entity under the mouse was.
  std::vector<Sight> held_;  ///< As they were when the drag began.
  std::vector<edit::ObjectMove> moves_;

  Name copied_from_;
  std::vector<std::uint32_t> copied_;
};

}  // namespace orrery::editor
