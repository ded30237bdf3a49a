#include "orrery/timeline/timeline.hpp"

#include <rapidcheck.h>

#include "orrery/timeline/bot.hpp"
#include "support/worlds.hpp"

namespace orrery::test {
namespace {

struct Presses {
  int count = 0;
  List<Vec2> trail;
};
ORRERY_DESCRIBE(Presses, count, trail);

struct Click {};
ORRERY_DESCRIBE(Click);

struct Medal {};
ORRERY_DESCRIBE(Medal);

Game clicker() {
  Game game{"clicker"};
  game.system(Phase::control, [](World& world, Presses& presses, const Inputs& inputs) {
    presses.trail.push_back(inputs.of({0}).axis("move"));
    if (!inputs.of({0}).held("action")) return;
    ++presses.count;
    world.cue(Click{});
    world.cue_when_confirmed(Medal{});
  });
  return game;
}

TickInput holding(bool held) {
  TickInput input = joining();
  input.of({0}).frame.set_button(0, held);
  return input;
}

template <class Kind>
int played(const Timeline& timeline) {
  int count = 0;
  for (const Cue& cue : timeline.cues()) count += cue.value.as<Kind>() ? 1 : 0;
  return count;
}

void idle(Timeline& timeline, int ticks) {
  for (int i = 0; i < ticks; ++i) timeline.advance(holding(false));
}

TEST(Timeline, RewindPassesThroughEveryEarlierState) {
  const Game game = clicker();
  Timeline timeline{game.start(), {.rewind_ticks = 50}};
  std::vector<std::uint64_t> checksums{timeline.world().checksum()};
  for (std::uint64_t tick = 0; tick < 80; ++tick) {
    timeline.advance(bots_input(game, 3, 1, tick));
    checksums.push_back(timeline.world().checksum());
    ASSERT_EQ(timeline.previous().checksum(), checksums[tick]);
  }
  EXPECT_EQ(timeline.rewindable_ticks(), 50U);
  while (timeline.rewind() == 1) ASSERT_EQ(timeline.world().checksum(), checksums[timeline.world().tick()]);
  EXPECT_EQ(timeline.world().tick(), 30U);

  for (std::uint64_t tick = 30; tick < 80; ++tick) timeline.advance(bots_input(game, 3, 1, tick));
  EXPECT_EQ(timeline.world().checksum(), checksums.back());
}

TEST(Timeline, RewindStopsAfterTheJoinAndCanBeForbidden) {
  const Game game = clicker();
  Timeline allowed{game.start(), {.rewind_ticks = 50}}, forbidden{game.start()};
  idle(allowed, 10);
  idle(forbidden, 10);
  EXPECT_EQ(allowed.rewind(100), 9U);
  EXPECT_TRUE(Inputs{allowed.world()}.of({0}).present());
  EXPECT_EQ(forbidden.rewind(), 0U);
}

TEST(Timeline, RewindKeepsWithinItsMemory) {
  const Game game = clicker();
  Timeline timeline{game.start(), {.rewind_ticks = 1000, .rewind_bytes = 100'000}};
  idle(timeline, 500);
  EXPECT_GT(timeline.rewindable_ticks(), 5U);
  EXPECT_LT(timeline.rewindable_ticks(), 100U);
}

TEST(Timeline, WhatHappensAgainAfterARewindPlaysAgain) {
  const Game game = clicker();
  Timeline timeline{game.start(), {.rewind_ticks = 50}};
  idle(timeline, 2);
  timeline.advance(holding(true));
  timeline.rewind();
  EXPECT_EQ(played<Medal>(timeline), 1);
  timeline.advance(holding(true));
  EXPECT_EQ(played<Click>(timeline), 2);
}

TEST(Timeline, ATickThatFailsIsUndone) {
  Game game = clicker();
  game.system(Phase::late, [](const Presses& presses) { require(presses.count == 0, "too loud"); });
  Timeline timeline{game.start()};
  idle(timeline, 2);
  const World before = timeline.world();
  EXPECT_THROW(timeline.advance(holding(true)), Fault);
  EXPECT_TRUE(same_state(timeline.world(), before));
}

TEST(Timeline, ACueThatIsRunAgainOrMovedByATickPlaysOnce) {
  const Game game = clicker();
  Timeline timeline{game.start(), {.correctable_ticks = 8}};
  timeline.advance(holding(true));
  EXPECT_EQ(played<Click>(timeline), 1);
  for (int again = 0; again < 3; ++again) {
    timeline.correct(0, holding(true));
    idle(timeline, 1);
  }
  timeline.correct(0, holding(false));
  timeline.correct(1, holding(true));
  idle(timeline, 1);
  EXPECT_EQ(played<Medal>(timeline), 0);
  idle(timeline, 20);
  EXPECT_EQ(played<Click>(timeline), 1);
  EXPECT_EQ(played<Medal>(timeline), 1);
}

TEST(Timeline, ACueFromOnlyTheCorrectedPastPlays) {
  const Game game = clicker();
  Timeline timeline{game.start(), {.correctable_ticks = 8}};
  idle(timeline, 3);
  timeline.advance(holding(true));
  timeline.correct(2, holding(true));
  idle(timeline, 1);
  EXPECT_EQ(played<Click>(timeline), 2);
}

TEST(Timeline, OfManyLikeCuesInATickOnlyTheExtraOnesPlayAgain) {
  CueFilter filter;
  const auto offer = [&filter](std::size_t count, std::uint64_t tick, std::uint64_t key = 0) {
    filter.clear_ready();
    filter.offer(std::vector<Cue>(count, {Any{Click{}}, key, tick}));
    return filter.ready().size();
  };
  EXPECT_EQ(offer(100'000, 10), 100'000U);
  filter.redo_from(10);
  EXPECT_EQ(offer(5, 10, 1), 5U);
  EXPECT_EQ(offer(99'000, 11), 0U);
  filter.redo_from(10);
  EXPECT_EQ(offer(100'002, 14), 2U);
  filter.redo_from(10);
  EXPECT_EQ(offer(3, 19), 3U);
}

TEST(Timeline, AnUndoneCueThatWaitedNeverPlays) {
  const Game game = clicker();
  Timeline timeline{game.start(), {.correctable_ticks = 8}};
  timeline.advance(holding(true));
  timeline.correct(0, holding(false));
  idle(timeline, 20);
  EXPECT_EQ(played<Medal>(timeline), 0);
  EXPECT_NE(fault_of([&] { timeline.correct(3, {}); }), "no fault");
}

TEST(Timeline, AReplacedStateIsRunOnWithTheSameInputsAndPlaysNothingTwice) {
  const Game game = clicker();
  Timeline timeline{game.start(), {.correctable_ticks = 100, .checksum_ticks = 2}};
  idle(timeline, 2);
  World other = timeline.world();
  other.edit<Presses>().count = 10;
  timeline.advance(holding(true));
  idle(timeline, 1);
  timeline.correct_world(other);
  EXPECT_EQ(timeline.world().get<Presses>().count, 11);
  EXPECT_EQ(timeline.checksum_at(2), other.checksum());
  EXPECT_EQ(timeline.checksum_at(3), std::nullopt);
  EXPECT_EQ(played<Click>(timeline), 1);
  EXPECT_EQ(played<Medal>(timeline), 0);

  timeline.confirm_before(3);
  EXPECT_EQ(played<Medal>(timeline), 1);
  EXPECT_NE(fault_of([&] { timeline.correct(2, {}); }), "no fault");
  timeline.correct(3, holding(true));
  EXPECT_EQ(timeline.apply_corrections(), 1U);
  EXPECT_EQ(timeline.world().get<Presses>().count, 12);
}

TEST(Timeline, CorrectedGuessesEndWhereTheTrueInputsDo) {
  const Game game = clicker();
  EXPECT_TRUE(rc::check([&game](std::uint64_t seed) {
    const std::uint64_t lag = 1 + seed % 8;
    Timeline guessing{game.start(), {.correctable_ticks = 8}}, knowing{game.start()};
    for (std::uint64_t tick = 0; tick < 40; ++tick) {
      if (tick >= lag) guessing.correct(tick - lag, bots_input(game, seed, 1, tick - lag));
      guessing.advance(bots_input(game, tick < 25 ? seed + 1 : seed, 1, tick));
      knowing.advance(bots_input(game, seed, 1, tick));
    }
    RC_ASSERT(guessing.world().checksum() == knowing.world().checksum());
    idle(guessing, 8);
    RC_ASSERT(played<Medal>(guessing) == knowing.world().get<Presses>().count);
    RC_ASSERT(played<Click>(guessing) >= played<Click>(knowing));
  }));
}

}  // namespace
}  // namespace orrery::test
