#include "orrery/scene/scores.hpp"

#include <gmock/gmock.h>

#include "harness.hpp"
#include "orrery/app/records.hpp"

namespace orrery::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

/// A game whose files are in the working folder.
struct Scoring : Harness {
  Scoring() {
    fs::create_directories(folder / "assets");
    fs::current_path(folder.path());
    set_contents("assets/scores.toml", R"([[boards]]
name = "laps"
order = "lowest"
format = "time"
length = 2

[[achievements]]
name = "steady"
goal = 3
)");
  }
  ~Scoring() override { fs::current_path(before); }

  /// Tick 20 scores, and counts a step.
  static Game race(double seconds, Name board = "laps") {
    Game game = skaters();
    game.system(Phase::late, [seconds, board](World& world) {
      if (world.tick() != 20) return;
      post_score(world, {0}, board, seconds);
      achieve(world, {0}, "steady");
    });
    return game;
  }

  const PlayerRecords& records() const { return data.profile.get<PlayerRecords>(); }
  List<KeptScore> laps() const { return records().on({.name = "laps", .order = ScoreOrder::lowest}); }
  std::vector<double> values() const {
    std::vector<double> all;
    for (const KeptScore& score : laps()) all.push_back(score.value);
    return all;
  }
  std::ptrdiff_t replays() const { return std::distance(fs::directory_iterator{in_data("scores")}, {}); }

  const fs::path before = fs::current_path();
};

TEST_F(Scoring, ABoardKeepsItsBestWithTheirReplaysAndStepsAddUp) {
  for (const double seconds : {30, 50, 40}) {
    EXPECT_EQ(records().progress("steady").earned_at, 0);
    act(race(seconds), {until_tick(25)});
  }
  EXPECT_GT(records().progress("steady").earned_at, 0);
  act(race(45), {until_tick(25)});
  EXPECT_THAT(values(), ElementsAre(30, 40));
  EXPECT_EQ(replays(), 2);

  fs::remove_all(in_data("replays"));
  const std::string replay = in_data(concat("scores/", laps()[0].replay.view()));
  const Outcome watched = run_with(race(30), {}, {"replay", replay, "--headless"});
  EXPECT_THAT(watched.out, testing::StartsWith("tick 21 "));
  EXPECT_EQ(watched.err, "");
}

TEST_F(Scoring, ARewindTakesNothingBackAndEarnsNothingTwice) {
  const Step is_back = [](const World& world) { return world.tick() < 10; };
  act(race(30), {until_tick(25), once([] { set_key(SDL_SCANCODE_BACKSPACE, true); }), is_back, once([&] {
                   EXPECT_THAT(values(), ElementsAre(30));
                   set_key(SDL_SCANCODE_BACKSPACE, false);
                 }),
                 until_tick(25)});
  EXPECT_THAT(values(), ElementsAre(30));
  EXPECT_EQ(replays(), 1);
  EXPECT_EQ(records().progress("steady").steps, 1U);
}

TEST_F(Scoring, AnEndThatIsPlayedAgainFromASaveKeepsOnePlaceAndItsBest) {
  fs::create_directories(in_data("saves"));
  run_with(race(30), {}, {"--headless", "--ticks", "5", "--save", in_data("saves/before.save")});
  act(race(30), {until_done(), until_tick(25), once([&] { data.load("before"); }), until_done(), until_tick(25)},
      {"--slot", "before"});
  EXPECT_THAT(values(), ElementsAre(30));
  for (const double seconds : {40, 20}) act(race(seconds), {until_tick(25)}, {"--slot", "before"});
  EXPECT_THAT(values(), ElementsAre(20));
  EXPECT_EQ(replays(), 1);
}

