#include "../../examples/roids/roids.hpp"

#include "archive/scratch_folder.hpp"
#include "cued.hpp"
#include "orrery/content/project.hpp"
#include "orrery/timeline/bot.hpp"
#include "support/worlds.hpp"

namespace roids {
namespace {

struct Roids : testing::Test {
  Roids() {
    game.add(rules);
    use_folder(game, ROIDS_ASSETS);
    world = game.start({.seed = 3});
    game.step(world, test::joining());
  }

  void hold(int ticks, Vec2 stick = {}, bool fire = false) {
    TickInput input;
    input.of({0}).frame.set_axis(game.controls.axis_slot("move"), stick);
    input.of({0}).frame.set_button(game.controls.button_slot("action"), fire);
    for (; ticks > 0; --ticks) game.step(world, input);
  }

  /// Starts a match whose first wave never comes, and drops the new ship's shield.
  void start() {
    hold(1, {}, true);
    hold(1);
    world.edit<Match>().until_wave = world.timer(1000);
    world.edit<Wind>().age = -1000;
    world.edit<Ship>(pilot().ship).shield = {};
  }

  const Pilot& pilot() { return std::get<0>(*world.query<const Pilot>().begin()); }
  Vec2 position() { return world.get<Transform>(pilot().ship).position; }
  std::size_t rocks() { return world.query<const Rock>().size(); }

  /// Turns towards the nearest rock or jelly, and fires.
  void aim_and_fire() {
    if (!world.alive(pilot().ship)) return hold(1);
    Vec2 nearest = arena.size();
    for (auto [entity, at, velocity] : world.query<Entity, const Transform, const Velocity>()) {
      const Vec2 way = Wrap{arena}.shortest(position(), at.position);
      const bool is_target = world.has<Rock>(entity) || world.has<Jelly>(entity);
      if (is_target && length(way) < length(nearest)) nearest = way + velocity.linear * length(way) / 820;
    }
    const float off = (world.get<Transform>(pilot().ship).rotation.inverse() * Rotation::facing(nearest)).radians();
    hold(1, {math::clamp(off * 3, -0.8F, 0.8F), length(nearest) > 450 ? -0.6F : 0}, true);
  }

