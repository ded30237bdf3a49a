// Coming and going: the handshake, late joins, lost connections and lost hosts.

#include "archive/scratch_folder.hpp"
#include "orrery/archive/save.hpp"
#include "orrery/scene/placed_map.hpp"
#include "orrery/timeline/playback.hpp"
#include "sample_game.hpp"
#include "timeline/party.hpp"

namespace orrery::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Kind = MatchEvent::Kind;

class Coming : public testing::TestWithParam<MatchMode> {
 protected:
  Game game = duel();
  const ScratchFolder folder;
  Party party;
};
INSTANTIATE_TEST_SUITE_P(Match, Coming, testing::Values(MatchMode::rollback, MatchMode::lockstep),
                         [](const auto& each) { return each.param == MatchMode::rollback ? "Rollback" : "Lockstep"; });

TEST_P(Coming, OneOfThreeDropsForTwentySecondsAndReturnsWhileASpectatorJoins) {
  const Member& host =
      party.host(game.start(), {.players = 3, .mode = GetParam(), .bots = true, .last_tick = 2400}, poor);
  const Member& ann =
      party.join(game, {.name = "Ann", .bots = true, .record = folder / "ann.replay", .folder = folder.path()}, poor);
  party.run(1);
  party.join(game, {.bots = true}, poor);
  party.run(5);
  party.network.set_plugged(ann.machine, false);
  party.run(10);
  EXPECT_TRUE(ann.is(MatchStatus::reconnecting));
  EXPECT_EQ(host.match->lobby().seats[1].status, SeatStatus::kept);
  EXPECT_EQ(folder.names().size(), 2U);
  party.join(game, {.local_players = 0}, poor);
  const Member& newcomer = party.join(game, {.bots = true}, poor);
  party.run(10);
  party.network.set_plugged(ann.machine, true);
  ASSERT_TRUE(party.run_to_end());

  EXPECT_THAT(ann.match->local_players(), ElementsAre(Player{1}));
  EXPECT_THAT(newcomer.match->local_players(), ElementsAre(Player{3}));
  const MatchSeat seat = host.match->lobby().seats[1];
  const Tally& tally = host.match->confirmed().get<Tally>();
  ASSERT_THAT(tally.joins[1], ElementsAre(0, seat.joined_tick));
  ASSERT_EQ(tally.leaves[1].size(), 1U);
  EXPECT_NEAR(seat.joined_tick - tally.leaves[1][0], 16.5 * 60, 90);
  for (const Member& member : party.members) {
    EXPECT_TRUE(same_state(member.match->confirmed(), host.match->confirmed()));
    EXPECT_THAT(member.told(Kind::arrived), HasSubstr(concat("Ann is back on tick ", seat.joined_tick)));
    EXPECT_EQ(to_string(member.match->errors()), "");
  }
  EXPECT_EQ(party.members[2].told(Kind::departed), concat("Ann lost the connection (tick ", tally.leaves[1][0], ")\n"));
  EXPECT_TRUE(party.agrees());

  // The save that was kept meanwhile has gone, and the recording is in two parts.
  ASSERT_THAT(folder.names(), ElementsAre("ann.part1.replay", "ann.replay"));
  EXPECT_LE(Replay::open(folder / "ann.part1.replay")->last_tick(), tally.leaves[1][0]);
  Playback playback = *Playback::open(*Replay::open(folder / "ann.replay"), game);
  EXPECT_TRUE(playback.play_to(2400));
  EXPECT_TRUE(same_state(playback.world(), host.match->confirmed()));
}

struct Ballast {
  std::uint64_t a = 0, b = 0;
};
ORRERY_DESCRIBE(Ballast, a, b);

