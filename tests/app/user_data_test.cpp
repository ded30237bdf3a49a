#include <gmock/gmock.h>

#include <map>

#include "harness.hpp"
#include "orrery/scene/motion.hpp"

namespace orrery::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

struct Medals {
  int count = 0;
};
ORRERY_DESCRIBE(Medals, count);

struct Saving : Harness {
  static Game without_autosave() {
    Game game = skaters();
    game.settings.autosave_seconds = 0;
    return game;
  }

  SaveInfo info_of(const std::string& slot) const { return Save::open(in_data("saves/" + slot + ".save"))->info(); }

  std::vector<std::string> recordings() const {
    std::vector<std::string> paths;
    for (const auto& entry : fs::directory_iterator{in_data("replays")}) paths.push_back(entry.path());
    return paths;
  }

  std::vector<std::string> replayed_ends() {
    std::vector<std::string> ends;
    for (const std::string& path : recordings())
      ends.push_back(run_with(skaters(), {}, {"replay", path, "--headless"}).out);
    return ends;
  }

  /// It wins a medal on tick 5, on top of those that the player brings.
  Game with_medals() {
    Game game = skaters();
    game.on_join([](World& world, Player /*player*/, const Medals& brought) { world.edit<Medals>() = brought; });
    game.system(Phase::late, [](World& world) {
      if (world.tick() == 5) world.cue_when_confirmed(Medals{world.get<Medals>().count + 1});
    });
    data.bring<Medals>();
    data.on_cue<Medals>([](Profile& profile, const Medals& won) { profile.edit<Medals>() = won; });
    return game;
  }
};

TEST_F(Saving, F9GoesBackToF5AndEachStretchHasItsRecording) {
  std::map<std::uint64_t, std::uint64_t> before_load;
  const Step note = [&](const World& world) {
    before_load[world.tick()] = world.checksum();
    return !reports.empty() && world.tick() > info_of("quick").tick + 20;
  };
  const Step is_back = [&](const World& world) { return reports.size() == 2 && skater_x(world) == 0; };
  const Outcome outcome =
      act(without_autosave(), {press(SDL_SCANCODE_F5), note, once([] { set_key(SDL_SCANCODE_D, true); }),
                               [](const World& world) { return skater_x(world) > 5; },
                               once([] { set_key(SDL_SCANCODE_D, false); }), press(SDL_SCANCODE_F9), is_back});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(info_of("quick").checksum, before_load.at(info_of("quick").tick));
  EXPECT_EQ(Save::open(in_data("saves/quick.save"))->thumbnail()->size, (Int2{256, 8}));
  EXPECT_THAT(replayed_ends(), testing::UnorderedElementsAre(outcome.out, testing::StartsWith("tick ")));
}

TEST_F(Saving, ARecordingFollowsARewind) {
  const Outcome outcome = act(
      skaters(),
      {once([] { set_key(SDL_SCANCODE_D, true); }), until_tick(30), once([] { set_key(SDL_SCANCODE_BACKSPACE, true); }),
       [](const World& world) { return world.tick() < 20; }, once([] {
         set_key(SDL_SCANCODE_D, false);
         set_key(SDL_SCANCODE_BACKSPACE, false);
       }),
       until_tick(25)},
      {"--record", folder / "own.replay"});
  EXPECT_EQ(run_with(skaters(), {}, {"replay", folder / "own.replay", "--headless"}).out, outcome.out);
  EXPECT_THAT(replayed_ends(), ElementsAre(outcome.out));
}

TEST_F(Saving, AGamesOwnMenuSavesListsAndLoadsInOrder) {
  const std::string odd = "../Slot: one?";
  View view;
  view.overlay([this](Canvas& canvas, const World& /*world*/) {
    for (const SaveSlot& slot : data.slots()) canvas.image(slot.thumbnail, {{0, 0}, {64, 2}});
  });
  std::vector<SaveSlot> listed;
  const Step ask_for_all = once([&] {
    data.load(odd);
    data.save("copy");
    data.remove(odd);
  });
  // Quitting at once must still see all three through.
  const Outcome outcome = act(without_autosave(),
                              {once([&] { data.save(odd, "The cellar"); }), until_done(),
                               once([&] { listed = data.slots(); }), until_tick(60), ask_for_all},
                              {"--seed", "9"}, view);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  ASSERT_EQ(listed.size(), 1);
  EXPECT_EQ(listed[0].name, odd);
  EXPECT_EQ(listed[0].info.label, "The cellar");
  EXPECT_EQ(info_of("copy").checksum, listed[0].info.checksum);
  EXPECT_FALSE(fs::exists(listed[0].path));

  EXPECT_THAT(run_with(skaters(), {}, {"--slot", "copy", "--ticks", "0"}).out,
              HasSubstr(concat("tick ", listed[0].info.tick, ' ')));
  EXPECT_THAT(run_with(skaters(), {}, {"--slot", "copi"}).err, HasSubstr("did you mean copy"));
}

