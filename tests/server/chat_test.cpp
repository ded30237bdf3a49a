// Chat and name tags.

#include "orrery/scene/transform.hpp"
#include "orrery/world/persistence.hpp"
#include "rig.hpp"

namespace orrery::test {
namespace {

using testing::HasSubstr;
using testing::UnorderedElementsAre;

constexpr ClientEvent::Kind chat = ClientEvent::Kind::chat;

std::vector<std::string> tags_seen_by(const Guest& guest) {
  std::vector<std::string> tags;
  for (const auto [tag] : guest.world().query<const NameTag>()) tags.emplace_back(tag.text.view());
  return tags;
}

TEST(Chat, IsHeardWithinSightAndWhispersByOneAnywhere) {
  Rig rig;
  rig.start("town", {"main"});
  rig.start("wilds", {"wilds"});
  Guest &ann = rig.enter("Ann"), &bob = rig.enter("Bob"), &far = rig.enter("Far"), &wild = rig.enter("Wild");
  rig.server().world().edit<Transform>(rig.body_of("Far")).position.x = 1000;
  wild.send(Travel{"wilds"});
  rig.run(2);

  ann->say("hello");
  rig.run(0.3);
  EXPECT_EQ(ann.last(chat), "Ann: hello");
  EXPECT_EQ(bob.last(chat), "Ann: hello");
  EXPECT_EQ(far.last(chat) + wild.last(chat), "");

  ann->whisper("far", "psst");
  ann->whisper("Wild", "'); DROP TABLE characters; --");
  ASSERT_TRUE(rig.run_until([&] { return !wild.last(chat).empty(); }));
  EXPECT_EQ(far.last(chat), "Ann: psst");
  EXPECT_EQ(wild.last(chat), "Ann: '); DROP TABLE characters; --");
  EXPECT_EQ(bob.last(chat), "Ann: hello");
  ann->whisper("Nobody", "psst");
  rig.run(0.5);
  EXPECT_THAT(ann.last(chat), HasSubstr("Nobody is not in the world"));
}

TEST(Chat, StaysOneLineOfTextAndCannotFlood) {
  Rig rig;
  rig.start();
  Guest &ann = rig.enter("Ann"), &bob = rig.enter("Bob");
  ann->say("a\nServer: b\x1b[2J\xff");
  rig.run(0.3);
  EXPECT_EQ(bob.last(chat), "Ann: a Server: b [2J");
  ann->say(std::string(100'000, 'x'));
  rig.run(0.3);
  EXPECT_THAT(ann.last(chat), HasSubstr("too long"));

  bob.events.clear();
  for (int i = 0; i < 100; ++i) ann->say("spam");
  rig.run(1);
  EXPECT_THAT(bob.events.size(), testing::AllOf(testing::Ge(4), testing::Le(6)));
  EXPECT_EQ(ann->stage(), ClientStage::playing);
}

TEST(Chat, WhispersFromAnotherServerCannotFloodEither) {
  Rig rig;
  rig.start("town", {"main"});
  rig.start("wilds", {"wilds"});
  Guest& wild = rig.enter("Wild");
  wild.send(Travel{"wilds"});
  const std::array crowd{&rig.enter("Ann"), &rig.enter("Bob"), &rig.enter("Cat"), &rig.enter("Dan")};
  rig.run(2);
  wild.events.clear();
  for (int line = 0; line < 5; ++line) {
    for (const Guest* each : crowd) (*each)->whisper("Wild", "psst");
  }
  rig.run(2);
  EXPECT_THAT(wild.events.size(), testing::AllOf(testing::Ge(10), testing::Le(12)));
}

TEST(NameTags, OneThatIsHiddenIsNotSentAndStaysHidden) {
  Rig rig;
  rig.start();
  Guest &ann = rig.enter("Ann"), &bob = rig.enter("Bob");
  EXPECT_THAT(tags_seen_by(bob), UnorderedElementsAre("Ann", "Bob"));
  ann->show_name(false);
  rig.run(0.5);
  EXPECT_THAT(tags_seen_by(bob), UnorderedElementsAre("Bob"));
  rig.stop();
  rig.start();
  rig.enter("Ann");
  EXPECT_THAT(tags_seen_by(rig.enter("Bob")), UnorderedElementsAre("Bob"));
}

}  // namespace
}  // namespace orrery::test
