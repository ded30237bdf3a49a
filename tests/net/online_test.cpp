#include "orrery/net/online.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>

#include "route.hpp"

namespace orrery::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr Delivery unreliable = Delivery::unreliable;

struct Online : Route {
  void SetUp() override {
    open();
    host.transport = std::move(hosting.transport);
    guest.transport = std::move(joining);
    ASSERT_TRUE(connect(guest, host));
  }

  Talker &host = add(nullptr), &guest = add(nullptr);
};
INSTANTIATE_TEST_SUITE_P(, Online, ::testing::Bool(), Route::name);

TEST_P(Online, CarriesASnapshotThroughLossWithNothingInTheClear) {
  for (Proxy* link : links()) link->loss = 0.1F;
  std::string secret = "the treasure is under the oak";
  secret.resize(Transport::most_bytes, '.');
  for (int count = 0; count < 230; ++count) {
    host.say(secret);
    guest.say(secret, unreliable);
    step();
  }
  ASSERT_TRUE(until([&] { return guest.reliable.size() == 230; }));
  EXPECT_EQ(guest.reliable.back(), secret);
  EXPECT_EQ(host.unreliable.at(100), secret);
  EXPECT_LT(host.unreliable.size(), 230U);
  for (const Proxy* link : links()) {
    EXPECT_FALSE(link->has_seen("treasure"));
    EXPECT_FALSE(link->has_seen(hosting.key));
  }
}

TEST_P(Online, HeaderBytesAreWhatIsOnTheWire) {
  const std::string message(500, 'x');
  for (const auto& [talker, sent] : {std::pair{&host, &sent_by_host()}, {&guest, &guest_link->up}}) {
    sent->clear();
    for (int count = 0; count < 20; ++count) {
      talker->say(message, unreliable);
      step();
    }
    std::erase_if(*sent, [&](const std::string& datagram) { return datagram.size() < message.size(); });
    ASSERT_THAT(*sent, ::testing::Not(IsEmpty()));
    // Now and then one shares its datagram with a ping.
    const std::string barest = std::ranges::min(*sent, {}, &std::string::size);
    EXPECT_EQ(wire_bytes({barest}), message.size() + talker->transport->header_bytes());
  }
  EXPECT_EQ(guest.transport->header_bytes(), 56U);
}

TEST_P(Online, ARecordingPlayedAgainHasNoEffect) {
  for (const Delivery delivery : {Delivery::reliable, unreliable}) {
    guest.say("pay 5 gold", delivery);
    host.say("take a sword", delivery);
  }
  ASSERT_TRUE(until([&] { return !host.unreliable.empty() && !guest.unreliable.empty(); }));
  const Talker::Texts up = guest_link->up, down = guest_link->down;
  const auto play_again = [&] {
    for (const std::string& datagram : up) guest_link->inject_up(datagram), run(0.05);
    for (const std::string& datagram : down) guest_link->inject_down(datagram), run(0.05);
  };
  play_again();
  EXPECT_THAT(host.closed, IsEmpty());
  guest.transport->close(guest.opened[0]);
  ASSERT_TRUE(until([&] { return !host.closed.empty(); }));
  // ENet has only two bits to tell connections apart, so one of these gets as far as the handshake.
  for (int turn = 0; turn < 4; ++turn) play_again(), run(4);
  EXPECT_THAT(host.refused, ::testing::Not(IsEmpty()));
  EXPECT_EQ(host.opened.size(), 1U);
  for (const auto heard : {&Talker::reliable, &Talker::unreliable}) {
    EXPECT_THAT(host.*heard, ElementsAre("pay 5 gold"));
    EXPECT_THAT(guest.*heard, ElementsAre("take a sword"));
  }
}

TEST_P(Online, AWrongKeyIsRefusedAtBothEnds) {
  invite.key = "a guess";
  Talker& other = add(*open_joining({net::write_invite(invite)}));
  other.transport->connect();
  ASSERT_TRUE(until([&] { return !other.refused.empty(); }));
  EXPECT_THAT(other.refused[0].reason, HasSubstr("wrong key"));
  EXPECT_THAT(host.refused.at(0).reason, HasSubstr("wrong key"));
}

TEST_P(Online, AHostThatGoesIsHeardOut) {
  host.say("last words");
  host.transport.reset();
  ASSERT_TRUE(until([&] { return !guest.closed.empty(); }));
  EXPECT_THAT(guest.reliable, ElementsAre("last words"));
}

TEST_P(Online, AGuestGetsBackAfterTheHostsOutage) {
  Proxy& link = *links().back();
  link.loss = 1;
  run(12);
  link.loss = 0;
  guest.transport->close(guest.opened[0]);
  run(3);
  EXPECT_TRUE(connect(guest, host));
  EXPECT_THAT(host.refused, IsEmpty());
}

