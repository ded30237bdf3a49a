#pragma once

#include <span>
#include <string>

#include "orrery/core/error.hpp"
#include "orrery/scene/tile_map.hpp"

namespace orrery::edit {

/// The text of a map to be called `file`, with the empty layers "ground", "walls" (which is solid) and "objects".
Result<std::string> new_map(Name file, Int2 cells, Int2 tile_size, std::span<const TilesetUse> tilesets);

}  // namespace orrery::edit
