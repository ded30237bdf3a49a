#pragma once

#include "orrery/core/error.hpp"

namespace orrery {
class Game;
}

namespace orrery::content {

/// The names that a folder's scripts, prefabs and trees give for entities and for entries of blackboards, and that none
/// of its maps, prefabs or trees has. No one file can tell those. It finds none if the folder has no map, or if a file
/// that may have given the name does not load.
Errors unknown_mentions(const Game& game);

}  // namespace orrery::content
