#pragma once

#include "orrery/scene/placed_map.hpp"

namespace orrery {
class Content;
class OldSave;
}  // namespace orrery

namespace orrery::detail {

/// On a placed map that has been changed: its source as it then was. It gives the names behind the layer indexes and
/// tile ids of the changes, so that a save outlasts an update of the source.
struct EditedFrom {
  static EditedFrom of(const TileMap& source, const Content& content);

  MapLayout layout;
  List<bool> holds_tiles;    ///< By layer.
  std::uint32_t end_id = 1;  ///< The first after its last tileset's.
};
ORRERY_DESCRIBE(EditedFrom, layout, holds_tiles, end_id);

/// If the source is no longer what the map was edited from, carries the changes over to it by name.
void follow_update(World& world, Entity map, OldSave& save);

}  // namespace orrery::detail
