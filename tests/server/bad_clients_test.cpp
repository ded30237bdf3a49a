// Clients that misbehave harm no one else.

#include "orrery/net/pinned.hpp"
#include "orrery/rpg/items.hpp"
#include "orrery/scene/transform.hpp"
#include "orrery/server/detail/build.hpp"
#include "orrery/server/detail/channel.hpp"
#include "rig.hpp"

namespace orrery::test {
namespace {

using namespace serving;
using testing::HasSubstr;

/// Ann plays properly, and must not notice the other, who speaks the protocol by hand.
struct BadClient : testing::Test {
  BadClient() {
    rig.start();
    ann = &rig.enter("Ann");
  }

  void TearDown() override {
    ASSERT_EQ(to_string(rig.server().errors()), "");
    const Vec2 before = ann->world().get<Transform>(ann->body()).position;
    ann->input.frame.set_axis(rig.game.controls.axis_slot("move"), {1, 0});
    rig.run(1);
    ASSERT_EQ((*ann)->stage(), ClientStage::playing);
    EXPECT_GT(rig.server().world().get<Transform>(rig.body_of("Ann")).position.x, before.x + 50);
  }

  void pass(double seconds, bool reads = true) {
    rig.run_until(
        [&] {
          while (const std::optional<TransportEvent> event = reads ? transport->receive() : std::nullopt) {
            if (event->kind != TransportEvent::Kind::message) continue;
            const Any message = inbox.take(event->bytes, event->delivery, 1 << 20).message;
            if (const auto* dismissed = message.as<Dismissed>()) dismissal = dismissed->why.view();
            if (const auto* denied = message.as<Denied>()) denial = denied->why.view();
          }
          transport->flush(rig.now);
          return false;
        },
        seconds);
  }

  template <class Message>
  void say(const Message& message, double seconds = 0.4) {
    for (const Bytes& packet : packets_of(Any{message})) transport->send(connection, packet, Delivery::reliable);
    pass(seconds);
  }

  void connect() {
    transport = to_known_host(rig.dial(), [](const std::string&) { return ""; });
    connection = transport->connect();
    dismissal.clear();
    pass(0.5);
  }

  void enter() {
    const std::string name = concat("Bad", ++made);
    connect();
    say(greeting_of(rig.game));
    say(SignUp{name, good_password});
    say(MakeCharacter{name});
    say(EnterWorld{name});
    ASSERT_TRUE(rig.body_of(name)) << denial << dismissal;
  }

