// One program cannot hold two versions of a game. So the first version's types have names in "Zz", and the tests
// rewrite those to "Zy" in the save's bytes.

#include <gmock/gmock.h>

#include "archive/damage.hpp"
#include "orrery/archive/save.hpp"
#include "orrery/core/text.hpp"
#include "orrery/world/game.hpp"
#include "orrery/world/states.hpp"
#include "support/worlds.hpp"

namespace orrery {
namespace {

using namespace test;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct ZzLife {
  std::int32_t percent = 100;
  Name portrait;
};
ORRERY_DESCRIBE(ZzLife, percent, portrait);
struct ZzCurse {
  float left = 0;
};
ORRERY_DESCRIBE(ZzCurse, left);
struct ZzHorse {};
ORRERY_DESCRIBE(ZzHorse);
enum class ZzScene : std::uint8_t { title, play, credits };
ORRERY_DESCRIBE(ZzScene, title, play, credits);
enum class ZzMode : std::uint8_t { on, off };
ORRERY_DESCRIBE(ZzMode, on, off);

struct Vitality {
  std::int32_t points = 500;
  Name portrait;
};
ORRERY_DESCRIBE((Vitality, was("ZyLife")), points, portrait);
struct Saddle {
  std::int32_t size = 3;
};
ORRERY_DESCRIBE(Saddle, size);
struct ZyHorse {
  using Needs = Components<Saddle>;
};
ORRERY_DESCRIBE(ZyHorse);
enum class ZyScene : std::uint8_t { title, options, play };
ORRERY_DESCRIBE(ZyScene, title, options, play);

Bytes as_first_version(const World& world) {
  Bytes bytes = *save_world(world, {.compress = false});
  std::uint32_t directory_size = 0;
  std::memcpy(&directory_size, &bytes[24], sizeof directory_size);
  for (std::size_t i = bytes.size() - directory_size; i + 1 < bytes.size(); ++i) {
    const bool is_name = std::memcmp(&bytes[i], "Zz", 2) == 0 && std::isupper(static_cast<int>(bytes[i + 2])) != 0;
    if (is_name) std::memcpy(&bytes[i], "Zy", 2);
  }
  mend_checksums(bytes);
  return bytes;
}

std::vector<std::string> lines_of(const std::vector<Dropped>& dropped) {
  std::vector<std::string> lines(dropped.size());
  std::ranges::transform(dropped, lines.begin(), [](const Dropped& each) { return to_string(each); });
  return lines;
}

class Migration : public testing::Test {
 protected:
  Game first{"quest", "1"}, second{"quest", "2"};
  World old{first};
  Entity hero = old.spawn(ZzLife{40, "hero.png"}, ZzCurse{2}), squire = old.spawn(ZzLife{10, "squire.png"});

