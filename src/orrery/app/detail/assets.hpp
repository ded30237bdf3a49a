#pragma once

#include <string>

#include "orrery/world/game.hpp"

namespace orrery::app {

/// `use_folder`, with the kinds of file that the view's layers read and check.
void use_assets(Game& game, const std::string& folder);

}  // namespace orrery::app
