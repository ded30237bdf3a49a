#pragma once

#include <string>

#include "orrery/core/error.hpp"

namespace orrery {

class Game;

/// Lists the game's prefabs, parts, components and enums in the Tiled project of its folder, which is made if there is
/// none. Nothing is taken out of that file, and it is written only if it changes. Returns its path.
///
/// The game must have had `use_folder` with that folder.
Result<std::string> update_tiled_project(const Game& game, const std::string& folder);

}  // namespace orrery
