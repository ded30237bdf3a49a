#include "orrery/rpg/shops.hpp"

#include <algorithm>

#include "orrery/logic/wiring.hpp"
#include "orrery/rpg/detail/deals.hpp"
#include "orrery/rpg/formulas.hpp"

namespace orrery::rpg {
namespace shopping {
namespace {

void check_shop(const ShopRule& rule, RuleCheck& check) {
  for (const Ware& ware : rule.wares) {
    const auto* item = check.rules.find<ItemRule>(ware.item);
    const std::string_view name = ware.item.name.view();
    if (!ware.item) check.refuse("wares", "one of its wares has no item");
    if (!item) continue;
    if (ware.item.name == coins) check.refuse(name, "coins cannot be sold");
    if (ware.price < 0 && item->price == 0)
      check.refuse(name, concat(name, " has no price; write 0 here if it is free"));
    if (std::ranges::count(rule.wares, ware.item, &Ware::item) > 1)
      check.refuse(name, concat(name, " is listed twice"));
    if (rule.between_games && !ware.when.source.empty()) check.refuse("when", "a shop between games has no conditions");
  }
  std::vector<std::string_view> categories;
  for (const Name item : check.rules.names<ItemRule>()) {
    categories.push_back(check.rules.find<ItemRule>(item)->category.view());
  }
  for (const Name category : rule.buys) {
    if (std::ranges::count(categories, category.view()) > 0) continue;
    check.refuse("buys",
                 concat("no item has the category \"", category, '"', did_you_mean(category.view(), categories)));
  }
}

const ShopRule* rule_of(const World& world, Entity shop) {
  const auto* own = world.find<Shop>(shop);
  return own ? rules_of(world).find<ShopRule>(own->shop) : nullptr;
}

std::int32_t price_of(const Rules& rules, const Ware& ware) {
  return ware.price >= 0 ? ware.price : rules.find<ItemRule>(ware.item)->price;
}

/// Goods go one way, and their price the other.
Refusal exchange(World& world, const Move& move, std::int32_t price_of_one) {
  if (move.goods.count < 1) return Refusal::bad_count;
  const std::int64_t total = std::int64_t{price_of_one} * move.goods.count;
  if (total > most_count) return move.from == outside ? Refusal::cannot_pay : Refusal::too_many;
  if (total == 0) return transfer(world, {move});
  return transfer(world, {move, {move.to, move.from, goods(coins, static_cast<std::int32_t>(total))}});
}

}  // namespace
}  // namespace shopping

std::int32_t most_owned(const Rules& rules, const Ware& ware) {
  const auto* item = rules.find<ItemRule>(ware.item);
  if (!item) return 0;
  return ware.stock > 0 ? ware.stock : item->stack_size();
}

List<Offering> wares_of(const World& world, Entity shop, Entity customer) {
  const ShopRule* rule = shopping::rule_of(world, shop);
  if (!rule) return {};
  const Rules& rules = rules_of(world);
  List<Offering> all;
  for (const Ware& ware : rule->wares) {
    // The players' copy of the rules may lack an item.
    if (!rules.find<ItemRule>(ware.item) || !passes(world, ware.when, {shop, customer, customer})) continue;
    const Name item = ware.item.name;
    const std::int64_t left = rule->between_games ? most_owned(rules, ware) - count_of(goods_of(world, customer), item)
                              : ware.stock > 0    ? ware.stock - count_of(world.get<Shop>(shop).sold, item)
                                                  : most_count;
    all.push_back({ware.item, shopping::price_of(rules, ware),
                   static_cast<std::int32_t>(std::clamp<std::int64_t>(left, 0, most_count)), ware.stock > 0});
  }
  return all;
}

std::int32_t price_paid(const World& world, Entity shop, const Goods& held) {
  const ShopRule* rule = shopping::rule_of(world, shop);
  const auto* item = rules_of(world).find<ItemRule>(held.item);
  if (!rule || !item || item->bound || held.item.name == coins) return 0;
  if (!rule->buys.empty() && !rule->buys.contains(item->category)) return 0;
  // A share such as 0.7 is a little less as a float, and 10 coins would come to 6.
  const double share = static_cast<double>(rule->buy_back * condition_of(*item, held)) * (1 + 0x1p-22);
  const std::int32_t paid = std::min(static_cast<std::int32_t>(item->price * share), item->price);
  const auto* ware = std::ranges::find(rule->wares, held.item, &Ware::item);
  return ware != rule->wares.end() ? std::min(paid, shopping::price_of(rules_of(world), *ware)) : paid;
}

Refusal buy(World& world, Entity customer, Entity shop, Name item, std::int32_t count) {
  const List<Offering> wares = wares_of(world, shop, customer);
  const auto* ware = std::ranges::find(wares, Ref<kind::item>{item}, &Offering::item);
  if (ware == wares.end()) return Refusal::not_for_sale;
  if (count > ware->left) return Refusal::sold_out;
  const Refusal why = shopping::exchange(world, {outside, customer, goods(item, count)}, ware->price);
  if (why != Refusal::none || !world.has<Shop>(shop)) return why;
  if (ware->is_limited) {
    add_to(world.edit<Shop>(shop).sold, goods(item, count));
  }
  fire_output(world, shop, "on_bought", customer, Datum::of(item));
  return Refusal::none;
}

Refusal sell(World& world, Entity customer, Entity shop, const Goods& held) {
  if (const Refusal why = why_not_part_with(world, customer, held); why != Refusal::none) return why;
  const std::int32_t price = price_paid(world, shop, held);
  if (price == 0) return Refusal::not_wanted;
  const Refusal why = shopping::exchange(world, {customer, outside, held}, price);
  if (why == Refusal::none && world.alive(shop))
    fire_output(world, shop, "on_sold", customer, Datum::of(held.item.name));
  return why;
}

void shops(Game& game) {
  game.add(visits);
  add_rule_kind<ShopRule>(game, "shop", shopping::check_shop);
  part<Shop>(game, "Sells and buys items.")
      .input("open", "The activator visits it. This runs until they have done.",
             [](const ActionCall& call) { return run_visit(call, Venue::shop); })
      .input("restock", "It has all of its wares again.",
             [](const ActionCall& call) { call.world.edit<Shop>(call.self).sold.clear(); })
      .output("on_bought", "The activator has bought something; with the item's name.")
      .output("on_sold", "The activator has sold something; with the item's name.")
      .output("on_closed", "A visit has ended.");
  game.on<VisitEnded>([](World& world, const VisitEnded& visit) {
    if (visit.venue == Venue::shop && world.alive(visit.host))
      fire_output(world, visit.host, "on_closed", visit.visitor);
  });
  deals::show_visitors(game, Venue::shop, "shops.show",
                       [](World& world, Player player, Entity, Entity shop) { reveal<Shop>(world, player, shop); });
  deals::on_deal<Buy>(game, [](World& world, Entity body, const Buy& wanted) {
    const Entity shop = host_of(world, body, Venue::shop);
    return shop ? buy(world, body, shop, wanted.item.name, wanted.count) : Refusal::out_of_reach;
  });
  deals::on_deal<Sell>(game, [](World& world, Entity body, const Sell& held) {
    const Entity shop = host_of(world, body, Venue::shop);
    return shop ? sell(world, body, shop, held.goods) : Refusal::out_of_reach;
  });
}

}  // namespace orrery::rpg
