// Playing online: both modes, delay, clocks, traffic, cues, the lobby, pausing and ending.

#include "archive/scratch_folder.hpp"
#include "orrery/archive/save.hpp"
#include "orrery/timeline/playback.hpp"
#include "timeline/party.hpp"

namespace orrery::test {
namespace {

using testing::HasSubstr;
using Kind = MatchEvent::Kind;

class EitherMode : public testing::TestWithParam<MatchMode> {
 protected:
  const Game game = duel();
  Party party;
};
INSTANTIATE_TEST_SUITE_P(Match, EitherMode, testing::Values(MatchMode::rollback, MatchMode::lockstep),
                         [](const auto& each) { return each.param == MatchMode::rollback ? "Rollback" : "Lockstep"; });

void tap_every(Member& member, std::uint64_t ticks, std::uint64_t until) {
  member.play = [=](const World& world, Player, PlayerInput& input) {
    input.frame.set_button(0, world.tick() % ticks == 0 && world.tick() > 0 && world.tick() <= until);
  };
}

const Duellist& duellist_of(const World& world, Player player) {
  for (const auto [duellist, owner] : world.query<const Duellist, const Player>()) {
    if (owner == player) return duellist;
  }
  fail("that player has no duellist");
}

TEST_P(EitherMode, BotsEndWhereASoloGameOfThemDoesAndSoDoTheirRecordings) {
  const ScratchFolder folder;
  party.host(game.start({.seed = 7}), {.mode = GetParam(), .bots = true, .last_tick = 600, .record = folder / "0"},
             poor);
  party.join(game, {.bots = true, .record = folder / "1"}, poor);
  ASSERT_TRUE(party.run_to_end());
  const World expected = solo(game, 7, 2, 600);
  ASSERT_GT(expected.get<Tally>().lobs, 20);
  for (const Member& member : party.members) {
    EXPECT_EQ(to_string(member.match->errors()), "");
    EXPECT_TRUE(same_state(member.match->confirmed(), expected));
    EXPECT_TRUE(same_state(member.match->world(), expected));
    EXPECT_EQ(member.match->stats().rollbacks > 20, GetParam() == MatchMode::rollback);
    EXPECT_EQ(member.told(Kind::started), "the match has started\n");
    EXPECT_EQ(member.told(Kind::departed), "");

    const Replay replay = *Replay::open(folder / concat(member.machine));
    Playback playback = *Playback::open(replay, game);
    EXPECT_TRUE(replay.closed() && playback.play_to(replay.last_tick()));
    EXPECT_TRUE(same_state(playback.world(), expected));
  }
  EXPECT_TRUE(party.agrees());
}

TEST_P(EitherMode, SixteenPlayersOnSevenMachinesAndTwoSpectators) {
  party.host(game.start({.seed = 3}),
             {.players = 16, .mode = GetParam(), .local_players = 4, .bots = true, .last_tick = 400}, poor);
  for (int guest = 0; guest < 6; ++guest) party.join(game, {.local_players = 2, .bots = true}, poor);
  for (int guest = 0; guest < 2; ++guest) party.join(game, {.local_players = 0}, poor);
  ASSERT_TRUE(party.run_to_end());
  for (const Member& member : party.members) EXPECT_TRUE(same_state(member.match->confirmed(), solo(game, 3, 16, 400)));
  EXPECT_EQ(party.members.back().match->stats().rollbacks, 0U);
  EXPECT_TRUE(party.agrees());
}

TEST_P(EitherMode, OtherTickRatesKeepTime) {
  for (const std::uint32_t rate : {10U, 240U}) {
    Party own;
    Member& host = own.host(game.start({.tick_rate = rate}), {.mode = GetParam(), .bots = true}, poor);
    own.join(game, {.bots = true}, poor);
    own.run(21);
    EXPECT_NEAR(static_cast<double>(host.match->world().tick()) / rate, 20, 0.8);
    EXPECT_TRUE(own.agrees());
  }
}

TEST_P(EitherMode, TwoPlayersWhoNeverHoldStillNeedUnderFiveKilobytesASecondAndSeldomWait) {
  party.host(game.start(), {.mode = GetParam()}, poor);
  party.join(game, {}, poor);
  for (Member& member : party.members) {
    member.play = [](const World& world, Player, PlayerInput& input) {
      Random random = Random::seeded(world.tick());
      const auto time = static_cast<float>(world.tick()) / 20;
      input.frame.axes = {static_cast<std::int16_t>(256 * math::to_int(100 * math::sin(time))),
                          static_cast<std::int16_t>(256 * random.between(-9, 9))};
      input.frame.pointer = {math::round(300 * math::sin(time) + random.range(0, 4)),
                             math::round(200 * math::cos(time))};
      input.frame.set_button(0, world.tick() / 6 % 2 == 0);
    };
  }
  party.run(60);
  for (const Member& member : party.members) {
    const MatchStats& stats = member.match->stats();
    EXPECT_LT(stats.bytes_sent, 60U * 4800);
    EXPECT_NEAR(stats.bytes_sent_per_second, 4400, 500);
    EXPECT_LT(stats.seconds_waited, 1.2);
    EXPECT_NEAR(stats.ping_seconds, 0.17F, 0.03F);
    EXPECT_NEAR(stats.loss, 0.05F, 0.04F);
  }
}

TEST_P(EitherMode, DelayFollowsTheRoundTripUnlessItIsFixed) {
  const auto delay_at = [this](float lag, std::optional<std::uint32_t> fixed = {}) {
    Party own;
    own.host(game.start(), {.mode = GetParam(), .bots = true, .delay_ticks = fixed}, {.lag_seconds = lag});
    const Member& guest = own.join(game, {.bots = true}, {.lag_seconds = lag});
    own.run(5);
    const double at_the_start = guest.match->stats().seconds_waited;
    own.run(5);
    EXPECT_TRUE(fixed || guest.match->stats().seconds_waited - at_the_start < 0.05) << lag;
    return guest.match->stats();
  };
  const MatchStats near = delay_at(0.005F), middling = delay_at(0.1F), far = delay_at(0.4F);
  const bool rolls_back = GetParam() == MatchMode::rollback;
  EXPECT_LE(near.delay_ticks, rolls_back ? 1U : 3U);
  EXPECT_NEAR(middling.delay_ticks, rolls_back ? 2 : 8, 1);
  EXPECT_NEAR(far.delay_ticks, rolls_back ? 12 : 28, 1);
  EXPECT_EQ(near.rollback_limit_ticks < middling.rollback_limit_ticks, rolls_back);
  EXPECT_EQ(far.rollback_limit_ticks, rolls_back ? 16U : 0U);
  EXPECT_EQ(delay_at(0.1F, 5).delay_ticks, 5U);
  EXPECT_EQ(delay_at(0.1F, 0).delay_ticks, 0U);
}

TEST_P(EitherMode, NoPressOrCommandIsLostOrDoubledWhileTheDelayChanges) {
  Member& host = party.host(game.start(), {.mode = GetParam(), .last_tick = 1500});
  tap_every(host, 3, 1200);
  host.play = [tap = host.play](const World& world, Player player, PlayerInput& input) {
    tap(world, player, input);
    input.frame.pointer.x = static_cast<float>(world.tick());
    if (world.tick() % 10 == 0 && world.tick() < 1200) input.commands.push_back(Any{Lob{}});
  };
  party.join(game, {});
  party.run(4);
  const std::uint32_t before = host.match->stats().delay_ticks;
  Member& far = party.join(game, {}, {.lag_seconds = 0.6F});
  party.run(8);
  EXPECT_GT(host.match->stats().delay_ticks, before + 2);
  far.match->leave();
  party.run(10);
  EXPECT_NEAR(host.match->stats().delay_ticks, before, 1);
  ASSERT_TRUE(party.run_to_end());
  EXPECT_EQ(duellist_of(host.match->confirmed(), {0}).jabs, 400);
  EXPECT_EQ(host.match->confirmed().get<Tally>().lobs, 120);
}

TEST_P(EitherMode, EachPressPlaysOnceForEveryone) {
  party.host(game.start(), {.mode = GetParam(), .last_tick = 700}, poor);
  party.join(game, {}, poor);
  party.join(game, {.local_players = 0}, poor);
  for (Member& member : party.members) tap_every(member, 30, 600);
  ASSERT_TRUE(party.run_to_end());
  for (const Member& member : party.members) {
    EXPECT_EQ(member.played<Jab>(), 40);
    EXPECT_EQ(member.played<Laurel>(), 40);
  }
}

TEST_P(EitherMode, EveryPeerPausesOnOneTickAndAnyPlayerResumes) {
  Member& host = party.host(game.start(), {.players = 3, .mode = GetParam(), .bots = true, .last_tick = 600}, poor);
  Member& ann = party.join(game, {.name = "Ann", .bots = true}, poor);
  party.join(game, {.bots = true}, poor);
  party.run(4);
  ann.match->set_paused(true);
  party.run(2);
  Member& spectator = party.join(game, {.local_players = 0}, poor);
  party.run(20);
  const std::uint64_t tick = host.match->world().tick();
  spectator.match->set_paused(false);
  party.run(1);
  for (const Member& member : party.members) {
    EXPECT_TRUE(member.is(MatchStatus::paused));
    EXPECT_EQ(member.match->world().tick(), tick);
    EXPECT_EQ(member.match->confirmed().tick(), tick);
    EXPECT_EQ(member.told(Kind::paused), concat("Ann paused the match at tick ", tick, '\n'));
  }
  host.match->set_paused(false);
  party.run(1);
  EXPECT_NEAR(ann.match->world().tick(), host.match->world().tick(), 2);
  ASSERT_TRUE(party.run_to_end());
  EXPECT_TRUE(same_state(spectator.match->confirmed(), solo(game, 0, 3, 600)));
}

TEST_P(EitherMode, AGuestsSaveStartsANewMatchThatGoesOnAsTheFirstWould) {
  party.host(game.start({.seed = 5}), {.mode = GetParam(), .bots = true}, poor);
  const Member& guest = party.join(game, {.bots = true}, poor);
  party.run(5);
  const Bytes save = *save_world(guest.match->confirmed());

  Party second;
  second.host(std::move(load_world(game, save)->world), {.mode = GetParam(), .bots = true, .last_tick = 500}, poor);
  const Member& other = second.join(game, {.bots = true}, poor);
  ASSERT_TRUE(second.run_to_end());
  EXPECT_TRUE(same_state(other.match->confirmed(), solo(game, 5, 2, 500)));
}

TEST_P(EitherMode, WhenTheHostLeavesAllEndOnOneTickAndKeepASave) {
  for (const bool is_paused : {false, true}) {
    const ScratchFolder folder;
    Party own;
    Member& host = own.host(game.start(), {.mode = GetParam(), .bots = true}, poor);
    const Member& guest = own.join(game, {.bots = true, .folder = folder.path()}, poor);
    own.run(3);
    host.match->set_paused(is_paused);
    own.run(1);
    host.match->leave();
    ASSERT_TRUE(own.run_to_end(3));
    EXPECT_TRUE(same_state(guest.match->confirmed(), host.match->confirmed()));
    EXPECT_EQ(to_string(guest.match->errors()), "");
    EXPECT_THAT(guest.told(Kind::ended), HasSubstr("the host ended the match at tick"));
    ASSERT_EQ(folder.names().size(), 1U);
    EXPECT_TRUE(same_state(Save::open(folder / folder.names()[0])->load(game)->world, host.match->confirmed()));
  }
}

TEST_P(EitherMode, TheHostCanAlwaysLeaveAPause) {
  for (int frames = 0; frames < 12; ++frames) {
    Party own;
    Member& host = own.host(game.start(), {.mode = GetParam(), .bots = true, .last_tick = 200}, poor);
    Member& guest = own.join(game, {.bots = true}, poor);
    // Just before its last tick, and just as a guest asks for one too.
    ASSERT_TRUE(own.run_until([&] { return host.match->world().tick() >= (frames % 2 == 0 ? 187U : 100U); }));
    host.match->set_paused(true);
    own.run(1);
    guest.match->set_paused(true);
    own.run(static_cast<float>(frames) * frame_seconds);
    host.match->leave();
    ASSERT_TRUE(own.run_to_end(3));
  }
}

TEST(Match, ASpectatorWhoNeverMakesUpItsMindSlowsNoOne) {
  const Game game = duel();
  Party party;
  party.host(game.start(), {.mode = MatchMode::lockstep, .bots = true});
  Member& spectator = party.join(game, {.local_players = 0});
  party.each_frame = [&, is_ready = false]() mutable { spectator.match->set_ready(is_ready = !is_ready); };
  const Member& guest = party.join(game, {.bots = true}, {.lag_seconds = 0.15F});
  party.run(10);
  EXPECT_LT(guest.match->stats().seconds_waited, 0.5);
}

TEST(Match, WithRollbackAPressShowsWithinThreeTicks) {
  const Game game = duel();
  Party party;
  party.host(game.start(), {.players = 4}, poor);
  for (int guest = 0; guest < 3; ++guest) party.join(game, {}, poor);
  for (Member& member : party.members) tap_every(member, 20, 3600);
  party.run(62);
  for (const Member& member : party.members) {
    EXPECT_LT(member.match->stats().seconds_waited, 0.5);
    int presses = 0;
    for (const Cue& cue : member.cues) {
      if (!cue.value.as<Jab>() || cue.value.as<Jab>()->player != member.match->local_players()[0].index) continue;
      ++presses;
      EXPECT_LE(cue.tick % 20 + 1, 3U);
    }
    EXPECT_EQ(presses, 180);
  }
}

TEST(Match, WhenEveryTickIsGuessedRightlyEachCuePlaysAtOnce) {
  Game game = duel();
  game.system(Phase::late, [](World& world) { world.cue(Jab{}, 99); });
  Party party;
  party.host(game.start(), {}, poor);
  const Member& guest = party.join(game, {}, poor);
  party.run(3);
  const std::uint64_t rollbacks = guest.match->stats().rollbacks;
  party.each_frame = [&] {
    EXPECT_GT(guest.match->world().tick(), guest.match->confirmed().tick());
    EXPECT_EQ(static_cast<std::uint64_t>(guest.played<Jab>()), guest.match->world().tick());
  };
  party.run(5);
  EXPECT_EQ(guest.match->stats().rollbacks, rollbacks);
}

struct Tune {
  bool is_grim = false;
};
ORRERY_DESCRIBE(Tune, is_grim);

struct Snap {};
ORRERY_DESCRIBE(Snap);

TEST(Match, ATrapInTheCorrectedPastSoundsOnceAndUndoneMusicGoesBack) {
  Game game = duel();
  // The guest holds the button from a while before tick 200 until just before it, which the host cannot guess.
  game.system(Phase::late, [](World& world, const Inputs& inputs) {
    if (inputs.of({1}).released("action")) world.cue(Snap{});
    if (world.tick() == 200 && inputs.of({1}).held("action")) world.edit<Tune>().is_grim = true;
  });
  Party party;
  Member& host = party.host(game.start(), {.delay_ticks = 0, .last_tick = 300}, {.lag_seconds = 0.1F});
  party.join(game, {}, {.lag_seconds = 0.1F}).play = [](const World& world, Player, PlayerInput& input) {
    input.frame.set_button(0, world.tick() > 100 && world.tick() < 199);
  };
  std::vector<std::pair<bool, bool>> corrections;
  host.match->on_correction([&](const World& world) { corrections.emplace_back(world.get<Tune>().is_grim, false); },
                            [&](const World& world) { corrections.back().second = world.get<Tune>().is_grim; });
  ASSERT_TRUE(party.run_to_end());
  EXPECT_THAT(corrections, testing::Contains(std::pair{true, false}));
  EXPECT_FALSE(host.match->world().get<Tune>().is_grim);
  EXPECT_EQ(host.played<Snap>(), 1);
}

TEST(Match, AHitThatIsRunAgainAndMovedByATickSoundsOnce) {
  Game game = duel();
  game.system(Phase::late, [](World& world, const Inputs& inputs) {
    const bool parried = inputs.of({1}).ago(static_cast<std::uint32_t>(world.tick() - 200)).held("action");
    if (world.tick() == (parried ? 201 : 200)) world.cue(Snap{});
  });
  Party party;
  Member& host = party.host(game.start(), {.delay_ticks = 0, .last_tick = 300}, {.lag_seconds = 0.15F});
  party.join(game, {}, {.lag_seconds = 0.15F}).play = [](const World& world, Player, PlayerInput& input) {
    input.frame.set_button(0, world.tick() >= 200);
    input.frame.pointer.x = static_cast<float>(world.tick());
  };
  int reruns = 0;
  host.match->on_correction(
      {}, [&](const World& world) { reruns += world.tick() > 200 && host.match->confirmed().tick() < 200 ? 1 : 0; });
  ASSERT_TRUE(party.run_to_end());
  EXPECT_GE(reruns, 3);
  EXPECT_EQ(host.played<Snap>(), 1);
}

TEST(Match, WrongGuessesWhileWaitingAtTheLimitAreNoDesync) {
  const Game game = duel();
  Party party;
  const MatchOptions tight{.bots = true, .delay_ticks = 0, .most_rollback_ticks = 3, .last_tick = 600};
  const NetworkConditions bad{.lag_seconds = 0.15F, .jitter_seconds = 0.05F, .loss = 0.2F};
  const Member& host = party.host(game.start(), tight, bad);
  party.join(game, tight, bad);
  ASSERT_TRUE(party.run_to_end(120));
  EXPECT_GT(host.match->stats().seconds_waited, 5);
  EXPECT_GT(host.match->stats().rollbacks, 50U);
  EXPECT_TRUE(same_state(host.match->confirmed(), solo(game, 0, 2, 600)));
  EXPECT_TRUE(party.agrees());
}

TEST(Match, APeerThatStartsLateWithASlowClockSettlesWithinATickAndRollsBackAsMuch) {
  const Game game = duel();
  for (const std::size_t late : {0, 1}) {
    Party party;
    party.frame = frame_seconds / 4;  // Otherwise where in a frame a tick falls would count for up to a tick.
    party.host(game.start(), {.bots = true}, {.lag_seconds = 0.075F, .jitter_seconds = 0.01F}).keeps_cues = false;
    party.join(game, {.bots = true}, {.lag_seconds = 0.075F, .jitter_seconds = 0.01F}).keeps_cues = false;
    Member &slow = party.members[late], &other = party.members[1 - late];
    slow.clock_rate = 0.99F;
    ASSERT_TRUE(party.run_until([&] { return slow.is(MatchStatus::playing) && slow.match->world().tick() > 0; }));
    slow.is_frozen = true;
    party.run(5 * frame_seconds);
    slow.is_frozen = false;
    party.run(5);

    const auto time_of = [](const Member& member) {
      return static_cast<double>(member.match->world().tick()) + member.match->blend();
    };
    double widest = 0, before = time_of(party.members[1]), most_uneven = 0;
    party.each_frame = [&] {
      widest = std::max(widest, math::abs(time_of(slow) - time_of(other)));
      const double now = time_of(party.members[1]);
      most_uneven = std::max(most_uneven, math::abs(4 * (now - std::exchange(before, now)) - 1));
    };
    party.run(600);
    EXPECT_LE(widest, 1);
    EXPECT_LT(most_uneven, 0.04);
    const auto depth_of = [](const Member& member) {
      return static_cast<double>(member.match->stats().ticks_rerun) /
             static_cast<double>(member.match->stats().rollbacks);
    };
    EXPECT_NEAR(depth_of(slow), depth_of(other), 0.5);
    EXPECT_NEAR(
        static_cast<double>(slow.match->stats().rollbacks) / static_cast<double>(other.match->stats().rollbacks), 1,
        0.1);
  }
}

TEST(Match, TheLobbyShowsWhoIsInAndWaitsUntilTheyAreReady) {
  const Game game = duel();
  Party party;
  Member& host = party.host(game.start(), {.players = 3, .name = "Hal", .brings = Any{Colours{"red"}}});
  Member& guest = party.join(game, {.name = "Zoë\n\x1b[2J\xff", .local_players = 2, .brings = Any{Colours{"blue"}}},
                             {.lag_seconds = 0.05F});
  guest.match->set_ready(false);
  EXPECT_TRUE(guest.is(MatchStatus::connecting));
  party.run(4);
  for (const Member& member : party.members) {
    const MatchLobby& lobby = member.match->lobby();
    EXPECT_TRUE(member.is(MatchStatus::lobby));
    ASSERT_EQ(lobby.peers.size(), 2U);
    EXPECT_EQ(lobby.player_count(), 3U);
    EXPECT_EQ(lobby.peers[0].name.view(), "Hal");
    EXPECT_EQ(lobby.peers[1].name.view(), "Zoë  [2J");
    EXPECT_EQ(lobby.peers[1].id, guest.match->own_id());
    EXPECT_NEAR(lobby.peers[1].ping_ms, 75, 20);
    EXPECT_TRUE(lobby.peers[1].has_world && !lobby.peers[1].is_ready);
  }
  EXPECT_NE(fault_of([&] { guest.match->start(); }), "no fault");
  guest.match->set_ready(true);
  party.run(2);
  EXPECT_TRUE(guest.is(MatchStatus::playing));
  EXPECT_THAT(guest.match->local_players(), testing::ElementsAre(Player{1}, Player{2}));
  EXPECT_EQ(duellist_of(guest.match->world(), {0}).name.view(), "red");
  EXPECT_EQ(duellist_of(host.match->world(), {2}).name.view(), "blue");
}

TEST(Match, TheHostMayStartByHandRemoveAGuestOrCloseTheLobby) {
  const Game game = duel();
  Party party;
  Member& host = party.host(game.start(), {.players = 0});
  const Member& guest = party.join(game, {});
  party.run(2);
  EXPECT_TRUE(guest.is(MatchStatus::lobby));
  host.match->start();
  party.run(2);
  host.match->remove(guest.match->own_id());
  party.run(1);
  EXPECT_THAT(to_string(guest.match->errors()), HasSubstr("the host removed this guest"));
  EXPECT_EQ(host.match->confirmed().get<Tally>().leaves[1].size(), 1U);
  EXPECT_EQ(host.match->lobby().seats[1].status, SeatStatus::free);

  Party second;
  Member& closer = second.host(game.start(), {.players = 3});
  const Member& waiter = second.join(game, {});
  second.run(1);
  closer.match->leave();
  ASSERT_TRUE(second.run_to_end(1));
  EXPECT_THAT(to_string(waiter.match->errors()), HasSubstr("the host closed the lobby"));
}

TEST(Match, TheCuesOfTheSetUpPlayForGuestsToo) {
  Game game = duel();
  game.on_start([](World& world) { world.cue(Snap{}); });
  Party party;
  party.host(game.start(), {.last_tick = 10});
  party.join(game, {});
  ASSERT_TRUE(party.run_to_end());
  for (const Member& member : party.members) EXPECT_EQ(member.played<Snap>(), 1);
}

}  // namespace
}  // namespace orrery::test
