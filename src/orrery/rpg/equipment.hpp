#pragma once

#include "orrery/rpg/items.hpp"
#include "orrery/rpg/stats.hpp"

namespace orrery::rpg {

/// The feature that gives actors the traits of what they wear, and wears that out. It adds `items` and `looks`.
void equipment(Game& game);

struct SlotRule {
  using Kind = kind::slot;

  Text title;
  Name point;  ///< Of the wearer's sheet, for the accessories that name none.
  std::int32_t holds = 1;
};
ORRERY_DESCRIBE(SlotRule, title, point, (holds, range(1, 10)));

/// Puts on one, as `find_like` finds it, and takes off what is in its way. With no slot it goes in its own.
Refusal equip(World& world, Entity wearer, const Goods& wanted, Ref<kind::slot> slot = {});
Refusal unequip(World& world, Entity wearer, const Goods& wanted);
bool can_wear(const Sheet& sheet, Name item, Ref<kind::slot> slot = {});
/// The Sheet that it would have with that item on, whether or not it holds one, and whether or not it may.
Sheet sheet_wearing(const World& world, Entity wearer, Name item);

/// Commands.
struct Equip {
  Goods goods;
  Ref<kind::slot> slot;
};
ORRERY_DESCRIBE(Equip, goods, slot);

struct Unequip {
  Goods goods;
};
ORRERY_DESCRIBE(Unequip, goods);

/// An event and a cue, once it has gone.
struct ItemBroke {
  Entity wearer;
  Ref<kind::item> item;
};
ORRERY_DESCRIBE((ItemBroke, seen_by(Audience::owner)), wearer, item);

}  // namespace orrery::rpg
