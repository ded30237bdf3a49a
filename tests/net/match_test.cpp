#include "route.hpp"
#include "timeline/party.hpp"

namespace orrery::test {
namespace {

using UdpMatch = Route;
INSTANTIATE_TEST_SUITE_P(, UdpMatch, ::testing::Bool(), Route::name);

TEST_P(UdpMatch, TwoBotsOnAPoorNetworkAgreeWithin5000BytesASecondEachWay) {
  constexpr std::uint64_t ticks = 1200;
  const Game game = duel();
  const MatchOptions options{.bots = true, .last_tick = ticks, .folder = ""};
  open(poor);
  OnlineMatch host = OnlineMatch::host(game.start({.seed = 7}), std::move(hosting.transport), options);
  OnlineMatch guest = OnlineMatch::join(game, std::move(joining), options);
  step_seconds = frame_seconds;
  others.emplace_back([&] {
    for (OnlineMatch* match : {&host, &guest}) match->update(frame_seconds);
  });
  ASSERT_TRUE(until([&] { return host.status() == MatchStatus::ended && guest.status() == MatchStatus::ended; }));

  const std::uint64_t checksum = solo(game, 7, 2, ticks).checksum();
  for (const OnlineMatch* match : {&host, &guest}) {
    EXPECT_EQ(to_string(match->errors()), "");
    EXPECT_EQ(match->confirmed().checksum(), checksum);
    EXPECT_GT(match->stats().rollbacks, 0U);
    EXPECT_EQ(match->stats().desyncs, 0U);
  }
  // All is counted, from the first handshake on. What `poor` loses never reaches the wire, but its sender would pay.
  const double seconds = ticks * frame_seconds * (1 - poor.loss);
  for (const Proxy* link : links()) {
    for (const Talker::Texts* datagrams : {&link->up, &link->down}) {
      EXPECT_LE(wire_bytes(*datagrams) / seconds, 5000);
    }
  }
}

}  // namespace
}  // namespace orrery::test
