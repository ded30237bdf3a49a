#include "orrery/world/history.hpp"

#include "components.hpp"

namespace orrery::test {
namespace {

TEST(History, AMispredictedKindOfEntityLeavesNoTrace) {
  World mistaken, steady;
  for (World* world : {&mistaken, &steady}) world->spawn(Health{});
  History history{mistaken};
  mistaken.spawn(Stunned{}, Place{});
  mistaken.spawn(Pack{{1}});
  ASSERT_TRUE(history.restore(0));

  for (World* world : {&mistaken, &steady}) {
    EXPECT_EQ(world->spawn(Pack{}), (Entity{1, 1}));
    EXPECT_EQ(world->spawn(Place{}), (Entity{2, 1}));
    EXPECT_EQ(world->spawn(Stunned{}, Place{}), (Entity{3, 1}));
  }
  EXPECT_EQ(entities_in(mistaken.query<Entity>()), entities_in(steady.query<Entity>()));
  EXPECT_TRUE(same_state(mistaken, steady));
}

TEST(History, UndoingADestructionBringsItsIdBackAndTheFuturesGo) {
  World world;
  const Entity item = world.spawn(Pack{{7}, "key"});
  History history{world};
  world.destroy(item);
  const Entity reused = world.spawn(Health{}), extra = world.spawn(Health{});
  world.game().step(world);
  history.save();

  ASSERT_TRUE(history.restore(0));
  EXPECT_EQ(world.get<Pack>(item).owner, "key");
  EXPECT_FALSE(world.alive(reused) || world.alive(extra) || world.has<Health>(reused) || world.has<Health>(extra));
  EXPECT_EQ(world.spawn(Place{}), extra);
}

TEST(History, KeepsToItsLimitAndRefusesTicksItLacks) {
  World world;
  History history{world, {.snapshots = 3}};
  for (int i = 0; i < 10; ++i) {
    world.game().step(world);
    history.save();
    history.save();
  }
  EXPECT_EQ(history.oldest_tick(), 8U);
  world.spawn();
  EXPECT_FALSE(history.restore(7) || history.restore(11));
  EXPECT_EQ(world.entity_count(), 1U);
  EXPECT_TRUE(history.restore(8));
  EXPECT_FALSE(history.restore(9) || history.restore_previous());
}

TEST(History, ASnapshotCopiesOnlyWhatChanged) {
  World world;
  std::vector<Entity> entities(20'000);
  for (Entity& entity : entities) entity = world.spawn(Health{}, Place{}, Padded{});
  History history{world};
  for (std::size_t i = 0; i < entities.size(); i += 100) world.edit<Padded>(entities[i]).large = i;
  world.query<const Place>().each([](const Place&) {});
  history.save();
  EXPECT_LT(history.bytes(), entities.size() * sizeof(Padded) / 10);
}

TEST(History, CountsListsAgainstItsMemory) {
  World world;
  world.edit<Pack>().items.resize(25'000);
  History history{world, {.snapshots = 100, .bytes = 550'000}};
  for (int i = 0; i < 50; ++i) {
    ++world.edit<Pack>().items[0];
    world.game().step(world);
    history.save();
  }
  EXPECT_EQ(history.oldest_tick(), 45U);
}

TEST(History, PlayersWhoHoldStillAddNothingToASnapshot) {
  const auto bytes_with = [](std::uint32_t players) {
    World world;
    world.game().step(world, joining(players));
    History history{world};
    world.game().step(world);
    history.save();
    return history.bytes();
  };
  EXPECT_EQ(bytes_with(16), bytes_with(1));
}

TEST(History, UndoesTheAssignmentOfAnotherWorld) {
  World world, other;
  world.spawn(Pack{{1}, "Ann"});
  other.spawn_in(other.add_level("cave"), Health{});
  const World original = world;
  History history{world};
  world = other;
  EXPECT_TRUE(same_state(world, other));
  history.save();
  ASSERT_TRUE(history.restore_previous());
  EXPECT_TRUE(same_state(world, original));
  EXPECT_THAT(fault_of([&] { const History second{world}; }), testing::HasSubstr("only one History"));
}

}  // namespace
}  // namespace orrery::test
