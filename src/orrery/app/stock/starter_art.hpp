#pragma once

#include "orrery/scene/image.hpp"

namespace orrery::app {

/// A row of 16 by 16 tiles: flagstones, boards, grass, a path, bricks, a hedge, water and a crate.
Image starter_tiles();
/// The same for sprites: a door shut and open, a switch off and on, a guard and a lamp.
Image starter_things();

}  // namespace orrery::app
