#pragma once

#include <optional>
#include <string>
#include <vector>

#include "orrery/archive/slots.hpp"

namespace orrery::archive {

/// Which file each slot has, and which files may be replaced. It only reads, and any thread may use it.
struct SlotFolder {
  /// Files that passed every check here, yet which the game then refused to load.
  using Refused = std::vector<Error>;

  struct Choice {
    std::string slot;
    Errors passed_over;
  };

  std::string path_of(const std::string& slot) const;
  bool has(const std::string& slot) const;
  std::vector<SaveSlot> list() const;
  Errors check_replaceable(const std::string& slot, const Refused& refused) const;

  /// The first of "quick", "quick 2" and so on that may be replaced, along with its previous file.
  Choice choose(std::string_view family, const Refused& refused) const;
  /// The one of those that was written last.
  std::string latest_of(std::string_view family, const Refused& refused) const;
  static std::string previous_of(const std::string& slot) { return slot + " (previous)"; }

  const Game& game;
  const std::string path;
  const std::optional<Key> key;
};

}  // namespace orrery::archive
