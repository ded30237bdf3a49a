#pragma once

#include "orrery/content/detail/node.hpp"
#include "orrery/scene/sprite.hpp"

namespace orrery::content {

/// Adds the `pivot`, `points`, `boxes` and `events` of a TOML sheet to a sheet that has its frames.
void read_marks(const Node& root, SpriteSheet& sheet, Report& report);

}  // namespace orrery::content
