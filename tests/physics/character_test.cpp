// Characters among things that keep still.

#include "character_fixture.hpp"

namespace orrery::test {
namespace {

struct Walking : CharacterFixture {};

TEST_F(Walking, ItFallsLandsRunsAndStops) {
  const Entity floor = add_floor();
  add_hero({0, -45});
  EXPECT_FALSE(state().grounded());
  wait(1);
  EXPECT_EQ(state().ground, floor);
  EXPECT_EQ(state().ground_normal, (Vec2{0, -1}));
  ASSERT_EQ(landings.size(), 1U);
  EXPECT_NEAR(landings[0].speed, 300, 16);
  control().steer = {1, 0};
  wait(1);
  EXPECT_TRUE(is_near(feet(), {115, 0}, 1));
  control().steer = {};
  wait(0.15F);
  EXPECT_EQ(world.get<Velocity>(hero).linear, Vec2{});

  const std::uint64_t version = world.query<const Character, const Transform, const Velocity>().version();
  wait(1);
  EXPECT_EQ((world.query<const Character, const Transform, const Velocity>().version()), version);
}

TEST_F(Walking, ItDoesNotDriftOnMirroredSlopesThoughABallRollsOffThem) {
  add_map({"", "   /L", "  /##L", " /####L", "/######L"});
  for (const Collider& shape : {square_feet, round_feet}) {
    for (const float side : {-1.0F, 1.0F}) {
      for (const float facing : {-1.0F, 1.0F}) {
        add_hero({64 + side * 32, 30}, {}, shape);
        wait(0.5F);
        control().steer = {facing, 0};
        EXPECT_TRUE(stays_grounded(4));
        control().steer = {};
        step(8);
        const Vec2 start = feet();
        EXPECT_TRUE(stays_grounded(600));
        EXPECT_EQ(feet(), start);
        EXPECT_TRUE(is_near(state().ground_normal, normalized({side, -1})));
      }
    }
  }
  for (const float side : {-1.0F, 1.0F}) {
    add_hero({64, 16});
    const Entity ball = add({.radius = 14}, {64 + side * 20, 16});
    control().steer = {side, 0};
    step(6);
    control().steer = {};
    step(6);
    EXPECT_GT(body_of(ball).velocity.x * side, 50);
    wait(2);
    EXPECT_GT(position_of(ball).y, 200);
    EXPECT_TRUE(state().grounded());
  }
}

TEST_F(Walking, ItCrossesHillsAtItsOwnSpeedWithoutLeavingTheGround) {
  add_map({"", "      /#L    /L", "     /###L  /##L", "######################"});
  for (const Collider& shape : {square_feet, round_feet}) {
    for (const float way : {-1.0F, 1.0F}) {
      add_hero({176 - way * 150, 48}, {.speed = 192, .acceleration = 1e6F, .air_acceleration = 1e6F, .steer = {way, 0}},
               shape);
      EXPECT_TRUE(stays_grounded(99));
      EXPECT_TRUE(is_near(feet(), {176 + way * 150, 48}, 0.1F));
    }
  }
}

TEST_F(Walking, ASlopeThatIsTooSteepIsAWallThatItSlidesDown) {
  for (const Collider& shape : {square_feet, round_feet}) {
    for (const float degrees : {-60.0F, -50.0F, 50.0F, 60.0F}) {
      const Entity floor = add_floor(), slope = add_slope(degrees);
      const float uphill = -math::sign(degrees);
      add_hero({uphill * 20, -60}, {.steer = {uphill, 0}}, shape);
      wait(2);
      if (math::abs(degrees) == 50) {
        EXPECT_LT(feet().y, -200);
      } else {
        EXPECT_NEAR(feet().y, 0, 0.1F);
        EXPECT_TRUE(stays_grounded(30));
        EXPECT_NEAR(height_of_jump(60), 56, 0.5F);
      }
      world.destroy(floor);
      world.destroy(slope);
    }
  }
}

TEST_F(Walking, ItCanJumpOutOfACleftBetweenSteepSlopes) {
  add_slope(70);
  add_slope(-65);
  add_hero({3, -60});
  wait(1);
  EXPECT_TRUE(stays_grounded(10));
  EXPECT_NEAR(height_of_jump(60), 56, 1);
}

TEST_F(Walking, ItClimbsAndDescendsStepsOfItsStepHeightAndNoHigher) {
  add_floor();
  for (const float top : {4.0F, 8.0F, 12.0F, 17.0F}) add_wall({{top * 6, -top}, {200, 0}});
  for (const Collider& shape : {square_feet, round_feet}) {
    for (const float tilt : {1.0F, 0.1F}) {
      add_hero({}, {.steer = {tilt, 0}}, shape);
      EXPECT_TRUE(stays_grounded(600));
      EXPECT_TRUE(is_near(feet(), {96, -12}, 0.3F));
      control().steer = {-tilt, 0};
      EXPECT_TRUE(stays_grounded(600));
      EXPECT_NEAR(feet().y, 0, 0.05F);
    }
  }
  add_hero({35, -4}, {.snap_distance = 0, .steer = {-1, 0}});
  EXPECT_FALSE(stays_grounded(30));
}

TEST_F(Walking, TheSeamsOfAWallAreNoGround) {
  add_map(std::vector<std::string>(30, "#"));
  for (const Collider& shape : {square_feet, round_feet}) {
    add_hero({22, 20}, {.fall_speed = 16, .steer = {-1, 0}}, shape);
    wait(4);
    EXPECT_TRUE(landings.empty());
    EXPECT_NEAR(feet().y, 84, 1);
  }
}

TEST_F(Walking, AJumpIsAsHighAsTheButtonIsHeld) {
  add_floor();
  add_hero({});
  EXPECT_NEAR(height_of_jump(100), 56, 0.1F);
  EXPECT_EQ(jumps, 1) << "holding the button does not jump again";
  EXPECT_EQ(height_of_jump(0), 0);
  const float tap = height_of_jump(1), middling = height_of_jump(5);
  EXPECT_NEAR(tap, 21, 1);
  EXPECT_TRUE(tap + 10 < middling && middling < 46);
  add_wall({{-50, -50}, {50, -36}});
  EXPECT_NEAR(height_of_jump(60), 20, 0.1F);
}

TEST_F(Walking, ItCanJumpJustAfterAnEdgeButOnlyOnce) {
  add_wall({{-50, 0}, {0, 50}});
  for (const int late : {0, 5, 6}) {
    jumps = 0;
    add_hero({}, {.steer = {1, 0}});
    while (state().grounded()) step();
    step(late);
    for (const bool held : {true, false, true}) {
      control().jump = held;
      step();
    }
    EXPECT_EQ(jumps, late < 6 ? 1 : 0) << late;
  }
}

TEST_F(Walking, APressJustBeforeLandingCounts) {
  add_floor();
  for (const auto& [height, wanted] : {std::pair{-3.0F, 1}, {-20.0F, 0}}) {
    jumps = 0;
    add_hero({0, height}, {.jump = true});
    wait(0.5F);
    EXPECT_EQ(jumps, wanted);
  }
}

TEST_F(Walking, AOneWayTileBlocksOnlyFromAbove) {
  add_map({"="});
  const Character floating{.acceleration = 0, .air_acceleration = 0, .gravity = {0, 1e-3F}, .step_height = 0};
  for (const Vec2 way : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, -1}, Vec2{0, 1}}) {
    for (const int kind : {0, 1, 2}) {
      const Vec2 start = Vec2{8, 16} - way * 40;
      const Entity mover = world.spawn(Transform{start}, square_feet, Velocity{way * 80});
      if (kind > 0) world.add(mover, floating);
      if (kind > 1) world.edit<Character>(mover).gravity = {};
      wait(1);
      EXPECT_TRUE(is_near(position_of(mover), way.y > 0 ? Vec2{8, 0} : start + way * 80, 0.05F)) << kind;
      world.destroy(mover);
    }
  }
}

