// When a client keeps a server's key.

#include "rig.hpp"

namespace orrery::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct KeepingAKey : testing::Test {
  KeepingAKey() { rig.start(); }

  Guest& join() {
    ClientOptions options{.address = "town"};
    options.dial = [this](const std::string& to) -> Result<std::unique_ptr<Transport>> { return rig.dial(to); };
    options.doubts = [](const std::string&) { return ""; };
    options.pin = [this](const std::string& key) {
      pinned.push_back(key);
      return why_not_kept;
    };
    Guest& guest = rig.guests.emplace_back(Guest{std::make_unique<Client>(played, options)});
    EXPECT_TRUE(rig.run_until([&] { return guest->stage() != ClientStage::connecting; }));
    return guest;
  }

  Game played = market_game();
  std::vector<std::string> pinned;
  std::string why_not_kept;
  Rig rig;
};

TEST_F(KeepingAKey, ComesBeforeLoggingIn) {
  EXPECT_EQ(join()->stage(), ClientStage::signed_out);
  EXPECT_THAT(pinned, ElementsAre(rig.server().key()));
}

TEST_F(KeepingAKey, IsNotDoneForAServerThatRefusesTheGame) {
  played.version = "another";
  EXPECT_THAT(join().last(ClientEvent::Kind::ended), HasSubstr("and you have another"));
  EXPECT_THAT(pinned, IsEmpty());
}

TEST_F(KeepingAKey, ThatFailsEndsTheConnection) {
  why_not_kept = "the disk is full";
  EXPECT_EQ(join().last(ClientEvent::Kind::ended), "the disk is full");
}

}  // namespace
}  // namespace orrery::test
