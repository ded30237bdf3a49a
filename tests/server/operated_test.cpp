#include <future>

#include "archive/scratch_folder.hpp"
#include "orrery/server/operator.hpp"
#include "rig.hpp"

// Accounts and operators with whole servers and clients.

namespace orrery::test {
namespace {

using testing::HasSubstr;
using Kind = ClientEvent::Kind;

class Operated : public OnEachDatabase {
 protected:
  Operator boss() const { return *Operator::open(rig.database.url(), rig.game.name); }
};
ON_BOTH_DATABASES(Operated);

TEST_P(Operated, APlayerIsListedToldBannedAndLetBackIn) {
  rig.start();
  const Guest& ann = rig.enter("Ann O'Dea");
  EXPECT_THAT(rig.sign_in("Ann O'Dea").last(Kind::refused), HasSubstr("already logged in"));
  EXPECT_EQ(boss().list()->at(0).logins.at(0).character, "Ann O'Dea");
  ASSERT_TRUE(boss().announce("<b>Back</b> at {0}%s"));
  rig.run(1);
  EXPECT_EQ(ann.last(Kind::chat), ": <b>Back</b> at {0}%s");

  ASSERT_TRUE(boss().ban("ann odea", "spam"));
  rig.run(5);
  EXPECT_THAT(ann.last(Kind::ended), HasSubstr("banned: spam"));
  EXPECT_THAT(boss().list()->at(0).logins, testing::IsEmpty());
  EXPECT_THAT(rig.sign_in("Ann O'Dea").last(Kind::refused), HasSubstr("banned: spam"));
  ASSERT_TRUE(boss().unban("Ann O'Dea"));
  EXPECT_EQ(rig.enter("Ann O'Dea")->stage(), ClientStage::playing);
}

TEST_P(Operated, ShuttingDownWaitsForEveryServer) {
  rig.start("town", {"main"});
  rig.start("wilds", {"wilds"});
  const Guest& ann = rig.enter("Ann");
  std::future<Result<std::size_t>> stopped =
      std::async(std::launch::async, [other = boss()] { return other.shut_down(); });
  while (stopped.wait_for(std::chrono::milliseconds{5}) != std::future_status::ready) rig.run(0.05);
  EXPECT_EQ(*stopped.get(), 2U);
  rig.run(0.5);
  EXPECT_TRUE(rig.server("town").has_stopped() && rig.server("wilds").has_stopped());
  EXPECT_THAT(ann.last(Kind::ended), HasSubstr("shutting down"));
}

TEST_P(Operated, ABackupIsServedWithItsKeyAndCharacters) {
  const std::string key = rig.start().key();
  rig.enter("Ann", Any{Dowry{7}});
  const ScratchFolder folder;
  ASSERT_EQ(to_string(back_up_database(rig.database.url(), rig.game.name, folder / "copy")), "");
  rig.options.database = folder / "copy";
  rig.options.takes_over = false;
  EXPECT_EQ(rig.start("copy").key(), key);
  const Guest& ann = rig.enter("Ann", {}, "copy");
  EXPECT_EQ(ann->stage(), ClientStage::playing);
  EXPECT_EQ(ann->characters()[0].choices.as<Dowry>()->first_gem, 7);
  rig.crash("copy");
}

}  // namespace
}  // namespace orrery::test
