#pragma once

#include <string>

#include "orrery/app/detail/command_line.hpp"
#include "orrery/render/view.hpp"
#include "orrery/world/game.hpp"

// The commands that every game has. They report failure by throwing.

namespace orrery::app {

/// Obeys `run` or `synctest`.
void simulate(Game& game, const View& view, const Request& request);

/// Gives the game the folder that `path` belongs to, and checks `path`; with none, all of `own_folder`.
void check(Game& game, const std::string& path, const std::string& own_folder);

/// Throws a Fault that lists them, if there are any.
void fail_on(const Errors& errors);

}  // namespace orrery::app
