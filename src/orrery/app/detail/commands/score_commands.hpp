#pragma once

#include "orrery/app/detail/launch.hpp"

namespace orrery::app {

/// `GAME submit`: has a server run a replay, and prints the scores that it found.
void submit_replay(const Launch& launch);
/// `GAME scores`: prints one of a server's leaderboards.
void print_scores(const Launch& launch);

}  // namespace orrery::app