  Rig rig;
  Guest* ann = nullptr;
  std::unique_ptr<Transport> transport;
  ConnectionId connection = 0;
  Inbox inbox{4096};
  std::string dismissal, denial;
  int made = 0;
};

TEST_F(BadClient, OfAnotherGameOrVersionIsToldSo) {
  connect();
  say(Greet{"market", "2\n"});
  EXPECT_THAT(dismissal, HasSubstr("the server has version 0 of the game, and you have 2"));
  connect();
  say(EnterWorld{"Ann"});
  EXPECT_THAT(dismissal, HasSubstr("greet"));
}

TEST_F(BadClient, CannotEnterAsAnother) {
  connect();
  say(greeting_of(rig.game));
  say(EnterWorld{"Ann"});
  EXPECT_THAT(denial, HasSubstr("log in first"));
  say(SignUp{"Bad", good_password});
  say(EnterWorld{"Ann"});
  EXPECT_THAT(denial, HasSubstr("no character of that name"));
}

TEST_F(BadClient, IsDismissedForWhatIsNoCommandOrThatTheGameFaultsOn) {
  enter();
  say(SendCommand{Any{rpg::Inventory{{gem(1)}}}});
  EXPECT_THAT(dismissal, HasSubstr("a command that the game does not have"));
  enter();
  say(Entered{});
  EXPECT_THAT(dismissal, HasSubstr("may not send Entered"));
  enter();
  say(SendCommand{Any{rpg::DropItem{rpg::goods(rpg::coins, -5)}}});
  EXPECT_THAT(dismissal, HasSubstr("outside its range"));
  enter();
  say(SendCommand{Any{Misstep{}}});
  EXPECT_THAT(dismissal, HasSubstr("could not take"));
  EXPECT_THAT(rig.logged("fault"), testing::ElementsAre(HasSubstr("a misstep")));
}

TEST_F(BadClient, IsDismissedForAFlood) {
  enter();
  for (int i = 0; i < 400; ++i) say(SendCommand{Any{CallAt{}}}, 0);
  pass(0.5);
  EXPECT_THAT(dismissal, HasSubstr("too many commands"));
  enter();
  for (int i = 0; i < 2000; ++i) say(StillHere{}, 0);
  pass(0.5);
  EXPECT_THAT(dismissal, HasSubstr("too many packets"));
  enter();
  say(SendChat{{}, std::string(100'000, 'x')});
  EXPECT_THAT(dismissal, HasSubstr("longer than"));
}

TEST_F(BadClient, CannotMakeTheServerRememberNames) {
  enter();
  // A Name and a Text are alike on the wire.
  std::vector<Bytes> packets = packets_of(Any{SendCommand{Any{CallAt{false, "bank"}}}});
  packets[0][packets[0].size() - 2] = std::byte{'#'};
  transport->send(connection, packets[0], Delivery::reliable);
  pass(0.5);
  EXPECT_FALSE(Name::is_known("ban#"));
}

TEST_F(BadClient, SendsDamagedAndRandomPackets) {
  Random random = Random::seeded(10);
  const std::array samples{Any{SendChat{"Ann", "hello"}}, Any{SendCommand{Any{rpg::DropItem{gem(0)}}}},
                           Any{MakeCharacter{"Other", Any{Dowry{}}}}, Any{AskForBoard{"best"}}};
  for (int round = 0; round < 20; ++round) {
    enter();
    for (int i = 0; i < 20 && dismissal.empty(); ++i) {
      Bytes packet = packets_of(samples[random.below(samples.size())])[0];
      packet[random.below(static_cast<std::uint32_t>(packet.size()))] = static_cast<std::byte>(random.below(256));
      if (random.chance(0.2F)) packet.resize(random.below(static_cast<std::uint32_t>(packet.size())));
      transport->send(connection, packet, round % 2 == 0 ? Delivery::reliable : Delivery::unreliable);
      pass(0.1);
    }
  }
  EXPECT_GE(rig.logged("dismissed").size(), 10);
}

TEST_F(BadClient, ThatTalksButNeverReadsIsSentNoMoreThanItsBudget) {
  enter();
  for (int second = 0; second < 20; ++second) {
    (*ann)->say("is anyone there?");
    for (const Bytes& packet : packets_of(Any{StillHere{}})) transport->send(connection, packet, Delivery::reliable);
    pass(1, false);
  }
  EXPECT_TRUE(rig.body_of("Bad1"));
  std::size_t waiting = 0;
  while (const std::optional<TransportEvent> event = transport->receive()) waiting += event->bytes.size();
  EXPECT_THAT(waiting, testing::AllOf(testing::Gt(0), testing::Lt(20 * rig.options.bytes_per_second)));
}

TEST_F(BadClient, ThatFallsSilentIsDismissedAndItsCharacterSaved) {
  enter();
  rig.server().world().edit<Transform>(rig.body_of("Bad1")).position.y = 77;
  pass(15, false);
  EXPECT_FALSE(rig.body_of("Bad1"));
  ASSERT_EQ(rig.enter("Bad1")->stage(), ClientStage::playing);
  EXPECT_EQ(rig.server().world().get<Transform>(rig.body_of("Bad1")).position.y, 77);
}

TEST_F(BadClient, MaySendNothingLongButAReplay) {
  connect();
  say(greeting_of(rig.game));
  say(SignUp{"Bad", good_password});
  SubmitReplay replay;
  replay.bytes.resize(20'000);
  say(replay);
  EXPECT_THAT(denial, HasSubstr("leaderboard"));
  say(SendCommand{Any{replay}});
  EXPECT_THAT(dismissal, HasSubstr("longer than 4096"));
}

TEST_F(BadClient, IdleConnectionsDoNotKeepAPlayerOut) {
  std::vector<std::unique_ptr<Transport>> idlers;
  for (int i = 0; i < 300; ++i) {
    idlers.push_back(to_known_host(rig.dial(), [](const std::string&) { return ""; }));
    idlers.back()->connect();
    if (i % 30 != 29) continue;
    rig.run_until(
        [&] {
          for (const auto& idler : idlers) {
            while (idler->receive()) {
            }
            idler->flush(rig.now);
          }
          return false;
        },
        0.4);
  }
  EXPECT_EQ(rig.logged("dismissed").size(), 300 - 256);
  EXPECT_EQ(rig.enter("Bob")->stage(), ClientStage::playing);
}

}  // namespace
}  // namespace orrery::test
