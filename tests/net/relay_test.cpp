#include "orrery/net/relay.hpp"

#include <gmock/gmock.h>

#include "orrery/net/detail/relay_protocol.hpp"
#include "orrery/net/relayed.hpp"
#include "orrery/timeline/memory_network.hpp"
#include "support/talker.hpp"

namespace orrery::test {
namespace {

using net::RelayMessage;
using net::RelayWord;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr Delivery unreliable = Delivery::unreliable;
const std::string chunk(1000, 'x');

/// A relay with one room, whose host is machine 1 and whose guest is machine 2.
struct Relayed : Circle {
  explicit Relayed(const RelayLimits& limits = {}) : relay(std::in_place, network.host(), limits) {
    others.emplace_back([this] {
      if (relay) relay->update_at(now);
    });
    EXPECT_TRUE(connect(guest, host));
  }

  Talker& add_host(RoomId& its_room) {
    RelayedHost made = host_through_relay(network.guest());
    its_room = made.room;
    return add(std::move(made.transport));
  }
  Talker& add_guest(const RoomId& its_room) { return add(join_through_relay(network.guest(), its_room)); }

  /// One that speaks to the relay itself.
  Talker& add_caller() {
    Talker& caller = add(network.guest());
    caller.transport->connect();
    step();
    return caller;
  }

  std::string refusal_of(Talker& talker) {
    return until([&] { return !talker.refused.empty(); }) ? talker.refused[0].reason : "none";
  }
  std::string refusal_to_join(const RoomId& its_room) {
    Talker& late = add_guest(its_room);
    late.transport->connect();
    return refusal_of(late);
  }