  LoadedWorld load() const { return *load_world(second, as_first_version(old)); }
};

TEST_F(Migration, ComponentsAreRenamedAndRemoved) {
  old.edit<ZzCurse>();
  const LoadedWorld loaded = load();
  EXPECT_EQ(loaded.world.get<Vitality>(hero).portrait, Name{"hero.png"});
  EXPECT_EQ(loaded.world.get<Vitality>(squire).points, 500);
  EXPECT_EQ(loaded.world.components_of(hero).size(), 1);
  EXPECT_THAT(lines_of(loaded.dropped), ElementsAre("ZyCurse: there is no such component any more (2 values)",
                                                    "ZyLife.percent: there is no such field any more (2 values)"));
  EXPECT_EQ(second.find_component("ZyLife"), &type_of<Vitality>());
}

TEST_F(Migration, TablesThatDifferedInADroppedComponentMerge) {
  std::vector<Entity> all;
  for (int i = 0; i < 700; ++i) {
    all.push_back(old.spawn(ZzLife{.portrait = concat(i)}));
    if (i % 3 == 0) old.add<ZzCurse>(all.back());
  }
  LoadedWorld loaded = load();
  for (std::size_t i = 0; i < all.size(); ++i) EXPECT_EQ(loaded.world.get<Vitality>(all[i]).portrait.view(), concat(i));
  EXPECT_TRUE(resumes_exactly(second, loaded.world, 3));
}

TEST_F(Migration, ANewNeedIsMetAndARemovedOneStaysRemoved) {
  const Entity horse = old.spawn(ZzHorse{});
  World world = load().world;
  ASSERT_TRUE(world.has<ZyHorse>(horse));
  EXPECT_EQ(world.get<Saddle>(horse).size, 3);
  world.remove<Saddle>(horse);
  EXPECT_FALSE(load_world(second, *save_world(world))->world.has<Saddle>(horse));
}

TEST_F(Migration, StatesGoByName) {
  old.enter(ZzScene::play);
  old.enter(ZzMode::off);
  first.step(old);
  LoadedWorld loaded = load();
  second.step(loaded.world);
  EXPECT_EQ(loaded.world.state<ZyScene>(), ZyScene::play);
  EXPECT_THAT(lines_of(loaded.dropped),
              testing::Contains("GameStates.machines[].current.ZyMode: there is no such type any more"));
}

TEST_F(Migration, ARunningActionThatIsGoneEnds) {
  first.actions.add("dance", [](const ActionCall&) { return Status::running; });
  const Entity handle = start_action(old, {"dance"}, hero).handle;
  LoadedWorld loaded = load();
  EXPECT_FALSE(loaded.world.alive(handle));
  EXPECT_THAT(lines_of(loaded.dropped),
              testing::Contains("the running action dance: there is no such action any more"));
  run_ticks(second, loaded.world, 2);
}

TEST_F(Migration, ContentIsRenamed) {
  second.saves.rename("hero.png", "knight.png");
  second.saves.rename("knight.png", "art/knight.png");
  old.edit<ZzLife>(squire).portrait = "hero.png#trans=ff00ff";
  EXPECT_EQ(load().world.get<Vitality>(hero).portrait.view(), "art/knight.png");
  EXPECT_EQ(load().world.get<Vitality>(squire).portrait.view(), "art/knight.png#trans=ff00ff");
}

struct ZzRocket {
  std::int32_t fuel = 0;
};
ORRERY_DESCRIBE(ZzRocket, fuel);
struct Starship {
  std::int32_t fuel = 0, crew = 0;
};
ORRERY_DESCRIBE((Starship, was("ZyRocket")), fuel, crew);
struct ZyRocket {
  std::int32_t fuel = 0;
};
ORRERY_DESCRIBE(ZyRocket, fuel);

TEST_F(Migration, ATypesOldNameMayBeUsedAgain) {
  old.add(hero, ZzRocket{7});
  World world = load().world;
  EXPECT_EQ(world.get<Starship>(hero).fuel, 7);
  world.remove<Starship>(hero);
  world.add(hero, ZyRocket{});
  EXPECT_TRUE(same_state(load_world(second, *save_world(world))->world, world));
}

struct ZzMana {
  std::int32_t percent = 0;
};
ORRERY_DESCRIBE(ZzMana, percent);
struct ZyMana {
  float points = 0;
};
ORRERY_DESCRIBE(ZyMana, points);
namespace before {
struct ZyMana {
  std::int32_t percent = 0;
};
ORRERY_DESCRIBE(ZyMana, percent);
}  // namespace before

TEST_F(Migration, AStructThatIsKeptForAMigrationIsNotTakenForTheComponent) {
  old.add(hero, ZzMana{30});
  second.saves.migrate(1, [](World& world, OldSave& save) {
    for (const auto& [entity, mana] : save.components<before::ZyMana>("ZyMana")) {
      world.edit<ZyMana>(entity).points = static_cast<float>(mana.percent) / 2;
    }
  });
  EXPECT_EQ(load().world.get<ZyMana>(hero).points, 15);
}

TEST_F(Migration, AStateThatIsGoneBecomesTheFirstWhichIsEntered) {
  int entries = 0;
  second.on_enter(ZyScene::title, [&entries] { ++entries; });
  old.enter(ZzScene::credits);
  first.step(old);
  const Entity scroll = old.spawn(during(ZzScene::credits));
  World world = load().world;
  second.step(world);
  EXPECT_EQ(entries, 1);
  EXPECT_FALSE(world.alive(scroll));
}

struct OldLife {
  std::int32_t percent = 0;
};
ORRERY_DESCRIBE(OldLife, percent);

TEST_F(Migration, AHookHandlesAChangeOfMeaningOnce) {
  old.edit<ZzLife>().percent = 77;
  second.saves.migrate(2, [](World& world, OldSave&) {
    for (auto [vitality] : world.query<Vitality>()) vitality.points += 1;
  });
  second.saves.migrate(1, [](World& world, OldSave& save) {
    for (const auto& [entity, life] : save.components<OldLife>("ZyLife"))
      world.edit<Vitality>(entity).points = 5 * life.percent;
    world.edit<Vitality>().points = save.singleton<OldLife>("ZyLife")->percent;
    EXPECT_FALSE(save.singleton<OldLife>("ZyLife", main_level));
    EXPECT_THAT(save.components<OldLife>("Nothing"), IsEmpty());
  });
  const LoadedWorld loaded = load();
  EXPECT_EQ(loaded.world.get<Vitality>(hero).points, 201);
  EXPECT_EQ(loaded.world.get<Vitality>(squire).points, 51);
  EXPECT_EQ(loaded.world.get<Vitality>().points, 77);
  EXPECT_THAT(lines_of(loaded.dropped), ElementsAre("ZyCurse: there is no such component any more"));

  const Bytes newer = *save_world(loaded.world);
  EXPECT_TRUE(same_state(load_world(second, newer)->world, loaded.world));
  EXPECT_THAT(error_of(load_world(first, newer)), HasSubstr("it is too new: version \"2\" of the game wrote it"));
}

TEST_F(Migration, HooksMendAndRefuse) {
  second.saves.on_load([](World&, OldSave& save) { save.drop("a boat", "it sank"), save.drop("a boat", "it sank"); });
  EXPECT_EQ(lines_of(load().dropped).back(), "a boat: it sank (2 values)");
  second.saves.migrate(4, [](World&, OldSave&) { fail("saves from the demo do not carry over"); });
  EXPECT_EQ(error_of(load_world(second, as_first_version(old))),
            "the save: in migration 4: saves from the demo do not carry over");
}

TEST_F(Migration, SavesOfTwoVersionsCanBeCompared) {
  const Bytes before = *save_world(load().world), after = as_first_version(old);
  EXPECT_EQ(to_string(diff(*Save::view(before), *Save::view(after))->front()),
            R"(entity 0v1 Vitality: {"points": 500, "portrait": "hero.png"} -> absent)");
}

}  // namespace
}  // namespace orrery
