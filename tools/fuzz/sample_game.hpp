#pragma once

#include "orrery/world/game.hpp"

namespace orrery::fuzz {

/// A game that keeps every kind of the engine's state in a small world. Its own code is safe on any numbers.
const Game& sample_game();

/// Two players who walk, dig, and come and go.
TickInput sample_input(std::uint64_t tick);

/// A world of the sample game after so many ticks of that.
World sample_world(std::uint64_t ticks);

}  // namespace orrery::fuzz
