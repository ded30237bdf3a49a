#pragma once

#include "orrery/app/detail/request.hpp"
#include "orrery/world/game.hpp"

// The commands that read a game's dialogue, and nothing else of it.
namespace orrery::app {

/// Makes `check` lenient with scripts that belong to no game.
void host_if_foreign(Game& game, const std::string& path);

void talk(Game& game, const Request& request);
void write_strings(Game& game, const Request& request);

}  // namespace orrery::app