TEST_F(Saving, TheMenusSaveAndLoadAndAskBeforeReplacingOrDeleting) {
  const Step escape = press(SDL_SCANCODE_ESCAPE), slot = choose("save 1"), refuse = choose("Cancel");
  act(without_autosave(), {until_tick(2),
                           escape,
                           choose("Save"),
                           choose("New save"),
                           until_done(),
                           choose("Save"),
                           slot,
                           refuse,
                           slot,
                           choose("Replace", SDL_SCANCODE_RIGHT),
                           until_done(),
                           escape,
                           until_screen(""),
                           press(SDL_SCANCODE_F8),
                           slot,
                           until_done(),
                           until_screen(""),
                           press(SDL_SCANCODE_F8),
                           until_screen("load"),
                           press(SDL_SCANCODE_DELETE),
                           refuse,
                           frames(3),
                           press(SDL_SCANCODE_DELETE),
                           choose("Delete", SDL_SCANCODE_RIGHT),
                           until_done(),
                           escape,
                           until_tick(60)});
  ASSERT_EQ(reports.size(), 4);
  EXPECT_TRUE(reports[2].is_load());
  for (const SlotReport& report : reports) EXPECT_EQ(report.slot + to_string(report.errors), "save 1");
  EXPECT_TRUE(fs::is_empty(in_data("saves")));
}

TEST_F(Saving, AutosavesComeByTimeByCueAndOnQuitting) {
  Game timed = skaters();
  timed.settings.autosave_seconds = 0.2F;
  const Outcome outcome = act(std::move(timed), {until_done(), until_done()});
  EXPECT_THAT(outcome.out, HasSubstr(concat("tick ", info_of("autosave").tick, ' ')));
  EXPECT_GE(info_of("autosave (previous)").tick, 12);
  EXPECT_EQ(run_with(skaters(), {}, {"--continue", "--ticks", "0"}).out, outcome.out);

  // A glance at a new game leaves a longer one's autosave alone, unless the game asks.
  run_with(skaters(), {}, {"--ticks", "3"});
  EXPECT_GE(info_of("autosave").tick, 24);
  Game cued = without_autosave();
  cued.system(Phase::late, [](World& world) {
    if (world.tick() == 2) world.cue_when_confirmed(Autosave{});
  });
  run_with(std::move(cued), {}, {"--ticks", "3"});
  EXPECT_EQ(info_of("autosave").tick, 3);
}

TEST_F(Saving, ASaveThatCannotBeReadOutlastsItsOpeningAndTheNextAutosave) {
  Game later = skaters();
  later.saves.migrate(1, [](World& /*world*/, OldSave& /*old*/) {});
  run_with(std::move(later), {}, {"--headless", "--save", folder / "new.save"});
  run_with(skaters(), {}, {"--headless", "--save", folder / "whole.save"});
  const std::string whole = contents_of(folder / "whole.save");
  View no_pointer;  // As in a headless run.
  no_pointer.on_input([](const World& /*world*/, Player /*player*/, PlayerInput& input) { input.frame = {}; });

  for (const std::string slot : {"autosave", "autosave (previous)", "quick"}) {
    for (const auto& [bytes, cause] :
         {std::pair{whole.substr(0, whole.size() - 9), "cut short"}, {contents_of(folder / "new.save"), "too new"}}) {
      fs::remove_all(in_data(""));
      fs::create_directories(in_data("saves"));
      set_contents(in_data("saves/" + slot + ".save"), bytes);
      Game game = skaters();
      game.settings.autosave_seconds = 0.1F;
      data.load(slot);
      const Outcome outcome =
          act(std::move(game), {until_done(), until_done(), until_done()}, {"--seed", "4"}, no_pointer);

      EXPECT_EQ(outcome.status, 0);
      EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr(slot + ".save: "), HasSubstr(cause)));
      EXPECT_EQ(contents_of(in_data("saves/" + slot + ".save")), bytes);
      const std::string ticks = concat(info_of(slot == "quick" ? "autosave" : "autosave 2").tick);
      EXPECT_EQ(outcome.out, run_with(skaters(), {}, {"--headless", "--seed", "4", "--ticks", ticks}).out);
    }
  }
}

TEST_F(Saving, ContinuingFallsBackToThePreviousAutosaveAndSaysSo) {
  const Outcome first = run_with(skaters(), {}, {"--continue", "--ticks", "3"});
  run_with(skaters(), {}, {"--continue", "--ticks", "3"});
  fs::resize_file(in_data("saves/autosave.save"), 40);
  const Outcome outcome = run_with(skaters(), {}, {"--continue", "--ticks", "0"});
  EXPECT_EQ(outcome.out, first.out);
  EXPECT_THAT(outcome.err, HasSubstr("autosave.save: "));
}

