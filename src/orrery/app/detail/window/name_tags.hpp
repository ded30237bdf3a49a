#pragma once

#include "orrery/app/detail/launch.hpp"

namespace orrery::app {

/// Draws each NameTag over its entity, unless the player has turned them off.
void add_name_tags(View& view, const Launch& launch);

}  // namespace orrery::app
