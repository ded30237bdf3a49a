#pragma once

#include <set>

#include "orrery/content/detail/folder.hpp"

namespace orrery {
class Game;
struct Bundle;
}  // namespace orrery

namespace orrery::content {

/// Lets the `dialogue` feature, whenever it is added, read the game's folder.
void offer_yarn_sources(Game& game);

/// Everything wrong with the game's scripts and translations. `file` is one that they must include, unless it is empty.
Errors check_dialogue(const Game& game, Name file, Errors& warnings);

/// Adds what its entities are called, and what they call others.
void gather_names(const Bundle& bundle, std::set<Name>& names);
/// Of each command whose target has none of those names. That is no error, since code may give names too.
void warn_of_unknown_targets(const Game& game, const std::set<Name>& names, Errors& warnings);

}  // namespace orrery::content
