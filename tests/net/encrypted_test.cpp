#include "orrery/net/encrypted.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "orrery/core/random.hpp"
#include "orrery/net/detail/session.hpp"
#include "orrery/timeline/memory_network.hpp"
#include "tap.hpp"

namespace orrery::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr Delivery unreliable = Delivery::unreliable;

struct Encryption : ::testing::Test, Circle {
  void SetUp() override { ASSERT_TRUE(connect(guest, host)); }

  /// Past the guest's encryption.
  void inject(std::string_view bytes, Delivery delivery) {
    guest_tap->inner->send(guest.opened.back(), view_of(bytes), delivery);
  }

  /// One with no encryption, that has said these things.
  Talker& stranger(const Talker::Texts& texts) {
    Talker& talker = add(network.guest());
    talker.transport->connect();
    step();
    for (const std::string& text : texts) talker.say(text);
    return talker;
  }

  const Key key = Key::random();
  MemoryNetwork network;
  Tap *host_tap = nullptr, *guest_tap = nullptr;
  Talker& host = add(encrypted(tapped(network.host(), host_tap), key));
  Talker& guest = add(encrypted(tapped(network.guest(), guest_tap), key));
};

TEST_F(Encryption, CarriesMessagesThatNeverLookAlike) {
  const std::string secret = "the treasure is under the oak";
  for (Talker* talker : {&guest, &host}) {
    for (const Delivery delivery : {Delivery::reliable, unreliable}) {
      for (const std::string& text : {secret, secret, std::string{}}) talker->say(text, delivery);
    }
  }
  run(0.1);
  for (const Talker::Texts* heard : {&host.reliable, &host.unreliable, &guest.reliable, &guest.unreliable}) {
    EXPECT_THAT(*heard, ElementsAre(secret, secret, ""));
  }
  // Equal beginnings would mean that a nonce was used twice under one key.
  std::set<std::string> beginnings{secret.substr(0, 12)};
  for (const Tap* tap : {host_tap, guest_tap}) {
    for (const Talker::Texts* sent : {&tap->reliable, &tap->unreliable}) {
      for (const std::string& bytes : *sent) EXPECT_TRUE(beginnings.insert(bytes.substr(0, 12)).second);
    }
  }
}

TEST_F(Encryption, DeliversEachMessageAtMostOnceOnABadNetwork) {
  Talker& far = add(encrypted(network.guest({0.15F, 0.1F, 0, 0.3F, 0.5F}), key));
  ASSERT_TRUE(connect(far, host));
  const auto said = far.count_to(500, unreliable);
  far.count_to(500, Delivery::reliable);
  run(1);
  EXPECT_EQ(host.reliable, said);
  EXPECT_NE(host.unreliable, said);
  EXPECT_TRUE(std::ranges::is_permutation(host.unreliable, said));
}

TEST_F(Encryption, AWrongKeyIsRefusedAtBothEnds) {
  Talker& other = add(encrypted(network.guest(), Key::random()));
  const ConnectionId attempt = other.transport->connect();
  run(1);
  ASSERT_EQ(other.refused.size(), 1U);
  EXPECT_EQ(other.refused[0].connection, attempt);
  EXPECT_THAT(other.refused[0].reason, HasSubstr("wrong key"));
  EXPECT_THAT(host.refused.at(0).reason, HasSubstr("wrong key"));
  EXPECT_THAT(other.opened, IsEmpty());
  EXPECT_EQ(host.opened.size(), 1U);
  EXPECT_THAT(host.closed, IsEmpty());
}

TEST_F(Encryption, ForgedCutRepeatedAndReflectedUnreliableMessagesAreIgnored) {
  guest_tap->holds = true;
  guest.say("once", unreliable);
  host.say("down", unreliable);
  const std::string sealed = guest_tap->unreliable.at(0);
  for (std::size_t at = 0; at < sealed.size(); ++at) {
    std::string forged = sealed;
    forged[at] ^= 0x40;
    inject(forged, unreliable);
    inject(sealed.substr(0, at), unreliable);
  }
  inject(host_tap->unreliable.at(0), unreliable);
  run(0.1);
  EXPECT_THAT(host.unreliable, IsEmpty());
  inject(sealed, unreliable);
  inject(sealed, unreliable);
  run(0.1);
  EXPECT_THAT(host.unreliable, ElementsAre("once"));
  EXPECT_THAT(host.closed, IsEmpty());
}

TEST_F(Encryption, ARepeatedReliableMessageCloses) {
  guest.say("pay 5 gold");
  inject(guest_tap->reliable.back(), Delivery::reliable);
  run(0.1);
  EXPECT_THAT(host.reliable, ElementsAre("pay 5 gold"));
  EXPECT_THAT(host.closed.at(0).reason, HasSubstr("forged"));
  EXPECT_EQ(guest.closed.size(), 1U);
}

