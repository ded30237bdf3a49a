#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "orrery/core/error.hpp"
#include "orrery/core/geometry.hpp"

namespace orrery {

/// What an orrery.toml may put in place of a game's settings, and of its server's.
struct ProjectSettings {
  std::optional<std::uint32_t> tick_rate;

  // The table [server].
  std::vector<std::string> reserved_names;
  std::optional<std::uint32_t> most_players, most_at_full_rate, bytes_per_second;
  std::optional<Vec2> sight;
  /// Whether the project has folders called `server`, so that a copy with none is a player's.
  bool has_own_folders = false;
};

/// The defaults if the folder has no such file.
Result<ProjectSettings> project_settings(const std::string& folder);

}  // namespace orrery
