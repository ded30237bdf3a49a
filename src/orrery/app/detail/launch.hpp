#pragma once

#include <string>
#include <vector>

#include "orrery/app/detail/request.hpp"
#include "orrery/app/open_tools.hpp"
#include "orrery/app/user_data.hpp"
#include "orrery/render/view.hpp"
#include "orrery/world/game.hpp"

namespace orrery {
class Menus;
class OnlinePlay;
struct ServerOptions;
}  // namespace orrery

namespace orrery::app {

/// A game that is set up, and what is asked of it.
struct Launch {
  Game& game;
  const View& view;
  UserData& data;
  OnlinePlay& online;
  Menus& menus;
  const Request& request;
  std::string assets;  ///< The folder of the game's files.
  /// Of the stock program: its project's map or world, as an absolute path.
  std::string project{};
  /// Whether `game.name` tells it from the user's other games.
  bool is_named = true;
  /// Of the stock program: the map or world that it was given, where the rest of that folder may be anything.
  Name lone_file{};
  OpenTools open_tools = nullptr;         ///< Null if the program has no editor.
  const ServerOptions* server = nullptr;  ///< Those that the game gave to `run`, if any.
};

inline void append(Errors& errors, const Errors& more) { errors.insert(errors.end(), more.begin(), more.end()); }
/// Throws a Fault that lists them, if there are any.
void fail_on(const Errors& errors);
void warn_of(const Errors& errors);
/// Warns of each.
void warn_of(const std::vector<Dropped>& dropped, const std::string& file);

}  // namespace orrery::app
