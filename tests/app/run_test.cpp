#include "orrery/app/run.hpp"

#include <gmock/gmock.h>

#include <map>
#include <thread>

#include "harness.hpp"
#include "support/worlds.hpp"

namespace orrery::test {
namespace {

using testing::HasSubstr;
using Running = Harness;

TEST_F(Running, KeysMoveThePlayerAndBackspaceRetracesEveryTick) {
  enum class Stage : std::uint8_t { starting, going_right, rewinding, going_left, done };
  Stage stage = Stage::starting;
  std::map<std::uint64_t, std::uint64_t> seen;
  const Outcome outcome = run_in_window(skaters(), [&](const World& world) {
    if (stage == Stage::starting) {
      set_key(SDL_SCANCODE_D, true);
      stage = Stage::going_right;
    } else if (stage == Stage::going_right && skater_x(world) > 20) {
      set_key(SDL_SCANCODE_D, false);
      set_key(SDL_SCANCODE_BACKSPACE, true);
      stage = Stage::rewinding;
    } else if (stage == Stage::rewinding && world.tick() == 1) {
      EXPECT_EQ(skater_x(world), 0);
      set_key(SDL_SCANCODE_BACKSPACE, false);
      set_key(SDL_SCANCODE_A, true);
      stage = Stage::going_left;
    } else if (stage == Stage::going_left && skater_x(world) < -5) {
      stage = Stage::done;
    }
    if (stage <= Stage::rewinding || world.tick() == 1) {
      EXPECT_EQ(seen.try_emplace(world.tick(), world.checksum()).first->second, world.checksum());
    }
    return stage != Stage::done;
  });
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(stage, Stage::done);
}

TEST_F(Running, AGameCanForbidRewind) {
  Game game = skaters();
  game.settings.rewind_seconds = 0;
  std::uint64_t latest = 0;
  run_in_window(std::move(game), [&](const World& world) {
    set_key(SDL_SCANCODE_BACKSPACE, true);
    EXPECT_GE(world.tick(), std::exchange(latest, world.tick()));
    return latest < 20;
  });
  EXPECT_GE(latest, 20U);
}

TEST_F(Running, TheViewSendsAPersonsCommands) {
  Game game = skaters();
  game.on_command<Puff>([](World& world, Player /*player*/, const Puff& puff) { world.edit<Puff>() = puff; });
  View view;
  view.on_input([](const World& world, Player player, PlayerInput& input) {
    if (Inputs{world}.of(player).pressed("action")) input.commands.push_back(Any{Puff{{3, 4}}});
  });
  Vec2 received;
  const auto on_frame = [&received](const World& world) {
    set_key(SDL_SCANCODE_SPACE, true);
    received = world.get<Puff>().at;
    return received == Vec2{};
  };
  run_in_window(std::move(game), on_frame, view);
  EXPECT_EQ(received, (Vec2{3, 4}));
}

TEST(RunDeathTest, AFaultWhileSettingUpExitsWithOne) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto set_up = [] { skaters().system(Phase{"contrl"}, [] {}); };
  // Nothing catches what a thread throws, as nothing does in `main`.
  EXPECT_EXIT(std::thread{set_up}.join(), testing::ExitedWithCode(1), "did you mean control");
}

TEST_F(Running, ParticlesAndACameraLeaveTheChecksumAlone) {
  std::vector<Vec2> particles;
  View view;
  view.camera = {.size = {1280, 90}, .follow = Follow::players, .zoom = 3};
  view.on_cue<Puff>([&](Effects& effects, const Puff& puff) {
    particles.push_back(puff.at);
    effects.shake(9);
  });
  view.draw(0, [&](Canvas& canvas, const World& /*world*/) {
    for (const Vec2 particle : particles) canvas.fill_circle(particle, 2, {});
  });
  const Outcome drawn = run_with(skaters(), view, {"--bot", "--seed", "3", "--players", "2", "--ticks", "40"});
  const Outcome headless =
      run_with(skaters(), {}, {"--bot", "--seed", "3", "--players", "2", "--ticks", "40", "--headless"});
  EXPECT_FALSE(particles.empty());
  EXPECT_THAT(headless.out, testing::MatchesRegex("tick 40 checksum [0-9a-f]{16}\n"));
  EXPECT_EQ(drawn.out, headless.out);
}

TEST_F(Running, FaultsAndDesyncsExitWithOne) {
  Game faulty = skaters();
  faulty.system(Phase::late, [](const Inputs& inputs) { inputs.of({0}).axis("mvoe"); });
  const Outcome fault = run_with(std::move(faulty), {}, {"--headless"});
  EXPECT_EQ(fault.status, 1);
  EXPECT_THAT(fault.err, HasSubstr("did you mean move?"));

  Game leaky = skaters();
  float hidden = 0;
  leaky.system(Phase::late, [&hidden](Puff& puff) { puff.at.x = ++hidden; }).named("leak");
  const Outcome desync = run_with(std::move(leaky), {}, {"synctest"});
  EXPECT_EQ(desync.status, 1);
  EXPECT_THAT(desync.err, testing::AllOf(HasSubstr("tick 0: leak"), HasSubstr("Puff.at.x: 1 -> 2")));
}

TEST_F(Running, WrongUsageExitsWithTwo) {
  for (const Arguments& arguments : {Arguments{"--frobnicate"},
                                     {"--ticks"},
                                     Arguments{"--seed", "1.5"},
                                     Arguments{"--players", "0"},
                                     {"map.tmx"},
                                     {"synctset"}}) {
    const Outcome outcome = run_with(skaters(), {}, arguments);
    EXPECT_EQ(outcome.status, 2) << arguments[0];
    EXPECT_EQ(outcome.out, "");
  }
}

}  // namespace
}  // namespace orrery::test
