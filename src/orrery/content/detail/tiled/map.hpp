#pragma once

#include "orrery/content/detail/library.hpp"

namespace orrery::content::tiled {

TileMap load_map(const Content& content, Name name);
/// A .world file, or any lone map.
Atlas load_atlas(const Content& content, Name name);

}  // namespace orrery::content::tiled
