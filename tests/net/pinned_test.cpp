#include "orrery/net/pinned.hpp"

#include <gmock/gmock.h>

#include "orrery/net/encrypted.hpp"
#include "orrery/timeline/memory_network.hpp"
#include "tap.hpp"

namespace orrery::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct Pinned : ::testing::Test, Circle {
  void SetUp() override {
    ASSERT_TRUE(connect(client, server));
    recorded = server_tap->reliable;
  }

  std::unique_ptr<Transport> trusting(std::unique_ptr<Transport> transport) {
    return to_known_host(std::move(transport), [this](const std::string& key) {
      asked.push_back(key);
      return key == public_key_of(secret) ? "" : "not my server";
    });
  }

  const Key secret = Key::random();
  Talker::Texts asked, recorded;
  MemoryNetwork network;
  Tap *server_tap = nullptr, *client_tap = nullptr;
  Talker& server = add(as_known_host(tapped(network.host(), server_tap), secret));
  Talker& client = add(trusting(tapped(network.guest(), client_tap)));
};

TEST_F(Pinned, ProvesItsKeyAndHidesWhatIsSaid) {
  EXPECT_THAT(asked, ElementsAre(public_key_of(secret)));
  client.say("my password");
  server.say("your gold", Delivery::unreliable);
  run(0.1);
  EXPECT_THAT(server.reliable, ElementsAre("my password"));
  EXPECT_THAT(client.unreliable, ElementsAre("your gold"));
  EXPECT_THAT(client_tap->reliable.back(), Not(HasSubstr("password")));
  EXPECT_THAT(server_tap->unreliable.back(), Not(HasSubstr("gold")));
}

TEST_F(Pinned, OneOriginGetsOnlySoManyHandshakes) {
  struct FromAfar : Tap {
    using Tap::Tap;
    std::string origin_of(ConnectionId /*connection*/) const override { return "somewhere"; }
  };
  server.transport.reset();
  const Talker& other = add(as_known_host(std::make_unique<FromAfar>(network.host()), secret));
  for (const std::size_t expected : {32, 42}) {
    for (int attempt = 0; attempt < 50; ++attempt) client.transport->connect();
    run(5.2);
    EXPECT_EQ(other.opened.size(), expected);
  }
}

TEST_F(Pinned, ADoubtedServerNeverGetsAConnection) {
  server.transport.reset();
  const Talker& other = add(as_known_host(network.host(), Key::random()));
  client.transport->connect();
  run(1);
  EXPECT_EQ(client.refused.at(0).reason, "not my server");
  EXPECT_THAT(other.opened, IsEmpty());
}

TEST_F(Pinned, ShowingTheKeyWithoutItsSecretProvesNothing) {
  /// Puts the true server's key in its greeting.
  struct Claiming : Tap {
    using Tap::Tap;
    void send(ConnectionId connection, ByteView bytes, Delivery delivery) override {
      std::string text = text_of(bytes);
      if (text.starts_with("ORS")) text.replace(36, 32, key);
      inner->send(connection, view_of(text), delivery);
    }
    std::string key;
  };
  server.transport.reset();
  auto claiming = std::make_unique<Claiming>(network.host());
  const std::string greeting = recorded.at(0);
  claiming->key = greeting.substr(36);
  add(as_known_host(std::move(claiming), Key::random()));
  client.transport->connect();
  run(1);
  EXPECT_THAT(client.refused.at(0).reason, HasSubstr("could not prove"));
  EXPECT_EQ(asked.size(), 1U);
}

TEST_F(Pinned, ARecordedServerFoolsNoClient) {
  server.transport.reset();
  Talker& impostor = add(network.host());
  client.transport->connect();
  run(0.1);
  for (const std::string& bytes : recorded) impostor.say(bytes);
  run(0.1);
  EXPECT_THAT(client.refused.at(0).reason, HasSubstr("could not prove"));
}

TEST_F(Pinned, RecordedClientsAndBadGreetingsDoNotGetIn) {
  client.say("pay 5 gold");
  const std::string greeting = client_tap->reliable.at(0);
  for (const Talker::Texts& texts : {client_tap->reliable,
                                     {greeting.substr(0, 20)},
                                     {greeting + "x"},
                                     {""},
                                     {greeting.substr(0, 4) + std::string(32, '\0')}}) {
    server.refused.clear();
    Talker& stranger = add(network.guest());
    stranger.transport->connect();
    step();
    for (const std::string& text : texts) stranger.say(text);
    run(0.1);
    EXPECT_EQ(server.refused.size(), 1U);
  }
  EXPECT_EQ(server.opened.size(), 1U);
  EXPECT_THAT(server.reliable, ElementsAre("pay 5 gold"));
}

TEST_F(Pinned, AMatchsGuestIsToldThatItIsAServer) {
  const Talker& guest = add(encrypted(network.guest(), Key::random()));
  guest.transport->connect();
  run(1);
  EXPECT_TRUE(tells_of_a_server("cannot join: " + guest.refused.at(0).reason));
  EXPECT_FALSE(tells_of_a_match(guest.refused[0].reason));
}

TEST_F(Pinned, AClientIsToldThatItIsAMatch) {
  server.transport.reset();
  add(encrypted(network.host(), Key::random()));
  client.transport->connect();
  run(1);
  EXPECT_TRUE(tells_of_a_match(client.refused.at(0).reason));
  EXPECT_FALSE(tells_of_a_server(client.refused[0].reason));
}

TEST_F(Pinned, AThousandConnectAtOnce) {
  const Talker& crowd = add(to_known_host(network.guest({0.1F}), {}));
  for (int count = 0; count < 1000; ++count) crowd.transport->connect();
  run(1);
  EXPECT_EQ(crowd.opened.size(), 1000U);
  EXPECT_EQ(server.opened.size(), 1001U);
}

TEST(PublicKeys, AreOneWordThatNeverChanges) {
  const std::string key = public_key_of({});
  EXPECT_EQ(key, "server_VX4j1zRvIT7FojcTsqJJfu81NU1bUgiKxqWZOl_bCR4");
  EXPECT_TRUE(looks_like_public_key(key));
  for (const std::string& bad : {key + "A", key.substr(0, 47), key.substr(7), key + ' ', std::string{"server_"}}) {
    EXPECT_FALSE(looks_like_public_key(bad)) << bad;
  }
}

}  // namespace
}  // namespace orrery::test
