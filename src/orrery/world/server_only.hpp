#pragma once

#include <string_view>

#include "orrery/world/content.hpp"

// What lies in a folder called `server`, at any depth, need not be given to players.

namespace orrery {

/// Of the name of a file or of a prefab.
inline bool is_server_only(std::string_view name) {
  return name.starts_with("server/") || name.find("/server/") != std::string_view::npos;
}

/// Content, under the empty name: the game's folder may have had those taken out, so what it lacks is no error. Add it
/// before anything is loaded.
struct PlayersCopy {};

inline bool is_players_copy(const Content& content) { return content.find<PlayersCopy>({}) != nullptr; }

}  // namespace orrery
