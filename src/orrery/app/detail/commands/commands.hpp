#pragma once

#include <string>

#include "orrery/app/detail/launch.hpp"

// The commands that every game has. They report failure by throwing.

namespace orrery::app {

/// Obeys `inspect`, `diff`, `relay` and `patch`, which need no game, and returns whether it was one of those.
bool obey_without_game(const Request& request, const std::optional<Key>& key);

/// Whether it is `check` on a save, a replay or serialized data, which is for `obey`.
bool checks_archive(const Request& request);

/// Obeys that, and every command that needs the game set up: those that play, edit or serve it, or talk to its server.
void obey(const Launch& launch);

/// Gives the game the folder that `path` belongs to, and checks `path`; with none, all of `own_folder`.
/// If the game `plays_projects`, its own folder, or one with an orrery.toml, must have a map to start from.
void check(Game& game, const std::string& path, const std::string& own_folder, bool plays_projects);

void print_reference(Game& game, const Request& request);

/// Obeys `tiled`, for a game that has that folder.
void write_tiled_project(Game& game, const std::string& folder);

}  // namespace orrery::app
