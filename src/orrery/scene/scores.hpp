#pragma once

#include <cstdint>

#include "orrery/world/world.hpp"

// How the rules report scores and achievements. The project's scores.toml declares them. They leave as confirmed cues
// and are no part of the world, so it is safe to report an achievement that the player already has.

namespace orrery {

struct Scored {
  Player player;
  Name board;
  double value = 0;
};
ORRERY_DESCRIBE((Scored, seen_by(Audience::owner)), player, board, value);

struct Achieved {
  Player player;
  Name achievement;
  std::uint32_t steps = 1;
};
ORRERY_DESCRIBE((Achieved, seen_by(Audience::owner)), player, achievement, steps);

/// Call it once, when the score is final. A time is in seconds.
inline void post_score(World& world, Player player, Name board, double value) {
  world.cue_when_confirmed(Scored{player, board, value}, player.index);
}

/// Grants an achievement, or counts so many steps towards its goal. Steps add up over all of a player's games.
inline void achieve(World& world, Player player, Name achievement, std::uint32_t steps = 1) {
  world.cue_when_confirmed(Achieved{player, achievement, steps}, player.index);
}

}  // namespace orrery
