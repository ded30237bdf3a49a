#pragma once

#include "orrery/rpg/transfer.hpp"
#include "orrery/scene/transform.hpp"

namespace orrery::rpg {

/// The feature for inventories, using things, and things on the ground. It adds the button "bag". Add it before an
/// `on_leave` that destroys a player's entities, so that their goods are kept.
void items(Game& game);

// Using.

struct ItemWait {
  Ref<kind::item> item;
  Timer left;
};
ORRERY_DESCRIBE(ItemWait, item, left);

/// To read: the items that an entity must wait for.
struct ItemCooldowns {
  List<ItemWait> waits;
};
ORRERY_DESCRIBE((ItemCooldowns, seen_by(Audience::owner)), waits);

/// Uses one, as `find_like` finds it.
Refusal use_item(World& world, Entity user, const Goods& wanted);

/// Commands.
struct UseItem {
  Goods goods;
};
ORRERY_DESCRIBE(UseItem, goods);

struct DropItem {
  Goods goods;
};
ORRERY_DESCRIBE(DropItem, goods);

// On the ground.

/// Players who come near take what is in its Inventory, and it goes once that is empty.
struct Pickup {
  using Needs = Components<Transform, Inventory>;

  Ref<kind::item> item;  ///< What it starts with. Its first tick puts that in its Inventory.
  std::int32_t count = 1;
  float reach = 12;
  bool automatic = true;
  bool is_ready = false;   ///< Set by the engine.
  List<Entity> passed_by;  ///< Set by the engine: those who must step away before they take from it.
};
ORRERY_DESCRIBE(Pickup, item, (count, range(1, most_count)), (reach, range(0, 1e6)), automatic, is_ready, passed_by);

/// Puts goods on the ground where `near` stands, which then leaves them be until it has stepped away.
Refusal drop(World& world, Entity from, const Goods& held, Entity near, Vec2 offset = {});
/// Gives as many as fit, and drops the rest at the feet of `to`. What has a slot arrives worn.
/// If there is no place for them, nothing moves.
Refusal give(World& world, Entity to, const Goods& given, Entity from = outside);
/// Takes so many of an item, as `pick` chooses them, or none.
Refusal take(World& world, Entity from, Name item, std::int32_t count = 1, Entity to = outside);

// For players who are away.

/// Its Inventory goes to a player as soon as they are present and have a body with an Inventory.
struct Kept {
  using Needs = Components<Inventory>;

  Player owner;
  Entity body;  ///< If this was that body's bag. It then takes the place of the starting goods of any other.
};
ORRERY_DESCRIBE(Kept, owner, body);

/// On a server, a child of a body that has come by post. Its Inventory goes into the bag as there is room.
struct Mail {
  using Needs = Components<Inventory>;
};
ORRERY_DESCRIBE(Mail);

/// What to move goods to, for a player who may be away. It is made if there is none.
Entity parcel_for(World& world, Player player);

}  // namespace orrery::rpg
