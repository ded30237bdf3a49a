// Every later version must open this replay, and give its inputs and keyframes. It need not be able to play it.

#include "orrery/archive/save.hpp"
#include "timeline/courier.hpp"

namespace orrery::test {
namespace {

const std::string path = ORRERY_FIXTURES "/v1.replay";

/// For making the fixture of a new format version, under a new name: --gtest_also_run_disabled_tests.
TEST(ReplayFixture, DISABLED_Write) { record(couriers(), 130, {.path = path, .keyframe_ticks = 50}); }

TEST(ReplayFixture, Version1GivesItsInputs) {
  const Replay replay = *Replay::open(path);
  EXPECT_EQ(to_string(replay.verify()), "");
  EXPECT_TRUE(replay.closed());
  EXPECT_EQ(replay.identity().game.view(), "couriers");
  EXPECT_EQ(replay.identity().game_version.view(), "1.0");
  EXPECT_EQ(replay.checksums().size(), 6U);
  ASSERT_EQ(replay.last_tick(), 130U);
  ReplayInputs inputs{replay};
  for (std::uint64_t tick = 0; tick < 130; ++tick) EXPECT_TRUE(same_input(**inputs.at(tick), courier_input(tick)));
}

TEST(ReplayFixture, Version1GivesItsKeyframesAsSaves) {
  const Game game = couriers("2.0");
  const Replay replay = *Replay::open(path);
  ASSERT_THAT(replay.keyframe_ticks(), testing::ElementsAre(0, 50, 100));
  for (const auto& [tick, parcels] : {std::pair{0U, 0U}, {50U, 5U}, {100U, 7U}}) {
    const LoadedWorld loaded = *load_world(game, *replay.keyframe(tick));
    EXPECT_EQ(loaded.world.tick(), tick);
    EXPECT_EQ(loaded.world.query<const Parcel>().size(), parcels);
    std::vector<std::string> found;
    for (const auto [courier] : loaded.world.query<const Courier>())
      found.push_back(concat(courier.name, ' ', courier.parcels));
    if (tick == 100) {
      EXPECT_THAT(found, testing::ElementsAre("Ann 138", "Zoë 2"));
    }
  }
}

}  // namespace
}  // namespace orrery::test
