#pragma once

#include <string>

#include "orrery/world/game.hpp"

namespace orrery::app {

struct Request;

/// `use_folder`, with its orrery.toml's ProjectSettings, and the kinds of file that the view's layers read and check.
void use_assets(Game& game, const std::string& folder);
/// After that: takes the folder for a PlayersCopy if it has no server's folders, and the request could do without them.
void allow_players_copy(Game& game, const std::string& folder, const Request& request);

}  // namespace orrery::app
