#pragma once

#include <functional>
#include <string>
#include <vector>

#include "orrery/core/value.hpp"
#include "orrery/scene/tile.hpp"
#include "orrery/world/entity.hpp"

namespace orrery::editor {

enum class Tool : std::uint8_t { select, paint, rectangle, fill, erase, place };

/// What can be placed in a map.
struct Placeable {
  std::string title, about;
  std::string class_name;
  Value properties = Value::of_table();
  bool is_area = false;  ///< A click makes it a cell large, and not a point.
  Name prefab{};         ///< Its file, for its picture.
};

/// What a click in the scene does.
struct Brush {
  Tool tool = Tool::select;
  bool snaps = true;
  std::size_t layer = 0;  ///< Of the open map. It may be past the end, while a new layer loads.
  Int2 size{1, 1};
  std::vector<Tile> tiles{Tile{1}};  ///< Row by row.
  Placeable placed;
  std::function<void(Entity)> picker;  ///< While it is set, it has the next click.

  bool lays_tiles() const { return tool != Tool::select && tool != Tool::place; }
};

}  // namespace orrery::editor
