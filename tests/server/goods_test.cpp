// Items and money on a server: what is confirmed has been written, and nothing is lost or doubled.

#include "audit.hpp"
#include "orrery/logic/actor.hpp"
#include "orrery/rpg/bazaar.hpp"
#include "orrery/rpg/chests.hpp"
#include "orrery/rpg/quests.hpp"
#include "orrery/rpg/stats.hpp"
#include "orrery/rpg/trade.hpp"
#include "orrery/scene/tile_map.hpp"
#include "orrery/world/belonging.hpp"
#include "orrery/world/persistence.hpp"
#include "rig.hpp"

namespace orrery::test {
namespace {

using namespace rpg;
using testing::ElementsAre;
using testing::IsEmpty;

Audit::Wealth bag_of(const Guest& guest) {
  Audit::Wealth wealth;
  wealth.add(goods_of(guest.world(), guest.body()));
  return wealth;
}

Refusal refusal_of(const Guest& guest) {
  Refusal why = Refusal::none;
  for (const Any& cue : guest.cues) why = cue.as<Refused>() ? cue.as<Refused>()->why : why;
  return why;
}

struct Possessions : OnEachDatabase {
  /// Ann has the gems 0 and 1, and Bob 10 and 11.
  void SetUp() override {
    rig.start();
    enter_both();
  }

  void enter_both(const std::string& bobs_server = "town") {
    rig.guests.clear();
    ann = &rig.enter("Ann", Any{Dowry{0}});
    bob = &rig.enter("Bob", Any{Dowry{10}}, bobs_server);
  }

  /// Bob goes to the wilds, which a second server runs.
  void split_up() {
    act(*bob, Travel{"wilds"});
    rig.stop();
    rig.start("town", {"main"});
    rig.start("wilds", {"wilds"});
    enter_both("wilds");
  }

  void crash_and_return() {
    rig.start();
    enter_both();
  }

  template <class Command>
  void act(Guest& guest, const Command& command) {
    guest.send(command);
    rig.run(0.5);
  }

  /// Ann offers a gem for 10 coins, and has accepted.
  void haggle() {
    act(*ann, AskToTrade{(*bob)->replica()->player()});
    act(*bob, AskToTrade{(*ann)->replica()->player()});
    act(*ann, OfferGoods{gem(0)});
    act(*bob, OfferGoods{goods(coins, 10)});
    act(*ann, acceptance(*ann));
  }
  static AcceptTrade acceptance(const Guest& guest) { return {guest.world().get<Offer>(guest.body()).revision}; }

  Audit written() { return audit(rig.database.url(), rig.game); }