TEST_F(Walking, ItJumpsUpThroughOneWayTilesAndDropsThroughOneAtATime) {
  add_map({"===", "===", "", "###"});
  add_hero({24, 48});
  control().drop = true;
  EXPECT_TRUE(stays_grounded(5));
  control().drop = false;
  height_of_jump(60);
  EXPECT_NEAR(feet().y, 0, 0.05F);
  for (const float floor : {16.0F, 48.0F}) {
    control().drop = true;
    step();
    control().drop = false;
    wait(1);
    EXPECT_NEAR(feet().y, floor, 0.05F);
  }
}

TEST_F(Walking, WindAddsToItsMoveAndAStunStopsIt) {
  add_slope(-30);
  add_hero({0, -5}, {.speed = 64, .acceleration = 1e6F});
  wait(1);
  control().steer = {1, 0};
  for (const float scale : {1.0F, 0.0F}) {
    const Vec2 start = feet();
    for (int tick = 0; tick < 10; ++tick) {
      control().jump = scale == 0;
      world.edit<Displacement>(hero).push({0.5F, 0});
      world.edit<Displacement>(hero).damp(scale);
      EXPECT_TRUE(stays_grounded(1));
    }
    EXPECT_NEAR(feet().x - start.x, 15 * scale, 0.1F);
  }
  EXPECT_EQ(jumps, 0);
  world.edit<Velocity>(hero).linear = {-100, -200};
  step();
  EXPECT_FALSE(state().grounded());
}

