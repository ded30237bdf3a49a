#pragma once

#include <string>

#include "orrery/app/detail/request.hpp"
#include "orrery/content/project.hpp"

namespace orrery::app {

/// What its saves and replays call the game: the `name` in its orrery.toml, or else such as "quest/maps/town.tmx", from
/// its folder's name and where it starts.
std::string game_name_of(const Project& project);

/// The project that the request names. If it names only a save or a replay, that file's is looked for: where the data
/// folder says that it was, and then in and below the working folder and the file's own.
Result<Project> project_for(const Request& request);

/// The same for `edit`. A file that is no map is added to those to open, and a folder with nothing in it is given a
/// first map.
Result<Project> project_to_edit(Request& request);

}  // namespace orrery::app
