#include "archive/scratch_folder.hpp"
#include "orrery/archive/save.hpp"
#include "orrery/timeline/playback.hpp"
#include "timeline/party.hpp"

namespace orrery::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Kind = MatchEvent::Kind;

/// On the ticks that `strays` picks, the first duellist moves a little further than in `duel`.
Game faulty(auto strays) {
  Game game = duel();
  game.system(Phase::late, [strays](World& world, Query<Duellist, const Player> duellists) {
    for (auto [duellist, player] : duellists)
      duellist.position.y += player.index == 0 && strays(world.tick()) ? 0.5F : 0;
  });
  return game;
}

class Desyncs : public testing::TestWithParam<MatchMode> {
 protected:
  const Game sound = duel(), astray = faulty([](std::uint64_t tick) { return tick == 130; });
  const ScratchFolder folder;
  Party party;
};
INSTANTIATE_TEST_SUITE_P(Match, Desyncs, testing::Values(MatchMode::rollback, MatchMode::lockstep),
                         [](const auto& each) { return each.param == MatchMode::rollback ? "Rollback" : "Lockstep"; });

TEST_P(Desyncs, BothPeersNameTheTickEntityAndFieldAndCarryOnFromTheHost) {
  const Member& host =
      party.host(sound.start(),
                 {.players = 3, .mode = GetParam(), .bots = true, .last_tick = 600, .folder = folder / "host"}, poor);
  const Member& guest = party.join(
      astray, {.name = "Ann", .bots = true, .record = folder / "ann.replay", .folder = folder / "guest"}, poor);
  const Member& third = party.join(sound, {.bots = true}, poor);
  ASSERT_TRUE(party.run_to_end());

  const World expected = solo(sound, 0, 3, 600);
  for (const Member& member : party.members) EXPECT_EQ(member.match->confirmed().checksum(), expected.checksum());
  EXPECT_EQ(third.match->stats().desyncs, 0U);
  EXPECT_LT(third.match->stats().seconds_waited, 0.5);
  EXPECT_THAT(host.told(Kind::desync), HasSubstr("the host and Ann"));
  for (const auto& [member, side] : {std::pair{&host, "host"}, {&guest, "guest"}}) {
    const std::string report = folder / concat(side, "/desync-130");
    EXPECT_EQ(member->match->stats().desyncs, 1U);
    EXPECT_THAT(member->told(Kind::desync),
                testing::ContainsRegex("tick 130 .*\n  entity [0-9v]+ Duellist.position.y: "));
    EXPECT_THAT(member->told(Kind::desync), HasSubstr(report));
    EXPECT_EQ(Save::open(report + "/host.save")->info().checksum, solo(sound, 0, 3, 131).checksum());
    EXPECT_EQ(Save::open(report + "/guest.save")->info().checksum, solo(astray, 0, 3, 131).checksum());
    Playback playback = *Playback::open(*Replay::open(report + "/match.replay"), member == &host ? sound : astray);
    EXPECT_TRUE(playback.play_to(playback.replay().last_tick()));
    EXPECT_GT(playback.tick(), 131U);
  }
  Playback rest = *Playback::open(*Replay::open(folder / "ann.replay"), sound);
  EXPECT_TRUE(rest.play_to(600));
  EXPECT_TRUE(same_state(rest.world(), expected));
  EXPECT_EQ(Replay::open(folder / "ann.part1.replay")->first_tick(), 0U);
}

TEST_P(Desyncs, WhenTheHostStraysEveryGuestFollowsIt) {
  party.host(astray.start(), {.players = 3, .mode = GetParam(), .bots = true, .last_tick = 400}, poor);
  for (int guest = 0; guest < 2; ++guest) party.join(sound, {.bots = true}, poor);
  party.join(sound, {.local_players = 0}, poor);
  ASSERT_TRUE(party.run_to_end());
  for (const Member& member : party.members) {
    EXPECT_EQ(member.match->confirmed().checksum(), solo(astray, 0, 3, 400).checksum());
    EXPECT_THAT(member.told(Kind::desync), HasSubstr("just after it"));
  }
}

TEST_P(Desyncs, OneOnTheVeryLastTickIsFoundAndMended) {
  party.host(sound.start(), {.mode = GetParam(), .bots = true, .last_tick = 131}, poor);
  party.join(astray, {.bots = true}, poor);
  ASSERT_TRUE(party.run_to_end());
  for (const Member& member : party.members) {
    EXPECT_THAT(member.told(Kind::desync), HasSubstr("Duellist.position.y"));
    EXPECT_EQ(member.match->confirmed().checksum(), solo(sound, 0, 2, 131).checksum());
  }
}

TEST_P(Desyncs, AGuestThatAlwaysStraysIsWrittenUpOnlyAFewTimesAndPlaysOn) {
  const Game hopeless = faulty([](std::uint64_t) { return true; });
  const Member& host =
      party.host(sound.start(), {.mode = GetParam(), .bots = true, .last_tick = 1800, .folder = folder.path()}, poor);
  const Member& guest =
      party.join(hopeless, {.bots = true, .record = folder / "guest.replay", .folder = folder.path()}, poor);
  ASSERT_TRUE(party.run_to_end());
  EXPECT_GT(host.match->stats().desyncs, 10U);
  EXPECT_EQ(guest.match->stats().desyncs, host.match->stats().desyncs);
  EXPECT_EQ(folder.names().size(), 10U) << "three reports by each, the recording, and three earlier parts";
  EXPECT_TRUE(same_state(host.match->confirmed(), solo(sound, 0, 2, 1800)));
}

TEST(Match, AFaultThatShowsOnlyInTheGuessedWorldIsFoundAndMended) {
  bool has_strayed = false;
  const Game sound = duel(),
             once = faulty([&](std::uint64_t tick) { return tick == 130 && !std::exchange(has_strayed, true); });
  Party party;
  const Member& host = party.host(once.start(), {}, poor);
  const Member& guest = party.join(sound, {}, poor);
  party.run(6);
  EXPECT_THAT(host.told(Kind::desync), HasSubstr("two results from the same inputs"));
  EXPECT_EQ(guest.match->stats().desyncs, 0U);
  for (const auto [duellist] : host.match->world().query<const Duellist>()) EXPECT_EQ(duellist.position.y, 0);
}

}  // namespace
}  // namespace orrery::test
