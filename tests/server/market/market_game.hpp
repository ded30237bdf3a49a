#pragma once

#include "orrery/rpg/inventory.hpp"
#include "orrery/world/game.hpp"

namespace orrery::test {

/// Commands. This one takes the player to a level: "main" or "wilds".
struct Travel {
  Name level;
};
ORRERY_DESCRIBE(Travel, level);

/// Begins a visit to the level's bazaar, or its chest of that vault.
struct CallAt {
  bool is_bazaar = true;
  Name vault{};
};
ORRERY_DESCRIBE(CallAt, is_bazaar, vault);

/// The game's handler throws a Fault.
struct Misstep {};
ORRERY_DESCRIBE(Misstep);

/// A character's choices. It starts with so many gems, each of which has a `wear` of its own from `first_gem` on.
struct Dowry {
  std::int32_t first_gem = 0, gems = 2;
};
ORRERY_DESCRIBE(Dowry, first_gem, gems);

inline constexpr std::int32_t starting_coins = 100, starting_pebbles = 50;
/// For tests in real time.
inline constexpr std::uint32_t hurried_tick_rate = 100;

inline rpg::Goods gem(std::int32_t number) { return {{"gem"}, 1, number}; }

/// Two levels, each with a bazaar and two chests. Players start at (0, 0) of the main one. It needs no files.
Game market_game(std::uint32_t tick_rate = 20);

}  // namespace orrery::test
