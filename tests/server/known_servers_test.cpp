#include "orrery/server/known_servers.hpp"

#include <gmock/gmock.h>

#include "archive/scratch_folder.hpp"
#include "orrery/net/pinned.hpp"

namespace orrery::test {
namespace {

using testing::HasSubstr;

struct Pinning : testing::Test {
  const ScratchFolder folder;
  const std::string path = folder / "servers.txt", key = public_key_of(Key::random()),
                    other = public_key_of(Key::random());
  const KnownServers known{path};
};

TEST_F(Pinning, TheFirstKeyIsTrustedAndNoOther) {
  EXPECT_EQ(known.doubts(":7000", other), "");
  EXPECT_EQ(known.pin("localhost:7000", key), "");
  EXPECT_EQ(known.pin(":7001", other), "");
  EXPECT_THAT(known.pin(":7000", other), HasSubstr("has changed"));
  EXPECT_EQ(known.doubts("127.0.0.1:7000", key), "");
  EXPECT_THAT(known.doubts(":7000", other),
              AllOf(HasSubstr("has changed"), HasSubstr(other), HasSubstr("line 1 of " + path)));
  EXPECT_EQ(to_string(known.trust(":7000", other)), "");
  EXPECT_EQ(contents_of(path), concat("127.0.0.1:7001 ", other, "\n127.0.0.1:7000 ", other, '\n'));
}

TEST_F(Pinning, AnEditedFileStillPinsAndKeepsItsComments) {
  set_contents(path, "\xEF\xBB\xBF# mine\r\n\r\n  Realm.Example:7000\t" + key + "  # home");
  EXPECT_THAT(known.doubts("realm.example:7000", other), HasSubstr("line 3"));
  EXPECT_EQ(known.pin(":7000", other), "");
  EXPECT_THAT(contents_of(path), HasSubstr("# home\n127.0.0.1:7000"));
}

TEST_F(Pinning, ADamagedOrUnwritableFileTrustsNoOne) {
  set_contents(path, ":7000 " + key.substr(0, 20));
  EXPECT_THAT(known.doubts(":7000", other), HasSubstr("servers.txt:1: this should be"));
  EXPECT_NE(KnownServers{path + "/within"}.pin(":7000", key), "");
}

}  // namespace
}  // namespace orrery::test
