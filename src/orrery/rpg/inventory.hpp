#pragma once

#include <optional>

#include "orrery/rpg/traits.hpp"

// What items are, and who holds them. transfer.hpp moves them.

namespace orrery::rpg {

struct ItemRule {
  using Kind = kind::item;

  Text title, about;
  Icon icon;
  Name category;
  std::int32_t price = 0;
  std::int32_t stack = 0;  ///< 0 for 99, or for 1 if it is worn or has durability or charges.
  bool takes_room = true;
  bool bound = false;  ///< Players cannot part with it, and it takes no room.

  Script on_use;
  Test use_if;
  float cooldown_seconds = 0;
  std::int32_t charges = 0;
  bool reusable = false;

  Ref<kind::slot> slot;
  bool two_handed = false;
  Test wear_if;
  std::int32_t durability = 0;
  Ref<kind::item> ammo;
  Trait gives;  ///< While it is worn.

  std::int32_t stack_size() const { return stack > 0 ? stack : slot || durability > 0 || charges > 0 ? 1 : 99; }
  bool needs_slot() const { return takes_room && !bound; }
};
ORRERY_DESCRIBE(ItemRule, title, about, icon, category, (price, range(0, 1e9)), (stack, range(1, 1e9)), takes_room,
                bound, on_use, use_if, (cooldown_seconds, range(0, 1e6)), (charges, range(0, 1e6)), reusable, slot,
                two_handed, wear_if, (durability, range(0, 1e6)), ammo, gives);

/// Money.
inline const Name coins{"coins"};
/// Of one kind of goods in one Inventory.
inline constexpr std::int32_t most_count = 1'000'000'000;

/// So many of an item, all in one state.
struct Goods {
  Ref<kind::item> item;
  std::int32_t count = 1;
  std::int32_t wear = 0;  ///< Towards its durability.
  std::int32_t charges_used = 0;
  Ref<kind::slot> slot;  ///< Where it is worn, if it is.

  Goods times(std::int32_t other_count) const { return {item, other_count, wear, charges_used, slot}; }
  /// Whether they differ in nothing but their counts.
  bool is_like(const Goods& other) const { return *this == other.times(count); }
  bool operator==(const Goods&) const = default;
};
ORRERY_DESCRIBE(Goods, item, (count, range(1, most_count)), (wear, range(0, 1e6)), (charges_used, range(0, 1e6)), slot);

inline Goods goods(Name item, std::int32_t count = 1) { return {{item}, count}; }

/// Read it freely, but once it is in a world change `items` only by `transfer`.
struct Inventory {
  List<Goods> items;  ///< An entry may fill several slots.
  std::int32_t slots = 24;
};
ORRERY_DESCRIBE((Inventory, seen_by(Audience::owner)), items, (slots, range(0, 1000)));

/// For an Inventory that is never full.
inline constexpr std::int32_t endless_slots = INT32_MAX;

/// An empty list if it has no Inventory.
const List<Goods>& goods_of(const World& world, Entity holder);
/// In any state.
std::int64_t count_of(const List<Goods>& held, Name item);
std::int64_t count_like(const List<Goods>& held, const Goods& wanted);
/// Adds to the entry that is like them, or makes one. It does nothing, and is false, past `most_count`.
bool add_to(List<Goods>& list, const Goods& more);
/// It does nothing, and is false, unless there are so many.
bool take_from(List<Goods>& list, const Goods& less);
/// Up to `count` of an item: first those that are not worn, and of those the most used.
List<Goods> pick(const List<Goods>& held, Name item, std::int64_t count);
/// One that is like `wanted`, or else the same item in another state, as it may be by the time that a command comes.
std::optional<Goods> find_like(const List<Goods>& held, const Goods& wanted);

std::int64_t slots_used(const Rules& rules, const List<Goods>& held);
/// How many of these goods, up to their count, it could be given.
std::int32_t room_for(const World& world, Entity holder, const Goods& wanted);
/// From 1 when new, down to 0.
float condition_of(const ItemRule& rule, const Goods& held);
/// What players are shown.
std::string item_title(const Rules& rules, Name item);

}  // namespace orrery::rpg
