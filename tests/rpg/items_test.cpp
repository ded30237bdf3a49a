#include "market.hpp"
#include "orrery/archive/save.hpp"
#include "orrery/logic/variables.hpp"
#include "orrery/rpg/combat.hpp"
#include "orrery/rpg/death.hpp"
#include "orrery/rpg/equipment.hpp"
#include "orrery/rpg/looks.hpp"
#include "orrery/rpg/loot.hpp"
#include "orrery/rpg/statuses.hpp"
#include "orrery/rpg/weapons.hpp"
#include "orrery/scene/named.hpp"
#include "orrery/scene/placed_map.hpp"

namespace orrery::test {
namespace {

using namespace rpg;
using testing::HasSubstr;
using enum Refusal;

struct Items : Market {
  Name slot_of(Name item) const { return pick(goods_of(world, hero()), item, 9).back().slot.name; }
  std::size_t piles() const { return world.query<const Pickup>().size(); }
  void walk_to(Vec2 place) {
    world.edit<Transform>(hero()).position = place;
    wait(2);
  }
};

TEST_F(Items, ATransferMakesAllOfItsMovesOrNone) {
  start(2);
  grant("gem", 4);
  grant("sword", 4, 1);
  const World before = world;
  EXPECT_EQ(transfer(world, {{hero(0), hero(1), goods(coins, 5)}, {hero(1), hero(0), goods(coins, 51)}}), cannot_pay);
  EXPECT_EQ(transfer(world, {{hero(0), hero(1), goods("gem", 2)}, {hero(1), hero(0), goods("sword")}}), no_room);
  EXPECT_EQ(transfer(world, {{hero(0), outside, goods("gem", 3)}, {hero(0), outside, goods("gem", 2)}}), not_held);
  EXPECT_EQ(transfer(world, {{outside, hero(0), goods(coins, most_count)}}), too_many);
  EXPECT_EQ(transfer(world, {{outside, hero(0), goods("dragon")}}), unknown_item);
  for (const std::int32_t count : {0, -1, INT32_MIN, INT32_MAX}) {
    EXPECT_EQ(transfer(world, {{hero(0), hero(1), goods(coins, count)}}), bad_count);
  }
  for (const Entity nobody : {Entity{}, Entity{77, 1}}) {
    EXPECT_EQ(transfer(world, {{nobody, hero(0), goods(coins)}}), no_bag);
    EXPECT_EQ(transfer(world, {{hero(0), nobody, goods(coins)}}), no_bag);
  }
  EXPECT_TRUE(same_state(world, before));

  EXPECT_EQ(transfer(world, {{hero(0), hero(1), goods("gem", 4)}, {hero(1), hero(0), goods("sword", 4)}}), none);
  EXPECT_EQ(held("sword"), 4);
  EXPECT_EQ(held("gem", 1), 4);
}

TEST_F(Items, StacksShareSlotsAndWhatDoesNotFitFallsAtTheFeet) {
  start();
  wire(hero(), "give('potion', 23); give('key'); give('coins', 1000)");
  EXPECT_EQ(held("potion"), 20);
  EXPECT_EQ(held("key"), 1);
  EXPECT_EQ(held(coins), 1050);
  EXPECT_EQ(in_all("potion"), 23);

  wire(hero(), "take('potion', 21); take('potion', 2)");
  EXPECT_EQ(held("potion"), 18);
  walk_to({50, 0});
  walk_to({0, 0});
  EXPECT_EQ(held("potion"), 20);
  EXPECT_EQ(in_all("potion"), 21);
}

TEST_F(Items, UsingNeedsItsConditionAndItsCooldown) {
  start();
  grant("potion", 3);
  expect_refused(UseItem{goods("potion")}, cannot_use);
  hurt(world, hero(), 9);
  EXPECT_EQ(send(UseItem{goods("potion")}), none);
  EXPECT_EQ(world.get<Health>(hero()).points, 3);
  expect_refused(UseItem{goods("potion")}, cooling_down);
  EXPECT_TRUE(resumes_exactly(*game, world, 30));
  EXPECT_EQ(send(UseItem{goods("potion")}), none);
  EXPECT_EQ(held("potion"), 1);

  expect_refused(UseItem{goods(coins)}, cannot_use);
  expect_refused(UseItem{goods("wand")}, not_held);
  afflict(world, hero(), {{"numb"}});
  expect_refused(DropItem{goods("potion")}, unable);
}

TEST_F(Items, EachWandHasItsOwnCharges) {
  start();
  grant("wand", 2);
  send(UseItem{goods("wand")});
  EXPECT_EQ(count_like(goods_of(world, hero()), {.item = {"wand"}, .charges_used = 1}), 1);
  for (int i = 0; i < 3; ++i) EXPECT_EQ(send(UseItem{goods("wand")}), none);
  EXPECT_EQ(variable(world, "zaps").number, 4);
  EXPECT_EQ(held("wand"), 0);
}

TEST_F(Items, WhatIsDroppedWaitsForItsOwnerToStepAway) {
  start();
  grant("pebble", 9);
  grant("key");
  expect_refused(DropItem{goods("key")}, bound);
  expect_refused(DropItem{goods("pebble", 10)}, not_held);
  expect_refused(DropItem{goods("pebble", -1)}, bad_count);
  for (int i = 0; i < 3; ++i) send(DropItem{goods("pebble", 2)});
  EXPECT_TRUE(resumes_exactly(*game, world, 5));
  EXPECT_EQ(held("pebble"), 3);
  EXPECT_EQ(piles(), 1U);
  walk_to({20, 0});
  walk_to({5, 0});
  EXPECT_EQ(held("pebble"), 9);
  EXPECT_EQ(piles(), 0U);
}

TEST_F(Items, AMapPlacesPickupsAndFillsChests) {
  write("orrery.toml", "");
  write("hall.tmx",
        R"xml(<map orientation="orthogonal" width="9" height="9" tilewidth="16" tileheight="16"><objectgroup>
    <object id="1" class="Pickup" x="40" y="0"><properties><property name="item" value="potion"/>
      <property name="count" type="int" value="2"/>
      <property name="on_taken" value="activator.give('key')"/></properties><point/></object>
    <object id="2" name="box" class="Chest" x="90" y="90"><properties>
      <property name="Inventory.items.gem" type="int" value="3"/>
      <property name="Inventory.items.coins" type="int" value="7"/></properties><point/></object>
    </objectgroup></map>)xml");
  start();
  place_map(world, "hall.tmx");
  walk_to({35, 0});
  EXPECT_EQ(held("potion"), 2);
  EXPECT_EQ(held("key"), 1);
  EXPECT_EQ(count_of(goods_of(world, find_named(world, "box")), "gem"), 3);
  EXPECT_EQ(count_of(goods_of(world, find_named(world, "box")), coins), 7);
}

TEST_F(Items, WornThingsGiveTheirTraitsAndTakeEachOthersPlace) {
  start();
  grant("ring", 3);
  grant("helm");
  for (const float armour : {4.0F, 8.0F, 8.0F}) {
    send(Equip{goods("ring")});
    EXPECT_EQ(stat(world, hero(), "armour"), armour);
  }
  EXPECT_EQ(sheet_wearing(world, hero(), "helm").stat("armour"), 10);
  EXPECT_EQ(sheet_wearing(world, hero(), "ring").stat("armour"), 8);
  expect_refused(Equip{goods("helm"), {"hand"}}, cannot_wear);
  expect_refused(Equip{goods(coins)}, cannot_wear);
  expect_refused(Equip{goods("shield")}, not_held);
  send(Unequip{goods("ring")});
  EXPECT_EQ(stat(world, hero(), "armour"), 4);
  send(DropItem{{.item = {"ring"}, .slot = {"ring"}}});
  EXPECT_EQ(stat(world, hero(), "armour"), 0);
}

TEST_F(Items, WhatIsWornShowsAtItsSlotsPoint) {
  write("rules/more.toml", "[item.hat]\nslot = 'head'\nlook.wears = ['art.png']");
  write("art.png", "");
  Game& made = new_game();
  made.content.add("art.png",
                   SpriteSheet{.frames = {{"art.png", {{}, {8, 8}}}}, .marks = {{.points = {{"head", {4, 1}}}}}});
  start(joining(), &made);
  world.add(hero(), Sprite{"art.png"});
  EXPECT_EQ(appearance_of(sheet_wearing(world, hero(), "hat")).wears.size(), 1U);
  grant("hat");
  send(Equip{goods("hat")});
  ASSERT_EQ(world.children_of(hero()).size(), 1U);
  EXPECT_EQ(world.get<Transform>(world.children_of(hero())[0]).position, (Vec2{0, -3}));
  send(Unequip{goods("hat")});
  EXPECT_TRUE(world.children_of(hero()).empty());
}

TEST_F(Items, HandsObeyTraitsAlsoWhenThoseAreLost) {
  start();
  for (const char* item : {"pike", "shield", "sword", "sling"}) grant(item);
  send(Equip{goods("shield")});
  send(Equip{goods("pike")});
  EXPECT_EQ(slot_of("shield"), Name{});
  send(Equip{goods("shield")});
  EXPECT_EQ(slot_of("pike"), Name{});
  expect_refused(Equip{goods("sword"), {"off_hand"}}, cannot_wear);

  afflict(world, hero(), {.status = {"strong"}, .seconds = 0.2F});
  send(Equip{goods("pike")});
  EXPECT_EQ(slot_of("shield"), "off_hand");
  EXPECT_TRUE(resumes_exactly(*game, world, 20));
  EXPECT_EQ(slot_of("shield"), Name{});
  EXPECT_EQ(slot_of("pike"), "hand");

  afflict(world, hero(), {.status = {"strong"}, .seconds = 0.2F});
  send(Equip{goods("sword"), {"off_hand"}});
  EXPECT_EQ(slot_of("pike"), Name{});
  send(Equip{goods("sling")});
  EXPECT_EQ(weapons_of({world, hero()}).size(), 2U);
  wait(20);
  EXPECT_EQ(slot_of("sword"), Name{});
  EXPECT_EQ(slot_of("sling"), "hand");
}

TEST_F(Items, WhatOneMayNoLongerWearComesOff) {
  start();
  grant("crown");
  expect_refused(Equip{goods("crown")}, cannot_wear);
  wire(hero(), "$royal = true; equip('crown'); $zaps = is_wearing(self, 'crown') ? 1 : 0; $royal = false");
  EXPECT_EQ(variable(world, "zaps").number, 1);
  wait(40);
  EXPECT_EQ(slot_of("crown"), Name{});
}

TEST_F(Items, BlowsWearWeaponsAndHurtsWearArmour) {
  start();
  grant("sword");
  grant("helm");
  wire(hero(), "equip('sword'); equip('helm')");
  const Entity rat = spawn_prefab(world, "rat", {{10, 0}});
  for (const int left : {1, 0}) {
    wait(40);
    ASSERT_TRUE(attack(world, hero(), {.to = {10, 0}, .target = rat}));
    wait(20);
    EXPECT_EQ(held("sword"), left);
  }
  EXPECT_EQ(held("helm"), 1);
  hurt(world, hero(), 1);
  EXPECT_EQ(send(Unequip{{.item = {"helm"}, .slot = {"head"}}}), none) << "it was sent before the hurt";
  hurt(world, hero(), 1);
  send(Equip{goods("helm")});
  hurt(world, hero(), 1);
  EXPECT_EQ(held("helm"), 0);
  EXPECT_EQ(stat(world, hero(), "armour"), 0);
}

TEST_F(Items, AnAttackUsesAmmunition) {
  start();
  grant("sling");
  grant("pebble");
  send(Equip{goods("sling")});
  const Entity rat = spawn_prefab(world, "rat", {{10, 0}});
  for (int i = 0; i < 2; ++i) {
    wait(40);
    attack(world, hero(), {.to = {10, 0}, .target = rat});
  }
  wait(40);
  EXPECT_EQ(held("pebble"), 0);
  EXPECT_EQ(world.get<Health>(rat).points, 9);
}

TEST_F(Items, LootFollowsItsWeightsCountsAndConditions) {
  start();
  List<Goods> all;
  for (int i = 0; i < 2000; ++i) {
    for (const Goods& each : roll_loot(world, {"rat"}, {})) add_to(all, each);
  }
  const auto total = [&](Name item) { return static_cast<double>(count_of(all, item)); };
  EXPECT_NEAR(total(coins), 5000, 200);
  EXPECT_NEAR(total("pebble"), 1500, 80);
  EXPECT_EQ(total("gem"), 2 * (2000 - total("pebble")));
  EXPECT_EQ(total("crown"), 0);
}

TEST_F(Items, TheDeadDropLootAndMaySpillTheirBags) {
  start();
  kill(world, spawn_prefab(world, "rat", {{100, 0}}));
  EXPECT_EQ(piles(), 2U);
  grant("key");
  grant("sword");
  send(Equip{goods("sword")});
  world.add(hero(), Loot{.spills = true});
  kill(world, hero());
  EXPECT_TRUE(resumes_exactly(*game, world, 10));
  EXPECT_EQ(goods_of(world, hero()), List<Goods>{goods("key")});
  EXPECT_EQ(in_all("sword"), 1);
}

TEST_F(Items, OneWhoLeavesGetsTheirGoodsBackAndNoSecondStart) {
  start(2);
  grant("helm", 1, 1);
  grant("key", 1, 1);
  send(Equip{goods("helm")}, 1);
  take(world, hero(1), coins, 20);
  come_or_go(1, false);
  EXPECT_EQ(held("key"), 1);
  EXPECT_TRUE(resumes_exactly(*game, world, 3));

  TickInput input;
  input.of({1}) = {.join = true, .commands = {Any{DropItem{goods(coins, 50)}}}};
  game->step(world, input);
  EXPECT_EQ(held(coins, 1), 30);
  EXPECT_EQ(in_all(coins), 80);
  EXPECT_EQ(stat(world, hero(1), "armour"), 2);
}

TEST_F(Items, WhatAnUpdateDropsIsKeptUntilItReturns) {
  write("rules/more.toml", "[item.relic]\nslot = 'neck'\nadd = { armour = 7 }\nprice = 9");
  start();
  grant("relic");
  send(Equip{goods("relic")});
  const auto update = [this](const char* rules) {
    write("rules/more.toml", rules);
    const Bytes saved = *save_world(world);
    game = &new_game();
    world = Save::view(saved)->load(*game)->world;
    wait(40);
  };
  update("");
  EXPECT_EQ(stat(world, hero(), "armour"), 0);
  expect_refused(DropItem{{.item = {"relic"}, .slot = {"neck"}}}, unknown_item);
  grant("gem", 4);
  come_or_go(0, false);
  come_or_go(0, true);
  update("[item.relic]\nslot = 'neck'\nadd = { armour = 7 }");
  EXPECT_EQ(stat(world, hero(), "armour"), 7);
  EXPECT_EQ(send(DropItem{goods("gem")}), none) << "a bag that is over its size can still be emptied";
}

TEST_F(Items, BadRulesNameTheirFileAndLine) {
  EXPECT_EQ(errors_with("rules/bad.toml", ""), "");
  for (const auto& [text, expected] : std::initializer_list<std::pair<const char*, const char*>>{
           {"[item.a]\nprice = -1", "from 0 to"},
           {"[item.a]\nslot = 'heda'", "did you mean head?"},
           {"[item.a]\nstack = 5\nslot = 'head'", "does not stack"},
           {"[item.a]\nweapon = 'blade'", "needs a slot"},
           {"[item.a]\non_use = \"give('ptoion')\"", "did you mean potion?"},
           {"[item.a]\nuse_if = \"has_item(self, 'kye')\"", "did you mean key?"},
           {"[loot.a]\nalways = [{ loot = 'a' }]", "a -> a"},
           {"[loot.a]\nalways = [{ item = 'gem', count = 3, most = 2 }]", "less than count"},
           {"[loot.a]\nrolls = 1000\none_of = [{ loot = 'rat', count = 1000 }]", "more than 100000"},
           {"[shop.a]\nwares = { pike = {} }", "pike has no price"},
           {"[shop.a]\nbuys = ['Arm']", "did you mean Arms?"},
           {"[shop.a]\nbuy_back = 2", "from 0 to 1"},
           {"[quest.a]\nsteps = [{ name = 'b', kill = { rta = 1 } }]", "did you mean rat?"},
           {"[quest.a]\nsteps = ['b', 'b']", "two steps"}}) {
    EXPECT_THAT(errors_with("rules/bad.toml", text),
                testing::AllOf(HasSubstr("rules/bad.toml:2"), HasSubstr(expected)));
  }
}

TEST_F(Items, BadPrefabsAreRefused) {
  for (const auto& [text, expected] : std::initializer_list<std::pair<const char*, const char*>>{
           {"Inventory = { items = { ptoion = 1 } }", "did you mean potion?"},
           {"Inventory = { items = { potion = -1 } }", "from 1 to"},
           {"Inventory = { slots = 1, items = { gem = 2 } }", "need 2 slots"},
           {"Inventory = { items = { helm = { slot = 'hand' } } }", "not worn in the slot hand"},
           {"Shop = 'smiht'", "did you mean smith?"}}) {
    EXPECT_THAT(errors_with("prefabs/bad.toml", text),
                testing::AllOf(HasSubstr("prefabs/bad.toml"), HasSubstr(expected)));
  }
}

}  // namespace
}  // namespace orrery::test
