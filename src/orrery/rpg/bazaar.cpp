#include "orrery/rpg/bazaar.hpp"

#include <algorithm>
#include <map>

#include "orrery/core/sort.hpp"
#include "orrery/rpg/detail/deals.hpp"

namespace orrery::rpg {
namespace listing {

/// When a character listed goods that may not have come back from the database yet.
struct ListedLately {
  List<std::uint64_t> ticks;
};
ORRERY_DESCRIBE(ListedLately, ticks);

namespace {

List<std::uint64_t> on_their_way(const World& world, Entity body) {
  const auto* lately = world.find<ListedLately>(body);
  List<std::uint64_t> ticks = lately ? lately->ticks : List<std::uint64_t>{};
  ticks.erase_if([&world](std::uint64_t tick) { return tick + world.ticks(3) <= world.tick(); });
  return ticks;
}

Refusal publish_listing(World& world, Entity body, const Listing& listed, const Goods& held) {
  if (!deals::can_record(world)) return Refusal::cannot_record;
  if (const Refusal why = transfer(world, {{body, outside, held}}); why != Refusal::none) return why;
  ListedLately lately{on_their_way(world, body)};
  lately.ticks.push_back(world.tick());
  world.add(body, std::move(lately));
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
  if (listed_now + std::ssize(on_their_way(world, body)) >= stall->most_listings) return Refusal::too_many;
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

/// A cache of the listings, in the orders that visitors ask for.
struct Catalogue {
  struct Line {
    std::uint64_t market = 0, seller = 0;
    std::string_view title;
    double price_each = 0;
    Entity entity;
  };

  static const Catalogue& of(const World& world) {
    auto& own = world.cache<Catalogue>();
    const auto all = world.query<Entity, const Listing, const Inventory>();
    if (std::exchange(own.version, all.version()) == all.version()) return own;
    own.titles.clear();
    own.by_title.clear();
    for (const auto [entity, listed, escrow] : all) {
      if (escrow.items.empty()) continue;
      const Goods& held = escrow.items[0];
      std::string& title = own.titles[held.item.name];
      if (title.empty()) title = item_title(rules_of(world), held.item.name);
      own.by_title.push_back(
          {listed.market.hash(), listed.seller.character, title, 1.0 * listed.price / held.count, entity});
    }
    sort_by(own.by_title, [](const Line& line) { return std::tuple{line.market, line.title, line.price_each}; });
    own.by_seller = own.by_title;
    sort_by(own.by_seller, &stall_of);
    return own;
  }

  static std::pair<std::uint64_t, std::uint64_t> stall_of(const Line& line) { return {line.market, line.seller}; }

  std::optional<std::uint64_t> version;
  std::map<Name, std::string> titles;
  std::vector<Line> by_title, by_seller;
};

void show_listings(World& world, Player player, Entity body, Entity host) {
  const auto* stall = world.find<Bazaar>(host);
  if (!stall) return;
  const auto show = [&](const auto& lines) {
    for (const Catalogue::Line& line : lines) {
      reveal<Listing>(world, player, line.entity);
      reveal<Inventory>(world, player, line.entity);
    }
  };
  const Catalogue& catalogue = Catalogue::of(world);
  const std::uint64_t market = stall->market.hash();
  const std::span<const Catalogue::Line> all =
      std::ranges::equal_range(catalogue.by_title, market, {}, &Catalogue::Line::market);
  const auto* turned = world.find<BazaarPage>(body);
  const auto pages = static_cast<std::int32_t>((std::max<std::size_t>(all.size(), 1) - 1) / BazaarPage::listings + 1);
  const BazaarPage page{std::clamp(turned ? turned->number : 1, 1, pages), pages};
  const auto rest = all.subspan(static_cast<std::size_t>(page.number - 1) * BazaarPage::listings);
  show(rest.first(std::min(rest.size(), BazaarPage::listings)));
  show(std::ranges::equal_range(catalogue.by_seller, std::pair{market, as_seller(world, body).character}, {},
                                &Catalogue::stall_of));
  if (!turned || turned->number != page.number || turned->count != pages) world.add(body, page);
}

void turn_page(World& world, Player player, const TurnToPage& command) {
  if (auto* page = world.try_edit<BazaarPage>(body_of(world, player))) page->number = command.number;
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
  game.on_command<TurnToPage>(listing::turn_page);
  game.on<VisitEnded>([](World& world, const VisitEnded& visit) { world.remove<BazaarPage>(visit.visitor); });
  deals::show_visitors(game, Venue::bazaar, "bazaar.show", listing::show_listings);
}

}  // namespace orrery::rpg
