#include <rapidcheck.h>

#include "orrery/archive/save.hpp"
#include "orrery/timeline/bot.hpp"
#include "timeline/courier.hpp"

namespace orrery::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

struct Playing : testing::Test {
  Game game = couriers();
  Recorded recorded = record(game, 700, {.keyframe_ticks = 300});
  Playback playback = *Playback::open(recorded.replay(), game);
};

TEST_F(Playing, EveryTickIsAsItWasRecorded) {
  for (std::uint64_t tick = 0; tick < 700; ++tick) {
    ASSERT_EQ(playback.world().checksum(), recorded.checksums[tick]) << tick;
    ASSERT_TRUE(playback.step()) << to_string(playback.errors());
    ASSERT_EQ(playback.previous().checksum(), recorded.checksums[tick]);
  }
  EXPECT_TRUE(playback.at_end());
  EXPECT_FALSE(playback.step());
  EXPECT_EQ(playback.world().checksum(), recorded.checksums.back());
  EXPECT_EQ(to_string(playback.errors()), "");
}

TEST_F(Playing, AnyMovesLandOnTheRecordedWorld) {
  EXPECT_TRUE(rc::check([this] {
    std::uint64_t wanted = playback.tick();
    for (int move = 0; move < 4; ++move) {
      const auto tick = *rc::gen::resize(100, rc::gen::inRange<std::uint64_t>(0, 720));
      switch (*rc::gen::resize(100, rc::gen::inRange(0, 4))) {
        case 0: RC_ASSERT(playback.seek(wanted = tick)); break;
        case 1: RC_ASSERT(playback.play_to(wanted = tick)); break;
        case 2: RC_ASSERT(playback.step() == (wanted++ < 700)); break;
        default: RC_ASSERT(playback.step_back() == (wanted > 0)); wanted -= wanted > 0 ? 1 : 0;
      }
      wanted = std::min<std::uint64_t>(wanted, 700);
      RC_ASSERT(playback.tick() == wanted);
      RC_ASSERT(playback.world().checksum() == recorded.checksums[wanted]);
    }
  }));
}

TEST(Playback, SeekingAndSteppingBackRunFewTicks) {
  int ticks_run = 0;
  Game game = couriers();
  game.system(Phase::late, [&ticks_run](World& /*world*/) { ++ticks_run; });
  const Recorded recorded = record(game, 1000, {.keyframe_ticks = 400});
  Playback playback = *Playback::open(recorded.replay(), game);

  ticks_run = 0;
  ASSERT_TRUE(playback.seek(990));
  EXPECT_EQ(ticks_run, 190);
  EXPECT_EQ(playback.previous().checksum(), recorded.checksums[989]);
  for (std::uint64_t tick = 990; tick-- > 0;) {
    ASSERT_TRUE(playback.step_back());
    ASSERT_EQ(playback.world().checksum(), recorded.checksums[tick]) << tick;
  }
  EXPECT_LT(ticks_run, 2000);
}

TEST_F(Playing, TimePassesAtTheSpeedAskedFor) {
  playback.pass_time(1.25F / 60);
  EXPECT_EQ(playback.tick(), 2U);
  EXPECT_NEAR(playback.blend(), 0.25F, 1e-4);
  playback.paused = true;
  playback.pass_time(1);
  EXPECT_EQ(playback.tick(), 2U);

  // A slow machine may run fewer ticks in a frame, but never none.
  playback.paused = false;
  playback.speed = 8;
  playback.pass_time(1.0F / 60);
  EXPECT_THAT(playback.tick(), AllOf(testing::Gt(2U), testing::Le(10U)));
  playback.speed = -100;
  for (int frame = 0; frame < 10; ++frame) playback.pass_time(1);
  EXPECT_EQ(playback.tick(), 0U);
  EXPECT_EQ(playback.blend(), 1);
}

TEST_F(Playing, CuesComeWithPlayButNotInAFlood) {
  playback.step();
  playback.step();
  ASSERT_EQ(playback.cues().size(), 2U);
  EXPECT_TRUE(playback.cues()[1].value.as<Footstep>()) << "a replay wins no trophies";

  playback.seek(500);
  playback.play_to(600);
  playback.step_back();
  EXPECT_TRUE(playback.cues().empty());
  playback.step();
  EXPECT_EQ(playback.cues().size(), 1U);
  playback.clear_cues();
  playback.speed = 50;
  playback.pass_time(1.0F / 60);
  EXPECT_LE(playback.cues().size(), 4U);
}

