#pragma once

#include "orrery/rpg/visits.hpp"

namespace orrery::rpg {

/// The feature for buying and selling. It adds `visits`.
void shops(Game& game);

struct Ware {
  Ref<kind::item> item;
  std::int32_t price = -1;  ///< By default the item's own.
  std::int32_t stock = 0;   ///< By default there is no end to it.
  Test when;
};
ORRERY_DESCRIBE(Ware, item, (price, range(0, 1e9)), (stock, range(1, 1e9)), when);

struct ShopRule {
  using Kind = kind::shop;

  Text title;
  List<Ware> wares;
  List<Name> buys;  ///< Categories; with none, all.
  float buy_back = 0.5F;
  bool between_games = false;  ///< See outfits.hpp. A ware's stock is then the most that one may own.
};
ORRERY_DESCRIBE(ShopRule, title, wares, buys, (buy_back, range(0, 1)), between_games);

struct Shop {
  Ref<kind::shop> shop;
  List<Goods> sold;  ///< Set by the engine, for the wares that have a stock.
};
ORRERY_DESCRIBE((Shop, seen_by(Audience::owner)), (shop, seen_by(Audience::everyone)), sold);

/// A ware as a customer finds it.
struct Offering {
  Ref<kind::item> item;
  std::int32_t price = 0;
  std::int32_t left = 0;    ///< How many the customer may buy.
  bool is_limited = false;  ///< Whether it has a stock.
};
/// Those whose conditions hold, as written.
List<Offering> wares_of(const World& world, Entity shop, Entity customer);
/// For one of these goods; 0 if the shop does not want them.
std::int32_t price_paid(const World& world, Entity shop, const Goods& held);
/// The most of a ware that a shop between games lets one own.
std::int32_t most_owned(const Rules& rules, const Ware& ware);

/// These two need no visit.
Refusal buy(World& world, Entity customer, Entity shop, Name item, std::int32_t count = 1);
Refusal sell(World& world, Entity customer, Entity shop, const Goods& held);

/// Commands.
struct Buy {
  Ref<kind::item> item;
  std::int32_t count = 1;
};
ORRERY_DESCRIBE(Buy, item, (count, range(1, most_count)));

struct Sell {
  Goods goods;
};
ORRERY_DESCRIBE(Sell, goods);

}  // namespace orrery::rpg