TEST_F(Saving, AFailureWhileQuittingIsTheExitStatus) {
  set_contents(folder / "skaters", "in the way");
  const Outcome outcome = run_with(skaters(), {}, {"--ticks", "3"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("autosave.save: cannot be written"));
}

TEST_F(Saving, TheProfileComesInOnJoiningAndGrowsByCuesOfRealPlayAlone) {
  const auto medals_after = [this](const Arguments& arguments) {
    const Outcome outcome = run_with(with_medals(), {}, arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return Profile::open(in_data("profile.data"))->get<Medals>().count;
  };
  const std::string headless = run_with(with_medals(), {}, {"--headless"}).out;
  EXPECT_EQ(medals_after({"--ticks", "8"}), 1);
  EXPECT_EQ(medals_after({"--ticks", "8", "--record", folder / "won.replay"}), 2);
  EXPECT_THAT(run_with(skaters(), {}, {"inspect", in_data("profile.data")}).out,
              testing::ContainsRegex(R"("type": ?"Medals","value": ?\{"count": ?2\})"));
  EXPECT_EQ(run_with(with_medals(), {}, {"--headless"}).out, headless);

  fs::remove(in_data("profile.data"));
  EXPECT_EQ(medals_after({"replay", folder / "won.replay"}), 0);
  EXPECT_EQ(medals_after({"--ticks", "8", "--bot"}), 0);

  set_contents(in_data("profile.data"), "damaged");
  EXPECT_THAT(run_with(with_medals(), {}, {"--ticks", "8"}).err, HasSubstr("profile.data: "));
  EXPECT_EQ(contents_of(in_data("profile.data")), "damaged");
}

TEST_F(Saving, ACueThatARollbackCouldUndoEarnsNothing) {
  data.on_cue<Puff>([](Profile& /*profile*/, const Puff& /*puff*/) {});
  Game game = skaters();
  game.system(Phase::late, [](World& world) { world.cue(Puff{}); });
  EXPECT_THAT(run_with(std::move(game), {}, {"--ticks", "1"}).err, HasSubstr("cue_when_confirmed"));
}

TEST_F(Saving, AKeyCoversEverySaveAndTheProfile) {
  data.key = Key::random();
  const Outcome played =
      run_with(with_medals(), {}, {"--ticks", "8", "--save", folder / "a.save", "--record", folder / "r"});
  run_with(with_medals(), {}, {"replay", folder / "r", "--keyframe", "--save", folder / "b.save"});
  for (const std::string& file :
       {folder / "a.save", folder / "b.save", in_data("saves/autosave.save"), in_data("profile.data")}) {
    EXPECT_FALSE(Save::open(file) || Profile::open(file));
    EXPECT_EQ(run_with(with_medals(), {}, {"check", file}).status, 0) << file;
  }
  EXPECT_EQ(run_with(with_medals(), {}, {"--continue", "--ticks", "0"}).out, played.out);
}

TEST_F(Saving, OnlyTheLastFewRecordingsAreKept) {
  run_with(skaters(), {}, {"--ticks", "1"});
  for (int i = 0; i < 14; ++i) set_contents(in_data(concat("replays/2020-01-01_000000_", 1000 + i, ".replay")), "");
  set_contents(in_data("replays/my best.replay"), "");
  fs::last_write_time(in_data("replays/my best.replay"), fs::file_time_type::clock::now() - std::chrono::hours{99});
  run_with(skaters(), {}, {"--ticks", "1"});
  EXPECT_THAT(recordings(), testing::AllOf(testing::SizeIs(11), testing::Contains(in_data("replays/my best.replay"))));
}

TEST_F(Saving, AFaultLeavesAReplayOfItselfAndSaysWhere) {
  const auto doomed = [] {
    Game game = skaters();
    game.system(Phase::late, [](World& world) { require(world.tick() < 9, "the ice breaks"); });
    return game;
  };
  const Outcome outcome = run_with(doomed(), {}, {"--ticks", "99"});
  EXPECT_THAT(outcome.err,
              testing::EndsWith("the ice breaks\nA replay that leads up to this is in " + recordings().at(0) + "\n"));
  const Outcome replayed = run_with(doomed(), {}, {"replay", recordings()[0], "--headless"});
  EXPECT_EQ(replayed.status, 1);
  EXPECT_THAT(replayed.err, testing::AllOf(HasSubstr("tick 9"), HasSubstr("the ice breaks")));
}

}  // namespace
}  // namespace orrery::test