TEST_F(Encryption, CountersSurviveAnOutageLongerThanTheirBits) {
  guest.say("before", unreliable);
  run(0.1);
  network.set_plugged(1, false);
  guest.count_to(140000, unreliable);
  run(0.1);
  network.set_plugged(1, true);
  guest.say("after", unreliable);
  inject(guest_tap->unreliable[0], unreliable);
  run(0.1);
  EXPECT_THAT(host.unreliable, ElementsAre("before", "after"));
  EXPECT_THAT(host.reliable, IsEmpty());
}

TEST_F(Encryption, ARecordedGuestDoesNotGetIn) {
  guest.say("pay 5 gold");
  stranger(guest_tap->reliable);
  run(0.1);
  EXPECT_EQ(host.opened.size(), 1U);
  EXPECT_EQ(host.refused.size(), 1U);
  EXPECT_THAT(host.reliable, ElementsAre("pay 5 gold"));
}

TEST_F(Encryption, ARecordedHostFoolsNoGuest) {
  const Talker::Texts recorded = host_tap->reliable;
  host.transport.reset();
  Talker& impostor = add(network.host());
  guest.transport->connect();
  run(0.1);
  for (const std::string& bytes : recorded) impostor.say(bytes);
  run(0.1);
  EXPECT_EQ(guest.opened.size(), 1U);
  EXPECT_EQ(guest.refused.size(), 1U);
}

TEST_F(Encryption, BadGreetingsAreRefusedWithTheirCause) {
  const std::string greeting = guest_tap->reliable.at(0);
  std::string newer = greeting;
  newer[3] = 9;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "does not speak"},
      {"GET / HTTP/1.1", "does not speak"},
      {newer, "version 9"},
      {greeting.substr(0, 20), "bad handshake"},
      {greeting.substr(0, 4) + std::string(32, '\0'), "bad handshake"}};
  for (const auto& [bytes, cause] : cases) {
    host.refused.clear();
    const Talker& other = stranger({bytes});
    run(0.1);
    EXPECT_THAT(host.refused.at(0).reason, HasSubstr(cause));
    EXPECT_EQ(other.closed.size(), 1U);
  }
}

TEST_F(Encryption, IdleStrangersAreFewShortLivedAndKeepNoOneOut) {
  Talker& idler = add(network.guest());
  for (int count = 0; count < 200; ++count) idler.transport->connect();
  run(0.1);
  EXPECT_EQ(idler.closed.size(), 200U - 64);
  EXPECT_TRUE(connect(guest, host));
  run(11);
  EXPECT_EQ(idler.closed.size(), 200U);
  EXPECT_THAT(host.closed, IsEmpty());
  EXPECT_THAT(guest.closed, IsEmpty());
}

TEST_F(Encryption, AGuestGivesUpOnASilentHost) {
  host.transport.reset();
  add(network.host());
  guest.transport->connect();
  ASSERT_TRUE(until([&] { return !guest.closed.empty(); }));
  EXPECT_THAT(guest.closed[0].reason, HasSubstr("did not finish the handshake"));
}

TEST(ReplayWindow, AgreesWithASetOfAllThatWasSeen) {
  Random random = Random::seeded(3);
  net::ReplayWindow window;
  std::set<std::uint64_t> seen{5000};
  window.mark(5000);
  for (int turn = 0; turn < 30000; ++turn) {
    const std::uint64_t highest = *seen.rbegin();
    const std::uint64_t counter = highest + random.between(-1100, random.chance(0.01F) ? 2100 : 20);
    const bool is_fresh = !seen.contains(counter) && counter + net::ReplayWindow::size > highest;
    ASSERT_EQ(window.is_fresh(counter), is_fresh) << turn;
    if (!is_fresh) continue;
    window.mark(counter);
    seen.insert(counter);
  }
}

TEST(MatchKeys, MadeUpOnesUseSixteenOfThirtyTwoLetters) {
  std::set<std::string> keys;
  std::set<char> letters;
  for (int count = 0; count < 200; ++count) {
    const std::string key = make_up_key();
    EXPECT_THAT(key, ::testing::MatchesRegex("([0-9a-z]{4}-){3}[0-9a-z]{4}"));
    keys.insert(key);
    letters.insert(key.begin(), key.end());
  }
  EXPECT_EQ(keys.size(), 200U);
  EXPECT_EQ(letters.size(), 33U);
}

TEST(MatchKeys, OnlyMadeUpOnesForgiveHowTheyAreTyped) {
  EXPECT_EQ(match_key("7kq1-m0xd-93fh-tw51").bytes, match_key(" 7KQl MOXD-93fh tw5I\n").bytes);
  EXPECT_NE(match_key("Swordfish").bytes, match_key("swordfish").bytes);
}

}  // namespace
}  // namespace orrery::test
