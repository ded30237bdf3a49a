// Whatever one guest sends, it loses its own connection at most.

#include "orrery/timeline/detail/link.hpp"
#include "packets.hpp"
#include "timeline/party.hpp"

namespace orrery::test {
namespace {

using namespace online;
using testing::HasSubstr;
using Kind = MatchEvent::Kind;

/// A match of two bots, and a third player whose link the test drives.
class BadPeer : public testing::Test {
 protected:
  void SetUp() override {
    party.run(1);
    party.each_frame = [this] { pump(); };
    introduce();
  }

  void introduce() {
    link.send_bulk(Hello{"Rex", 1});
    party.run(0.2F);
    link.send_bulk(CaughtUp{});
    ASSERT_TRUE(party.run_until([this] { return is_seated; }, 1));
  }

  void pump() {
    now += frame_seconds;
    const auto take = [this](Message& message) {
      if (const auto* opened = std::get_if<SeatsOpened>(&message)) is_seated = is_seated || opened->are_yours;
      if (const auto* goodbye = std::get_if<Goodbye>(&message))
        told = goodbye->faults.empty() ? "" : goodbye->faults[0].view();
    };
    while (const std::optional<TransportEvent> event = transport->receive()) {
      is_closed = is_closed || event->kind == TransportEvent::Kind::closed;
      if (event->kind == TransportEvent::Kind::message && event->connection == link.connection() && hears)
        link.receive(*event, now, {[](Player, const PlayerInput&) {}, take});
    }
    if (speaks) link.transmit(now, 1);
    transport->flush(now);
  }

  void send_raw(const Bytes& bytes, Delivery delivery) { transport->send(link.connection(), bytes, delivery); }

  /// Returns how the host says that the third player went.
  std::string outcome() {
    EXPECT_TRUE(party.run_to_end(30));
    EXPECT_TRUE(is_closed);
    EXPECT_TRUE(party.agrees());
    EXPECT_EQ(honest.match->confirmed().tick(), 600U);
    EXPECT_TRUE(same_state(honest.match->confirmed(), host.match->confirmed()));
    EXPECT_FALSE(Inputs{honest.match->confirmed()}.of(own).present());
    EXPECT_EQ(honest.told(Kind::departed), host.told(Kind::departed));
    return host.told(Kind::departed);
  }

