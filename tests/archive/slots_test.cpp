#include "orrery/archive/slots.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <set>
#include <thread>

#include "archive/scratch_folder.hpp"
#include "orrery/archive/detail/file_names.hpp"
#include "support/worlds.hpp"

namespace orrery::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

struct SlotMote {
  float heat = 0;
};
ORRERY_DESCRIBE(SlotMote, heat);

Game motes() {
  Game game{"motes"};
  game.on_start([](World& world) {
    for (int i = 0; i < 3000; ++i) world.spawn(SlotMote{});
  });
  game.system(Phase::control, [](Query<SlotMote> all, Random& random) {
    for (auto [mote] : all) mote.heat = random.unit();
  });
  return game;
}

struct Slots : testing::Test {
  std::string outcome() { return to_string(slots.wait().value().report.errors); }
  std::uint64_t tick_of(const std::string& slot) { return Save::open(folder / (slot + ".save"))->info().tick; }

  std::vector<std::string> names() {
    std::vector<std::string> found;
    for (const SaveSlot& slot : slots.list()) found.push_back(slot.name);
    return found;
  }

  Game game = motes();
  World world = game.start();
  ScratchFolder folder;
  SaveSlots slots{game, folder.path()};
};

TEST_F(Slots, RequestsSeeTheWorldAsItWasAndEndInOrder) {
  run_ticks(game, world, 90);
  const World then = world;
  slots.save("one", world, {.label = "The cellar", .saved_at = 5, .thumbnail = {{1, 1}, {Color::rgb(0x123456)}}});
  run_ticks(game, world, 1);
  slots.load("one");
  slots.save("two", world);
  slots.load("three");
  EXPECT_EQ(slots.pending(), 4);

  EXPECT_EQ(outcome(), "");
  EXPECT_TRUE(same_state(*slots.wait().value().world, then));
  EXPECT_EQ(outcome(), "");
  EXPECT_THAT(outcome(), HasSubstr("three.save: nothing is saved there"));
  EXPECT_FALSE(slots.wait());

  ASSERT_THAT(names(), ElementsAre("two", "one"));
  const SaveSlot one = slots.list()[1];
  EXPECT_EQ(one.info.label, "The cellar");
  EXPECT_EQ(one.info.seconds_played(), 1.5);
  EXPECT_THAT(one.thumbnail.pixels, ElementsAre(Color::rgb(0x123456)));
}

TEST_F(Slots, DestroyingThemWaitsForTheWrites) {
  SaveSlots{game, folder / "new/er"}.quick_save(world);
  EXPECT_THAT(Save::open(folder / "new/er/quick.save")->verify(), testing::IsEmpty());
}

TEST_F(Slots, AnyTextIsAName) {
  const std::vector<std::string> odd{"",    ".",      "..",     "../up",  "/abs",          "a\\b",
                                     "A",   "a",      "%41",    "%",      "con",           " x ",
                                     "-rf", "a.save", "セーブ", "\xff\n", {'n', '\0', 'l'}};
  for (const std::string& name : odd) slots.save(name, world, {.label = name});
  for (const char end : {'1', '2'}) slots.save(std::string(5000, '/') + end, world);
  while (slots.pending() > 0) EXPECT_EQ(outcome(), "");
  EXPECT_THAT(names(), testing::IsSupersetOf(odd));

  std::set<std::string> folded;
  for (std::string file : folder.names()) {
    EXPECT_THAT(file, testing::MatchesRegex("[a-z0-9%][a-zA-F0-9%_ -]*\\.save"));
    for (char& letter : file) letter = static_cast<char>(std::tolower(letter));
    folded.insert(file);
  }
  EXPECT_EQ(folded.size(), odd.size() + 2);

  fs::copy(folder / "a.save", folder / "From Ann (100%).save");
  for (const std::string& name : names()) slots.load(name);
  while (slots.pending() > 0) EXPECT_EQ(outcome(), "");
}

TEST(SlotNames, LeadBackToTheirFile) {
  EXPECT_TRUE(rc::check([](const std::string& text) {
    const std::string file = archive::to_file_name(text), back = archive::from_file_name(file);
    RC_ASSERT(file.size() <= std::size_t{230} && archive::to_file_name(back) == file);
    RC_ASSERT(back == text || text.size() > std::size_t{70});
  }));
}

TEST_F(Slots, AnAutosaveKeepsThePreviousFile) {
  for (int round = 0; round < 3; ++round) {
    run_ticks(game, world, 1);
    slots.autosave(world, {.saved_at = 7});
    EXPECT_EQ(outcome(), "");
  }
  EXPECT_THAT(names(), ElementsAre("autosave", "autosave (previous)"));
  EXPECT_EQ(tick_of("autosave"), 3);
  EXPECT_EQ(tick_of("autosave (previous)"), 2);
}

