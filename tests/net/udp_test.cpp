#include "orrery/net/udp.hpp"

#include <gmock/gmock.h>

#include <array>
#include <cstring>

#include "loopback.hpp"
#include "orrery/net/detail/address.hpp"
#include "orrery/net/detail/enet_filter.hpp"

namespace orrery::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr Delivery unreliable = Delivery::unreliable;
const std::string longest(Transport::most_bytes + Transport::wrapping_bytes, 'x');

struct Udp : ::testing::Test, LoopbackCircle {
  void SetUp() override { ASSERT_TRUE(connect(guest, host)); }

  void expect_alive() {
    guest.say("still here");
    host.say("so am I");
    host.reliable.clear();
    guest.reliable.clear();
    EXPECT_TRUE(until([&] { return !host.reliable.empty() && !guest.reliable.empty(); }));
    EXPECT_THAT(host.reliable, ElementsAre("still here"));
    EXPECT_THAT(guest.reliable, ElementsAre("so am I"));
  }

  Talker& host = add(*UdpTransport::listen(any_port));
  const std::string address = static_cast<UdpTransport&>(*host.transport).address();
  Proxy proxy{*this, address};
  Talker& guest = add(*UdpTransport::dial(proxy.address()));
};

TEST_F(Udp, CarriesTheShortestAndLongestMessages) {
  for (const Delivery delivery : {Delivery::reliable, unreliable}) {
    guest.say("", delivery);
    guest.say(longest, delivery);
  }
  ASSERT_TRUE(until([&] { return host.reliable.size() + host.unreliable.size() == 4; }));
  EXPECT_THAT(host.reliable, ElementsAre("", longest));
  EXPECT_THAT(host.unreliable, ElementsAre("", longest));
  EXPECT_THROW(guest.say(longest + "x"), Fault);
}

TEST_F(Udp, ReliableMessagesKeepTheirOrderThroughLossAndComeBeforeAClose) {
  proxy.loss = 0.2F;
  Talker::Texts said = guest.count_to(3000, Delivery::reliable);
  for (int count = 0; count < 200; ++count) guest.say(said.emplace_back(longest));
  ASSERT_TRUE(until([&] { return host.reliable.size() == said.size(); }));
  proxy.loss = 0;
  run(3);
  guest.say(said.emplace_back("goodbye"));
  guest.transport->close(guest.opened[0]);
  host.say("unheard");
  ASSERT_TRUE(until([&] { return !host.closed.empty(); }));
  EXPECT_TRUE(host.reliable == said);
  EXPECT_THAT(host.closed[0].reason, HasSubstr("closed the connection"));
  EXPECT_THAT(guest.reliable, IsEmpty());
  EXPECT_THAT(guest.closed, IsEmpty());
}

TEST_F(Udp, BeingDestroyedSendsTheLastMessagesAndCloses) {
  host.say("last words");
  host.transport.reset();
  ASSERT_TRUE(until([&] { return !guest.closed.empty(); }));
  EXPECT_THAT(guest.reliable, ElementsAre("last words"));
}

TEST_F(Udp, OvertakenMessagesStillArrive) {
  run(1);
  proxy.up.clear();
  proxy.holds_up = true;
  guest.say("first", unreliable);
  ASSERT_TRUE(until([&] { return proxy.has_seen("first"); }));
  const Talker::Texts held = proxy.up;
  proxy.holds_up = false;
  guest.say("second", unreliable);
  ASSERT_TRUE(until([&] { return !host.unreliable.empty(); }));
  for (const std::string& datagram : held) proxy.inject_up(datagram);
  EXPECT_TRUE(until([&] { return host.unreliable == Talker::Texts{"second", "first"}; }));
}

TEST_F(Udp, ARisingRoundTripThrottlesNothing) {
  for (int turn = 0; turn < 60; ++turn) {
    guest.say("measures the round trip");
    guest.say("input", unreliable);
    step();
    enet_time_set(enet_time_get() + (turn < 30 ? 200 : 20 * turn));
    if (turn < 30) run(0.05);
  }
  EXPECT_TRUE(until([&] { return host.unreliable.size() == 60; })) << host.unreliable.size();
}

