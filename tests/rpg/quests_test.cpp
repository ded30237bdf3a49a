#include "orrery/rpg/quests.hpp"

#include "market.hpp"
#include "orrery/archive/save.hpp"
#include "orrery/logic/dialogue.hpp"
#include "orrery/logic/variables.hpp"
#include "orrery/rpg/death.hpp"
#include "orrery/rpg/shops.hpp"

namespace orrery::test {
namespace {

using namespace rpg;

struct Quests : Market {
  Quests() {
    write("rules/quests.toml", R"(
      [quest.rats]
      reward = { coins = 20, gem = 1 }
      on_done = "$zaps += 1"
      steps = [{ name = "hunt", kill = { rat = 2 } }, { name = "wait", when = "$royal", reward = { pebble = 1 } },
               { name = "report", have = { pebble = 3 }, takes = true, waits = true }]
      [quest.own]
      shared = false
      reward = { coins = 5 }
      steps = [{ name = "hunt", kill = { monsters = 1 } }, { name = "talk" }])");
  }

  Name step(Name quest, std::uint32_t index = 0) const { return quest_state(world, quest, {index})->step; }
  void slay(std::uint32_t index) {
    const Entity rat = spawn_prefab(world, "rat", {{900, 0}});
    world.add(rat, Afterlife{.seconds = 0});
    kill(world, rat, hero(index));
    wait();
  }
};

TEST_F(Quests, APartyGoesThroughTheStepsAndEachIsRewardedOnce) {
  start(2);
  slay(0);
  wire(hero(), "start_quest('rats')");
  slay(0);
  EXPECT_TRUE(resumes_exactly(*game, world, 3));
  EXPECT_EQ(step("rats"), "hunt");
  slay(1);
  EXPECT_EQ(step("rats", 1), "wait");
  wire(hero(), "$royal = true");
  EXPECT_FALSE(advance_quest(world, "rats", {0})) << "they have two pebbles of three";
  grant("pebble", 2, 1);
  grant("sword", 3, 1);
  wait(3);
  EXPECT_FALSE(advance_quest(world, "rats", {1}, "hunt"));
  wire(hero(1), "advance_quest('rats') if quest_ready('rats'); advance_quest('rats'); start_quest('rats')");
  wire(hero(), "finish_quest('rats'); $zaps += 10 if quest_done('rats') && quest_step('rats') == 'done'");
  EXPECT_EQ(variable(world, "zaps").number, 11);
  EXPECT_EQ(held("pebble", 0) + held("pebble", 1), 1);
  EXPECT_EQ(held(coins, 0) + held(coins, 1), 140);
  EXPECT_EQ(held("gem", 0) + held("gem", 1), 2) << "the one that did not fit fell where the other took it";
}

TEST_F(Quests, OneThatIsNotSharedCountsOnlyItsOwnersDeeds) {
  start(2);
  wire(hero(0), "start_quest('own')");
  EXPECT_EQ(quest_state(world, "own", {1}), nullptr);
  wire(world.spawn(Transform{}), "start_quest('own')", 1);
  slay(1);
  EXPECT_EQ(step("own", 0), "hunt");
  come_or_go(1, false);
  come_or_go(1, true);
  EXPECT_EQ(step("own", 1), "talk");
  wire(hero(1), "advance_quest('own', 'talk')");
  wire(hero(0), "fail_quest('own')");
  EXPECT_EQ(quest_state(world, "own", {0})->stage, QuestStage::failed);
  EXPECT_EQ(held(coins, 0), 50);
  EXPECT_EQ(held(coins, 1), 55);
}

TEST_F(Quests, DialogueGivesQuestsAndWaitsForItsShop) {
  write("smith.yarn", R"(title: Smith
---
<<if quest_step("own") == "" and not has_item(activator, "key")>>
  <<start_quest own>>
  <<player.give potion 2>>
  <<open>>
  <<player.take coins 10>>
<<endif>>
===
)");
  start();
  const Entity smith = world.spawn(Shop{{"smith"}}, Transform{});
  wire(smith, "start_dialogue('Smith')");
  EXPECT_TRUE(resumes_exactly(*game, world, 10));
  EXPECT_EQ(step("own"), "hunt");
  EXPECT_EQ(send(Buy{{"potion"}}), Refusal::none);
  EXPECT_EQ(held(coins), 40);
  send(EndVisit{});
  wait(3);
  EXPECT_EQ(held(coins), 30);
  EXPECT_EQ(held("potion"), 3);
}

TEST_F(Quests, ASaveFindsItsStepByNameOrElseByPlace) {
  start();
  wire(hero(), "start_quest('rats'); advance_quest('rats')");
  const Bytes saved = *save_world(world);
  for (const auto& [steps, expected] :
       {std::pair{"['a', 'b', 'wait']", "wait"}, {"['a', 'b', 'c']", "b"}, {"['a']", "a"}}) {
    write("rules/quests.toml", concat("[quest.rats]\nsteps = ", steps));
    world = Save::view(saved)->load(new_game())->world;
    EXPECT_EQ(step_of(rules_of(world), *quest_state(world, "rats", {0}))->name, expected);
  }
}

TEST_F(Quests, AMisspeltStepIsALoadError) {
  EXPECT_THAT(errors_with("prefabs/bad.toml", "Relay = true\non_trigger = \"advance_quest('rats', 'hnut')\""),
              testing::HasSubstr("did you mean hunt?"));
  EXPECT_THAT(errors_with("rules/bad.toml", "[item.a]\non_use = \"advance_quest('rats', 'hnut')\""),
              testing::AllOf(testing::HasSubstr("rules/bad.toml:2"), testing::HasSubstr("did you mean hunt?")));
}

}  // namespace
}  // namespace orrery::test