World heavy(const Game& game) {
  World world = game.start();
  for (int i = 0; i < 80'000; ++i) world.spawn(Ballast{mix(i), mix(i, 1)});
  return world;
}

TEST_P(Coming, TheOthersPlayOnWhileALargeWorldIsSent) {
  const Member& host = party.host(heavy(game), {.mode = GetParam(), .bots = true}, {.lag_seconds = 0.04F});
  party.join(game, {.bots = true}, {.lag_seconds = 0.04F});
  party.run(5);
  const std::uint64_t before = host.match->world().tick();
  const Member& late = party.join(game, {.bots = true}, poor);
  party.run(0.7F);
  EXPECT_TRUE(late.is(MatchStatus::catching_up) && !late.match->has_world());
  party.run(9.3F);
  EXPECT_GT(late.match->stats().bytes_received, 1'000'000U);
  EXPECT_NEAR(host.match->world().tick() - before, 600, 10);
  EXPECT_TRUE(Inputs{late.match->world()}.of({2}).present());
  EXPECT_NEAR(late.match->world().tick(), host.match->world().tick(), 3);
  EXPECT_TRUE(party.agrees());
}

TEST_P(Coming, APlayerWhoseProgramCrashedGetsTheirSeatBackByTheirTicket) {
  for (const float seconds_away : {0.0F, 10.0F}) {
    Party own;
    const Member& host = own.host(game.start(), {.mode = GetParam(), .bots = true}, poor);
    Member& first = own.join(game, {.bots = true, .ticket = "ann"}, poor);
    own.run(3);
    first.match.reset();
    own.run(seconds_away);
    const Member& second = own.join(game, {.bots = true, .ticket = "ann"}, poor);
    own.run(3);
    const Member& twin = own.join(game, {.bots = true, .ticket = "ann"}, poor);
    own.run(3);
    EXPECT_THAT(second.match->local_players(), ElementsAre(Player{1}));
    EXPECT_THAT(twin.match->local_players(), ElementsAre(Player{2}));
    EXPECT_EQ(host.match->confirmed().get<Tally>().joins[1].size(), 2U);
    EXPECT_TRUE(own.agrees());
  }
}

TEST_P(Coming, ACrashInTheLobbyOrWhileLoadingLeavesNoGhost) {
  game.settings.max_players = 3;
  const Member& host = party.host(heavy(game), {.players = 3, .mode = GetParam()}, poor);
  Member& loading = party.join(game, {.ticket = "ann"}, poor);
  ASSERT_TRUE(party.run_until([&] { return loading.is(MatchStatus::lobby); }));
  ASSERT_FALSE(loading.match->has_world());
  loading.match.reset();
  Member& waiting = party.join(game, {.ticket = "ann"}, poor);
  party.run(15);
  ASSERT_TRUE(host.match->lobby().peers.size() == 2 && host.match->lobby().peers[1].has_world);
  waiting.match.reset();
  const Member& last = party.join(game, {.ticket = "ann"}, poor);
  party.run(15);
  EXPECT_TRUE(host.is(MatchStatus::lobby));
  EXPECT_THAT(last.match->local_players(), ElementsAre(Player{1}));
}

TEST_P(Coming, AGuestThatIsRemovedWhileLoadingStaysOut) {
  Member& host = party.host(heavy(game), {.mode = GetParam()}, poor);
  const Member& guest = party.join(game, {}, poor);
  ASSERT_TRUE(party.run_until([&] { return guest.is(MatchStatus::lobby); }));
  host.match->remove(guest.match->own_id());
  party.run(10);
  EXPECT_THAT(to_string(guest.match->errors()), HasSubstr("the host chose to"));
}

TEST_P(Coming, ASecondOutageDuringAReconnectionLosesNeitherTheSeatNorAConfirmedCue) {
  game.settings.max_players = 2;
  for (int frames = 0; frames < 30; frames += 3) {
    Party own;
    const Member& host = own.host(game.start(), {.mode = GetParam()}, poor);
    Member& guest = own.join(game, {}, poor);
    guest.play = [](const World& world, Player, PlayerInput& input) {
      input.frame.set_button(0, world.tick() < 300 && world.tick() % 2 == 0);
    };
    const auto cut_off = [&] {
      own.network.set_plugged(guest.machine, false);
      own.run(8);
      own.network.set_plugged(guest.machine, true);
    };
    own.run(3);
    cut_off();
    ASSERT_TRUE(own.run_until([&] { return host.match->lobby().peers.size() == 2; }));
    own.run(static_cast<float>(frames) * frame_seconds);
    cut_off();
    own.run(10);
    ASSERT_TRUE(guest.is(MatchStatus::playing)) << to_string(guest.match->errors());
    EXPECT_EQ(guest.played<Laurel>(), host.played<Laurel>()) << frames;
  }
}

TEST_P(Coming, AGuestLeavesOnTheTickThatItStopsAt) {
  const Member& host = party.host(game.start(), {.mode = GetParam(), .bots = true, .last_tick = 400}, poor);
  const Member& guest = party.join(game, {.bots = true, .last_tick = 200}, poor);
  ASSERT_TRUE(party.run_to_end());
  EXPECT_TRUE(same_state(guest.match->confirmed(), solo(game, 0, 2, 200)));
  EXPECT_THAT(host.match->confirmed().get<Tally>().leaves[1], ElementsAre(200));
  EXPECT_EQ(host.told(Kind::departed), "player 2 left (tick 200)\n");
  EXPECT_LT(host.match->stats().seconds_waited, 1);
}

TEST_P(Coming, WhenTheHostVanishesTheOthersAreToldAndKeepTheLastConfirmedTick) {
  Member& host = party.host(game.start({.seed = 2}), {.players = 3, .mode = GetParam(), .bots = true}, poor);
  const Key key = Key::random();
  for (int guest = 0; guest < 2; ++guest)
    party.join(game, {.bots = true, .folder = folder.path(), .save_key = key}, poor);
  party.run(5);
  host.match.reset();
  party.run(6);
  ASSERT_EQ(folder.names().size(), 2U);
  ASSERT_TRUE(party.run_to_end(21));
  for (const Member& guest : {std::cref(party.members[1]), std::cref(party.members[2])}) {
    EXPECT_EQ(guest.told(Kind::host_lost), "the connection to the host is lost\n");
    EXPECT_EQ(to_string(guest.match->errors()), "the host is gone");
    const World& last = guest.match->confirmed();
    EXPECT_GT(last.tick(), 200U);
    EXPECT_TRUE(same_state(last, solo(game, 2, 3, last.tick())));
    const std::string& path = std::ranges::find(guest.events, Kind::saved, &MatchEvent::kind)->path;
    EXPECT_TRUE(same_state(Save::open(path, {.key = key})->load(game)->world, last));
  }
}

TEST_P(Coming, AJoinerAgreesOnAMapThatChangedAfterTheOthersHadCachedIt) {
  const Game& miners = fuzz::sample_game();
  const Member& host = party.host(miners.start(), {.mode = GetParam(), .bots = true, .last_tick = 600}, poor);
  party.join(miners, {.bots = true}, poor);
  party.run(6);
  const auto floor_tiles = [](const World& world) {
    const MapReader cave{world, maps_in(world)[0]};
    int tiles = 0;
    for (int x = 0; x < 8; ++x) tiles += cave.tile(*cave.find_layer("walls"), {x, 3}) ? 1 : 0;
    return tiles;
  };
  ASSERT_LT(floor_tiles(host.match->confirmed()), floor_tiles(miners.start()));
  const Member& late = party.join(miners, {.bots = true}, poor);
  ASSERT_TRUE(party.run_to_end());
  EXPECT_TRUE(Inputs{late.match->confirmed()}.of({2}).present());
  EXPECT_TRUE(same_state(late.match->confirmed(), host.match->confirmed()));
  EXPECT_TRUE(party.agrees());
}

TEST(Match, AFullMatchSaysSoAndAKeptSeatIsFreedInTime) {
  Game game = duel();
  game.settings.max_players = 2;
  Party party;
  const Member& host = party.host(game.start(), {.most_spectators = 0});
  Member& first = party.join(game, {});
  party.run(1);
  first.match.reset();
  party.run(8);
  const Member &second = party.join(game, {.name = "Bo"}), &spectator = party.join(game, {.local_players = 0});
  party.run(25);
  EXPECT_THAT(to_string(second.match->errors()), HasSubstr("the match is full: it takes 2 players"));
  EXPECT_THAT(to_string(spectator.match->errors()), HasSubstr("takes no more spectators"));
  EXPECT_THAT(host.told(Kind::turned_away), HasSubstr("Bo was turned away: the match is full"));
  const Member& third = party.join(game, {});
  party.run(1);
  EXPECT_TRUE(third.is(MatchStatus::playing));
}

TEST(Match, AGuestWaitsALittleForAHostThatIsNotUpYet) {
  const Game game = duel();
  Party party;
  const Member& early = party.join(game, {.timeout_seconds = 1});
  const Member& patient = party.join(game, {});
  party.run(4);
  EXPECT_EQ(to_string(early.match->errors()), "the host does not answer");
  party.host(game.start(), {});
  party.run(2);
  EXPECT_TRUE(patient.is(MatchStatus::playing));
}

struct Rules {
  std::int32_t reach = 0;
};
ORRERY_DESCRIBE(Rules, reach);

/// What the guest is told, which the host must be told too.
std::string refusal(const Game& hosts, const Game& guests, List<Fingerprint> content = {}) {
  Party party;
  const Member& host = party.host(hosts.start(), {.content = std::move(content)});
  const Member& guest = party.join(guests, {});
  EXPECT_TRUE(party.run_until([&] { return guest.is(MatchStatus::ended); }, 5));
  party.run(1);
  const std::string why = to_string(guest.match->errors());
  EXPECT_THAT(host.told(Kind::turned_away) + host.told(Kind::departed), HasSubstr(why));
  EXPECT_FALSE(host.is(MatchStatus::ended));
  return why;
}

TEST(Match, TheHandshakeSaysWhatDiffers) {
  EXPECT_EQ(refusal(duel(), Game{"chess"}), "the host's game is \"duel\", and the guest's is \"chess\"");
  EXPECT_EQ(refusal(duel("1.0"), duel("1.1")), "the game's version is 1.0 for the host, and 1.1 for the guest");
  Game more = duel();
  more.controls.button("duck", {});
  EXPECT_EQ(refusal(duel(), more), "the game differs in its controls");

  const auto with_reach = [](std::int32_t reach) {
    Game game = duel();
    game.content.add("rules.toml", Rules{reach});
    game.system(Phase::late, [](World& world) {
      if (world.tick() == 100)
        world.edit<Tally>().noise += static_cast<float>(world.content().get<Rules>("rules.toml").reach);
    });
    return game;
  };
  const Game hosts = with_reach(1);
  const Fingerprint rules{"Rules", "rules.toml", hosts.content.fingerprints("Rules", "rules.toml")[0]};
  const std::string differs = "the Rules \"rules.toml\" differs between the host and the guest";
  EXPECT_EQ(refusal(hosts, with_reach(2), {rules}), differs);
  EXPECT_THAT(refusal(hosts, duel(), {rules}), HasSubstr("is missing for the guest"));
  // What the host has not listed is compared as soon as it reads it.
  EXPECT_EQ(refusal(hosts, with_reach(2)), differs);
}

}  // namespace
}  // namespace orrery::test