  Guest *ann = nullptr, *bob = nullptr;
};
ON_BOTH_DATABASES(Possessions);

TEST_P(Possessions, ATradeIsInTheDatabaseBeforeEitherSideSeesItsGains) {
  haggle();
  EXPECT_THAT(bob->world().get<Offer>(bob->world().get<Visit>(bob->body()).host).goods, ElementsAre(gem(0)));
  bob->send(acceptance(*bob));
  const World& world = rig.server().world();
  ASSERT_TRUE(rig.run_until([&] { return !world.has<Offer>(rig.body_of("Bob")); }));
  EXPECT_EQ(count_of(goods_of(world, rig.body_of("Bob")), "gem"), 2);
  EXPECT_EQ(count_of(goods_of(world, rig.body_of("Ann")), coins), 100);
  EXPECT_THAT(written().held["Bob"].gems, ElementsAre(0, 10, 11));

  ASSERT_TRUE(rig.run_until([&] { return bag_of(*bob).gems.contains(0); }));
  crash_and_return();
  EXPECT_THAT(bag_of(*ann).gems, ElementsAre(1));
  EXPECT_THAT(bag_of(*bob).gems, ElementsAre(0, 10, 11));
  EXPECT_EQ(bag_of(*ann).coins, 110);
  EXPECT_EQ(bag_of(*bob).coins, 90);
  rig.run(3);
  crash_and_return();
  EXPECT_EQ(bag_of(*ann).coins, 110);
}

TEST_P(Possessions, WhileTheDatabaseIsAwayTradesAreRefusedAndPlayGoesOn) {
  haggle();
  rig.database.go_away();
  ASSERT_TRUE(rig.run_until([&] { return bob->world().get<Served>().is_database_away; }));
  act(*bob, acceptance(*bob));
  EXPECT_EQ(refusal_of(*bob), Refusal::cannot_record);
  act(*ann, DropItem{gem(1)});
  EXPECT_EQ(refusal_of(*ann), Refusal::cannot_record);
  EXPECT_THAT(bag_of(*ann).gems, ElementsAre(0, 1));
  give(rig.server().world(), rig.body_of("Ann"), goods(coins, 5));
  rig.run(4);
  EXPECT_EQ(bag_of(*ann).coins, 105);

  rig.database.come_back();
  ASSERT_TRUE(rig.run_until_really([&] { return !bob->world().get<Served>().is_database_away; }));
  act(*bob, acceptance(*bob));
  crash_and_return();
  EXPECT_EQ(bag_of(*ann).coins, 115);
  EXPECT_EQ(rig.logged("database_away").size(), 1);
}

TEST_P(Possessions, WhileTheDatabaseIsAwayAnothersPileStaysAndSaysWhy) {
  World& world = rig.server().world();
  world.edit<Transform>(rig.body_of("Ann")).position.x = 100;
  act(*ann, DropItem{gem(1)});
  rig.database.go_away();
  ASSERT_TRUE(rig.run_until([&] { return bob->world().get<Served>().is_database_away; }));
  world.edit<Transform>(rig.body_of("Bob")).position.x = 100;
  rig.run(0.5);
  EXPECT_EQ(refusal_of(*bob), Refusal::cannot_record);
  EXPECT_THAT(bag_of(*bob).gems, ElementsAre(10, 11));
  rig.database.come_back();
}

TEST_P(Possessions, ATradeThatMeetsAnOutageWaitsInEscrow) {
  haggle();
  bob->send(acceptance(*bob));
  rig.game.on<Transferred>([this](World&, const Transferred& done) {
    if (done.moves.size() == 2) rig.database.go_away();
  });
  rig.run(2);
  EXPECT_THAT(bag_of(*ann).gems, ElementsAre(1));
  EXPECT_THAT(bag_of(*bob).gems, ElementsAre(10, 11));

  rig.database.come_back();
  EXPECT_TRUE(rig.run_until_really([&] { return bag_of(*bob).gems.contains(0) && bag_of(*ann).coins == 110; }));
}

TEST_P(Possessions, WhatIsDroppedOutlastsACrashAndIsPickedUpOnce) {
  rig.server().world().edit<Transform>(rig.body_of("Ann")).position = {100, 0};
  act(*ann, DropItem{gem(0)});
  rig.server().world().edit<Transform>(rig.body_of("Ann")).position = {200, 0};
  rig.run(3);
  crash_and_return();
  EXPECT_THAT(bag_of(*ann).gems, ElementsAre(1));

  rig.server().world().edit<Transform>(rig.body_of("Bob")).position = {100, 0};
  ASSERT_TRUE(rig.run_until([&] { return bag_of(*bob).gems.contains(0); }));
  crash_and_return();
  rig.run(3);
  EXPECT_THAT(bag_of(*bob).gems, ElementsAre(0, 10, 11));
  EXPECT_THAT(written().all.gems, ElementsAre(0, 1, 10, 11));
  EXPECT_TRUE(rig.server().world().query<With<Pickup>>().empty());
}

TEST_P(Possessions, AChestOfTheMapKeepsWhatPlayersPutIn) {
  act(*ann, CallAt{false});
  act(*ann, PutInChest{gem(0)});
  crash_and_return();
  EXPECT_EQ((rig.server().world().query<With<Chest>, With<MapObject>>().in(main_level).size()), 1);
  act(*bob, CallAt{false});
  EXPECT_THAT(goods_of(bob->world(), bob->world().get<Visit>(bob->body()).host), ElementsAre(gem(0)));
  act(*bob, TakeFromChest{gem(0)});
  crash_and_return();
  EXPECT_THAT(bag_of(*bob).gems, ElementsAre(0, 10, 11));
  EXPECT_THAT(written().all.gems, ElementsAre(0, 1, 10, 11));
}

TEST_P(Possessions, EachHasTheirOwnLockerAtEveryServer) {
  const auto locker_of = [](const Guest& guest) {
    return goods_of(guest.world(),
                    contents_of(guest.world(), guest.world().get<Visit>(guest.body()).host, guest.body()));
  };
  act(*bob, CallAt{false, "bank"});
  act(*bob, PutInChest{gem(10)});
  split_up();
  act(*ann, CallAt{false, "bank"});
  EXPECT_THAT(locker_of(*ann), IsEmpty());
  act(*ann, TakeFromChest{gem(10)});
  EXPECT_EQ(refusal_of(*ann), Refusal::not_held);
  act(*bob, CallAt{false, "bank"});
  EXPECT_THAT(locker_of(*bob), ElementsAre(gem(10)));
  act(*bob, TakeFromChest{gem(10)});
  EXPECT_THAT(bag_of(*bob).gems, ElementsAre(10, 11));
}

TEST_P(Possessions, ALockerPassesToTheNextBody) {
  act(*bob, CallAt{false, "bank"});
  act(*bob, PutInChest{gem(10)});
  World& world = rig.server().world();
  world.destroy(rig.body_of("Bob"));
  const Entity next = world.spawn((*bob)->replica()->player(), Actor{}, parts::Walker{}, Inventory{{}, 100});
  rig.run(0.5);
  EXPECT_THAT(written().held["Bob"].gems, ElementsAre(10));
  act(*bob, CallAt{false, "bank"});
  act(*bob, TakeFromChest{gem(10)});
  EXPECT_THAT(goods_of(world, next), ElementsAre(gem(10)));
}

TEST_P(Possessions, ALockerIsSavedWhileThereIsNoBodyAndFollowsToAnotherSeat) {
  act(*bob, CallAt{false, "bank"});
  act(*bob, PutInChest{gem(10)});
  rig.server().world().destroy(rig.body_of("Bob"));
  rig.run(0.5);
  rig.start();
  rig.guests.clear();
  bob = &rig.enter("Bob");
  EXPECT_THAT(bag_of(*bob).gems, ElementsAre(10, 11));  // He has started afresh.
  act(*bob, CallAt{false, "bank"});
  act(*bob, TakeFromChest{gem(10)});
  EXPECT_THAT(bag_of(*bob).gems, ElementsAre(10, 10, 11));
}

TEST_P(Possessions, TwoWhoSwapBodiesKeepTheirOwnLockers) {
  for (Guest* guest : {ann, bob}) act(*guest, CallAt{false, "bank"});
  act(*ann, PutInChest{gem(0)});
  act(*bob, PutInChest{gem(10)});
  World& world = rig.server().world();
  const Entity first = rig.body_of("Ann"), second = rig.body_of("Bob");
  std::swap(world.edit<Player>(first), world.edit<Player>(second));
  rig.run(0.5);
  EXPECT_THAT(written().held["Ann"].gems, ElementsAre(0, 11));
  EXPECT_THAT(written().held["Bob"].gems, ElementsAre(1, 10));
}

TEST_P(Possessions, ALockerWithNoBodyIsStoredWithItsCharacterAlone) {
  act(*bob, CallAt{false, "bank"});
  World& world = rig.server().world();
  world.destroy(rig.body_of("Bob"));
  rig.run(0.5);
  Entity locker;
  for (const auto [entity] : world.query<Entity, With<Belonging>>().everywhere()) locker = entity;
  give(world, locker, gem(12));
  store(world, locker);
  rig.run(0.5);
  EXPECT_FALSE(world.has<Stored>(locker));
  EXPECT_THAT(written().held["Bob"].gems, ElementsAre(12));
}

TEST_P(Possessions, PostThatWaitsOutlastsTheBody) {
  haggle();
  bob->send(acceptance(*bob));
  World& world = rig.server().world();
  ASSERT_TRUE(rig.run_until([&] { return !world.has<Offer>(rig.body_of("Bob")); }));
  world.edit<Inventory>(rig.body_of("Bob")).slots = 3;
  rig.run(3);
  world.destroy(rig.body_of("Bob"));
  rig.run(0.5);
  EXPECT_THAT(written().held["Bob"].gems, ElementsAre(0));
  crash_and_return();
  EXPECT_THAT(bag_of(*bob).gems, ElementsAre(0, 10, 11));
}

TEST_P(Possessions, ASellerWhoIsAwayIsPaidOnReturning) {
  act(*ann, CallAt{});
  act(*ann, ListGoods{gem(0), 30});
  (*ann)->log_off();
  ASSERT_TRUE(rig.run_until([&] { return (*ann)->stage() == ClientStage::choosing; }));
  EXPECT_THAT(listings_in(bob->world(), {}), IsEmpty());
  act(*bob, CallAt{});
  const List<TakeListing> listed = listings_in(bob->world(), {});
  ASSERT_EQ(listed.size(), 1);
  EXPECT_EQ(listed[0].seller.name.view(), "Ann");
  act(*bob, listed[0]);
  crash_and_return();
  EXPECT_EQ(bag_of(*ann).coins, 130);
  EXPECT_EQ(bag_of(*bob).coins, 70);
  EXPECT_THAT(bag_of(*bob).gems, ElementsAre(0, 10, 11));
  EXPECT_THAT(listings_in(rig.server().world(), {}), IsEmpty());
}

TEST_P(Possessions, OfTwoAtDifferentServersWhoBuyAtOnceOneIsPaidBack) {
  split_up();
  Guest& cat = rig.enter("Cat", Any{Dowry{20}});
  for (Guest* guest : {ann, bob, &cat}) act(*guest, CallAt{});
  act(cat, ListGoods{gem(20), 30});
  rig.run(1);
  for (Guest* guest : {ann, bob}) guest->send(listings_in(guest->world(), {})[0]);
  ASSERT_TRUE(rig.run_until([&] { return count_of(goods_of(rig.server().world(), rig.body_of("Ann")), coins) == 70; }));
  EXPECT_EQ(count_of(goods_of(rig.server("wilds").world(), rig.body_of("Bob", "wilds")), coins), 70);
  rig.run(1);
  EXPECT_EQ(bag_of(*ann).gems.size() + bag_of(*bob).gems.size(), 5);
  EXPECT_EQ(bag_of(*ann).coins + bag_of(*bob).coins, 170);
  EXPECT_EQ(bag_of(cat).coins, 130);
}

TEST_P(Possessions, ABigBazaarIsShownByThePage) {
  act(*ann, CallAt{});
  for (std::int32_t price = 45; price > 0; --price) ann->send(ListGoods{goods("pebble"), price});
  act(*ann, ListGoods{gem(0), 99});
  act(*bob, CallAt{});
  rig.run(2);
  const auto prices = [](const Guest& guest) {
    std::set<std::int32_t> all;
    for (const TakeListing& each : listings_in(guest.world(), {})) all.insert(each.price);
    return all;
  };
  EXPECT_EQ(prices(*ann).size(), 46);
  EXPECT_EQ(prices(*bob).size(), 40);
  EXPECT_TRUE(prices(*bob).contains(99) && prices(*bob).contains(39));
  act(*bob, TurnToPage{7});
  EXPECT_THAT(prices(*bob), ElementsAre(40, 41, 42, 43, 44, 45));
  EXPECT_EQ(bob->world().get<BazaarPage>(bob->body()).number, 2);
  act(*bob, listings_in(bob->world(), {})[0]);
  EXPECT_EQ(prices(*bob).size(), 5);
}

TEST_P(Possessions, PostWaitsForRoomInTheBag) {
  haggle();
  bob->send(acceptance(*bob));
  World& world = rig.server().world();
  ASSERT_TRUE(rig.run_until([&] { return !world.has<Offer>(rig.body_of("Bob")); }));
  world.edit<Inventory>(rig.body_of("Bob")).slots = 3;
  rig.run(3);
  crash_and_return();
  EXPECT_THAT(bag_of(*bob).gems, ElementsAre(10, 11));
  take(rig.server().world(), rig.body_of("Bob"), "pebble", starting_pebbles);
  rig.run(0.5);
  EXPECT_THAT(bag_of(*bob).gems, ElementsAre(0, 10, 11));
}

TEST_P(Possessions, ACharacterCannotLitterWithoutEnd) {
  World& world = rig.server().world();
  give(world, rig.body_of("Ann"), goods("pebble", 100));
  for (int i = 1; i <= 101; ++i) {
    world.edit<Transform>(rig.body_of("Ann")).position.x = 20.0F * static_cast<float>(i);
    ann->send(DropItem{goods("pebble")});
    rig.run(0.2);
  }
  rig.run(0.5);
  EXPECT_EQ(refusal_of(*ann), Refusal::too_many);
  EXPECT_EQ(bag_of(*ann).pebbles, starting_pebbles);
}

TEST_P(Possessions, QuestsAreEachCharactersOwnAndFollowItToAnotherSeat) {
  ASSERT_TRUE(start_quest(rig.server().world(), "errand", (*bob)->replica()->player()));
  rig.run(3);
  EXPECT_THAT(journal_of(ann->world(), (*ann)->replica()->player()).quests, IsEmpty());
  rig.start();
  rig.guests.clear();
  bob = &rig.enter("Bob");
  ann = &rig.enter("Ann");
  ASSERT_NE(quest_state(bob->world(), "errand", (*bob)->replica()->player()), nullptr);
  give(rig.server().world(), rig.body_of("Ann"), gem(2));
  give(rig.server().world(), rig.body_of("Bob"), gem(12));
  rig.run(1);
  EXPECT_EQ(bag_of(*bob).coins, 107);
  EXPECT_EQ(bag_of(*ann).coins, 100);
}

}  // namespace
}  // namespace orrery::test
