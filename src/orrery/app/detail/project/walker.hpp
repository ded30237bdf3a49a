#pragma once

#include "orrery/render/view.hpp"
#include "orrery/world/game.hpp"

namespace orrery::app {

/// Gives each player a walker for a map or world, seen from above, and suits the view to its tiles.
void add_walkers(Game& game, Name map, View& view);

}  // namespace orrery::app
