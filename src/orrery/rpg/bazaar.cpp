#include "orrery/rpg/bazaar.hpp"

#include <algorithm>

#include "orrery/rpg/detail/deals.hpp"

namespace orrery::rpg {
namespace listing {
namespace {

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
  const Player seller = world.get<Player>(body);
  if (std::ranges::count(listings_in(world, stall->market), seller, &TakeListing::seller) >= stall->most_listings) {
    return Refusal::too_many;
  }
  const std::int64_t parts_per_million = math::to_int(math::round(std::clamp(stall->fee, 0.0F, 1.0F) * 1e6F));
  const auto fee = static_cast<std::int32_t>((command.price * parts_per_million + 500'000) / 1'000'000);
  const Entity escrow = world.spawn_in(Level{}, Listing{stall->market, seller, command.price, command.price - fee},
                                       Inventory{.slots = endless_slots});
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

  List<Move> moves{{escrow, body, wanted.goods}};
  if (wanted.seller != world.get<Player>(body)) {
    if (!rules_of(world).find<ItemRule>(wanted.goods.item)) return Refusal::unknown_item;
    const std::int32_t proceeds = world.get<Listing>(escrow).proceeds;
    if (proceeds < wanted.price) moves.push_back({body, outside, goods(coins, wanted.price - proceeds)});
    if (proceeds > 0) {
      // It is tried first, so that a refusal leaves no empty parcel behind.
      moves.push_back({body, outside, goods(coins, proceeds)});
      if (const Refusal why = why_not_transfer(world, moves); why != Refusal::none) return why;
      moves.back().to = parcel_for(world, wanted.seller);
    }
  }
  const Refusal why = transfer(world, moves);
  if (why == Refusal::none) world.destroy(escrow);
  return why;
}

}  // namespace
}  // namespace listing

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
}

}  // namespace orrery::rpg