  MemoryNetwork network;
  std::optional<Relay> relay;
  RoomId room{};
  Talker& host = add_host(room);
  Talker& guest = add_guest(room);
};

TEST(Relay, KeepsMatchesAndGuestsApart) {
  Relayed first;
  RoomId room;
  Talker &host = first.add_host(room), &ann = first.add_guest(room), &bob = first.add_guest(room);
  ASSERT_TRUE(first.connect(ann, host) && first.connect(bob, host));
  for (const Delivery delivery : {Delivery::reliable, unreliable}) {
    first.guest.say("first room", delivery);
    ann.say("from ann", delivery);
    host.say("for bob", delivery);
  }
  first.run(0.1);
  for (const auto heard : {&Talker::reliable, &Talker::unreliable}) {
    EXPECT_THAT(first.host.*heard, ElementsAre("first room"));
    EXPECT_THAT(host.*heard, ElementsAre("from ann"));
    EXPECT_THAT(bob.*heard, ElementsAre("for bob"));
    EXPECT_THAT(ann.*heard, IsEmpty());
    EXPECT_THAT(first.guest.*heard, IsEmpty());
  }
  EXPECT_EQ(host.last_speaker, host.opened[0]);
  EXPECT_EQ(first.relay->stats().rooms, 2U);
  EXPECT_EQ(first.relay->stats().guests, 3U);
  EXPECT_EQ(first.relay->stats().messages_carried, 6U);
}

TEST(Relay, ClosesComeAfterTheMessagesThatItHolds) {
  Relayed match{{.bytes_per_second = 20000}};
  const auto said = match.guest.count_to(300, Delivery::reliable);
  match.guest.transport->close(match.guest.opened[0]);
  ASSERT_TRUE(match.until([&] { return !match.host.closed.empty(); }));
  EXPECT_EQ(match.host.reliable, said);

  ASSERT_TRUE(match.connect(match.guest, match.host));
  match.host.count_to(300, Delivery::reliable);
  match.host.transport->close(match.host.opened[1]);
  ASSERT_TRUE(match.until([&] { return !match.guest.closed.empty(); }));
  EXPECT_EQ(match.guest.reliable, said);
  EXPECT_EQ(match.relay->stats().guests, 0U);
}

TEST(Relay, AGuestStaysItselfWhileHundredsComeAndGo) {
  Relayed match;
  Talker& visitor = match.add_guest(match.room);
  for (int visit = 0; visit < 600; ++visit) {
    ASSERT_TRUE(match.connect(visitor, match.host));
    match.host.say("for the visitor", unreliable);
    ASSERT_TRUE(match.until([&] { return std::ssize(visitor.unreliable) > visit; }));
    visitor.transport->close(visitor.opened.back());
  }
  match.guest.say("here", unreliable);
  match.run(0.1);
  EXPECT_EQ(match.host.last_speaker, match.host.opened[0]);
  EXPECT_THAT(match.guest.unreliable, IsEmpty());
}

TEST(Relay, SaysWhyItTurnsPeopleAway) {
  Relayed match{{.most_rooms = 2, .most_guests_per_room = 1, .most_connections = 3}};
  EXPECT_THAT(match.refusal_to_join(RoomId{}), HasSubstr("no such match"));
  EXPECT_THAT(match.refusal_to_join(match.room), HasSubstr("no more guests"));
  RoomId room;
  match.add_host(room);
  EXPECT_EQ(match.refusal_to_join(room), "the relay is full");
  EXPECT_EQ(match.relay->stats().turned_away, 3U);

  Relayed small{{.most_rooms = 1}};
  Talker& second = small.add_host(room);
  EXPECT_EQ(small.refusal_of(second), "the relay is full");
  EXPECT_EQ(second.refused.at(0).connection, 0U);
}

TEST(Relay, AnAbsentOneRefusesAHostAndClosesOnAGuest) {
  Relayed match;
  match.relay.reset();
  RoomId room;
  EXPECT_THAT(match.refusal_of(match.add_host(room)), HasSubstr("cannot reach the relay"));
  match.guest.transport->connect();
  match.run(0.1);
  EXPECT_THAT(match.guest.closed.at(0).reason, HasSubstr("cannot reach the relay"));
}

TEST(Relay, AHostWhoseLinkIsLostWarnsOnceAndComesBack) {
  Relayed match;
  match.run(100);
  EXPECT_THAT(match.host.closed, IsEmpty());
  match.network.set_plugged(1, false);
  match.run(30);
  ASSERT_EQ(match.host.closed.size(), 2U);
  EXPECT_EQ(match.host.closed[0].connection, 0U);
  EXPECT_THAT(match.host.closed[0].reason, HasSubstr("lost the relay"));
  EXPECT_EQ(match.host.closed[1].connection, match.host.opened[0]);
  match.network.set_plugged(1, true);
  match.run(2);
  EXPECT_THAT(match.guest.closed.at(0).reason, HasSubstr("host has left"));
  EXPECT_TRUE(match.connect(match.guest, match.host));
  EXPECT_THAT(match.host.refused, IsEmpty());
}

TEST(Relay, AMatchOutlivesItsRestartAndNoGuestCanTakeTheRoom) {
  Relayed match;
  match.relay.reset();
  match.relay.emplace(match.network.host());
  Talker& thief = match.add_caller();
  Bytes claim{match.room.begin(), match.room.end()};
  claim.resize(sizeof(net::RoomSecret));
  RelayMessage{RelayWord::host, net::relay_version, claim}.send(*thief.transport, thief.opened[0]);
  match.guest.transport->connect();
  match.run(5);
  EXPECT_THAT(match.guest.closed.at(0).reason, HasSubstr("no such match"));
  EXPECT_THAT(match.guest.refused, IsEmpty());
  match.run(10);
  EXPECT_TRUE(match.connect(match.guest, match.host));
  EXPECT_EQ(thief.reliable.size(), 1U) << "it is welcomed to a room of its own, where no one comes";
}

TEST(Relay, DropsSilentCallersGuestsAndHosts) {
  Relayed match{{.guest_idle_seconds = 20}};
  Talker& idler = match.add_caller();
  for (int count = 1; count < 300; ++count) idler.transport->connect();
  match.run(0.1);
  EXPECT_EQ(idler.closed.size(), 300U - 256);
  EXPECT_TRUE(match.connect(match.guest, match.host));
  match.run(21);
  EXPECT_EQ(idler.closed.size(), 300U);
  EXPECT_THAT(match.guest.closed.at(0).reason, HasSubstr("heard nothing"));
  EXPECT_EQ(match.relay->stats().rooms, 1U);
  match.host.transport.reset();
  match.run(61);
  EXPECT_EQ(match.relay->stats().rooms, 0U);
}

TEST(Relay, KeepsEachGuestToItsRate) {
  Relayed match{{.bytes_per_second = 100000}};
  for (int count = 0; count < 250; ++count) match.host.say(chunk);
  for (int count = 0; count < 250; ++count) match.guest.say(chunk, unreliable);
  match.run(0.5);
  match.host.say("input", unreliable);
  match.run(0.5);
  EXPECT_NEAR(match.guest.reliable.size(), 150000.0 / 1128, 5);
  EXPECT_THAT(match.guest.unreliable, ElementsAre("input"));
  EXPECT_NEAR(match.host.unreliable.size(), 100000.0 / 1128, 5);
  EXPECT_EQ(match.host.unreliable.size() + match.relay->stats().messages_dropped, 250U);
  EXPECT_TRUE(match.until([&] { return match.guest.reliable.size() == 250; }));
}

TEST(Relay, AFloodCostsOnlyItsSender) {
  Relayed match;
  Talker& flooder = match.add_guest(match.room);
  ASSERT_TRUE(match.connect(flooder, match.host));
  for (int count = 0; count < 5000; ++count) flooder.say(chunk);
  match.run(1);
  EXPECT_THAT(flooder.closed.at(0).reason, HasSubstr("more was sent"));
  EXPECT_LT(match.host.reliable.size(), 250U);

  match.host.reliable.clear();
  for (std::size_t sent = 200; sent <= 2000; sent += 200) {
    for (int count = 0; count < 200; ++count) match.guest.say(chunk);
    ASSERT_TRUE(match.until([&] { return match.host.reliable.size() == sent; }));
  }
}

TEST(Relay, NonsenseCostsOnlyItsSender) {
  Relayed match;
  const std::string join{static_cast<char>(RelayWord::join), 1, 0, 0, 0}, room = text_of(match.room);
  const std::string carry{static_cast<char>(RelayWord::carry), 0, 0, 0, 0};
  const std::string dismiss{static_cast<char>(RelayWord::left), 1, 0, 0, 0};
  const std::string newer_join{static_cast<char>(RelayWord::join), 2, 0, 0, 0};
  const std::vector<Talker::Texts> scripts{
      {""}, {"hello there"}, {join}, {newer_join + room}, {join + room, dismiss}, {join + room, carry + chunk + chunk}};
  for (const Talker::Texts& script : scripts) {
    Talker& caller = match.add_caller();
    for (const std::string& bytes : script) {
      caller.say(bytes);
      match.run(0.1);
    }
    EXPECT_EQ(caller.closed.size(), 1U);
  }
  match.guest.say("still here");
  match.run(0.1);
  EXPECT_THAT(match.host.reliable, ElementsAre("still here"));
}

}  // namespace
}  // namespace orrery::test
