#pragma once

#include <cstdint>

#include "orrery/world/input.hpp"

namespace orrery {

class Game;

/// Random play that depends only on the game's controls and commands, the seed, the player and the tick. A bot holds
/// each control for a moment as a person would, and now and then sends a command with its fields within their ranges.
PlayerInput bot_input(const Game& game, std::uint64_t seed, Player player, std::uint64_t tick);

/// Bots for the first `players`, who join if they are not present.
TickInput bots_input(const Game& game, std::uint64_t seed, std::uint32_t players, std::uint64_t tick);

}  // namespace orrery
