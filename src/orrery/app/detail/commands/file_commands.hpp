#pragma once

#include <optional>
#include <string>

#include "orrery/app/detail/launch.hpp"
#include "orrery/archive/file_format.hpp"

// Commands on the files that the engine writes. They work on any game's, and report failure by throwing.

namespace orrery::app {

/// By its first bytes, or where those are damaged, by the ending of its name.
std::optional<FileFormat> format_of_file(const std::string& path);
/// The name of the game that wrote a save or a replay.
std::string game_of_file(const std::string& path);

void inspect(const std::string& path, const std::optional<Key>& key);
void diff_saves(const std::string& before, const std::string& after, const std::optional<Key>& key);
/// It reads all of the file. If that is `game`'s own, it also loads a save, and says if a replay would not play.
void check_archive(const std::string& path, const Game& game, const std::optional<Key>& key);
/// Obeys `slots`.
void list_slots(const Launch& launch);

}  // namespace orrery::app
