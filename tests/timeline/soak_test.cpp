// Eight players for ten simulated minutes on a bad network, with drops, crashes and newcomers.
// ORRERY_SOAK_SEEDS=FIRST-LAST runs those seeds in place of the usual few.

#include <cstdio>
#include <cstdlib>

#include "timeline/party.hpp"

namespace orrery::test {
namespace {

constexpr std::uint64_t last_tick = 10 * 60 * 60;

class Soak : public testing::TestWithParam<int> {
 protected:
  /// The first guest gets the worst of everything.
  NetworkConditions conditions() {
    const auto up_to = [this](float most) { return party.members.size() == 1 ? most : random.range(0, most); };
    const float lag = up_to(0.3F);
    return {.lag_seconds = lag,
            .jitter_seconds = up_to(lag / 4),
            .loss = up_to(0.2F),
            .reordering = up_to(0.1F),
            .duplication = up_to(0.1F)};
  }

  void add_guest(std::uint32_t players, const std::string& ticket) {
    party.join(game, {.local_players = players, .bots = true, .ticket = ticket}, conditions());
    party.members.back().keeps_cues = false;
    party.members.back().clock_rate = random.range(0.99F, 1.01F);
    tickets.push_back(ticket);
  }

  void cause_trouble() {
    const std::size_t index = 1 + random.below(static_cast<std::uint32_t>(party.members.size() - 1));
    Member& member = party.members[index];
    if (!member.is(MatchStatus::playing)) return;
    const auto players = static_cast<std::uint32_t>(member.match->local_players().size());
    switch (random.below(5)) {
      case 0:
      case 1:
        party.network.set_plugged(member.machine, false);
        party.run(random.range(0.5F, 20));
        return party.network.set_plugged(member.machine, true);
      case 2:
        member.match.reset();
        party.run(random.range(0, 15));
        return add_guest(players, std::string{tickets[index]});
      case 3:
        member.match->leave();
        party.run(random.range(0, 10));
        return add_guest(players, concat("newcomer ", tickets.size()));
      default:
        member.match->set_paused(true);
        party.run(random.range(2, 4));
        party.members[0].match->set_paused(false);
    }
  }

  const Game game = duel();
  const std::uint64_t seed = static_cast<std::uint64_t>(GetParam());
  Random random = Random::seeded(seed);
  Party party{seed};
  std::vector<std::string> tickets{""};
};

TEST_P(Soak, EndsInAgreement) {
  const MatchMode mode = seed % 2 == 1 ? MatchMode::rollback : MatchMode::lockstep;
  Member& host = party.host(game.start({.seed = seed}),
                            {.players = 6, .mode = mode, .bots = true, .last_tick = last_tick}, conditions());
  host.keeps_cues = false;
  for (int guest = 0; guest < 6; ++guest) add_guest(guest == 5 ? 2 : 1, concat("guest ", guest));
  add_guest(0, "spectator");
  for (int round = 0; host.match->confirmed().tick() < last_tick - 60 * 60; ++round) {
    ASSERT_LT(round, 200) << "the match has stopped";
    party.run(random.range(5, 15));
    cause_trouble();
  }
  ASSERT_TRUE(party.run_to_end(120));

  EXPECT_TRUE(party.agrees());
  std::uint64_t players = 0, joins = 0, rollbacks = 0;
  for (const Member& member : party.members) {
    if (!member.match) continue;
    rollbacks += member.match->stats().rollbacks;
    EXPECT_EQ(to_string(member.match->errors()), "") << "machine " << member.machine;
    if (member.match->confirmed().tick() != last_tick) continue;
    EXPECT_TRUE(same_state(member.match->confirmed(), host.match->confirmed()));
    players += member.match->local_players().size();
  }
  for (const List<std::uint64_t>& ticks : host.match->confirmed().get<Tally>().joins) joins += ticks.size();
  EXPECT_EQ(players, 8U);
  EXPECT_GT(joins, 12U);
  EXPECT_EQ(rollbacks > 1000, mode == MatchMode::rollback);
}

auto seeds() {
  int first = 1, last = 3;
  if (const char* range = std::getenv("ORRERY_SOAK_SEEDS"))
    std::sscanf(range, "%d-%d", &first, &last);  // NOLINT(bugprone-unchecked-string-to-number-conversion)
  return testing::Range(first, last + 1);
}

INSTANTIATE_TEST_SUITE_P(Match, Soak, seeds(), testing::PrintToStringParamName());

}  // namespace
}  // namespace orrery::test