TEST_F(Playing, ChangedCodeStopsAtTheFirstChecksumThatDiffers) {
  Game changed = couriers();
  changed.system(Phase::late, [](World& world) {
    if (world.tick() == 130) world.spawn(Parcel{});
  });
  Playback other = *Playback::open(recorded.replay(), changed);
  EXPECT_FALSE(other.play_to(700));
  EXPECT_EQ(other.bad_tick(), 180U);
  EXPECT_EQ(other.tick(), 180U);
  EXPECT_THAT(to_string(other.errors()),
              AllOf(HasSubstr("run.replay: it goes out of step at tick 180"), HasSubstr("last agreed at tick 120")));
  EXPECT_FALSE(other.step());
  EXPECT_TRUE(other.seek(100));
  EXPECT_EQ(other.bad_tick(), std::nullopt);

  Playback exact = *Playback::open(record(game, 200, {.checksum_ticks = 1}).replay(), changed);
  while (exact.step()) {
  }
  EXPECT_EQ(exact.bad_tick(), 131U);
}

TEST_F(Playing, AFaultLeavesTheWorldBeforeItsTick) {
  Game faulty = couriers();
  faulty.system(Phase::late, [](World& world) { require(world.tick() != 250, "the van is on fire"); });
  Playback other = *Playback::open(recorded.replay(), faulty);
  EXPECT_FALSE(other.seek(280));
  EXPECT_EQ(other.world().checksum(), recorded.checksums[250]);
  EXPECT_THAT(to_string(other.errors()), HasSubstr("the van is on fire"));
  EXPECT_TRUE(other.step_back());
  EXPECT_TRUE(other.step());
  EXPECT_FALSE(other.step());
  EXPECT_EQ(other.world().checksum(), recorded.checksums[250]);
}

TEST_F(Playing, AKeyframeThatLoadingChangesIsPassedOver) {
  const auto changing = [](std::uint64_t from) {
    Game meddler = couriers();
    meddler.saves.on_load([from](World& world, OldSave& /*save*/) {
      if (world.tick() >= from) world.spawn(Parcel{});
    });
    return meddler;
  };
  const Game later = changing(1), always = changing(0);
  Playback other = *Playback::open(recorded.replay(), later);
  EXPECT_TRUE(other.seek(650));
  EXPECT_EQ(other.world().checksum(), recorded.checksums[650]);
  EXPECT_THAT(to_string(Playback::open(recorded.replay(), always).errors()), HasSubstr("on_load"));
}

TEST_F(Playing, TakingOverCarriesTheRecordingOn) {
  playback.seek(345);
  Timeline timeline{playback.take_over()};
  Recorder recorder = *Recorder::carry_on(playback.replay(), timeline.world(), {.keyframe_ticks = 100});
  timeline.record_to(&recorder);
  while (timeline.world().tick() < 800) timeline.advance(bots_input(game, 1, 2, timeline.world().tick()));
  EXPECT_NE(timeline.world().checksum(), recorded.checksums.back());

  const Replay longer = *Replay::read(*recorder.bytes(timeline.world()));
  EXPECT_THAT(longer.keyframe_ticks(), testing::ElementsAre(0, 300, 400, 500, 600, 700));
  EXPECT_EQ(longer.identity().hash(), playback.replay().identity().hash());
  Playback again = *Playback::open(longer, game);
  EXPECT_TRUE(again.play_to(345));
  EXPECT_EQ(again.world().checksum(), recorded.checksums[345]);
  EXPECT_TRUE(again.play_to(800));
  EXPECT_TRUE(same_state(again.world(), timeline.world()));
}

TEST_F(Playing, AnotherVersionRefusesToPlayButGivesInputsAndSaves) {
  const Game updated = couriers("1.1");
  const Replay replay = recorded.replay();
  EXPECT_EQ(to_string(Playback::open(replay, updated).errors()),
            "run.replay: it is from another version: the game's was 1.0, and is now 1.1");
  EXPECT_TRUE(same_input(**ReplayInputs{replay}.at(45), courier_input(45)));
  EXPECT_EQ(load_world(updated, *replay.keyframe(599))->world.checksum(), recorded.checksums[300]);
}

}  // namespace
}  // namespace orrery::test
