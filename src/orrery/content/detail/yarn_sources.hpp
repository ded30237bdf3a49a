#pragma once

#include "orrery/content/detail/folder.hpp"

namespace orrery {
class Game;
}  // namespace orrery

namespace orrery::content {

/// Lets the `dialogue` feature, whenever it is added, read the game's folder.
void offer_yarn_sources(Game& game);

/// Everything wrong with the game's scripts and translations. `file` is one that they must include, unless it is empty.
Errors check_dialogue(const Game& game, Name file, Errors& warnings);

}  // namespace orrery::content
