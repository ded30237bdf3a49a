#pragma once

#include <string>
#include <string_view>

#include "orrery/content/project.hpp"

// For tools that read Yarn scripts without playing their game.
namespace orrery {

/// Whether a .yarn or .yarnproject file, or a folder, is no part of a game: its project has no orrery.toml and no map.
bool is_foreign_dialogue(const std::string& path);

/// Adds the `dialogue` feature, for scripts whose commands and functions the game need not have. A command is not run
/// but fired as `yarn::HostCommand`, and an unknown function gives 0, false or empty text; `check_file` warns of both.
/// If `only_file` is a script or a project, the rest of the game's folder is left out, apart from a project beside the
/// script that names it.
void host_dialogue(Game& game, Name only_file = {});

/// The game's lines as a table for translators, in Yarn's CSV format. What `earlier` has translated is kept; where the
/// line has changed since, its comment says so. `earlier_name` is for messages.
Result<std::string> strings_table(const Game& game, std::string_view language, std::string_view earlier = {},
                                  Name earlier_name = {});

}  // namespace orrery