TEST_F(Slots, NothingUnreadableIsReplacedThoughItWasNeverOpened) {
  slots.quick_save(world);
  outcome();
  std::string flipped = contents_of(folder / "quick.save");
  flipped[flipped.size() - 20] ^= 1;
  set_contents(folder / "quick.save", flipped);

  slots.save("quick", world);
  EXPECT_THAT(outcome(), HasSubstr("left alone, since it is damaged"));
  slots.quick_load();
  EXPECT_THAT(outcome(), HasSubstr("quick.save: it is damaged"));
  slots.quick_save(world);
  EXPECT_EQ(slots.wait().value().report.passed_over.size(), 1);
  slots.quick_load();
  EXPECT_TRUE(same_state(*slots.wait().value().world, world));
  EXPECT_THAT(names(), UnorderedElementsAre("quick", "quick 2"));
  EXPECT_EQ(contents_of(folder / "quick.save"), flipped);

  slots.remove("quick");
  slots.remove("quick");
  EXPECT_EQ(outcome(), "");
  EXPECT_THAT(outcome(), HasSubstr("nothing is saved there"));
}

TEST_F(Slots, NewGamesNeverPushOutALongerOne) {
  const auto play = [this](std::uint64_t seed, int ticks) {
    SaveSlots own{game, folder.path()};
    World played = game.start({.seed = seed});
    for (const int more : {ticks - 1, 1}) {
      run_ticks(game, played, more);
      own.autosave(played);
      EXPECT_THAT(own.wait().value().report.errors, testing::IsEmpty());
    }
  };
  for (std::uint64_t seed = 0; const int ticks : {40, 2, 6, 3, 7, 4, 8, 5}) play(++seed, ticks);
  play(1, 20);
  play(9, 2);
  std::vector<std::uint64_t> kept;
  for (int number = 1; number <= 5; ++number) kept.push_back(tick_of(concat("earlier game ", number)));
  EXPECT_THAT(kept, UnorderedElementsAre(40, 8, 7, 6, 5));
  EXPECT_EQ(names().size(), 7);
}

TEST_F(Slots, NorIsASaveThatTheGameRefusedOrAnotherGames) {
  game.saves.on_load([](World& /*world*/, OldSave& /*old*/) { fail("its map is missing"); });
  slots.autosave(world);
  slots.load("autosave");
  EXPECT_EQ(outcome(), "");
  EXPECT_THAT(outcome(), HasSubstr("its map is missing"));
  slots.autosave(world);
  EXPECT_EQ(slots.wait().value().report.slot, "autosave 2");
  SaveSlots next_run{game, folder.path()};
  next_run.save("autosave", world);
  EXPECT_THAT(to_string(next_run.wait().value().report.errors), HasSubstr("its map is missing"));
  next_run.remove("autosave");
  next_run.save("autosave", world);
  EXPECT_THAT(next_run.wait().value().report.errors, testing::IsEmpty());
  EXPECT_THAT(next_run.wait().value().report.errors, testing::IsEmpty());

  const Game other{"other"};
  SaveSlots shared{other, folder.path()};
  shared.save("autosave", other.start());
  EXPECT_THAT(to_string(shared.wait().value().report.errors), HasSubstr("\"motes\", not of \"other\""));
  EXPECT_FALSE(shared.list().at(0).errors.empty());
}

TEST_F(Slots, AFullDiskOrAKillLeavesASaveThatLoads) {
  // The slots of this process must start no thread before the last fork.
  const auto autosave_on = [this](int rounds) {
    SaveSlots own{game, folder.path()};
    bool worked = true;
    for (; rounds > 0; --rounds) {
      run_ticks(game, world, 1);
      own.autosave(world);
      worked = own.wait().value().report.errors.empty() && worked;
    }
    return worked;
  };
  ASSERT_TRUE(autosave_on(2));
  for (int round = 0; round < 40; ++round) {
    const bool is_full = round % 10 == 0;
    const std::string before = contents_of(folder / "autosave.save");
    const pid_t child = fork();
    if (child == 0) {
      std::signal(SIGXFSZ, SIG_IGN);
      const rlimit limit{before.size() / 2, before.size() / 2};
      if (is_full) setrlimit(RLIMIT_FSIZE, &limit);
      _exit(autosave_on(is_full ? 1 : 5000) ? 1 : 0);
    }
    if (!is_full) {
      std::this_thread::sleep_for(std::chrono::microseconds{round * 700});
      kill(child, SIGKILL);
    }
    int status = 0;
    waitpid(child, &status, 0);
    EXPECT_TRUE(!is_full || (status == 0 && contents_of(folder / "autosave.save") == before));
    ASSERT_THAT(names(), testing::IsSupersetOf({"autosave", "autosave (previous)"}));
    for (const SaveSlot& slot : slots.list()) ASSERT_TRUE(Save::open(slot.path)->load(game)) << round;
  }
}

}  // namespace
}  // namespace orrery::test
