#pragma once

#include "orrery/app/open_tools.hpp"
#include "orrery/app/user_data.hpp"
#include "orrery/render/view.hpp"
#include "orrery/world/game.hpp"

namespace orrery {

class Menus;
class OnlinePlay;

struct Project;
struct ServerOptions;

namespace app {

/// The version of every game that has no code of its own.
const char* engine_version();
/// `logic`, and `rpg::all` too if the folder that the game goes on to use has rules.
void project_features(Game& game);
void set_up_project(Game& game, const Project& project, View& view, Menus& menus, UserData* data = nullptr);

struct FromProject {
  Game::Feature rules;
  void (*set_up)(Game&, const Project&, View&, Menus&, UserData*);
};

struct RunArguments {
  const View* view = nullptr;
  UserData* data = nullptr;
  OnlinePlay* online = nullptr;
  Menus* menus = nullptr;
  const FromProject* project = nullptr;
  const ServerOptions* server = nullptr;
  OpenTools open_tools = nullptr;
  int argc = 0;
  const char* const* argv = nullptr;

  void take(const View& given) { view = &given; }
  void take(UserData& given) { data = &given; }
  void take(OnlinePlay& given) { online = &given; }
  void take(Menus& given) { menus = &given; }
  void take(const FromProject& given) { project = &given; }
  void take(const ServerOptions& given) { server = &given; }
  void take(OpenTools given) { open_tools = given; }
  void take(int given) { argc = given; }
  void take(const char* const* given) { argv = given; }
};

int run_game(Game& game, const RunArguments& arguments);

}  // namespace app

/// For `run`: the game plays its folder as the `orrery` program would. It gets its features, and the name,
/// the start map, the player and the screen that its orrery.toml gives.
inline constexpr app::FromProject from_project{app::project_features, app::set_up_project};

/// The whole of a game's `main`: it reads the command line, and plays, hosts, serves, joins, edits, tests or checks the
/// game. Returns the exit status: 0 for success, 1 for bad input, a Fault or a failed check, and 2 for wrong usage.
///
/// After the game come whichever it has of a View, UserData, OnlinePlay, Menus, ServerOptions and `from_project`, in
/// any order, and then `argc` and `argv`: `run(game, view, menus, argc, argv)`.
///
/// It adds the `scene` feature, and gives the game its files from the first of these that exists: GAME.assets,
/// GAME.pack or assets beside the program, and assets in the working folder.
template <class... Arguments>
int run(Game& game, Arguments&&... arguments) {
  app::RunArguments all{.open_tools = ORRERY_OPEN_TOOLS};
  (all.take(arguments), ...);
  return app::run_game(game, all);
}

}  // namespace orrery
