#pragma once

#include <string>

#include "orrery/scene/image.hpp"
#include "orrery/scene/tile_map.hpp"

namespace orrery::corpus {

/// Whether some of a map's tiles do not lie on whole pixels, so that two right renderers may sample them differently:
/// they are turned by 60 or 120 degrees, or on an isometric grid of odd size.
bool falls_between_pixels(const TileMap& map);

/// How a picture differs from its reference, or nothing if it matches. Channels are compared premultiplied, within 4.
/// With `loosely`, a pixel may also match one next to its place.
std::string difference(const Image& picture, const Image& reference, bool loosely);

}  // namespace orrery::corpus
