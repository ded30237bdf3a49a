#pragma once

#include "orrery/world/content.hpp"

namespace orrery::app {

/// The height of the walker's pictures, in pixels.
inline constexpr float walker_art_size = 16;

/// Adds a sheet with the clips "stand" and "walk", facing right, and returns its name. The cloak is grey, for tinting.
Name add_walker_art(Content& content);

}  // namespace orrery::app
