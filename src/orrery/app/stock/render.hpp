#pragma once

#include "orrery/app/detail/request.hpp"
#include "orrery/world/game.hpp"

namespace orrery::app {

/// Obeys `orrery render` for one of the game's files.
void render(const Game& game, Name file, const Request& request);

}  // namespace orrery::app
