// Chests, shops, trade and the bazaar.

#include "market.hpp"
#include "orrery/rpg/bazaar.hpp"
#include "orrery/rpg/chests.hpp"
#include "orrery/rpg/death.hpp"
#include "orrery/rpg/outfits.hpp"
#include "orrery/rpg/trade.hpp"

namespace orrery::test {
namespace {

using namespace rpg;
using enum Refusal;

struct Dealing : Market {
  template <class Part>
  Entity visit(Part part) {
    const Entity host = world.spawn(std::move(part), Transform{{10, 0}});
    wire(host, "open");
    return host;
  }

  void begin_trade() {
    send(AskToTrade{{1}}, 0);
    send(AskToTrade{{0}}, 1);
    ASSERT_TRUE(world.has<Offer>(hero(0)) && world.has<Offer>(hero(1)));
  }
  const Offer& offer(std::uint32_t index) const { return world.get<Offer>(hero(index)); }
  Refusal accept(std::uint32_t index) { return send(AcceptTrade{offer(index).revision}, index); }
};

TEST_F(Dealing, AChestRollsItsLootOnceAndNeedsAVisit) {
  start(2);
  const Entity chest = visit(Chest{.loot = {"gems"}});
  expect_refused(TakeFromChest{goods("gem")}, out_of_reach, 1);
  expect_refused(TakeFromChest{goods("gem", 3)}, not_held);
  expect_refused(TakeFromChest{goods("gem", -1)}, bad_count);
  grant("sword", 3);
  grant("key");
  EXPECT_EQ(send(TakeFromChest{goods("gem", 2)}), none);
  EXPECT_EQ(held("gem"), 1);
  expect_refused(TakeFromChest{goods("gem")}, no_room);
  expect_refused(PutInChest{goods("key")}, bound);
  EXPECT_EQ(send(PutInChest{goods(coins, 50)}), none);
  EXPECT_TRUE(resumes_exactly(*game, world, 5));

  world.edit<Transform>(hero()).position.x = -40;
  expect_refused(TakeFromChest{goods(coins)}, out_of_reach);
  EXPECT_FALSE(world.has<Visit>(hero()));
  wire(chest, "open", 1);
  EXPECT_EQ(in_all("gem"), 2);
  kill(world, hero(1));
  wait();
  EXPECT_FALSE(world.has<Visit>(hero(1)));
}

TEST_F(Dealing, AShopKeepsToItsPricesStockAndConditions) {
  start();
  const Entity shop = visit(Shop{{"smith"}});
  expect_refused(Buy{{"crown"}}, not_for_sale);
  expect_refused(Buy{{"wand"}}, not_for_sale);
  expect_refused(Buy{{"potion"}, 6}, cannot_pay);
  expect_refused(Buy{{"potion"}, 429'496'730}, cannot_pay);
  expect_refused(Buy{{"potion"}, -1}, bad_count);
  EXPECT_EQ(send(Buy{{"sword"}}), none);
  EXPECT_EQ(held(coins), 20);
  grant(coins, 200);
  expect_refused(Buy{{"sword"}}, sold_out);
  expect_refused(Buy{{"gem"}, 4}, no_room);
  EXPECT_TRUE(resumes_exactly(*game, world, 5));
  wire(shop, "restock; $royal = true");
  EXPECT_EQ(send(Buy{{"sword"}}), none);
  EXPECT_EQ(send(Buy{{"crown"}}), none);
  EXPECT_EQ(held(coins), 185);
  send(EndVisit{});
  expect_refused(Buy{{"potion"}}, out_of_reach);
}

TEST_F(Dealing, AShopPaysLessForWearAndNeverMoreThanItAsks) {
  start();
  const Entity shop = visit(Shop{{"smith"}});
  EXPECT_EQ(price_paid(world, shop, goods("sword")), 15);
  EXPECT_EQ(price_paid(world, shop, {.item = {"sword"}, .wear = 1}), 7);
  send(Buy{{"gem"}, 2});
  EXPECT_EQ(send(Sell{goods("gem", 2)}), none);
  EXPECT_EQ(held(coins), 50);
  grant("pike");
  expect_refused(Sell{goods("pike")}, not_wanted);
  expect_refused(Sell{goods(coins)}, not_wanted);
  expect_refused(Sell{goods("gem")}, not_held);
}

TEST_F(Dealing, ATradeNeedsBothToAskAndToAccept) {
  start(3);
  grant("gem");
  world.edit<Transform>(hero(2)).position.x = 100;
  for (const std::uint32_t other : {0U, 2U, 9U, UINT32_MAX}) expect_refused(AskToTrade{{other}}, out_of_reach);
  begin_trade();
  expect_refused(OfferGoods{goods("gem")}, not_held, 1);
  send(OfferGoods{goods("gem")});
  expect_refused(OfferGoods{goods("gem")}, not_held);
  expect_refused(WithdrawGoods{goods("gem", -1)}, bad_count);
  send(OfferGoods{goods(coins, 40)}, 1);
  accept(0);
  EXPECT_TRUE(resumes_exactly(*game, world, 5));
  EXPECT_EQ(held("gem"), 1);
  EXPECT_EQ(accept(1), none);
  EXPECT_EQ(held("gem", 1), 1);
  EXPECT_EQ(held(coins), 90);
  EXPECT_FALSE(world.has<Visit>(hero(0)) || world.has<Visit>(hero(1)));
}

TEST_F(Dealing, AnOfferThatChangesClearsBothAcceptances) {
  start(2);
  grant("gem", 2);
  begin_trade();
  send(OfferGoods{goods("gem", 2)});
  accept(1);
  const std::uint32_t seen = offer(1).revision;
  send(WithdrawGoods{goods("gem")});
  EXPECT_FALSE(offer(0).is_accepted || offer(1).is_accepted);
  accept(0);
  expect_refused(AcceptTrade{seen}, changed, 1);

  send(DropItem{goods("gem", 2)});
  EXPECT_TRUE(offer(0).goods.empty());
  EXPECT_FALSE(offer(0).is_accepted);
}

TEST_F(Dealing, SeveralItemsAreNotTradedIntoOneFreeSlot) {
  start(2);
  grant("gem", 2);
  grant("sword", 2, 1);
  begin_trade();
  send(OfferGoods{goods("gem", 2)});
  send(OfferGoods{goods(coins, 10)}, 1);
  accept(0);
  grant("sword", 1, 1);
  expect_refused(AcceptTrade{offer(1).revision}, no_room, 1);
}

TEST_F(Dealing, LeavingOrACrashAtAnyStepOfATradeIsAllOrNothing) {
  const std::vector<std::function<void()>> steps{[&] { send(AskToTrade{{1}}, 0); },
                                                 [&] { send(AskToTrade{{0}}, 1); },
                                                 [&] { send(OfferGoods{goods("gem")}, 0); },
                                                 [&] { send(OfferGoods{goods(coins, 40)}, 1); },
                                                 [&] { accept(0); },
                                                 [&] { accept(1); }};
  for (std::size_t done = 0; done <= steps.size(); ++done) {
    for (const List<std::uint32_t>& leavers : {List<std::uint32_t>{0}, {1}, {0, 1}}) {
      start(2);
      grant("gem");
      for (std::size_t i = 0; i < done; ++i) steps[i]();
      if (leavers.size() == 2) world = through_a_save(world);
      for (const std::uint32_t leaver : leavers) come_or_go(leaver, false);
      EXPECT_TRUE(world.query<const Offer>().empty() && world.query<const TradeRequest>().empty());
      for (const std::uint32_t leaver : leavers) come_or_go(leaver, true);
      const bool is_made = done == steps.size();
      EXPECT_EQ(held("gem", is_made ? 1 : 0), 1);
      EXPECT_EQ(held(coins), is_made ? 90 : 50);
      EXPECT_EQ(in_all("gem"), 1);
      EXPECT_EQ(in_all(coins), 100);
    }
  }
}

TEST_F(Dealing, TheBazaarHoldsGoodsAndPaysASellerWhoWasAway) {
  start(2);
  grant("gem", 3);
  const Entity stall = visit(Bazaar{.fee = 0.1F, .most_listings = 2});
  expect_refused(ListGoods{goods("gem"), -5}, bad_count);
  expect_refused(ListGoods{goods("gem", 4), 5}, not_held);
  send(ListGoods{goods("gem"), 30});
  send(ListGoods{goods("gem"), 60});
  expect_refused(ListGoods{goods("gem"), 5}, too_many);
  EXPECT_EQ(held("gem"), 1);
  come_or_go(0, false);

  wire(stall, "open", 1);
  const Seller first{Player{0}};
  expect_refused(TakeListing{first, goods("gem"), 1}, not_held, 1);
  expect_refused(TakeListing{first, goods("gem"), 60}, cannot_pay, 1);
  EXPECT_EQ(send(TakeListing{first, goods("gem"), 30}, 1), none);
  expect_refused(TakeListing{first, goods("gem"), 30}, not_held, 1);
  EXPECT_TRUE(resumes_exactly(*game, world, 5));
  come_or_go(0, true);
  EXPECT_EQ(held(coins), 77);

  visit(Bazaar{"elsewhere"});
  expect_refused(TakeListing{first, goods("gem"), 60}, not_held);
  visit(Bazaar{});
  EXPECT_EQ(send(TakeListing{first, goods("gem"), 60}), none);
  EXPECT_EQ(held("gem"), 2);
  EXPECT_EQ(held(coins), 77);
}

TEST_F(Dealing, AnOutfitBringsOnlyWhatItsShopSellsAndOnlyOnce) {
  TickInput input = joining();
  input.of({0}).brings = Any{Outfit{{goods(coins, 999),
                                     goods("gem"),
                                     goods("potion", -3),
                                     goods("potion", 9),
                                     goods("potion"),
                                     {.item = {"sword"}, .wear = -50, .slot = {"off_hand"}},
                                     {.item = {"shield"}, .slot = {"off_hand"}}}}};
  start(input);
  for (int joins = 0; joins < 2; ++joins) {
    EXPECT_THAT(goods_of(world, hero()),
                testing::UnorderedElementsAre(goods(coins, 50), goods("potion", 2), goods("sword"),
                                              Goods{.item = {"shield"}, .slot = {"off_hand"}}));
    come_or_go(0, false);
    game->step(world, input);
  }
  wire(hero(), "earn(25)");
  EXPECT_TRUE(std::ranges::any_of(world.cues(), [](const Cue& cue) { return cue.value.as<Earned>() != nullptr; }));
}

}  // namespace
}  // namespace orrery::test
