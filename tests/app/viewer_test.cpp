#include <gmock/gmock.h>

#include "harness.hpp"
#include "orrery/archive/replay.hpp"

namespace orrery::test {
namespace {

using testing::HasSubstr;

struct Viewing : Harness {
  Viewing() { run_with(skaters(), {}, {"--headless", "--bot", "--players", "2", "--ticks", "3000", "--record", file}); }

  static Step is_at(std::uint64_t tick) {
    return [tick](const World& world) {
      EXPECT_EQ(world.tick(), tick);
      return true;
    };
  }

  std::string unbroken(std::uint64_t ticks) {
    return run_with(skaters(), {}, {"--headless", "--bot", "--players", "2", "--ticks", concat(ticks)}).out;
  }

  std::string file = folder / "bots.replay";
  Arguments watch{"replay", file};
  Step pause = press(SDL_SCANCODE_SPACE), home = press(SDL_SCANCODE_HOME), skip = press(SDL_SCANCODE_RIGHT);
};

TEST_F(Viewing, KeysStepAndSeekEitherWay) {
  const Step back = press(SDL_SCANCODE_LEFT);
  const Outcome outcome =
      act(skaters(),
          {until_tick(3), pause, home, is_at(0), back, is_at(0), skip, skip, is_at(600), press(SDL_SCANCODE_PERIOD),
           is_at(601), back, press(SDL_SCANCODE_COMMA), press(SDL_SCANCODE_COMMA), is_at(299), press(SDL_SCANCODE_END),
           is_at(3000), back, is_at(2700)},
          watch);
  EXPECT_EQ(outcome.out, unbroken(2700));
  EXPECT_FALSE(std::filesystem::exists(in_data("")));
}

TEST_F(Viewing, ItFastForwardsAndRunsBackwards) {
  const Step faster = press(SDL_SCANCODE_UP), slower = press(SDL_SCANCODE_DOWN);
  std::vector<Step> steps(5, faster);
  steps.push_back(until_tick(900));
  steps.insert(steps.end(), 10, slower);
  steps.emplace_back([](const World& world) { return world.tick() < 850; });
  EXPECT_EQ(act(skaters(), steps, watch).status, 0);
}

TEST_F(Viewing, TakingOverPlaysOnWithEveryPlayerAndRecordsTheWhole) {
  float start_x = 0;
  const Step go_right = [&](const World& world) {
    set_key(SDL_SCANCODE_D, true);
    start_x = skater_x(world);
    return true;
  };
  const Step has_gone = [&](const World& world) { return skater_x(world) > start_x + 20; };
  const std::string longer = folder / "longer.replay";
  const Outcome outcome = act(skaters(), {pause, home, skip, press(SDL_SCANCODE_RETURN), go_right, has_gone},
                              {"replay", file, "--record", longer});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_LT(Replay::open(longer)->last_tick(), 400);
  EXPECT_EQ(run_with(skaters(), {}, {"replay", longer, "--headless"}).out, outcome.out);
  EXPECT_EQ(run_with(skaters(), {}, {"replay", longer, "--headless", "--to", "300"}).out, unbroken(300));
}

TEST_F(Viewing, ChangedCodeStopsItWithAnError) {
  for (const Arguments& arguments : {watch, Arguments{"replay", file, "--headless"}}) {
    const auto with_wind = [](float wind) {
      Game game = skaters();
      game.system(Phase::late, [wind](Puff& puff) { puff.at.x += wind; }).named("wind");
      return game;
    };
    run_with(with_wind(1), {}, {"--headless", "--ticks", "5", "--record", file});
    const Outcome outcome = run_with(with_wind(2), {}, arguments);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("checksum"));
  }
}

TEST_F(Viewing, AnotherVersionsReplaySaysSoAndGivesASave) {
  const auto updated = [] {
    Game game = skaters();
    game.version = "2";
    return game;
  };
  const Outcome refused = run_with(updated(), {}, watch);
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.err, testing::AllOf(HasSubstr("version"), HasSubstr("--keyframe")));

  const std::string save = folder / "kept.save", expected = unbroken(Replay::open(file)->keyframe_ticks().back());
  EXPECT_EQ(run_with(updated(), {}, {"replay", file, "--keyframe", "--save", save}).out, expected);
  EXPECT_EQ(run_with(updated(), {}, {"--headless", "--load", save, "--ticks", "0"}).out, expected);
}

}  // namespace
}  // namespace orrery::test
