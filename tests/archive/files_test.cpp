#include "orrery/archive/files.hpp"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "archive/scratch_folder.hpp"

namespace orrery::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

std::string put(const std::string& path, const std::string& text, const std::string& keep_as = {}) {
  return to_string(write_file(path, std::as_bytes(std::span{text}), keep_as));
}

/// Each letter has a length of its own, so a part of one or a mixture of two is told from a whole.
std::string version(char letter) { return std::string(std::size_t{100'000} + std::size_t{1000} * letter, letter); }
bool is_whole(const std::string& text) { return !text.empty() && text == version(text[0]); }

/// The child's wait status.
template <class Work, class Meanwhile>
int in_child(Work work, Meanwhile meanwhile) {
  const pid_t child = fork();
  if (child == 0) _exit(work());
  meanwhile(child);
  int status = 0;
  waitpid(child, &status, 0);
  return status;
}

struct Files : testing::Test {
  ScratchFolder folder;
  std::string file = folder / "a.save";
};

TEST_F(Files, AreWrittenReplacedAndReadUnderALimit) {
  EXPECT_EQ(put(file, "first"), "");
  EXPECT_EQ(put(file, "2nd", folder / "old"), "");
  EXPECT_EQ(contents_of(file), "2nd");
  EXPECT_EQ(contents_of(folder / "old"), "first");
  EXPECT_EQ(read_file(file, 3)->size(), 3);
  EXPECT_EQ(read_start(file, 2)->size(), 2);
  EXPECT_EQ(read_start(file, 9)->size(), 3);
  EXPECT_EQ(to_string(read_file(file, 2).errors()), file + ": it has 3 bytes, and the limit is 2");
  EXPECT_THAT(put(file, "3rd", folder / "./a.save"), HasSubstr("the same file"));
  EXPECT_EQ(put(file, ""), "");
  EXPECT_TRUE(read_file(file)->empty());
  EXPECT_THAT(check_writable(folder / "b.save"), testing::IsEmpty());
  EXPECT_THAT(folder.names(), ElementsAre("a.save", "old"));
  EXPECT_EQ(put(folder / std::string(255, 'n'), "the longest name"), "");
}

TEST_F(Files, OnlyOrdinaryFilesWillDo) {
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  for (const std::string& path : {folder.path(), folder / "pipe"}) {
    EXPECT_THAT(put(path, "x"), HasSubstr("name an ordinary file"));
    EXPECT_THAT(to_string(read_file(path).errors()), HasSubstr("name an ordinary file"));
  }
  EXPECT_THAT(to_string(read_file(file).errors()), HasSubstr("no such file"));
  EXPECT_THAT(to_string(check_writable(folder / "nowhere/a.save")), HasSubstr("nowhere/a.save: cannot be written"));
  EXPECT_THAT(put(folder / "new/", "x"), HasSubstr("not the name of a file"));
  EXPECT_THAT(folder.names(), ElementsAre("pipe"));
}

TEST_F(Files, LinksAndPermissionsStay) {
  fs::create_symlink("a.save", folder / "near");
  fs::create_symlink(folder / "near", folder / "far");
  EXPECT_EQ(put(folder / "far", "through a dangling link"), "");
  constexpr fs::perms odd = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
  fs::permissions(file, odd);
  EXPECT_EQ(put(folder / "far", "again"), "");
  EXPECT_TRUE(fs::is_symlink(folder / "far") && fs::is_symlink(folder / "near"));
  EXPECT_EQ(fs::status(file).permissions(), odd);

  fs::permissions(file, fs::perms::owner_read);
  EXPECT_THAT(put(file, "no"), HasSubstr("read-only"));
  EXPECT_EQ(contents_of(file), "again");
  fs::create_symlink("loop", folder / "loop");
  EXPECT_THAT(put(folder / "loop", "no"), HasSubstr("cannot be written"));
}

TEST_F(Files, AFullDiskLeavesBothOldFilesWhole) {
  put(file, "older");
  put(file, "old", folder / "kept");
  for (const rlim_t room : {0, 1, 4096, 150'000}) {
    const auto write_too_much = [&] {
      std::signal(SIGXFSZ, SIG_IGN);
      const rlimit limit{room, room};
      setrlimit(RLIMIT_FSIZE, &limit);
      return put(file, version('z'), folder / "kept").find("cannot be written") == std::string::npos ? 1 : 0;
    };
    EXPECT_EQ(in_child(write_too_much, [](pid_t) {}), 0) << room;
    EXPECT_EQ(contents_of(file), "old");
    EXPECT_EQ(contents_of(folder / "kept"), "older");
    EXPECT_THAT(folder.names(), ElementsAre("a.save", "kept"));
  }
}

TEST_F(Files, AKillAtAnyMomentLeavesWholeFilesAndNoLitter) {
  put(file, version('a'));
  put(file, version('b'), folder / "kept");
  const auto write_on = [&] {
    for (int round = 0; round < 10'000; ++round)
      put(file, version(static_cast<char>('a' + round % 26)), folder / "kept");
    return 0;
  };
  int kills_mid_write = 0;
  for (int round = 0; round < 60 || (kills_mid_write < 10 && round < 2000); ++round) {
    in_child(write_on, [round](pid_t child) {
      std::this_thread::sleep_for(std::chrono::microseconds{round % 60 * 170});
      kill(child, SIGKILL);
    });
    ASSERT_TRUE(is_whole(contents_of(file)) && is_whole(contents_of(folder / "kept"))) << round;
    kills_mid_write += folder.names().size() > 2 ? 1 : 0;
    ASSERT_EQ(put(file, version('c'), folder / "kept"), "");
    ASSERT_THAT(folder.names(), ElementsAre("a.save", "kept"));
  }
  EXPECT_GE(kills_mid_write, 10);
}

TEST_F(Files, WritersTakeTurns) {
  std::vector<std::jthread> writers;
  for (const char letter : {'a', 'b', 'c'}) {
    writers.emplace_back([this, letter] {
      for (int round = 0; round < 20; ++round) {
        EXPECT_EQ(put(file, version(letter)), "");
        EXPECT_TRUE(is_whole(contents_of(file)));
      }
    });
  }
  writers.clear();
  EXPECT_THAT(folder.names(), ElementsAre("a.save"));
}

}  // namespace
}  // namespace orrery::test
