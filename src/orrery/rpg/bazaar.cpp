#include "orrery/rpg/bazaar.hpp"

#include <algorithm>

#include "orrery/rpg/detail/deals.hpp"

namespace orrery::rpg {
namespace listing {

/// When a character listed goods that may not have come back from the database yet.
struct ListedLately {
  List<std::uint64_t> ticks;
};
ORRERY_DESCRIBE(ListedLately, ticks);

namespace {

std::ptrdiff_t count_on_their_way(const World& world, Entity body) {
  const auto* lately = world.find<ListedLately>(body);
  const auto is_recent = [&world](std::uint64_t tick) { return tick + world.ticks(3) > world.tick(); };
  return lately ? std::ranges::count_if(lately->ticks, is_recent) : 0;
}

Refusal publish_listing(World& world, Entity body, const Listing& listed, const Goods& held) {
  if (!deals::can_record(world)) return Refusal::cannot_record;
  if (const Refusal why = transfer(world, {{body, outside, held}}); why != Refusal::none) return why;
  if (count_on_their_way(world, body) == 0) world.add<ListedLately>(body);
  world.edit<ListedLately>(body).ticks.push_back(world.tick());
  store(world, body);
  publish(world, deals::bundle_of(Any{listed}, {{held.item, held.count, held.wear, held.charges_used}}));
  return Refusal::none;
}

/// The buyer pays first, and is paid back if someone at another server has been quicker.
Refusal claim_listing(World& world, Entity body, Entity lot, const TakeListing& wanted) {
  if (!deals::can_record(world)) return Refusal::cannot_record;
  const std::uint64_t buyer = as_seller(world, body).character;
  const Goods price = goods(coins, wanted.price), proceeds = goods(coins, world.get<Listing>(lot).proceeds);
  const bool is_sale = buyer != wanted.seller.character;
  List<Move> moves{{lot, body, wanted.goods}};
  if (is_sale) moves.push_back({body, outside, price});
  if (const Refusal why = why_not_transfer(world, moves); why != Refusal::none) return why;

  List<Parcel> won{deals::mail_to(buyer, {wanted.goods})}, lost;
  if (is_sale && proceeds.count > 0) won.push_back(deals::mail_to(wanted.seller.character, {proceeds}));
  if (is_sale) lost.push_back(deals::mail_to(buyer, {price}));
  store(world, body);
  claim(world, lot, std::move(won), std::move(lost));
  return is_sale ? transfer(world, {{body, outside, price}}) : Refusal::none;
}

/// Visits `(Entity, const TakeListing&)` for each.
template <class Function>
void each_in(const World& world, Name market, Function function) {
  for (const auto [entity, listed, escrow] : world.query<Entity, const Listing, const Inventory>()) {
    if (listed.market == market && !escrow.items.empty()) {
      function(entity, TakeListing{listed.seller, escrow.items[0], listed.price});
    }
  }
}

Refusal list_goods(World& world, Entity body, const ListGoods& command) {
  const auto* stall = world.find<Bazaar>(host_of(world, body, Venue::bazaar));
  if (!stall) return Refusal::out_of_reach;
  if (command.price < 1 || command.price > most_count) return Refusal::bad_count;
  if (command.goods.item.name == coins) return Refusal::not_wanted;
  if (const Refusal why = why_not_part_with(world, body, command.goods); why != Refusal::none) return why;
  const Seller seller = as_seller(world, body);
  const auto listed_now = std::ranges::count(listings_in(world, stall->market), seller, &TakeListing::seller);
  if (listed_now + count_on_their_way(world, body) >= stall->most_listings) return Refusal::too_many;
  const std::int64_t parts_per_million = math::to_int(math::round(std::clamp(stall->fee, 0.0F, 1.0F) * 1e6F));
  const auto fee = static_cast<std::int32_t>((command.price * parts_per_million + 500'000) / 1'000'000);
  const Listing listed{stall->market, seller, command.price, command.price - fee};
  if (is_served(world)) return publish_listing(world, body, listed, command.goods);
  const Entity escrow = world.spawn_in(Level{}, listed, Inventory{.slots = endless_slots});
  return transfer(world, {{body, escrow, command.goods}});
}

Refusal take_listing(World& world, Entity body, const TakeListing& wanted) {
  const auto* stall = world.find<Bazaar>(host_of(world, body, Venue::bazaar));
  if (!stall) return Refusal::out_of_reach;
  Entity escrow;
  each_in(world, stall->market, [&](Entity entity, const TakeListing& listed) {
    if (listed == wanted && !escrow) escrow = entity;
  });
  if (!escrow) return Refusal::not_held;
  const bool is_sale = wanted.seller != as_seller(world, body);
  if (is_sale && !rules_of(world).find<ItemRule>(wanted.goods.item)) return Refusal::unknown_item;
  if (world.has<Lot>(escrow)) return claim_listing(world, body, escrow, wanted);

  List<Move> moves{{escrow, body, wanted.goods}};
  if (is_sale) {
    const std::int32_t proceeds = world.get<Listing>(escrow).proceeds;
    if (proceeds < wanted.price) moves.push_back({body, outside, goods(coins, wanted.price - proceeds)});
    if (proceeds > 0) {
      // It is tried first, so that a refusal leaves no empty parcel behind.
      moves.push_back({body, outside, goods(coins, proceeds)});
      if (const Refusal why = why_not_transfer(world, moves); why != Refusal::none) return why;
      moves.back().to = parcel_for(world, wanted.seller.player);
    }
  }
  const Refusal why = transfer(world, moves);
  if (why == Refusal::none) world.destroy(escrow);
  return why;
}

void show_listings(World& world, Player player, Entity /*body*/, Entity host) {
  const auto* stall = world.find<Bazaar>(host);
  for (const auto [entity, listed] : world.query<Entity, const Listing>()) {
    if (!stall || listed.market != stall->market) continue;
    reveal<Listing>(world, player, entity);
    reveal<Inventory>(world, player, entity);
  }
}

}  // namespace
}  // namespace listing

Seller as_seller(const World& world, Entity body) {
  const auto* persona = world.find<Persona>(body);
  return persona ? Seller{{}, persona->id, persona->name} : Seller{world.get<Player>(body)};
}

List<TakeListing> listings_in(const World& world, Name market) {
  List<TakeListing> all;
  listing::each_in(world, market, [&](Entity, const TakeListing& listed) { all.push_back(listed); });
  return all;
}

void bazaar(Game& game) {
  game.add(visits);
  part<Bazaar>(game, "Where players list goods for each other to buy.")
      .input("open", "The activator visits it. This runs until they have done.",
             [](const ActionCall& call) { return run_visit(call, Venue::bazaar); });
  deals::on_deal<ListGoods>(game, listing::list_goods);
  deals::on_deal<TakeListing>(game, listing::take_listing);
  deals::show_visitors(game, Venue::bazaar, "bazaar.show", listing::show_listings);
}

}  // namespace orrery::rpg
