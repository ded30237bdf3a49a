#include "orrery/edit/workspace.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "archive/scratch_folder.hpp"
#include "orrery/core/random.hpp"

namespace orrery::edit {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Desk {
  Desk() {
    fs::create_directory(project);
    write("a.txt", "one\r\ntwo\r\n");
    write("b.txt", "\xEF\xBB\xBFthree");
  }

  /// Its time is moved on, since the clock of a file system may be coarse.
  void write(const std::string& file, std::string_view text) {
    std::ofstream{project / file, std::ios::binary} << text;
    fs::last_write_time(project / file, fs::file_time_type::clock::now() + std::chrono::seconds{++writes});
  }
  std::string read(const std::string& file) const {
    return (std::ostringstream{} << std::ifstream{project / file, std::ios::binary}.rdbuf()).str();
  }
  std::unique_ptr<Workspace> open() const {
    return std::make_unique<Workspace>(project.string(), WorkspaceOptions{folder / "journal"});
  }

  test::ScratchFolder folder;
  fs::path project = folder / "project";
  int writes = 0;
};

class WorkspaceTest : public testing::Test, protected Desk {};

std::string text_of(Workspace& files, Name file) { return files.read(file) ? **files.read(file) : "(none)"; }
void append(Workspace& files, Name file, const std::string& more, bool joins = false) {
  files.change("Add " + more, file, {{text_of(files, file).size(), 0, more}}, joins);
}

TEST_F(WorkspaceTest, WritesOnlyWhatDiffersAndOnlyWhenAsked) {
  const auto files = open();
  const auto untouched = fs::last_write_time(project / "b.txt");
  append(*files, "a.txt", "!");
  append(*files, "b.txt", "?");
  files->undo();
  EXPECT_EQ(read("a.txt"), "one\r\ntwo\r\n");
  EXPECT_THAT(files->unsaved(), ElementsAre(Name{"a.txt"}));
  EXPECT_THAT(files->save(), IsEmpty());
  EXPECT_EQ(read("a.txt"), "one\r\ntwo\r\n!");
  EXPECT_EQ(fs::last_write_time(project / "b.txt"), untouched);
  EXPECT_THAT(files->unsaved(), IsEmpty());
}

TEST_F(WorkspaceTest, UndoesPastASaveAndTheMakingOfAFile) {
  const auto files = open();
  ASSERT_THAT(files->create("New", "deep/c.txt", "four"), IsEmpty());
  append(*files, "a.txt", "!", true);
  files->save();
  EXPECT_EQ(read("deep/c.txt"), "four");
  EXPECT_EQ(files->undo_label(), "New");
  files->undo();
  files->save();
  EXPECT_FALSE(fs::exists(project / "deep/c.txt"));
  EXPECT_EQ(read("a.txt"), "one\r\ntwo\r\n");
  files->redo();
  EXPECT_EQ(text_of(*files, "deep/c.txt"), "four");
}

TEST_F(WorkspaceTest, RefusesANewFileThatIsThereOrOutside) {
  const auto files = open();
  for (const char* name : {"a.txt", "../c.txt", "/c.txt", "d/../../c.txt", "d/", ""})
    EXPECT_THAT(files->create("New", name, "x"), testing::SizeIs(1)) << name;
  EXPECT_THAT(files->unsaved(), IsEmpty());
}

TEST_F(WorkspaceTest, ReloadsWhatAnotherProgramChanges) {
  const auto files = open();
  text_of(*files, "a.txt");
  write("a.txt", "theirs");
  files->poll();
  EXPECT_EQ(text_of(*files, "a.txt"), "theirs");
  EXPECT_THAT(files->unsaved(), IsEmpty());
  EXPECT_THAT(files->conflicts(), IsEmpty());
}

TEST_F(WorkspaceTest, KeepsBothSidesOfAConflict) {
  for (const Workspace::Side side : {Workspace::Side::mine, Workspace::Side::theirs}) {
    write("a.txt", "base");
    const auto files = open();
    append(*files, "a.txt", " mine");
    write("a.txt", "base theirs");
    // It is found by saving too, with no poll between.
    EXPECT_THAT(to_string(files->save()), HasSubstr("another program"));
    EXPECT_EQ(read("a.txt"), "base theirs");
    ASSERT_THAT(files->conflicts(), ElementsAre(Name{"a.txt"}));
    files->resolve("a.txt", side);
    EXPECT_THAT(files->save(), IsEmpty());
    EXPECT_EQ(read("a.txt"), side == Workspace::Side::mine ? "base mine" : "base theirs");
    files->undo();
    EXPECT_EQ(text_of(*files, "a.txt"), side == Workspace::Side::mine ? "base theirs" : "base mine");
    files->discard();
  }
}

TEST_F(WorkspaceTest, RecoversUnsavedWorkUntilItIsSaved) {
  {
    const auto files = open();
    append(*files, "a.txt", std::string{"\0!", 2});
    files->create("New", "new file.txt", "four");
  }
  EXPECT_THAT(open()->recovered(), testing::SizeIs(2));
  {
    const auto files = open();
    EXPECT_THAT(files->conflicts(), IsEmpty());
    EXPECT_EQ(text_of(*files, "new file.txt"), "four");
    files->save();
  }
  EXPECT_EQ(read("a.txt"), std::string("one\r\ntwo\r\n\0!", 12));
  EXPECT_THAT(open()->recovered(), IsEmpty());
  EXPECT_TRUE(fs::is_empty(folder / "journal"));
}

TEST_F(WorkspaceTest, AsksAboutRecoveredWorkWhoseFileHasChangedSince) {
  append(*open(), "a.txt", "mine");
  write("a.txt", "theirs");
  // Leaving the question open must not settle it.
  for (int start = 0; start < 2; ++start) {
    const auto files = open();
    EXPECT_THAT(files->conflicts(), ElementsAre(Name{"a.txt"}));
    EXPECT_EQ(text_of(*files, "a.txt"), "one\r\ntwo\r\nmine");
  }
}

TEST_F(WorkspaceTest, ASecondEditorLeavesTheWorkOfOneThatIsRunningAlone) {
  auto first = open();
  append(*first, "a.txt", "mine");
  const auto is_written = [](const fs::directory_entry& entry) { return entry.path().extension() == ".unsaved"; };
  while (!fs::exists(folder / "journal") || std::none_of(fs::directory_iterator{folder / "journal"}, {}, is_written))
    first->poll();
  EXPECT_THAT(open()->recovered(), IsEmpty());
  first.reset();
  EXPECT_EQ(text_of(*open(), "a.txt"), "one\r\ntwo\r\nmine");
}

TEST_F(WorkspaceTest, AFileThatCannotBeWrittenStaysUnsaved) {
  const auto files = open();
  files->create("New", "d/c.txt", "four");
  append(*files, "b.txt", "!");
  write("d", "a file where the folder would be");
  EXPECT_THAT(files->save(), testing::SizeIs(1));
  EXPECT_THAT(files->unsaved(), ElementsAre(Name{"d/c.txt"}));
  EXPECT_EQ(read("b.txt"), "\xEF\xBB\xBFthree!");
}

RC_GTEST_PROP(Workspace, UndoAndRedoPassThroughEveryState, (std::uint64_t seed)) {
  Desk desk;
  Workspace files{desk.project.string()};
  Random random{seed};
  const auto state = [&] { return text_of(files, "a.txt") + '|' + text_of(files, "b.txt"); };
  std::vector<std::string> states{state()};
  for (int step = 0; step < 12; ++step) {
    const Name file = random.chance(0.5F) ? "a.txt" : "b.txt";
    const std::size_t size = text_of(files, file).size();
    Splices splices{{size, 0, "+"}};
    for (std::size_t at = random.below(3); at < size; at += random.below(3)) {
      const std::size_t count = math::min<std::size_t>(random.below(3), size - at);
      splices.push_back({at, count, std::string(random.below(3), static_cast<char>('a' + step))});
      at += count;
    }
    const bool joins = step > 0 && random.chance(0.3F);
    files.change("Edit", file, splices, joins);
    (joins ? states.back() : states.emplace_back()) = state();
  }
  for (std::size_t i = states.size() - 1; i-- > 0;) RC_ASSERT(files.undo() && state() == states[i]);
  RC_ASSERT(!files.undo() && files.unsaved().empty());
  for (std::size_t i = 1; i < states.size(); ++i) RC_ASSERT(files.redo() && state() == states[i]);
}

}  // namespace
}  // namespace orrery::edit