TEST(OnlineAlone, AGuestJoinsByInviteOrByAddressAndKey) {
  LoopbackCircle circle;
  Hosting hosting = *open_hosting({.listen = " localhost:0 ", .key = "it's $a 'key' é\n"});
  EXPECT_THAT(hosting.address, ::testing::MatchesRegex("127\\.0\\.0\\.1:[1-9][0-9]*"));
  const Talker& host = circle.add(std::move(hosting.transport));
  EXPECT_TRUE(circle.connect(circle.add(*open_joining({hosting.invite})), host));
  EXPECT_TRUE(circle.connect(circle.add(*open_joining({hosting.address, "it's $a 'key' é"})), host));
}

TEST(OnlineAlone, AHostSendsSnapshotsToManyGuestsAtOnceThroughARelay) {
  LoopbackCircle circle;
  Relay relay = *Relay::open(any_port);
  circle.others.emplace_back([&] { relay.update_at(circle.now); });
  Hosting hosting = *open_hosting({.relay = relay.address()});
  Talker& host = circle.add(std::move(hosting.transport));
  std::array<Talker*, 6> guests{};
  for (Talker*& guest : guests) {
    guest = &circle.add(*open_joining({hosting.invite}));
    ASSERT_TRUE(circle.connect(*guest, host));
  }
  const std::string chunk(Transport::most_bytes, 'x');
  for (const ConnectionId connection : host.opened) {
    for (int count = 0; count < 240; ++count) host.transport->send(connection, view_of(chunk), Delivery::reliable);
  }
  for (const Talker* guest : guests) EXPECT_TRUE(circle.until([&] { return guest->reliable.size() == 240; }));
  EXPECT_THAT(host.closed, IsEmpty());
}

TEST(OnlineAlone, AnAbsentRelayIsToldOfLater) {
  LoopbackCircle circle;
  const Socket silent;
  Hosting hosting = *open_hosting({.relay = silent.address()});
  EXPECT_EQ(hosting.address, "");
  EXPECT_EQ(net::read_invite(hosting.invite)->address, silent.address());
  const Talker& host = circle.add(std::move(hosting.transport));
  ASSERT_TRUE(circle.until([&] { return !host.refused.empty(); }));
  EXPECT_EQ(host.refused[0].connection, 0U);
  EXPECT_EQ(host.refused[0].reason, "cannot reach the relay: no answer from " + silent.address());
}

TEST(OnlineAlone, ARelaysAddressIsNoInvite) {
  LoopbackCircle circle;
  Relay relay = *Relay::open(any_port);
  circle.others.emplace_back([&] { relay.update(); });
  Talker& guest = circle.add(*open_joining({relay.address(), "key"}));
  guest.transport->connect();
  ASSERT_TRUE(circle.until([&] { return !guest.refused.empty(); }));
  EXPECT_THAT(guest.refused[0].reason, HasSubstr("join with the host's invite"));
}

TEST(OnlineAlone, BadOptionsAreErrors) {
  const Socket silent;
  EXPECT_THAT(to_string(open_joining({silent.address(), " "}).errors()), HasSubstr("needs the match's key"));
  EXPECT_THAT(to_string(open_joining({"localhost"}).errors()), HasSubstr("has no port"));
  EXPECT_THAT(to_string(open_hosting({}).errors()), HasSubstr("no address"));
  EXPECT_THAT(to_string(open_hosting({any_port, silent.address()}).errors()), HasSubstr("only one"));
  EXPECT_THAT(to_string(open_hosting({any_port, "", std::string(2000, 'k')}).errors()), HasSubstr("longer than"));
}

TEST(Invites, AreOneSafeWordWhateverTheyHoldAndSurvivePasting) {
  Random random = Random::seeded(4);
  for (std::size_t size = 1; size < 100; ++size) {
    net::Invite invite{"127.0.0.1:7000", std::nullopt, std::string(size, '\0')};
    for (char& letter : invite.key) letter = static_cast<char>(random.bits());
    if (size % 2 == 0) invite.room = RoomId{std::byte{' '}};
    const std::string word = net::write_invite(invite);
    EXPECT_THAT(word, ::testing::MatchesRegex("orrery_[A-Za-z0-9_-]+"));
    for (const std::string& pasted :
         {word, concat(" \"", word, "\".\r\n"), concat(word.substr(0, 20), "\n  ", word.substr(20))}) {
      EXPECT_TRUE(net::looks_like_invite(pasted));
      EXPECT_TRUE(*net::read_invite(pasted) == invite) << pasted;
    }
  }
}

TEST(Invites, EveryCutAndTypoIsCaught) {
  const std::string word = net::write_invite({"127.0.0.1:7000", RoomId{}, "7kq2-m0xd-93fh-tw5c"});
  for (std::size_t at = 0; at < word.size(); ++at) {
    std::string typo = word;
    typo[at] = typo[at] == 'x' ? 'y' : 'x';
    const std::string cut = at < 7 ? word.substr(at + 1) : word.substr(0, at);
    for (const std::string& text : {typo, cut}) {
      ASSERT_TRUE(net::looks_like_invite(text)) << text;
      EXPECT_THAT(to_string(net::read_invite(text).errors()), HasSubstr("mistyped or cut short")) << text;
    }
  }
}

}  // namespace
}  // namespace orrery::test
