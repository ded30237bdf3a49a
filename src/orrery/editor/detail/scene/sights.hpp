#pragma once

#include <span>
#include <vector>

#include "orrery/editor/detail/pan_zoom.hpp"
#include "orrery/scene/transform.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {
class World;
}

namespace orrery::editor {

class Desk;

/// An entity, as it can be pointed at.
struct Sight {
  Entity entity;
  Transform at;
  Box shape;  ///< In its own coordinates: its picture, or else its outline, its collider or a point.
  bool has_picture = false;

  Vec2 middle() const { return at * shape.center(); }
};

/// It must have a Transform.
Sight sight_of(const World& world, Entity entity);

/// The entities that are in view. They are looked for again only when the world or the view has changed.
class Sights {
 public:
  std::span<const Sight> in(const Desk& desk, const PanZoom& view);
  /// The smallest under the mouse, or none. In a map, a prefab's child stands for the object that it belongs to.
  Entity under_mouse(const Desk& desk, const PanZoom& view);

 private:
  std::vector<Sight> sights_;
  std::uint64_t revision_ = UINT64_MAX;
  Level level_;
  Box area_;
};

}  // namespace orrery::editor
