#include "orrery/archive/save.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <nlohmann/json.hpp>
#include <sstream>
#include <thread>

#include "archive/damage.hpp"
#include "archive/farm.hpp"
#include "support/worlds.hpp"

namespace orrery {
namespace {

using namespace test;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> differences(const World& before, const World& after) {
  const Bytes a = *save_world(before), b = *save_world(after);
  std::vector<std::string> lines;
  for (const Difference& each : *diff(*Save::view(a), *Save::view(b))) lines.push_back(to_string(each));
  return lines;
}

TEST(Save, ALoadedWorldPlaysOnExactly) {
  const Game game = farm_game();
  EXPECT_TRUE(rc::check([&](std::uint64_t seed, std::uint8_t ticks) {
    World world = game.start({.seed = seed, .tick_rate = 30});
    run_ticks(game, world, ticks, farm_input);
    const Bytes bytes = *save_world(world);
    LoadedWorld loaded = *load_world(game, bytes);
    RC_ASSERT(loaded.dropped.empty());
    RC_ASSERT(*save_world(loaded.world) == bytes);
    for (int i = 0; i < 30; ++i) {
      RC_ASSERT(loaded.world.checksum() == world.checksum());
      run_ticks(game, world, 1, farm_input);
      run_ticks(game, loaded.world, 1, farm_input);
    }
    RC_ASSERT(static_cast<bool>(same_state(world, loaded.world)));
  }));
}

struct Padded {
  std::uint8_t small = 0;
  std::uint64_t large = 0;
  bool flag = false;
};
ORRERY_DESCRIBE(Padded, small, large, flag);

TEST(Save, PaddingAndHistoryLeaveNoTrace) {
  const auto saved_over = [](int dirt) {
    World world;
    if (dirt != 0) world.edit<Weather>(), world.remove<Weather>();
    Padded& padded = world.edit<Padded>(world.spawn(Padded{}));
    std::memset(static_cast<void*>(&padded), dirt, sizeof padded);
    padded.small = 1, padded.large = 2, padded.flag = true;
    return *save_world(world);
  };
  EXPECT_EQ(saved_over(0), saved_over(0xab));
}

TEST(Save, ManyBlocksKeepTheirOrder) {
  const Game game{"plain"};
  World world{game};
  std::vector<Entity> entities(5000);
  for (std::uint32_t i = 0; i < entities.size(); ++i) entities[i] = world.spawn(Padded{.large = i});
  for (std::size_t i = 0; i < entities.size(); i += 3) world.destroy(entities[i]);
  for (std::size_t i = 1; i < entities.size(); i += 6) world.add(entities[i], Hen{.name = concat(i)});
  EXPECT_TRUE(same_state(world, load_world(game, *save_world(world))->world));
}

TEST(Save, ItsCoverIsReadWithoutTheWorld) {
  const Game game = farm_game();
  World world = game.start({.seed = 9, .tick_rate = 20});
  run_ticks(game, world, 50, farm_input);
  const Image picture{{2, 1}, {Color::rgb(0x102030), Color::rgb(0x405060)}};
  const Bytes bytes = *save_world(world, {}, {.label = "Dawn", .saved_at = 1234, .thumbnail = picture});

  const Save save = *Save::view(bytes);
  EXPECT_EQ(save.info().game.view(), "farm");
  EXPECT_EQ(save.info().label.view(), "Dawn");
  EXPECT_EQ(save.info().saved_at, 1234);
  EXPECT_EQ(save.info().seed, 9);
  EXPECT_EQ(save.info().seconds_played(), 2.5);
  EXPECT_EQ(save.info().checksum, world.checksum());
  EXPECT_EQ(save.thumbnail()->pixels, picture.pixels);
  EXPECT_THAT(error_of(save_world(world, {}, {.thumbnail = {{2, 2}, {}}})), HasSubstr("thumbnail"));
}

TEST(Save, AnotherThreadSavesAndUnpacksWhileTheGamePlays) {
  const Game game = farm_game();
  World world = game.start();
  run_ticks(game, world, 40, farm_input);
  const World snapshot = world;
  Bytes bytes;
  std::optional<Save> save;
  std::optional<World> unpacked;
  std::thread worker{[&] {
    bytes = *save_world(snapshot);
    unpacked.emplace(*save.emplace(*Save::view(bytes)).unpack(game));
  }};
  run_ticks(game, world, 100, farm_input);
  worker.join();
  EXPECT_TRUE(same_state(snapshot, save->finish(std::move(*unpacked))->world));
}

TEST(Save, PrintsAsJson) {
  World world;
  world.destroy(world.spawn());
  const Level barn = world.add_level("barn");
  world.spawn_in(barn, Hen{.name = "Pip", .eggs = {3, 4}}, Broody{});
  world.destroy(world.spawn());
  world.edit<Weather>(barn).rain = 0.5F;
  const Bytes bytes = *save_world(world);
  std::ostringstream out;
  EXPECT_THAT(Save::view(bytes)->write_json(out), testing::IsEmpty());

  const auto json = nlohmann::json::parse(out.str());
  EXPECT_EQ(std::stoull(json["checksum"].get<std::string>(), nullptr, 16), world.checksum());
  EXPECT_EQ(json["entities"].size(), 1);
  EXPECT_EQ(json["entities"][0]["id"], "0v2");
  EXPECT_EQ(json["entities"][0]["level"], 2);
  EXPECT_EQ(json["entities"][0]["components"]["Hen"]["eggs"].dump(), "[3,4]");
  EXPECT_EQ(json["entities"][0]["components"]["Broody"].dump(), "{}");
  EXPECT_EQ(json["singletons"].back().dump(), R"({"level":2,"type":"Weather","value":{"rain":0.5}})");
  EXPECT_EQ(json["free_ids"].dump(), R"(["1v2"])");
}

TEST(Save, DiffNamesWhatChanged) {
  World before;
  const Entity pip = before.spawn(Hen{.name = "Pip", .eggs = {3, 4}}), gone = before.spawn(Broody{});
  EXPECT_THAT(differences(before, before), testing::IsEmpty());

  World after = before;
  after.edit<Hen>(pip) = {.name = "Pop", .eggs = {3, 5, 6}, .breed = Breed::silkie};
  after.add<Broody>(pip);
  after.destroy(gone);
  after.edit<Weather>().rain = 2;
  EXPECT_THAT(differences(before, after),
              ElementsAre("Weather: absent -> {\"rain\": 2}", "entity 0v1 Hen.name: \"Pip\" -> \"Pop\"",
                          "entity 0v1 Hen.eggs: 2 items -> 3 items", "entity 0v1 Hen.eggs[1]: 4 -> 5",
                          "entity 0v1 Hen.breed: \"leghorn\" -> \"silkie\"", "entity 0v1 Broody: absent -> {}",
                          "entity 1v1: {Broody} -> absent"));
}

TEST(Save, DiffSeesTheOrderOfRowsAndIds) {
  World before;
  const Entity first = before.spawn(Hen{});
  before.spawn(Hen{});
  World moved = before, issued = before;
  moved.add<Broody>(first);
  moved.remove<Broody>(first);
  issued.destroy(issued.spawn());
  EXPECT_THAT(differences(before, moved), ElementsAre("entity 0v1 row: 0 -> 1", "entity 1v1 row: 1 -> 0"));
  EXPECT_THAT(differences(before, issued), ElementsAre("ids to be issued[0]: entity 2v1 -> entity 2v2"));
}

TEST(Save, DiffStopsAtSoManyAndCutsLongValuesShort) {
  World before, after;
  const std::string ramble(5000, 'a');
  before.edit<Hen>().name = ramble + 'b';
  after.edit<Hen>().name = ramble + 'c';
  before.edit<Hen>().eggs.resize(1000, 1);
  after.edit<Hen>().eggs.resize(1000, 2);
  const Bytes a = *save_world(before), b = *save_world(after);
  const std::vector<Difference> found = *diff(*Save::view(a), *Save::view(b), 5);
  ASSERT_EQ(found.size(), 5);
  EXPECT_EQ(found[0].field, "name");
  EXPECT_LT(found[0].before.size(), 500);
}

TEST(Save, DiffIsEmptyOnlyForEqualWorlds) {
  const Game game = farm_game();
  EXPECT_TRUE(rc::check([&](std::uint8_t ticks, bool same_seed) {
    World a = game.start({.seed = 1}), b = game.start({.seed = same_seed ? 1U : 2U});
    run_ticks(game, a, ticks % 40, farm_input);
    run_ticks(game, b, ticks % 40, farm_input);
    RC_ASSERT(differences(a, b).empty() == same_seed);
  }));
}

}  // namespace
}  // namespace orrery
