#pragma once

#include <string>

#include "orrery/app/detail/launch.hpp"

// The commands that every game has. They report failure by throwing.

namespace orrery::app {

/// Obeys `inspect`, `diff` and `relay`, which need no game, and returns whether it was one of those.
bool obey_without_game(const Request& request, const std::optional<Key>& key);

/// Whether it is `check` on a save, a replay or serialized data, which is for `obey`.
bool checks_archive(const Request& request);

/// Obeys that, `run`, `host`, `join`, `serve`, `replay`, `synctest` or `slots`.
void obey(const Launch& launch);

/// Gives the game the folder that `path` belongs to, and checks `path`; with none, all of `own_folder`.
void check(Game& game, const std::string& path, const std::string& own_folder);

void print_reference(Game& game, const Request& request);

/// Obeys `tiled`, for a game that has that folder.
void write_tiled_project(Game& game, const std::string& folder);

}  // namespace orrery::app
