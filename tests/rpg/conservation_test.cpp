// Whatever players send, and however ticks are undone, no item or coin comes or goes but by a shop, a use or a start.

#include <map>

#include "market.hpp"
#include "orrery/rpg/bazaar.hpp"
#include "orrery/rpg/chests.hpp"
#include "orrery/rpg/death.hpp"
#include "orrery/rpg/equipment.hpp"
#include "orrery/rpg/loot.hpp"
#include "orrery/rpg/shops.hpp"
#include "orrery/rpg/trade.hpp"
#include "orrery/world/history.hpp"
#include "orrery/world/inputs.hpp"

namespace orrery::test {
namespace {

using namespace rpg;

constexpr std::uint32_t seats = 3;
constexpr std::array names{"coins", "potion", "gem", "sword", "shield", "pike", "ring", "key", "wand", "nonsense"};

/// Commands that stand for what is no player's doing.
struct Opens {
  Entity host;
};
ORRERY_DESCRIBE(Opens, host);
struct Goes {
  Vec2 to;
};
ORRERY_DESCRIBE(Goes, to);
struct Perishes {};
ORRERY_DESCRIBE(Perishes);

/// Mostly sensible, and often not.
struct Mischief {
  const World& world;
  Random& random;
  const std::array<Entity, 3>& hosts;

  std::int32_t count(std::int32_t most) {
    constexpr std::array odd{0, -1, INT32_MIN, INT32_MAX, most_count, 429'496'730};
    return random.chance(0.1F) ? random.pick(odd) : random.between(1, math::clamp(most, 1, 20));
  }
  Goods among(const List<Goods>& held) {
    const Goods some = held.empty() || random.chance(0.15F) ? goods(random.pick(names)) : random.pick(held);
    return some.times(count(some.count));
  }

  Any command(Entity body) {
    const Visit* visit = world.find<Visit>(body);
    const Goods own = among(goods_of(world, body));
    if (!visit || random.chance(0.15F)) return anywhere(own);
    switch (random.chance(0.9F) ? visit->venue : static_cast<Venue>(random.below(4))) {
      case Venue::chest:
        return random.chance(0.4F) ? Any{PutInChest{own}} : Any{TakeFromChest{among(goods_of(world, hosts[0]))}};
      case Venue::shop: return random.chance(0.5F) ? Any{Sell{own}} : Any{Buy{{random.pick(names)}, count(2)}};
      case Venue::trade: return in_trade(body, own);
      case Venue::bazaar: break;
    }
    const List<TakeListing> listed = listings_in(world, {});
    return listed.empty() || random.chance(0.4F) ? Any{ListGoods{own, count(20)}} : Any{random.pick(listed)};
  }

  Any in_trade(Entity body, const Goods& own) {
    const Offer offer = world.has<Offer>(body) ? world.get<Offer>(body) : Offer{};
    if (random.chance(0.5F)) return Any{AcceptTrade{offer.revision - random.below(4) / 3}};
    return random.chance(0.8F) ? Any{OfferGoods{own}} : Any{WithdrawGoods{among(offer.goods)}};
  }

  Any anywhere(const Goods& own) {
    switch (random.weighted({2, 1, 2, 1, 1, 6, 1, 3, 0.1F})) {
      case 0: return Any{Opens{random.pick(hosts)}};
      case 1: return Any{DropItem{own}};
      case 2: return Any{Equip{own, {random.chance(0.8F) ? "" : "off_hand"}}};
      case 3: return Any{Unequip{own}};
      case 4: return Any{UseItem{own}};
      case 5: return Any{AskToTrade{{random.below(seats + 1)}}};
      case 6: return Any{EndVisit{}};
      case 7: return Any{Goes{{random.chance(0.5F) ? 0.0F : 20.0F, 0}}};
      default: return Any{Perishes{}};
    }
  }

