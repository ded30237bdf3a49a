#pragma once

#include "orrery/rpg/visits.hpp"

namespace orrery::rpg {

/// The feature for storage. It adds `loot` and `visits`.
void chests(Game& game);

struct Chest {
  using Needs = Components<Inventory>;

  Ref<kind::loot> loot;  ///< Rolled into it when it is next opened, and then cleared.
  Text title;
  bool stores = true;  ///< Whether things can be put in.
};
ORRERY_DESCRIBE(Chest, loot, title, stores);

/// Commands. This one takes as many as fit.
struct TakeFromChest {
  Goods goods;
};
ORRERY_DESCRIBE(TakeFromChest, goods);

struct PutInChest {
  Goods goods;
};
ORRERY_DESCRIBE(PutInChest, goods);

}  // namespace orrery::rpg
