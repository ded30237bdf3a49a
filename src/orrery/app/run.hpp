#pragma once

#include "orrery/app/user_data.hpp"
#include "orrery/render/view.hpp"
#include "orrery/world/game.hpp"

namespace orrery {

class OnlinePlay;

/// The whole of a game's `main`: it reads the command line, and plays, hosts, joins, tests or checks the game. Returns
/// the exit status: 0 for success, 1 for bad input, a Fault or a failed check, and 2 for wrong usage.
///
/// It adds the `scene` feature, and gives the game its files from the first of these folders that exists: GAME.assets
/// beside the program, assets beside the program, and assets in the working folder.
int run(Game& game, const View& view, UserData& data, OnlinePlay& online, int argc, const char* const* argv);
int run(Game& game, const View& view, OnlinePlay& online, int argc, const char* const* argv);
int run(Game& game, const View& view, UserData& data, int argc, const char* const* argv);
int run(Game& game, const View& view, int argc, const char* const* argv);
int run(Game& game, int argc, const char* const* argv);

}  // namespace orrery