TEST_F(Walking, GravitySaysWhichWayIsDown) {
  const Entity ceiling = add_wall({{-500, -40}, {500, -20}});
  add_hero({}, {.gravity = {0, -1000}, .steer = {1, 0}});
  wait(1);
  EXPECT_EQ(state().ground, ceiling);
  EXPECT_GT(feet().x, 100);
}

TEST_F(Walking, TopDownItSteersEveryWayAndSlidesAlongWalls) {
  add_wall({{20, -500}, {40, 500}});
  add_hero({}, {.gravity = {}, .steer = {0.6F, -0.8F}, .jump = true});
  wait(1);
  EXPECT_NEAR(feet().x, 14, 0.05F);
  EXPECT_NEAR(feet().y, -91, 4);
  EXPECT_FALSE(state().grounded());
  EXPECT_EQ(jumps, 0);
}

TEST_F(Walking, NumbersThatMakeNoSenseAreAFaultThatNamesIt) {
  for (const Character& bad : {Character{.speed = math::infinity}, Character{.steepest_degrees = 90},
                               Character{.step_height = -1}, Character{.steer = {math::infinity, 0}}}) {
    const std::string fault = fault_of([&] { add_hero({}, bad); });
    EXPECT_THAT(fault, testing::HasSubstr(to_string(hero) + ": its Character"));
    world = World{game};
    hero = {};
  }
}

TEST_F(Walking, ItIsNeverInsideAWallNorThroughOneWhateverItIsMadeToDo) {
  EXPECT_TRUE(rc::check([this](std::uint64_t seed) {
    Random random = Random::seeded(seed);
    world = World{game};
    hero = {};
    const Box room{{0, 0}, {160, 128}};
    for (const float x : {-1.0F, 160.0F}) add_wall({{x, -1}, {x + 1, 129}});
    for (const float y : {-1.0F, 128.0F}) add_wall({{-1, y}, {161, y + 1}});
    std::vector<std::string> rows(8, std::string(10, ' '));
    for (int i = 0; i < 16; ++i) rows[2 + random.below(6)][random.below(10)] = "#/L"[random.below(3)];
    add_map(rows);
    for (int i = 0; i < 4; ++i) {
      const Transform at{random.point_in({{0, 50}, room.max}), Rotation::from_radians(random.angle())};
      world.spawn(at, Collider{.size = {40, 2}});
      add_platform(random.point_in(room), random.direction() * 60, random.chance(0.5F));
    }
    const Collider shape = random.chance(0.5F) ? square_feet : round_feet;
    add_hero({80, 20}, {.speed = random.range(20, 600), .gravity = {0, random.chance(0.8F) ? 1000.0F : 0}}, shape);
    for (int tick = 0; tick < 150; ++tick) {
      if (random.chance(0.1F)) control().steer = random.direction();
      if (random.chance(0.1F)) control().jump = !state().jump;
      if (random.chance(0.03F)) world.edit<Displacement>(hero).push(random.direction() * 300);
      step();
      RC_ASSERT(room.contains(feet() + shape.offset));
      // A platform may squeeze it.
      for (const CastHit& hit : penetrations(world, shape, {feet()}))
        RC_ASSERT(hit.entity == hero || world.has<Body>(hit.entity));
    }
  }));
}

}  // namespace
}  // namespace orrery::test