TEST_F(Udp, OutlastsAnOutageAndResumesSoonAfterIt) {
  proxy.loss = 1;
  guest.say("waited");
  for (int second = 0; second < 200; ++second) {
    step();
    enet_time_set(enet_time_get() + 1000);
  }
  proxy.loss = 0;
  run(10);
  EXPECT_THAT(host.reliable, ElementsAre("waited"));
  EXPECT_THAT(guest.closed, IsEmpty());
}

TEST_F(Udp, ClosesAConnectionThatDoesNotKeepUp) {
  proxy.loss = 1;
  for (int count = 0; count < 500; ++count) host.say(longest);
  run(0.1);
  EXPECT_THAT(host.closed, IsEmpty());
  for (int count = 0; count < 500; ++count) host.say(longest);
  step();
  EXPECT_THAT(host.closed.at(0).reason, HasSubstr("does not keep up"));
}

TEST_F(Udp, JunkAndCutDatagramsDisturbNothing) {
  guest.say("a sample to cut");
  host.say("a sample to cut");
  run(0.5);
  const Talker::Texts up = proxy.up, down = proxy.down;
  Talker::Texts junk{"", "x", std::string(5000, '\xff'), std::string(60000, '\0')};
  Random random = Random::seeded(2);
  while (junk.size() < 300) {
    for (char& letter : junk.emplace_back(random.below(100), '\0')) letter = static_cast<char>(random.bits());
  }
  for (const Talker::Texts* datagrams : {&up, &down}) {
    for (const std::string& whole : *datagrams) {
      for (std::size_t size = 0; size < whole.size(); ++size) junk.push_back(whole.substr(0, size));
    }
  }
  const Socket stranger;
  for (const std::string& datagram : junk) {
    stranger.send(port_of(address), datagram);
    proxy.inject_up(datagram);
    proxy.inject_down(datagram);
    step();
  }
  expect_alive();
  EXPECT_EQ(host.opened.size(), 1U);
}

TEST_F(Udp, EmptyAndOversizedDatagramsDoNotStarveAConnection) {
  const Socket stranger;
  for (int turn = 0; turn < 100; ++turn) {
    for (int count = 0; count < 10; ++count) {
      stranger.send(port_of(address), "");
      stranger.send(port_of(address), std::string(4200, 'x'));
    }
    guest.say("input", unreliable);
    step();
  }
  EXPECT_TRUE(until([&] { return host.unreliable.size() == 100; })) << host.unreliable.size();
}

TEST_F(Udp, ARoundEndsUnderAFloodThatDoesNot) {
  Talker& flooder = add(*UdpTransport::dial(address));
  ASSERT_TRUE(connect(flooder, host));
  int events = 0;
  const auto flood = [&] {
    flooder.count_to(2, unreliable);
    flooder.transport->flush(now);
  };
  for (flood(); events < 20000 && host.transport->receive(); ++events) flood();
  EXPECT_LT(events, 20000);
}

TEST_F(Udp, HalfOpenConnectionsKeepNoOneOutAndExpire) {
  const Socket stranger;
  std::string request = proxy.up.at(0);
  const std::size_t id_at = sizeof(ENetProtocolHeader) + offsetof(ENetProtocolConnect, connectID);
  int sent = 0;
  bool is_flooding = true;
  others.emplace_back([&] {
    for (int count = 0; is_flooding && count < 10; ++count, ++sent) {
      std::memcpy(&request[id_at], &sent, sizeof sent);
      stranger.send(port_of(address), request);
    }
  });
  run(0.5);
  EXPECT_TRUE(stranger.receive());
  Talker& late = add(*UdpTransport::dial(address));
  EXPECT_TRUE(connect(late, host));
  is_flooding = false;
  run(4);
  while (stranger.receive()) continue;
  run(4);
  EXPECT_FALSE(stranger.receive());
  EXPECT_EQ(host.opened.size(), 2U);
}

TEST_F(Udp, AGuestConnectsAgainAndAgain) {
  for (int attempt = 0; attempt < 40; ++attempt) {
    guest.transport->close(guest.opened.back());
    guest.transport->close(guest.transport->connect());
    ASSERT_TRUE(connect(guest, host));
  }
  expect_alive();
  EXPECT_EQ(host.closed.size(), 40U);
}

