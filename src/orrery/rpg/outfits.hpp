#pragma once

#include "orrery/rpg/shops.hpp"

namespace orrery::rpg {

/// The feature for what players buy between games, and bring to each. It adds `shops` and `equipment`.
void outfits(Game& game);

/// A profile's coins, and what it has bought. A join brings it.
struct Outfit {
  List<Goods> items;
};
ORRERY_DESCRIBE(Outfit, items);

/// The part of it that may enter a game: what the shops between games sell, as new, and no more than they let one own.
List<Goods> admitted(const Rules& rules, const Outfit& outfit);

/// A confirmed cue, for a player's profile.
struct Earned {
  Player player;
  std::int32_t coins = 0;
};
ORRERY_DESCRIBE((Earned, seen_by(Audience::owner)), player, coins);

}  // namespace orrery::rpg
