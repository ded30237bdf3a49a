#pragma once

#include <string_view>
#include <vector>

#include "orrery/core/error.hpp"
#include "orrery/core/name.hpp"
#include "orrery/core/value.hpp"

// What passes between this layer and the one that reads files. A game that has no rules links none of this layer.

namespace orrery {
class Content;
struct TileMap;
}  // namespace orrery

namespace orrery::rpg {

inline constexpr std::string_view rules_folder = "rules/";

/// Content, under the empty name, in a game that has a folder.
struct RuleFiles {
  struct File {
    Name name;
    Value root;
  };
  std::vector<File> files;
};

/// Content, under the empty name, in a game that has rules.
struct RuleChecks {
  Errors (*check_all)(const Content&) = nullptr;
  /// Checks the layers that are only for the rules, and takes them out of play.
  mutable Errors (*prepare_map)(const Content&, TileMap&, Name file) = nullptr;
};

}  // namespace orrery::rpg
