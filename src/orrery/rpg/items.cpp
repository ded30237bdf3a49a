// The `items` feature: its rules, using things, and what data can say of them.

#include "orrery/rpg/items.hpp"

#include <algorithm>

#include "orrery/core/reflect.hpp"
#include "orrery/rpg/detail/deals.hpp"
#include "orrery/rpg/stats.hpp"
#include "orrery/scene/placed_map.hpp"
#include "orrery/world/open_levels.hpp"

namespace orrery::rpg {
namespace deals {

/// On a pile that a server's character has dropped.
struct DroppedBy {
  std::uint64_t character = 0;
};
ORRERY_DESCRIBE(DroppedBy, character);

namespace {

/// A server keeps each pile until it is taken, so one character, and all together, may have left only so many.
constexpr std::size_t most_piles = 100, most_piles_in_all = 5000;

bool has_dropped_enough(const World& world, Entity holder) {
  const auto* persona = world.find<Persona>(holder);
  if (!persona) return false;
  std::size_t piles = 0, all = 0;
  for (const auto [dropped] : world.query<const DroppedBy>().everywhere()) {
    ++all;
    piles += dropped.character == persona->id ? 1 : 0;
  }
  return piles >= most_piles || all >= most_piles_in_all;
}

void note_dropper(World& world, const Transferred& done) {
  for (const Move& move : done.moves) {
    const auto* persona = world.find<Persona>(move.from);
    if (persona && world.has<Pickup>(move.to)) world.add(move.to, DroppedBy{persona->id});
  }
}

void check_item(const ItemRule& rule, RuleCheck& check) {
  if (rule.stack > 1 && (rule.slot || rule.durability > 0 || rule.charges > 0)) {
    check.refuse("stack", "what is worn, or has durability or charges, does not stack");
  }
  if (rule.durability > 0 && !rule.slot) check.refuse("durability", "only what is worn wears out; give it a slot");
  if (rule.charges > 0 && rule.reusable) check.refuse("charges", "what is reusable has no charges");
  if (rule.charges > 0 && rule.on_use.lines.empty()) check.refuse("charges", "it has charges, but no on_use");
  if (rule.two_handed && rule.slot.name != "hand") check.refuse("two_handed", "two_handed needs slot = \"hand\"");
  if (rule.ammo && !rule.gives.weapon) check.refuse("ammo", "it has ammo, but no weapon");
  if (rule.gives.weapon && !rule.slot) check.refuse("weapon", "a weapon needs a slot, such as slot = \"hand\"");
  if (check.name == coins && (rule.takes_room || rule.bound || rule.slot)) {
    check.refuse("coins", "coins take no room, and cannot be bound or worn");
  }
}

Errors check_inventory(const Inventory& inventory, const script::Compiling& compiling) {
  const Result<const Rules*> rules = compiling.content.load<Rules>({});
  if (!rules) return {};
  Errors errors;
  for (const Goods& each : inventory.items) {
    const auto* rule = (*rules)->find<ItemRule>(each.item);
    if (!each.item) errors.push_back(compiling.error("one of its items has no name"));
    if (!rule) continue;
    if (each.slot && each.slot != rule->slot && (each.slot.name != "off_hand" || rule->slot.name != "hand")) {
      errors.push_back(compiling.error(concat(each.item.name, " is not worn in the slot ", each.slot.name)));
    }
    if (each.wear >= std::max(rule->durability, 1) || each.charges_used >= std::max(rule->charges, 1)) {
      errors.push_back(compiling.error(concat(each.item.name, " has more wear or used charges than it lasts for")));
    }
  }
  if (const std::int64_t used = slots_used(**rules, inventory.items); used > inventory.slots) {
    errors.push_back(compiling.error(concat("its items need ", used, " slots, and it has ", inventory.slots)));
  }
  return errors;
}

void cool_down(World& world, Query<Entity, ItemCooldowns> waiting) {
  for (auto [entity, cooldowns] : waiting) {
    for (ItemWait& wait : cooldowns.waits) wait.left.advance(world.time_scale(entity));
    cooldowns.waits.erase_if([](const ItemWait& wait) { return !wait.left.running(); });
    if (cooldowns.waits.empty()) world.remove<ItemCooldowns>(entity);
  }
}

/// Whether it names a level for `enter_level` that no server is running.
bool leads_to_closed_level(World& world, const Script& script) {
  if (!world.find<OpenLevels>()) return false;
  for (const Name source : script.lines) {
    for (const script::Connection& line : rules_of(world).lines(source)) {
      const Any* way = line.order ? line.order->arguments_for("enter_level") : nullptr;
      const MemberInfo* field = way && !way->empty() ? way->type()->member("map") : nullptr;
      const Name map = field ? *static_cast<const Name*>(field_of(way->data(), *field)) : Name{};
      if (map.empty()) continue;
      const Name level = world.name_of(load_level(world, map));
      if (!world.get<OpenLevels>().names.contains(level)) return true;
    }
  }
  return false;
}

Refusal drop_own(World& world, Entity holder, const Goods& held) {
  const Refusal why = why_not_part_with(world, holder, held);
  if (why != Refusal::none) return why;
  if (!can_record(world)) return Refusal::cannot_record;
  return has_dropped_enough(world, holder) ? Refusal::too_many : drop(world, holder, held, holder);
}

bool drop_by_name(const ActionCall& call, const SomeItems& some) {
  const List<Goods>& held = goods_of(call.world, call.self);
  if (count_of(held, some.item.name) < some.count) return false;
  return std::ranges::all_of(pick(held, some.item.name, some.count), [&](const Goods& each) {
    return tell(call.world, call.self, drop_own(call.world, call.self, each));
  });
}

void add_item_actions(Game& game) {
  add_entity_action(game, "give", "Gives it items or coins. What does not fit is dropped at its feet.",
                    [](const ActionCall& call, const SomeItems& some) {
                      return some.count == 0 || give(call.world, call.self, {some.item, some.count}) == Refusal::none;
                    });
  add_entity_action(game, "take", "Takes items or coins from it. It fails, and takes none, unless it has so many.",
                    [](const ActionCall& call, const SomeItems& some) {
                      return take(call.world, call.self, some.item.name, some.count) == Refusal::none;
                    });
  add_entity_action(game, "use_item", "It uses an item that it holds.", [](const ActionCall& call, const OneItem& one) {
    const List<Goods> held = pick(goods_of(call.world, call.self), one.item.name, 1);
    return !held.empty() && is_able(call.world, call.self) &&
           tell(call.world, call.self, use_item(call.world, call.self, held[0]));
  });
  add_entity_action(game, "drop_item", "It drops items that it holds.", drop_by_name);
  for (const char* action : {"give", "take", "use_item", "drop_item"}) require_argument(game, action, "item");
}

void add_item_functions(Game& game) {
  add_function(game, "has_item", "Whether an entity holds an item.", [](const World& world, Entity holder, Name item) {
    return count_of(goods_of(world, holder), item) > 0;
  });
  add_function(game, "item_count", "How many of an item an entity holds.",
               [](const World& world, Entity holder, Name item) { return count_of(goods_of(world, holder), item); });
  add_function(game, "coins", "How much money an entity holds.",
               [](const World& world, Entity holder) { return count_of(goods_of(world, holder), coins); });
  for (const char* function : {"has_item", "item_count"}) check_argument<kind::item>(game, function, 1);
}

}  // namespace

bool is_able(const World& world, Entity entity) {
  if (!world.has<Inventory>(entity) || world.has<Dead>(entity)) return false;
  return !world.has<Bearing>(entity) || can(world, entity, Act::use_items);
}

}  // namespace deals

Refusal use_item(World& world, Entity user, const Goods& wanted) {
  const std::optional<Goods> held = find_like(goods_of(world, user), wanted);
  if (!held) return Refusal::not_held;
  const auto* rule = rules_of(world).find<ItemRule>(held->item);
  if (!rule) return Refusal::unknown_item;
  const auto* cooldowns = world.find<ItemCooldowns>(user);
  if (cooldowns && std::ranges::count(cooldowns->waits, held->item, &ItemWait::item) > 0) return Refusal::cooling_down;
  if (rule->on_use.lines.empty() || !passes(world, rule->use_if, Occasion::of(user))) return Refusal::cannot_use;

  const auto calls = [&](std::string_view input) {
    return std::ranges::any_of(rule->on_use.lines, [&](Name source) {
      return std::ranges::any_of(rules_of(world).lines(source), [input](const script::Connection& line) {
        return line.order && line.order->input() == input;
      });
    });
  };
  // The level may be another server's, and the way there closed.
  if (!deals::can_record(world) && calls("enter_level")) return Refusal::cannot_record;
  if (deals::leads_to_closed_level(world, rule->on_use)) return Refusal::cannot_use;
  // A scroll whose spell finds no target is not used up.
  const bool pays_after = calls("invoke");
  if (pays_after && !perform(world, rule->on_use, Occasion::of(user))) return Refusal::cannot_use;
  if (!rule->reusable) {
    const bool lasts = held->charges_used < rule->charges - 1;
    const Refusal why = transfer(world, {{user, lasts ? user : outside, *held, held->slot, 0, 1}});
    if (why != Refusal::none) return why;
  }
  if (rule->cooldown_seconds > 0 && world.alive(user)) {
    if (!world.has<ItemCooldowns>(user)) world.add<ItemCooldowns>(user);
    world.edit<ItemCooldowns>(user).waits.push_back({held->item, world.timer(rule->cooldown_seconds)});
  }
  if (!pays_after) perform(world, rule->on_use, Occasion::of(user));
  return Refusal::none;
}

Refusal take(World& world, Entity from, Name item, std::int32_t count, Entity to) {
  if (count < 0) return Refusal::bad_count;
  if (const auto* player = world.find<Player>(from)) deals::deliver_kept(world, *player);
  const List<Goods>& held = goods_of(world, from);
  if (count_of(held, item) < count) return item == coins ? Refusal::cannot_pay : Refusal::not_held;
  List<Move> moves;
  for (const Goods& each : pick(held, item, count)) moves.push_back({from, to, each});
  return transfer(world, moves);
}

void items(Game& game) {
  using namespace deals;
  game.add(stats);
  add_rule_kind<ItemRule>(game, "item", check_item);
  define(game, coins, ItemRule{.takes_room = false});
  game.component<Inventory>();
  add_check<Inventory>(game, check_inventory);
  if (std::ranges::count(game.controls.buttons(), "bag", &Control::name) == 0) {
    game.controls.button("bag", {.keys = {"tab i", "keypad7"}, .pad = "back"});
  }

  on_deal<UseItem>(game,
                   [](World& world, Entity body, const UseItem& use) { return use_item(world, body, use.goods); });
  on_deal<DropItem>(game,
                    [](World& world, Entity body, const DropItem& held) { return drop_own(world, body, held.goods); });
  game.on<Refreshed>([](World& world, const Refreshed& event) {
    const Entity actor = event.sheet.entity();
    if (world.has<Player>(actor) && !world.has<Inventory>(actor)) world.add<Inventory>(actor);
  });
  game.on<Transferred>(note_dropper);
  game.system(Phase::late, cool_down).named("items.cool_down");
  add_item_actions(game);
  add_item_functions(game);
  add_pickups(game);
  add_keeping(game);
  add_mail(game);
}

}  // namespace orrery::rpg
