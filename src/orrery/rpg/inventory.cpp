#include "orrery/rpg/inventory.hpp"

#include <algorithm>

#include "orrery/core/sort.hpp"

namespace orrery::rpg {

const List<Goods>& goods_of(const World& world, Entity holder) {
  static const List<Goods> nothing;
  const auto* inventory = world.find<Inventory>(holder);
  return inventory ? inventory->items : nothing;
}

std::int64_t count_of(const List<Goods>& held, Name item) {
  std::int64_t count = 0;
  for (const Goods& each : held) count += each.item.name == item ? each.count : 0;
  return count;
}

std::int64_t count_like(const List<Goods>& held, const Goods& wanted) {
  std::int64_t count = 0;
  for (const Goods& each : held) count += each.is_like(wanted) ? each.count : 0;
  return count;
}

bool add_to(List<Goods>& list, const Goods& more) {
  if (count_like(list, more) + more.count > most_count) return false;
  auto* found = std::ranges::find_if(list, [&](const Goods& each) { return each.is_like(more); });
  (found != list.end() ? *found : list.push_back(more.times(0))).count += more.count;
  return true;
}

bool take_from(List<Goods>& list, const Goods& less) {
  if (count_like(list, less) < less.count) return false;
  std::int32_t left = less.count;
  for (Goods& each : list) {
    const std::int32_t taken = each.is_like(less) ? std::clamp(each.count, 0, left) : 0;
    each.count -= taken;
    left -= taken;
  }
  list.erase_if([](const Goods& each) { return each.count == 0; });
  return true;
}

List<Goods> pick(const List<Goods>& held, Name item, std::int64_t count) {
  List<Goods> picked;
  for (const Goods& each : held) {
    if (each.item.name == item && each.count > 0) picked.push_back(each);
  }
  sort_by(picked,
          [](const Goods& each) { return std::pair{!!each.slot, -std::int64_t{each.wear} - each.charges_used}; });
  for (Goods& each : picked) {
    each.count = static_cast<std::int32_t>(std::clamp<std::int64_t>(count, 0, each.count));
    count -= each.count;
  }
  picked.erase_if([](const Goods& each) { return each.count == 0; });
  return picked;
}

std::optional<Goods> find_like(const List<Goods>& held, const Goods& wanted) {
  if (count_like(held, wanted) > 0) return wanted.times(1);
  const List<Goods> all = pick(held, wanted.item.name, INT64_MAX);
  if (all.empty()) return std::nullopt;
  const auto* in_place = std::ranges::find(all, wanted.slot, &Goods::slot);
  return (in_place != all.end() ? *in_place : all.front()).times(1);
}

std::int64_t slots_used(const Rules& rules, const List<Goods>& held) {
  std::int64_t used = 0;
  for (const Goods& each : held) {
    const auto* rule = rules.find<ItemRule>(each.item);
    if (rule && rule->needs_slot()) used += (std::int64_t{each.count} + rule->stack_size() - 1) / rule->stack_size();
  }
  return used;
}

std::int32_t room_for(const World& world, Entity holder, const Goods& wanted) {
  const auto* inventory = world.find<Inventory>(holder);
  if (!inventory) return 0;
  const Rules& rules = rules_of(world);
  const std::int64_t held = count_like(inventory->items, wanted);
  std::int64_t room = most_count - held;
  if (const auto* rule = rules.find<ItemRule>(wanted.item); rule && rule->needs_slot()) {
    const std::int64_t stack = rule->stack_size();
    const std::int64_t free = std::max<std::int64_t>(inventory->slots - slots_used(rules, inventory->items), 0);
    room = std::min(room, free * stack + (stack - held % stack) % stack);
  }
  return static_cast<std::int32_t>(std::max<std::int64_t>(std::min<std::int64_t>(room, wanted.count), 0));
}

float condition_of(const ItemRule& rule, const Goods& held) {
  const auto left = [](std::int32_t used, std::int32_t most) {
    return most > 0 ? static_cast<float>(most - std::clamp(used, 0, most)) / static_cast<float>(most) : 1;
  };
  return left(held.wear, rule.durability) * left(held.charges_used, rule.charges);
}

std::string item_title(const Rules& rules, Name item) {
  const auto* rule = rules.find<ItemRule>(item);
  return title_of(rule ? rule->title : Text{}, item);
}

}  // namespace orrery::rpg
