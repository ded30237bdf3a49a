#pragma once

#include <cstdint>
#include <string>

#include "orrery/core/describe.hpp"
#include "orrery/core/error.hpp"
#include "orrery/core/list.hpp"
#include "orrery/core/text.hpp"

namespace orrery {

class Game;

/// Raised whenever the engine would step some world differently.
inline constexpr std::uint32_t simulation_version = 1;

/// The hash of one thing that decides a tick. It is the same on every platform.
struct Fingerprint {
  Text kind;  ///< "rules", "type", or a kind of content, such as "map" or the type of a data table.
  Text name;
  std::uint64_t hash = 0;  ///< 0 for content that was asked for and did not load.
};
ORRERY_DESCRIBE(Fingerprint, kind, name, hash);

/// What two programs must share to play the same inputs to the same world. It cannot see the game's code: that is what
/// the game's version is for.
struct Identity {
  std::uint32_t engine = simulation_version;
  Text game;
  Text game_version;
  List<Fingerprint> parts;

  /// Of all of it, whatever the order of the parts.
  std::uint64_t hash() const;
};
ORRERY_DESCRIBE(Identity, engine, game, game_version, parts);

/// Of the game's rules, every component of the program, and the content that the simulation has read so far.
Identity identity_of(const Game& game);

/// Each way in which `game` is not the one that `recorded` describes, as errors about the file called `name`. It loads
/// the content that `recorded` lists; what that does not list may differ.
Errors check_identity(const Identity& recorded, const Game& game, const std::string& name = {});

}  // namespace orrery
