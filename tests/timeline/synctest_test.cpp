#include "orrery/timeline/synctest.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <cstdlib>
#include <set>

#include "orrery/core/reflect.hpp"
#include "orrery/timeline/bot.hpp"
#include "support/worlds.hpp"

namespace orrery::test {
namespace {

struct Miner {
  Vec2 at;
  int gold = 0;
  int doubled = 0;
};
ORRERY_DESCRIBE(Miner, at, gold, doubled);

enum class Tool { pick = 3, spade = 7 };
ORRERY_DESCRIBE(Tool, pick, spade);

struct Dig {
  Tool tool = Tool::pick;
  int depth = 0;
};
ORRERY_DESCRIBE(Dig, tool, (depth, range(20, 29)));

Game mine() {
  Game game{"mine"};
  game.on_join([](World& world, Player player) { world.spawn(player, Miner{}); });
  game.on_command<Dig>(
      [](World& world, Player player, const Dig& dig) { world.spawn(player, Miner{.gold = dig.depth}); });
  game.system(Phase::control, [](Query<Miner, const Player> miners, const Inputs& inputs) {
    for (auto [miner, player] : miners) miner.at += inputs.of(player).axis("move");
  });
  game.system(Phase::late,
              [](Query<Miner> miners) { miners.each([](Miner& miner) { miner.doubled = 2 * miner.gold; }); });
  return game;
}

TEST(Synctest, PassesAnHonestGameAndEndsWhereAPlainRunDoes) {
  const Game game = mine();
  World tested = game.start({.seed = 5}), plain = game.start({.seed = 5});
  EXPECT_FALSE(synctest(tested, {.ticks = 200, .players = 2}));
  run_ticks(game, plain, 200, [&](std::uint64_t tick) { return bots_input(game, 5, 2, tick); });
  EXPECT_TRUE(same_state(tested, plain));
  EXPECT_GT(tested.entity_count(), 5U);
}

TEST(Synctest, TakesInputsInPlaceOfTheBots) {
  const Game game = mine();
  const Script script = [&](std::uint64_t tick) { return bots_input(game, 9, 3, tick); };
  World tested = game.start({.seed = 5}), plain = game.start({.seed = 5});
  EXPECT_FALSE(synctest(tested, {.ticks = 100, .inputs = script}));
  run_ticks(game, plain, 100, script);
  EXPECT_TRUE(same_state(tested, plain));
}

TEST(Synctest, NamesTheTickSystemEntityAndFieldOfAStatic) {
  Game game = mine();
  static int hidden;
  hidden = 0;
  game.system(Phase::react,
              [](World& world) {
                if (world.tick() == 20) world.edit<Miner>(Entity{0, 1}).gold = ++hidden;
              })
      .named("pay");
  World world = game.start();
  const std::optional<Desync> desync = synctest(world);
  ASSERT_TRUE(desync);
  EXPECT_EQ(desync->differences.size(), 1U) << "what later systems made of it is not to blame";
  EXPECT_THAT(to_string(*desync),
              testing::StartsWith("tick 20: pay gave another result when the tick was run again after a rollback\n"
                                  "  entity 0v1 Miner.gold: 1 -> 2\n"));
}

TEST(Synctest, CatchesStateThatShowsOnlyAfterADeepRollback) {
  Game game = mine();
  std::uint64_t latest = 0;
  game.system(Phase::react, [&latest](World& world) {
    latest = std::max(latest, world.tick());
    if (latest == world.tick() + 8) ++world.edit<Miner>(Entity{0, 1}).gold;
  });
  World world = game.start();
  const std::optional<Desync> desync = synctest(world);
  ASSERT_TRUE(desync);
  EXPECT_EQ(desync->tick, 0U);
  EXPECT_THAT(desync->system, testing::StartsWith("synctest_test.cpp:"));
  EXPECT_EQ(to_string(desync->differences.at(0)), "entity 0v1 Miner.gold: 0 -> 1");
}

TEST(Synctest, BlamesASystemWhoseConditionHidesState) {
  for (const int runs_on_call : {1, 2}) {
    Game game = mine();
    int calls = 0;
    game.system(Phase::react, [] {}).named("moody").when([&](const World&) { return ++calls == runs_on_call; });
    World world = game.start();
    EXPECT_EQ(synctest(world).value().system, "moody");
  }
}

/// A cache that is wrong: it holds what no state gives.
struct Hoard {
  std::optional<std::uint64_t> first_tick;
};

TEST(Synctest, NamesACacheThatGivesOtherResultsAfterALoad) {
  Game game = mine();
  game.system(Phase::react,
              [](World& world) {
                std::optional<std::uint64_t>& first = world.cache<Hoard>().first_tick;
                if (!first) first = world.tick();
                if (world.tick() == 12) world.edit<Miner>(Entity{0, 1}).gold = static_cast<int>(*first);
              })
      .named("hoard");
  for (const auto& [reload_ticks, loaded_at] : {std::pair{0U, 12}, {5U, 10}}) {
    World world = game.start();
    const Desync desync = synctest(world, {.reload_ticks = reload_ticks}).value();
    EXPECT_EQ(desync.rerun, Rerun::reload);
    EXPECT_THAT(to_string(desync),
                testing::StartsWith(concat("tick 12: hoard gave another result when the tick was run again in a world "
                                           "loaded from a save\n  entity 0v1 Miner.gold: 0 -> ",
                                           loaded_at, '\n')));
  }
}

TEST(Synctest, NamesWhatALoadChangesOrRefuses) {
  Game game = mine();
  bool refuses = false;
  game.saves.on_load([&](World& world, OldSave&) {
    require(!refuses || world.tick() < 2, "the mine is flooded");
    if (world.tick() == 3) world.edit<Miner>(Entity{0, 1}).doubled = 99;
  });
  World world = game.start();
  EXPECT_THAT(to_string(synctest(world).value()), testing::StartsWith("tick 3: saving and loading changed the world\n"
                                                                      "  entity 0v1 Miner.doubled: 0 -> 99\n"));
  refuses = true;
  world = game.start();
  EXPECT_THAT(fault_of([&] { synctest(world); }),
              testing::AllOf(testing::StartsWith("before tick 2, the world could not be saved and loaded"),
                             testing::HasSubstr("the mine is flooded")));
}

TEST(Synctest, SaysWhichRerunAFaultCameFrom) {
  Game game = mine();
  game.system(Phase::react,
              [](World& world) {
                if (world.tick() == 0) world.cache<Hoard>().first_tick = 0;
                require(world.cache<Hoard>().first_tick.has_value(), "the hoard is gone");
              })
      .named("hoard");
  World world = game.start();
  EXPECT_EQ(fault_of([&] { synctest(world); }),
            "tick 1, in hoard: the hoard is gone\n"
            "That happened only when the tick was run again in a world loaded from a save.");
}

TEST(Synctest, NamesASineARandANanAndAnUnmarkedWriteInAnyBuild) {
  const std::pair<const char*, void (*)(World&, Entity)> plants[] = {
      {"it calls sin", [](World& world, Entity e) { world.edit<Miner>(e).at.x = std::sin(world.get<Miner>(e).at.y); }},
      {"it calls rand", [](World& world, Entity e) { world.edit<Miner>(e).gold = std::rand(); }},
      {"entity 0v1 Miner.at.y is NaN", [](World& world, Entity e) { world.edit<Miner>(e).at.y = math::log(-1); }},
      {"entity 0v1 Miner.gold: 0 -> 1", [](World& world, Entity e) { const_cast<Miner&>(world.get<Miner>(e)).gold++; }},
  };
  for (const auto& [wanted, planted] : plants) {
    Game game = mine();
    game.settings.checked = false;
    game.system(Phase::react,
                [plant = planted](World& world) {
                  if (world.tick() == 7) plant(world, {0, 1});
                })
        .named("planted");
    World world = game.start();
    EXPECT_THAT(fault_of([&] { synctest(world); }), testing::StartsWith(concat("tick 7, in planted: ", wanted)));
  }
}

TEST(Bot, DependsOnSeedPlayerAndTickAndKeepsCommandsInRange) {
  const Game game = mine();
  std::set<std::uint64_t> runs;
  std::set<Tool> tools;
  for (const auto& [seed, player] : {std::pair{1U, 0U}, {1U, 1U}, {2U, 0U}, {1U, 0U}}) {
    std::uint64_t run = 0;
    for (std::uint64_t tick = 0; tick < 300; ++tick) {
      const PlayerInput input = bot_input(game, seed, {player}, tick);
      run = mix(run, hash_value(input));
      for (const Any& command : input.commands) {
        tools.insert(command.as<Dig>()->tool);
        EXPECT_THAT(command.as<Dig>()->depth, testing::AllOf(testing::Ge(20), testing::Le(29)));
      }
    }
    runs.insert(run);
  }
  EXPECT_EQ(runs.size(), 3U);
  EXPECT_EQ(tools, (std::set{Tool::pick, Tool::spade}));
}

}  // namespace
}  // namespace orrery::test