  Game game{"roids"};
  World world;
};

TEST_F(Roids, ItWaitsForEveryPlayerAndFliesTheChosenHull) {
  hold(600);
  hold(1, {1, 0});
  game.step(world, test::joining(2));
  hold(5, {}, true);
  EXPECT_EQ(world.state<Mode>(), Mode::select);
  TickInput leaving;
  leaving.of({1}).leave = true;
  game.step(world, leaving);
  hold(1);
  ASSERT_EQ(world.state<Mode>(), Mode::play);
  EXPECT_EQ(world.get<Ship>(pilot().ship).shot_hits, 3);
}

TEST_F(Roids, AShotSplitsARockScoresAndStopsTime) {
  start();
  launch_rock(world, "boulder", position() - Vec2{0, 200}, {});
  hold(1, {}, true);
  for (int i = 0; i < 30 && rocks() == 1; ++i) hold(1);
  EXPECT_EQ(rocks(), 2U);
  EXPECT_EQ(pilot().score, 20);
  EXPECT_EQ(pilot().lives, 3) << "its own shot does not harm it";
  EXPECT_EQ(world.time_scale(main_level), 0);
  EXPECT_EQ(test::cued<Blast>(world).at(0).cause, Cause::rock);
  EXPECT_EQ(test::cued<Achieved>(world).at(0).achievement, Name{"rocks"});
}

TEST_F(Roids, AStunHoldsAShipAgainstThrustAndWind) {
  start();
  world.edit<Wind>() = {.gust = {200, 0}, .age = 1};
  launch(world, "spark", position(), {});
  hold(1);
  const Vec2 held = position();
  hold(60, {0, -1});
  EXPECT_EQ(position(), held);
  hold(40, {0, -1});
  EXPECT_GT(position().x, held.x + 50);
  EXPECT_LT(position().y, held.y - 20);
}

TEST_F(Roids, AShieldBreaksRocks) {
  start();
  world.edit<Pickup>(launch(world, "pickup", position(), {})).gift = Gift::shield;
  hold(1);
  launch_rock(world, "pebble", position(), {});
  hold(1);
  EXPECT_EQ(pilot().lives, 3);
  EXPECT_EQ(rocks(), 0U);
}

TEST_F(Roids, ThreeCrashesEndTheMatchAndFireStartsAnother) {
  start();
  for (int lives = 3; lives > 0; --lives) {
    ASSERT_EQ(pilot().lives, lives);
    world.edit<Ship>(pilot().ship).shield = {};
    launch_rock(world, "pebble", position(), {});
    hold(120);
  }
  EXPECT_EQ(world.state<Mode>(), Mode::result);
  EXPECT_EQ(pilot().score, 200) << "each new ship's shield broke the last pebble";
  hold(90);
  hold(2, {}, true);
  EXPECT_EQ(world.state<Mode>(), Mode::select);
  EXPECT_EQ(pilot().lives, 3);
  EXPECT_EQ(pilot().score, 0);
}

TEST_F(Roids, APlayerWhoDropsInGetsAShip) {
  start();
  game.step(world, test::joining(2));
  EXPECT_EQ(world.query<const Ship>().size(), 2U);
}

TEST_F(Roids, APlayerWhoAimsClearsWavesAndMeetsJellies) {
  hold(1, {}, true);
  bool has_met_jellies = false;
  while (world.get<Match>().wave < 3 && world.tick() < 7200) {
    aim_and_fire();
    has_met_jellies = has_met_jellies || !world.query<const Jelly>().empty();
  }
  EXPECT_EQ(world.get<Match>().wave, 3);
  EXPECT_TRUE(has_met_jellies);
}

TEST_F(Roids, BotsPlayOneMatchAfterAnotherAndResumeExactly) {
  const test::Script bots = [this](std::uint64_t tick) { return bots_input(game, 7, 4, tick); };
  test::run_ticks(game, world, 500, bots);
  ASSERT_EQ(world.state<Mode>(), Mode::play);
  EXPECT_TRUE(test::resumes_exactly(game, world, 200, bots));
  for (const Mode next : {Mode::result, Mode::select, Mode::play}) {
    while (world.state<Mode>() != next && world.tick() < 20000) test::run_ticks(game, world, 1, bots);
    EXPECT_EQ(world.state<Mode>(), next);
  }
}

TEST_F(Roids, AScoreIsPostedOnceWhenTheMatchEnds) {
  start();
  world.destroy(pilot().ship);
  for (auto [each] : world.query<Pilot>()) each = {.score = 520, .lives = 0};
  std::vector<double> posted;
  for (int tick = 0; tick < 60; ++tick) {
    hold(1);
    for (const Scored& scored : test::cued<Scored>(world)) posted.push_back(scored.value);
  }
  EXPECT_EQ(posted, std::vector<double>{520});
}

#ifdef ROIDS_PROGRAM
TEST_F(Roids, ASaveFromAnotherProcessEqualsTheUnbrokenRunOnEveryTick) {
  const test::ScratchFolder folder;
  const std::string command = concat("'" ROIDS_PROGRAM "' --headless --bot --seed 3 --players 2 --ticks 500 --save '",
                                     folder / "mid.save", "' >/dev/null");
  ASSERT_EQ(std::system(command.c_str()), 0);  // NOLINT(bugprone-command-processor)
  World loaded = std::move(Save::open(folder / "mid.save")->load(game)->world);
  ASSERT_EQ(loaded.state<Mode>(), Mode::play);
  ASSERT_GT(loaded.query<const Shot>().size() * loaded.query<const Rock>().size(), 0);

  const auto bots = [this](std::uint64_t tick) { return bots_input(game, 3, 2, tick); };
  world = game.start({.seed = 3});
  test::run_ticks(game, world, 500, bots);
  for (int tick = 0; tick < 300; ++tick) {
    test::run_ticks(game, world, 1, bots);
    test::run_ticks(game, loaded, 1, bots);
    ASSERT_EQ(loaded.checksum(), world.checksum()) << test::same_state(world, loaded).message();
  }
}
#endif

}  // namespace
}  // namespace roids
