#pragma once

#include <vector>

#include "orrery/logic/datum.hpp"

namespace orrery::yarn {

/// The line of a script at which a running dialogue stands.
struct PlaceReached {
  Name file;
  int line = 0;
  Entity self;
};

/// Content, under the empty name, in a game that has dialogue. Through it a tool reads dialogues without linking their
/// components into the games that have none.
struct Insight {
  const TypeInfo* part = nullptr;  ///< The Dialogue.
  /// For each dialogue, its detours and then where it is.
  std::vector<PlaceReached> (*places_reached)(const World& world) = nullptr;
};

std::vector<PlaceReached> places_reached(const World& world);

}  // namespace orrery::yarn
