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
  Name vault;          ///< With one, each player finds their own Locker in it, and in all chests of that vault.
};
ORRERY_DESCRIBE(Chest, loot, (title, seen_by(Audience::everyone)), (stores, seen_by(Audience::everyone)),
                (vault, seen_by(Audience::everyone)));

/// To read: what one player keeps in a vault. On a server it is a child of their body, and otherwise in no level.
struct Locker {
  using Needs = Components<Inventory>;

  Name vault;
  Player owner;
};
ORRERY_DESCRIBE((Locker, seen_by(Audience::owner)), vault, owner);

/// Whose Inventory a visitor finds in a chest: its own, or their Locker's, which is made when they first open it.
Entity contents_of(const World& world, Entity chest, Entity visitor);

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
