#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <memory>

#include "orrery/app/menus.hpp"
#include "orrery/app/run.hpp"

namespace orrery::test {

/// The game in that folder, as its program sets it up.
struct ProjectGame {
  explicit ProjectGame(const std::string& folder = REALM_ASSETS, bool is_players_copy = false);

  Game game{"Realm"};
  View view;
  Menus menus;
};

/// Copies a project as players would get it: with its links followed, and without its server's folders.
void copy_for_players(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace orrery::test
