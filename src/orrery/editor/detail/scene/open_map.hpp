#pragma once

#include <map>
#include <optional>
#include <unordered_set>

#include "orrery/scene/placed_map.hpp"

// What the tools need to know of the open map.

namespace orrery::editor {

class Desk;

/// In the shown world, or none.
Entity map_entity(const Desk& desk);
/// The brush's layer if it is of that kind, and otherwise the lowest tile layer or the highest object layer.
std::optional<std::size_t> layer_for(const Desk& desk, MapLayer::Kind kind);
/// Where a tile layer's cells lie in the level.
Vec2 origin_of(const MapReader& map, std::size_t layer);

/// The cells from one corner to the other, both included.
inline IntBox box_between(Int2 a, Int2 b) {
  return {{math::min(a.x, b.x), math::min(a.y, b.y)}, {math::max(a.x, b.x) + 1, math::max(a.y, b.y) + 1}};
}

/// Wiring and scripts go by names, so each new object gets one of its own: door, door2, door3.
class NewNames {
 public:
  explicit NewNames(Desk& desk);
  std::string like(std::string_view name);

 private:
  Desk& desk_;
  std::unordered_set<Name> taken_;
  std::map<std::string, int> last_numbers_;
};

enum class Snap : std::uint8_t { middles, corners, either };
/// To the open map's cells; but only to whole pixels if snapping is off, or Alt is held.
Vec2 snapped(const Desk& desk, Vec2 point, Snap snap);

}  // namespace orrery::editor
