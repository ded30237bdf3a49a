#include "orrery/scene/rewind.hpp"

#include "orrery/world/history.hpp"
#include "scene/fixture.hpp"

namespace orrery::test {
namespace {

struct Diary {
  List<int> entries;
};
ORRERY_DESCRIBE(Diary, entries);

struct Scorched {};
ORRERY_DESCRIBE(Scorched);

struct Rewinding : Fixture<rewind_command> {
  /// It goes a pixel a tick, and its history starts at x = 1.
  Entity add_runner(const Rewindable& rewindable = {}) { return world.spawn(rewindable, Velocity{{64, 0}}); }
  float x_of(Entity entity) const { return position_of(entity).x; }
  void back(Entity entity, float ticks) {
    rewind(world, entity, ticks * world.dt());
    step();
  }
};

TEST_F(Rewinding, ChosenEntitiesGoBackWhileTicksAndOthersGoOn) {
  const Entity chosen = add_runner(), other = add_runner();
  step(20);
  for (const float x : {19.0F, 18.0F, 17.0F}) {
    back(chosen, 1);
    EXPECT_EQ(x_of(chosen), x);
    EXPECT_TRUE(is_rewinding(world, chosen));
  }
  EXPECT_EQ(world.tick(), 23U);
  EXPECT_EQ(x_of(other), 23);
  back(chosen, 0);
  EXPECT_EQ(x_of(chosen), 17);
  step();
  EXPECT_EQ(x_of(chosen), 18);
  EXPECT_FALSE(is_rewinding(world, chosen));
}

TEST_F(Rewinding, ItStopsAtTheStartOfWhatIsKept) {
  const Entity runner = add_runner({.seconds = 0.5F});
  step(100);
  const std::size_t entities = world.entity_count();
  step(100);
  EXPECT_EQ(world.entity_count(), entities);
  EXPECT_EQ(seconds_recorded(world, runner), 0.5F);
  EXPECT_EQ(find_past<Transform>(world, runner, 0.25F)->position.x, 184);
  back(runner, 1e30F);
  EXPECT_EQ(x_of(runner), 168);
  back(runner, 1);
  EXPECT_EQ(x_of(runner), 168);
  step(5);
  forget_past(world, runner);
  step();
  back(runner, 50);
  EXPECT_EQ(x_of(runner), 174);
}

TEST_F(Rewinding, ComponentsComeAndGoAgainUnlessTheyAreLeftOut) {
  const Entity all = world.spawn(Rewindable{}, Diary{{1}}, Transform{});
  const Entity some = world.spawn(Rewindable{.except = {"Diary"}}, Diary{{1}}, Transform{});
  const Entity few = world.spawn(Rewindable{.only = {"Diary"}}, Diary{{1}}, Transform{});
  step(2);
  for (const Entity entity : {all, some, few}) {
    world.edit<Diary>(entity).entries.push_back(2);
    world.add<Scorched>(entity);
    world.remove<Transform>(entity);
  }
  step(2);
  EXPECT_EQ(find_past<Scorched>(world, all, 1), nullptr);
  rewind(world, main_level, {}, 1);
  step();
  const auto facts = [this](Entity entity) {
    return std::tuple{world.get<Diary>(entity).entries.size(), world.has<Scorched>(entity),
                      world.has<Transform>(entity)};
  };
  EXPECT_EQ(facts(all), std::tuple(1U, false, true));
  EXPECT_EQ(facts(some), std::tuple(2U, false, true));
  EXPECT_EQ(facts(few), std::tuple(1U, true, false));
}

TEST_F(Rewinding, MistakesAreNamed) {
  EXPECT_THAT(fault_of([this] { rewind(world, world.spawn(Transform{}), 1); }), testing::HasSubstr("not Rewindable"));
  world.spawn(Rewindable{.only = {"Transfrom"}});
  EXPECT_THAT(fault_of([this] { step(); }), testing::HasSubstr("did you mean Transform"));
}

TEST_F(Rewinding, AHistoryGoesWithItsEntityOrItsRewindableAndIsNeverShared) {
  const Entity first = add_runner(), second = add_runner();
  step(10);
  const Entity copy = add_runner(world.get<Rewindable>(first));
  back(copy, 5);
  EXPECT_EQ(seconds_recorded(world, first), 10 * world.dt());
  world.destroy(first);
  world.destroy(copy);
  world.remove<Rewindable>(second);
  step();
  EXPECT_EQ(world.entity_count(), 1U);
}

TEST_F(Rewinding, TheCommandTakesBackOneGroupAndResumesExactly) {
  const Entity red = add_runner({.seconds = 0.5F, .group = "red"}), blue = add_runner({.group = "blue"});
  world.add(red, Diary{{4, 5}});
  EXPECT_TRUE(resumes_exactly(game, world, 100, [](std::uint64_t tick) {
    TickInput input = joining();
    if (tick == 50 || tick == 90) input.of({0}).commands.push_back(Any{Rewind{"red", 0.25F}});
    return input;
  }));
  EXPECT_EQ(x_of(blue), 100);
  EXPECT_EQ(x_of(red), 100 - 2 * 17);
}

TEST_F(Rewinding, ASnapshotCostsTheSameHoweverLongTheHistoryIs) {
  const auto bytes_for = [this](float seconds) {
    World own{game, {.tick_rate = 64}};
    for (int i = 0; i < 4; ++i) own.spawn(Rewindable{.seconds = seconds}, Velocity{{64, 0}});
    run_ticks(game, own, static_cast<int>(own.ticks(seconds)) + 10);
    History history{own};
    for (int i = 0; i < 12; ++i) {
      game.step(own);
      history.save();
    }
    return history.bytes();
  };
  EXPECT_LT(bytes_for(8), bytes_for(0.25F) * 3 / 2);
}

TEST_F(Rewinding, WhatIsAtRestRecordsNothing) {
  world.spawn(Rewindable{}, Transform{}, Diary{{1}});
  step(100);
  EXPECT_EQ(world.entity_count(), 2U);
}

TEST_F(Rewinding, AnyMixOfRunningAndRewindingAgreesWithAStackOfCopies) {
  EXPECT_TRUE(rc::check([this](std::uint64_t seed) {
    Random random = Random::seeded(seed);
    const Entity entity = world.spawn(Rewindable{.seconds = 20 * world.dt()}, Diary{});
    step();
    std::vector<std::pair<List<int>, bool>> stack(1);
    for (int tick = 0; tick < 120; ++tick) {
      if (random.chance(0.3F)) world.edit<Diary>(entity).entries.push_back(tick);
      if (random.chance(0.2F) && !world.remove<Scorched>(entity)) world.add<Scorched>(entity);
      if (random.chance(0.15F)) {
        const std::uint32_t ticks = random.below(12);
        back(entity, static_cast<float>(ticks));
        stack.resize(stack.size() - math::min<std::size_t>(ticks, stack.size() - 1));
        RC_ASSERT(world.get<Diary>(entity).entries == stack.back().first);
        RC_ASSERT(world.has<Scorched>(entity) == stack.back().second);
      } else {
        step();
        stack.emplace_back(world.get<Diary>(entity).entries, world.has<Scorched>(entity));
        if (stack.size() > 21) stack.erase(stack.begin());
      }
    }
    world.destroy(entity);
  }));
}

}  // namespace
}  // namespace orrery::test