  TickInput input() {
    TickInput all;
    for (std::uint32_t index = 0; index < seats; ++index) {
      PlayerInput& own = all.of({index});
      own.join = random.chance(0.3F);
      own.leave = random.chance(0.01F);
      for (std::uint32_t left = random.below(3); left > 0; --left)
        own.commands.push_back(command(body_of(world, {index})));
    }
    return all;
  }
};

/// What the shop and the wand have made and used up. It is state, so it rolls back.
struct Ledger {
  std::array<std::int64_t, names.size()> made{};
};
ORRERY_DESCRIBE(Ledger, made);

struct Conservation : Market {
  Game& watched_game() {
    Game& made = new_game();
    made.on_command<Opens>([](World& in, Player player, const Opens& opens) {
      const Venue venue = in.has<Chest>(opens.host)  ? Venue::chest
                          : in.has<Shop>(opens.host) ? Venue::shop
                                                     : Venue::bazaar;
      run_visit({in, opens.host, body_of(in, player)}, venue);
    });
    made.on_command<Goes>(
        [](World& in, Player player, const Goes& goes) { in.edit<Transform>(body_of(in, player)).position = goes.to; });
    made.on_command<Perishes>([](World& in, Player player, const Perishes&) { kill(in, body_of(in, player)); });
    made.on<Transferred>([this](World& in, const Transferred& done) { note(in, done.moves); });
    return made;
  }

  /// Only an exchange of one kind of goods for coins at the shop's prices, and a spent wand, are entered.
  void note(World& in, std::span<const Move> moves) {
    const Move& first = moves[0];
    const bool is_bought = first.from == outside && moves.size() == 2;
    const bool is_sold = first.to == outside && moves.size() == 2 && moves[1].from == outside;
    const bool is_spent = first.to == outside && moves.size() == 1 && first.goods.charges_used == 1;
    if (moves.size() > 1 && moves.back().from == first.to && first.from != first.to && !is_bought && !is_sold &&
        !in.has<Listing>(first.from) && in.has<Player>(first.to)) {
      ++swaps;
    }
    sales += moves.size() > 1 && in.has<Listing>(first.from) ? 1 : 0;
    if (!is_bought && !is_sold && !is_spent) return;
    ++shop_deals;
    for (const Move& move : moves) {
      const auto place =
          static_cast<std::size_t>(std::ranges::find(names, move.goods.item.name.view()) - names.begin());
      in.edit<Ledger>().made.at(place) += move.from == outside ? move.goods.count : -move.goods.count;
    }
  }

  int swaps = 0, sales = 0, shop_deals = 0;
};

TEST_F(Conservation, RandomCommandsDeathsLeavingAndRollbacksLoseAndMakeNothing) {
  write("prefabs/hero.toml", R"(Actor = {}
    Afterlife = { fate = "respawns", seconds = 0.05 }
    Loot = { spills = true }
    Inventory.slots = 8
    Inventory.items = { coins = 90, potion = 7, gem = 1, sword = { slot = "hand" }, shield = 1, ring = 1, wand = 1, key = 1 })");
  Game& watched = watched_game();
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    start(joining(seats), &watched);
    const std::array hosts{world.spawn(Chest{}, Inventory{{goods("pike", 2)}, 5}, Transform{}),
                           world.spawn(Shop{{"smith"}}, Transform{}), world.spawn(Bazaar{}, Transform{})};
    std::map<std::string, std::int64_t> at_first;
    for (const char* name : names) at_first[name] = in_all(name);

    History history{world, {.snapshots = 9}};
    Random random = Random::seeded(seed);
    for (int step = 0; step < 1000; ++step) {
      if (random.chance(0.05F)) history.restore(world.tick() - random.below(8));
      game->step(world, Mischief{world, random, hosts}.input());
      history.save();
      for (std::size_t i = 0; i < names.size(); ++i) {
        ASSERT_EQ(in_all(names[i]), at_first[names[i]] + world.get<Ledger>().made[i])
            << names[i] << " with seed " << seed << " at step " << step;
      }
      for (const auto [inventory] : world.query<const Inventory>().everywhere()) {
        ASSERT_LE(slots_used(rules_of(world), inventory.items), inventory.slots);
        for (const Goods& each : inventory.items) ASSERT_GT(each.count, 0);
      }
    }
  }
  EXPECT_GT(std::min({swaps, sales, shop_deals}), 10) << "the mischief must reach each kind of deal";
}

}  // namespace
}  // namespace orrery::test
