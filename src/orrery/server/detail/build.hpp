#pragma once

#include "orrery/server/detail/messages.hpp"

// What a client must have alike with its server. That is less than a match needs, since only the server simulates.

namespace orrery::serving {

/// Its `build` is a hash of the game's controls, commands and tick rate.
Greet greeting_of(const Game& game);
/// Empty if the two may talk.
std::string why_incompatible(const Greet& client, const Greet& server);

/// The maps and tilesets that the game has read, but for those that are the server's alone.
List<Fingerprint> shared_maps(const Game& game);
/// Empty if the game has them all alike.
std::string why_maps_differ(const Game& game, const List<Fingerprint>& maps);

}  // namespace orrery::serving
