#pragma once

#include "orrery/rpg/formulas.hpp"
#include "orrery/rpg/items.hpp"

namespace orrery::rpg {

/// The feature for loot tables, and drops on death. It adds `items`.
void loot(Game& game);

/// An item or another table, or with neither, nothing.
struct LootEntry {
  Ref<kind::item> item;
  std::int32_t count = 1;
  std::int32_t most = 0;  ///< If it is given, the count is drawn from `count` up to this.
  Ref<kind::loot> loot;
  float weight = 1;
  float chance = 1;
  Test when;
};
ORRERY_DESCRIBE(LootEntry, item, (count, range(0, 1e6)), (most, range(1, 1e6)), loot, (weight, range(0, 1e9)),
                (chance, range(0, 1)), when);

struct LootRule {
  using Kind = kind::loot;

  List<LootEntry> always, one_of;
  std::int32_t rolls = 1;  ///< Of `one_of`.
};
ORRERY_DESCRIBE(LootRule, always, one_of, (rolls, range(0, 1000)));

/// A table is refused if one roll could look at more entries than this.
inline constexpr std::int64_t most_loot_work = 100'000;

/// What an actor drops each time that it dies.
struct Loot {
  Ref<kind::loot> table;
  bool spills = false;  ///< Its Inventory too.
};
ORRERY_DESCRIBE(Loot, table, spills);

/// It makes nothing: the caller transfers what it returns.
List<Goods> roll_loot(World& world, Ref<kind::loot> table, const Occasion& occasion);

}  // namespace orrery::rpg
