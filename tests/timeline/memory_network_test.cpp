#include "orrery/timeline/memory_network.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "orrery/core/error.hpp"
#include "support/talker.hpp"

namespace orrery::test {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr Delivery unreliable = Delivery::unreliable;

struct Pair : Circle {
  explicit Pair(const NetworkConditions& conditions = {})
      : host(add(network.host())), guest(add(network.guest(conditions))) {
    EXPECT_TRUE(connect(guest, host));
  }

  MemoryNetwork network;
  Talker &host, &guest;
};

TEST(MemoryNetwork, KeepsGuestsApart) {
  Pair pair;
  Talker& second = pair.add(pair.network.guest());
  ASSERT_TRUE(pair.connect(second, pair.host));
  pair.host.say("for the second");
  pair.guest.say("from the first", unreliable);
  pair.run(0.1);
  EXPECT_THAT(second.reliable, ElementsAre("for the second"));
  EXPECT_THAT(pair.guest.reliable, IsEmpty());
  EXPECT_THAT(pair.host.unreliable, ElementsAre("from the first"));
  EXPECT_EQ(pair.host.last_speaker, pair.host.opened[0]);
}

TEST(MemoryNetwork, ACloseComesAfterTheMessagesBeforeItAndEndsEventsAtOnce) {
  Pair pair{{.lag_seconds = 0.1F, .jitter_seconds = 0.1F, .loss = 0.3F}};
  const auto said = pair.guest.count_to(20, Delivery::reliable);
  pair.guest.transport->close(pair.guest.opened[0]);
  pair.host.say("too late");
  ASSERT_TRUE(pair.until([&] { return !pair.host.closed.empty(); }));
  EXPECT_EQ(pair.host.reliable, said);
  pair.guest.say("later still");
  pair.run(5);
  EXPECT_EQ(pair.host.reliable, said);
  EXPECT_THAT(pair.guest.reliable, IsEmpty());
  EXPECT_THAT(pair.guest.closed, IsEmpty());
}

TEST(MemoryNetwork, AnUnpluggedMachineLosesOnlyUnreliableMessagesAndCannotConnect) {
  Pair pair;
  pair.network.set_plugged(1, false);
  pair.guest.say("kept");
  pair.guest.say("lost", unreliable);
  const ConnectionId attempt = pair.guest.transport->connect();
  pair.run(1);
  EXPECT_THAT(pair.host.reliable, IsEmpty());
  EXPECT_EQ(pair.guest.closed.at(0).connection, attempt);
  pair.network.set_plugged(1, true);
  pair.run(1);
  EXPECT_THAT(pair.host.reliable, ElementsAre("kept"));
  EXPECT_THAT(pair.host.unreliable, IsEmpty());
}

TEST(MemoryNetwork, ADestroyedHostFallsSilentAndAnotherMayTakeItsPlace) {
  Pair pair;
  EXPECT_THROW(pair.network.host(), Fault);
  pair.host.say("last words");
  pair.host.transport.reset();
  pair.run(1);
  EXPECT_THAT(pair.guest.reliable, ElementsAre("last words"));
  EXPECT_THAT(pair.guest.closed, IsEmpty());

  Talker& heir = pair.add(pair.network.host());
  pair.guest.say("for the old host");
  ASSERT_TRUE(pair.connect(pair.guest, heir));
  EXPECT_THAT(heir.reliable, IsEmpty());
}

TEST(Worsened, LagsWithinItsJitter) {
  Pair pair{{.lag_seconds = 0.2F, .jitter_seconds = 0.05F}};
  const auto said = pair.guest.count_to(200, unreliable);
  pair.run(0.14);
  EXPECT_THAT(pair.host.unreliable, IsEmpty());
  pair.run(0.14);
  EXPECT_NE(pair.host.unreliable, said);
  EXPECT_TRUE(std::ranges::is_permutation(pair.host.unreliable, said));
}

Talker::Texts heard_under(const NetworkConditions& conditions, Delivery delivery = unreliable) {
  Pair pair{conditions};
  pair.guest.count_to(2000, delivery);
  pair.run(5);
  return delivery == unreliable ? pair.host.unreliable : pair.host.reliable;
}

TEST(Worsened, LosesRepeatsAndReordersOnlyUnreliableMessages) {
  const Talker::Texts all = heard_under({});
  ASSERT_EQ(all.size(), 2000U);
  EXPECT_NEAR(heard_under({.loss = 0.2F}).size(), 1600, 80);
  EXPECT_NEAR(heard_under({.duplication = 0.2F}).size(), 2400, 80);
  const Talker::Texts shuffled = heard_under({.reordering = 0.2F});
  EXPECT_NE(shuffled, all);
  EXPECT_EQ(std::multiset(shuffled.begin(), shuffled.end()), std::multiset(all.begin(), all.end()));
  EXPECT_EQ(heard_under({0.05F, 0.05F, 0.2F, 0.2F, 0.2F}, Delivery::reliable), all);
}

TEST(Worsened, FollowsItsSeed) {
  const auto with_seed = [](std::uint64_t seed) { return heard_under({0.05F, 0.05F, 0.2F, 0.2F, 0.2F, seed}); };
  EXPECT_EQ(with_seed(1), with_seed(1));
  EXPECT_NE(with_seed(1), with_seed(2));
}

}  // namespace
}  // namespace orrery::test
