#pragma once

#include "orrery/render/view.hpp"
#include "orrery/world/game.hpp"

namespace orrery::app {

/// Makes a game of walking about a map or world, seen from above, and returns a view that suits its tiles.
View add_walkers(Game& game, Name map);

}  // namespace orrery::app