TEST(UdpAlone, AnAttemptWithNoAnswerCloses) {
  LoopbackCircle circle;
  const Socket silent;
  Talker& guest = circle.add(*UdpTransport::dial(silent.address()));
  const ConnectionId attempt = guest.transport->connect();
  ASSERT_TRUE(circle.until([&] { return !guest.closed.empty(); }));
  EXPECT_EQ(guest.closed[0].connection, attempt);
  EXPECT_EQ(guest.closed[0].reason, "no answer from " + silent.address());
}

TEST(UdpAlone, APortInUseIsNamed) {
  const Socket taken;
  EXPECT_THAT(to_string(UdpTransport::listen(taken.address()).errors()),
              HasSubstr(taken.address() + ": the port is in use"));
}

/// What the filter leaves of a datagram to a connected peer.
std::string filtered(const std::string& commands) {
  std::array<ENetChannel, net::channel_count> channels{};
  ENetPeer peer{.channels = channels.data(), .channelCount = channels.size()};
  std::string datagram = std::string(2, '\0') + commands;
  const auto host = std::make_unique<ENetHost>(ENetHost{.peers = &peer, .peerCount = 1});
  host->receivedData = reinterpret_cast<enet_uint8*>(datagram.data());
  host->receivedDataLength = datagram.size();
  return net::filter_datagram(host.get(), nullptr) != 0 ? "" : datagram.substr(2, host->receivedDataLength - 2);
}

TEST(EnetFilter, CutsOutWhatCouldBeHoarded) {
  const auto command = [](char kind, int number, std::size_t size) {
    std::string bytes{kind, net::reliable_channel, static_cast<char>(number >> 8), static_cast<char>(number)};
    return bytes.append(size - bytes.size(), '\0');
  };
  const auto reliable = [&](int number) {
    return command(ENET_PROTOCOL_COMMAND_SEND_RELIABLE, number, sizeof(ENetProtocolSendReliable));
  };
  EXPECT_EQ(filtered(reliable(512) + reliable(513) + reliable(1)), reliable(512) + reliable(1));
  EXPECT_EQ(filtered(command(ENET_PROTOCOL_COMMAND_SEND_FRAGMENT, 1, sizeof(ENetProtocolSendFragment))), "");
  EXPECT_EQ(filtered(command(ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE, 1, sizeof(ENetProtocolSendUnreliable))), "");
}

std::string parsed(std::string_view text, net::AddressUse use = net::AddressUse::dial) {
  const Result<net::Address> address = net::parse_address(text, use);
  return address ? address->text() : to_string(address.errors());
}

TEST(Addresses, AreReadAsPeopleTypeThem) {
  for (const char* text : {"127.0.0.1:7000", "localhost:7000", " LocalHost : 7000\r\n", ":7000", "0.0.0.0:7000"}) {
    EXPECT_EQ(parsed(text), "127.0.0.1:7000") << text;
  }
  EXPECT_EQ(parsed(":0", net::AddressUse::listen), "0.0.0.0:0");
  EXPECT_EQ(parsed("Relay.Example:65535"), "relay.example:65535");
}

TEST(Addresses, SayWhatIsWrong) {
  const std::vector<std::pair<std::string, std::string>> cases{{" ", "no address"},
                                                               {"localhost", "has no port"},
                                                               {"127.0.0.1:", "has no port"},
                                                               {"7000", "only a port"},
                                                               {":65536", "from 1 to 65535"},
                                                               {":0", "from 1 to 65535"},
                                                               {":-1", "from 1 to 65535"},
                                                               {":70x", "from 1 to 65535"},
                                                               {"[::1]:7000", "IPv6"},
                                                               {"::1", "IPv6"},
                                                               {"udp://localhost:7000", "URL"},
                                                               {"127.0.0.256:1", "four numbers"},
                                                               {"127.0.1:1", "four numbers"},
                                                               {"a\x1b b:1", "\"a? b:1\" has"},
                                                               {std::string(999, 'a'), "too long"}};
  for (const auto& [text, fault] : cases) EXPECT_THAT(parsed(text), HasSubstr(fault));
}

}  // namespace
}  // namespace orrery::test