  static constexpr Player own{2};
  const Game game = duel();
  Party party;
  Member& host = party.host(game.start(), {.bots = true, .last_tick = 600});
  Member& honest = party.join(game, {.bots = true});
  std::unique_ptr<Transport> transport = party.transport();
  Traffic traffic;
  double now = 0;
  Link link{*transport, transport->connect(), game, false, traffic, 0};
  bool hears = true, speaks = true, is_seated = false, is_closed = false;
  std::string told;
};

TEST_F(BadPeer, Garbage) {
  send_raw(Bytes(60, std::byte{0xff}), Delivery::unreliable);
  EXPECT_THAT(outcome(), HasSubstr("Rex was removed: it sent what no sound game would"));
  EXPECT_THAT(told, HasSubstr("the host removed this guest"));
}

TEST_F(BadPeer, ATruncatedPacket) {
  send_raw(Bytes(3), Delivery::unreliable);
  EXPECT_THAT(outcome(), HasSubstr("bytes are left"));
}

TEST_F(BadPeer, AnOversizedPacket) {
  send_raw(Bytes(60'000), Delivery::unreliable);
  EXPECT_THAT(outcome(), HasSubstr("a packet is too long"));
}

TEST_F(BadPeer, AMessageThatClaimsToBeHugeIsRefusedBeforeItComes) {
  Bytes head;
  archive::put_varint(head, (std::uint64_t{1} << 31) + 1);
  send_raw(head, Delivery::reliable);
  EXPECT_THAT(outcome(), HasSubstr("a message is too long"));
}

TEST_F(BadPeer, InputsForAnothersPlayer) {
  link.send_input({1}, {.leave = true});
  EXPECT_THAT(outcome(), HasSubstr("an input is for another's player"));
  EXPECT_TRUE(host.match->confirmed().get<Tally>().leaves[1].empty());
}

TEST_F(BadPeer, InputsForTheFarFuture) {
  for (int tick = 0; tick < 5000; ++tick) link.send_input(own, {.join = true});
  EXPECT_THAT(outcome(), HasSubstr("an input is for the far future"));
}

TEST_F(BadPeer, AFloodOfCommands) {
  PlayerInput input{.join = true};
  input.commands.resize(100, Any{Lob{}});
  for (int tick = 0; tick < 100; ++tick) link.send_input(own, input);
  EXPECT_THAT(outcome(), HasSubstr("there are too many commands"));
  EXPECT_LT(host.match->confirmed().get<Tally>().lobs, 800);
}

TEST_F(BadPeer, ACommandOutsideItsRangeNeverReachesTheGame) {
  link.send_input(own, {.join = true, .commands = {Any{Lob{.fuse = 1000}}}});
  EXPECT_THAT(outcome(), HasSubstr("fuse is 1000, which is outside its range of 1 to 40"));
}

TEST_F(BadPeer, AFloodOfMessages) {
  for (int count = 0; count < 20'000; ++count) link.send_bulk(Ready{count % 2 == 0});
  EXPECT_THAT(outcome(), HasSubstr("far more than a game needs"));
}

TEST_F(BadPeer, WhatOnlyAHostMaySay) {
  link.send_quick(Ending{});
  EXPECT_THAT(outcome(), HasSubstr("a message is out of place"));
}

TEST_F(BadPeer, AGoodbyeTooLongToPassOn) {
  Goodbye goodbye;
  goodbye.faults.resize(12'000, "x");
  link.send_quick(goodbye);
  ASSERT_TRUE(party.run_to_end(30));
  EXPECT_EQ(to_string(honest.match->errors()), "");
  EXPECT_THAT(honest.told(Kind::departed), HasSubstr("Rex left: x; x"));
}

TEST_F(BadPeer, ComingBackAgainAndAgainWithInputsFarAhead) {
  link.send_quick(Goodbye{});
  for (int visit = 0; visit < 20; ++visit) {
    party.run(0.1F);
    is_seated = false;
    std::destroy_at(&link);
    std::construct_at(&link, *transport, transport->connect(), game, false, traffic, now);
    introduce();
    for (int tick = 0; tick < 300; ++tick) link.send_input(own, {.join = true});
    link.send_quick(Goodbye{});
  }
  EXPECT_LT(host.match->lobby().seats[own.index].joined_tick, host.match->world().tick() + 400);
}

TEST_F(BadPeer, Silence) {
  speaks = false;
  EXPECT_THAT(outcome(), HasSubstr("Rex lost the connection"));
  EXPECT_NEAR(host.match->stats().seconds_waited, 5, 0.5);
}

TEST_F(BadPeer, PacketsWithNoInputs) { EXPECT_THAT(outcome(), HasSubstr("Rex was holding the match up")); }

TEST_F(BadPeer, AnInputNowAndThen) {
  party.each_frame = [this, frame = 0]() mutable {
    if (++frame % 60 == 0) link.send_input(own, {.join = true});
    pump();
  };
  EXPECT_THAT(outcome(), HasSubstr("Rex was holding the match up"));
}

TEST_F(BadPeer, InputsWithNoAcknowledgements) {
  hears = false;
  party.each_frame = [this] {
    link.send_input(own, {.join = true});
    pump();
  };
  EXPECT_THAT(outcome(), HasSubstr("Rex lost the connection"));
}

TEST(Match, StrangersWhoNeverSayHelloCostNothingAndAreShownOut) {
  const Game game = duel();
  Party party;
  const Member& host = party.host(game.start(), {.bots = true});
  party.join(game, {.bots = true});
  party.run(1);
  const std::unique_ptr<Transport> strangers = party.transport();
  for (int count = 0; count < 200; ++count) strangers->connect();
  const auto closed_after = [&](float seconds) {
    party.run(seconds);
    int closed = 0;
    while (const std::optional<TransportEvent> event = strangers->receive())
      closed += event->kind == TransportEvent::Kind::closed ? 1 : 0;
    return closed;
  };
  EXPECT_EQ(closed_after(1), 168);
  EXPECT_EQ(closed_after(30), 32);
  EXPECT_LT(host.match->stats().seconds_waited, 0.1);
}

TEST(Match, AnHonestPlayersCommandsAreSpreadOutOrHeldBackWithAWarning) {
  const Game game = duel();
  Party party;
  const Member& host = party.host(game.start(), {.last_tick = 600}, poor);
  Member& guest = party.join(game, {}, poor);
  guest.play = [](const World& world, Player, PlayerInput& input) {
    if (world.tick() == 10) input.commands.resize(1500, Any{Lob{}});
    if (world.tick() == 20)
      input.commands = {Any{Lob{.fuse = 0}}, Any{Lob{.to = {math::infinity, 0}}}, Any{Jab{}}, Any{}};
  };
  ASSERT_TRUE(party.run_to_end());
  EXPECT_EQ(host.match->confirmed().get<Tally>().lobs, 1500);
  EXPECT_EQ(guest.told(Kind::warning), "Lob was not sent: fuse is 0, which is outside its range of 1 to 40\n");
  EXPECT_EQ(host.told(Kind::departed), "");
  EXPECT_TRUE(party.agrees());
}

TEST(Match, ChangedPacketsHarmOnlyTheirSender) {
  for (const Bytes& seed : fuzz::packet_seeds()) EXPECT_FALSE(fuzz::try_packets(seed));
  int thrown_out = 0;
  Random random = Random::seeded(1);
  for (int round = 0; round < 150; ++round) {
    Bytes script(1 + 4 * random.between(1, 6));
    for (std::byte& byte : script) byte = static_cast<std::byte>(random.bits());
    thrown_out += fuzz::try_packets(script) ? 1 : 0;
  }
  EXPECT_GT(thrown_out, 50);
}

}  // namespace
}  // namespace orrery::test