TEST_F(Scoring, NewGamesOfOneSeedAndWhatFollowsALaterSaveHavePlacesOfTheirOwn) {
  set_contents("assets/scores.toml", "[[boards]]\nname = 'laps'\n[[achievements]]\nname = 'steady'");
  for (const double seconds : {30, 40})
    act(race(seconds), {until_tick(25)}, {"--ticks", "30", "--seed", "7", "--save", "after.save"});
  Game longer = race(0);
  longer.system(Phase::late, [](World& world) {
    if (world.tick() == 40) post_score(world, {0}, "laps", 50);
  });
  act(std::move(longer), {until_tick(45)}, {"--load", "after.save"});
  EXPECT_THAT(values(), ElementsAre(30, 40, 50));
}

TEST_F(Scoring, AScoreWhoseReplayCannotBeWrittenIsKeptWithoutIt) {
  fs::create_directories(in_data(""));
  set_contents(in_data("scores"), "A file is in the folder's way.");
  EXPECT_THAT(act(race(30), {until_tick(21)}).err, HasSubstr("scores"));
  ASSERT_THAT(values(), ElementsAre(30));
  EXPECT_TRUE(laps()[0].replay.empty());
}

TEST_F(Scoring, ALongDescriptionGetsTheRoomThatItNeeds) {
  std::string words;
  for (int i = 0; i < 60; ++i) words += "word ";
  set_contents(
      "assets/scores.toml",
      concat("[[achievements]]\nname = 'short'\n[[achievements]]\nname = 'long'\ndescription = '", words, "'"));
  menus.open("achievements");
  act(skaters(), {until_screen("achievements"), once([&] {
                    EXPECT_GT(menus.place_of("long").value().size().y, 1.5F * menus.place_of("short").value().size().y);
                  })});
}

TEST_F(Scoring, AScoreCanBeWatchedWhichEarnsNothing) {
  const Step is_replaying = [](const World& world) { return world.tick() < 20; };
  act(race(30), {until_tick(40), press(SDL_SCANCODE_ESCAPE), choose("Scores"), choose("place 1"), is_replaying,
                 until_tick(40), until_screen("scores")});
  EXPECT_THAT(values(), ElementsAre(30));
}

TEST_F(Scoring, BotsEarnNothing) {
  act(race(30), {until_tick(25)}, {"--bot"});
  EXPECT_TRUE(records().scores.empty() && records().achievements.empty());
}

TEST_F(Scoring, UnknownNamesAreReported) {
  EXPECT_THAT(act(race(30, "lapse"), {until_tick(25), frames(2)}).err, HasSubstr("did you mean laps"));
  EXPECT_TRUE(records().scores.empty());
}

TEST_F(Scoring, CheckReadsScoresAndThemes) {
  EXPECT_EQ(run_with(skaters(), {}, {"check"}).status, 0);
  set_contents("assets/scores.toml",
               "[[boards]]\nname = 'a'\n[[boards]]\nname = 'a'\n[[achievements]]\nname = 'b'\nicon = 'cup.png'");
  set_contents("assets/theme.toml", "acent = '#ff0000'");
  const Outcome outcome = run_with(skaters(), {}, {"check"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("two boards"), HasSubstr("cup.png"), HasSubstr("accent")));
}

TEST_F(Scoring, TheThemeFileIsReloaded) {
  set_contents("assets/theme.toml", "text_size = 2");
  float size = 0;
  menus.hud([&](Ui& ui, const World& /*world*/) { size = ui.theme.text_size; });
  act(skaters(), {until([&] { return size == 2; }), once([] { set_contents("assets/theme.toml", "text_size = 1.5"); }),
                  until([&] { return size == 1.5F; })});
}

TEST(ScoreText, HasEachFormat) {
  EXPECT_EQ(score_text(-1234567, ScoreFormat::number), "-1,234,567");
  EXPECT_EQ(score_text(-0.3, ScoreFormat::number), "0");
  EXPECT_EQ(score_text(-12.5, ScoreFormat::decimal), "-12.50");
  EXPECT_EQ(score_text(12.5, ScoreFormat::decimal), "12.50");
  EXPECT_EQ(score_text(59.999, ScoreFormat::time), "1:00.00");
}

}  // namespace
}  // namespace orrery::test
