#pragma once

#include <optional>
#include <string>
#include <vector>

#include "orrery/archive/slots.hpp"

namespace orrery::archive {

/// Which file each slot has, and which files may be replaced. Any thread may use it.
struct SlotFolder {
  struct Choice {
    std::string slot;
    Errors passed_over;
  };

  std::string path_of(const std::string& slot) const;
  bool has(const std::string& slot) const;
  std::vector<SaveSlot> list() const;
  Errors check_replaceable(const std::string& slot) const;

  /// The first of "quick", "quick 2" and so on that may be replaced, along with its previous file.
  Choice choose(std::string_view family) const;
  /// The one of those that was written last.
  std::string latest_of(std::string_view family) const;
  /// Where a slot's file can go to be out of the way of autosaves, if it is worth a place among those of earlier games.
  std::optional<std::string> place_for_earlier(const std::string& slot) const;
  /// Keeps beside a file why the game would not load it, which no check here can see. No cause takes the note away.
  static void note_refusal(const std::string& file, std::string_view cause);
  static std::string previous_of(const std::string& slot) { return slot + " (previous)"; }

  const Game& game;
  const std::string path;
  const std::optional<Key> key;
};

}  // namespace orrery::archive
