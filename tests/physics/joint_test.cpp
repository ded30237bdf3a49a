#include "physics/body_fixture.hpp"

namespace orrery::test {
namespace {

struct Joints : BodyFixture {
  Entity join(Vec2 at, const Joint& joint) { return world.spawn(Transform{at}, joint); }
  const JointState& state_of(Entity joint) const { return world.get<JointState>(joint); }

  /// The mean time between one rise of `measure` through 0 and the next, over ten.
  float period_of(const std::function<float()>& measure) {
    std::vector<float> times;
    for (float last = measure(); times.size() < 11 && world.tick() < 5000; step()) {
      const float now = measure();
      if (last < 0 && now >= 0) times.push_back((static_cast<float>(world.tick()) - now / (now - last)) * world.dt());
      last = now;
    }
    return times.size() == 11 ? (times.back() - times.front()) / 10 : 0;
  }
};

TEST_F(Joints, APendulumKeepsItsPeriod) {
  for (const JointKind kind : {JointKind::distance, JointKind::revolute}) {
    world = World{game, {.tick_rate = 64}};
    const Entity bob = add({.radius = 2}, Rotation::from_degrees(5) * Vec2{0, 160});
    join({}, {.kind = kind, .a = bob});
    EXPECT_NEAR(period_of([&] { return position_of(bob).x; }), math::tau * math::sqrt(160 / gravity), 0.01F);
    EXPECT_NEAR(length(position_of(bob)), 160, 0.02F);
  }
}

TEST_F(Joints, ASpringSwingsAtItsFrequencyWhateverTheMass) {
  for (const JointKind kind : {JointKind::distance, JointKind::prismatic, JointKind::wheel}) {
    world = World{game, {.tick_rate = 64}};
    settings() = {.gravity = {}, .sleep_seconds = 0};
    const Entity weight = add({.density = 50}, {100, 0}, {.velocity = {90, 0}});
    join({kind == JointKind::distance ? 0.0F : 100.0F, 0}, {.kind = kind, .a = weight, .spring = {2, 0}});
    EXPECT_NEAR(period_of([&] { return position_of(weight).x - 100; }), 0.5F, 0.005F);
  }
}

TEST_F(Joints, AHingeStopsAtItsLimits) {
  const Entity left = add({.size = {100, 10}}, {-50, 0}), right = add({.size = {100, 10}}, {250, 0});
  join({}, {.a = left, .limit = {-30, 60}});
  const Entity hinge = join({200, 0}, {.a = right, .limit = {-30, 60}});
  wait(3);
  EXPECT_NEAR(degrees_of(left), -30, 0.1F);
  EXPECT_NEAR(degrees_of(right), 60, 0.1F);
  EXPECT_NEAR(state_of(hinge).position, 60, 0.1F);
  EXPECT_TRUE(is_near(state_of(hinge).force, {0, -gravity * mass_of(world, right).kilograms}, 1));
}

TEST_F(Joints, AHingesLimitMayBeHalfATurnOrMore) {
  for (const float most : {180.0F, 450.0F}) {
    const Entity arm = add({.size = {60, 8}}, {most, 0}),
                 hinge = join({most, 0}, {.a = arm, .limit = {0, most}, .motor = {6, 9000}});
    wait(3);
    EXPECT_NEAR(state_of(hinge).position, most, 0.5F);
    EXPECT_TRUE(sleeps(arm));
  }
}

TEST_F(Joints, AFlipperThrowsABulletAndDoesNotPassIt) {
  for (const float x : {15.0F, 25.0F, 35.0F, 42.0F}) {
    world = World{game, {.tick_rate = 60}};
    const Entity flipper = add({.size = {48, 6}, .density = 50, .capsule = true}, {24, 0});
    const Entity ball = add({.radius = 4}, {x, -7}, {.bullet = true});
    join({}, {.a = flipper, .limit = {-40, 0}, .motor = {-20, 1e8F}});
    step(10);
    EXPECT_LT((world.get<Transform>(flipper).rotation.inverse() * position_of(ball)).y, -20) << x;
  }
}

TEST_F(Joints, AMotorReachesItsSpeedIfItIsStrongEnough) {
  const Entity strong = add({.size = {64, 16}}, {32, 0}), weak = add({.size = {64, 16}}, {232, 0});
  const float needed = gravity * 32;
  join({}, {.a = strong, .motor = {-1, 3 * needed}});
  join({200, 0}, {.a = weak, .motor = {-1, needed / 2}});
  wait(0.5F);
  EXPECT_NEAR(body_of(strong).spin, -1, 0.01F);
  EXPECT_GT(degrees_of(weak), 5);
}

TEST_F(Joints, ASliderKeepsToItsAxisAndLimits) {
  const Entity piston = add(crate, {0, 0}, {.velocity = {-50, 0}, .spin = 5});
  const Entity slider = world.spawn(Transform{{}, Rotation::from_degrees(45)},
                                    Joint{.kind = JointKind::prismatic, .a = piston, .limit = {-20, 100}});
  wait(3);
  EXPECT_TRUE(is_near(position_of(piston), Rotation::from_degrees(45).forward() * 100, 0.1F));
  EXPECT_NEAR(degrees_of(piston), 0, 0.01F);
  ASSERT_TRUE(sleeps(piston));
  world.edit<Joint>(slider).motor = {-60, 1000};
  wait(1);
  EXPECT_NEAR(state_of(slider).position, 40, 3);
  wait(2);
  EXPECT_NEAR(state_of(slider).position, -20, 0.1F);
}

TEST_F(Joints, ARopeOnlyPulls) {
  const Entity weight = add(marble, {0, 20});
  join({}, {.kind = JointKind::distance, .a = weight, .limit = {0, 100}});
  wait(0.5F);
  EXPECT_NEAR(position_of(weight).y, 20 + gravity / 8, 0.5F);
  wait(2);
  EXPECT_NEAR(position_of(weight).y, 100, 0.05F);
}

TEST_F(Joints, AWeldHoldsAndASpringLetsItBend) {
  const Entity beam = add({.size = {96, 16}}, {48, 0}), bough = add({.size = {96, 16}}, {248, 0});
  world.edit<Transform>(beam).rotation = Rotation::from_degrees(180);
  join({}, {.kind = JointKind::weld, .a = beam});
  join({200, 0}, {.kind = JointKind::weld, .a = bough, .spring = {2, 1}});
  wait(3);
  EXPECT_TRUE(is_near(position_of(beam), {48, 0}, 0.1F));
  EXPECT_GT(degrees_of(bough), 3);
  EXPECT_LT(degrees_of(bough), 15);
}

TEST_F(Joints, ACarDrivesOnItsSuspension) {
  add_floor();
  const Entity car = add({.size = {100, 20}}, {0, -30});
  for (const float x : {-35.0F, 35.0F}) {
    join({x, -16}, {.kind = JointKind::wheel,
                    .a = add(marble, {x, -16}),
                    .b = car,
                    .axis = {0, 1},
                    .limit = {-10, 10},
                    .spring = {4, 0.7F},
                    .motor = {5, 2000}});
  }
  wait(3);
  EXPECT_NEAR(body_of(car).velocity.x, 5 * 16, 1);
  EXPECT_NEAR(degrees_of(car), 0, 1);
  EXPECT_GT(position_of(car).y, -29.7F);
  EXPECT_TRUE(resumes_exactly(game, world, 20));
}

TEST_F(Joints, ADragFollowsItsTargetAsHardAsItMay) {
  const Entity light = add(crate, {}), heavy = add({.size = {32, 32}, .density = 100}, {500, 0});
  const Entity grip = join({}, {.kind = JointKind::drag, .a = light, .motor = {.strength = 5000}});
  join({500, 0}, {.kind = JointKind::drag, .a = heavy, .motor = {.strength = 5000}});
  wait(1);
  world.edit<Joint>(grip).anchor_b = {200, -100};
  wait(2);
  EXPECT_TRUE(is_near(position_of(light), {200, -100}, 1));
  EXPECT_GT(position_of(heavy).y, 500);
}

TEST_F(Joints, AChainHoldsAWeightAndItsLinksOverlapFreely) {
  Entity last;
  for (float x = 0; x < 400; x += 20) {
    const Entity link = add({.size = {26, 6}, .density = 20, .capsule = true}, {x + 10, 0}, {.damping = 1});
    join({x, 0}, {.a = link, .b = std::exchange(last, link)});
  }
  world.add(last, Collider{.radius = 16, .density = 20});
  wait(15);
  EXPECT_TRUE(is_near(position_of(last), {0, 390}, 4));
}

TEST_F(Joints, AJointGoesWithEitherEnd) {
  const Entity hook = world.spawn(Transform{{0, -50}}), lamp = add(marble, {});
  const Entity cord = join({0, -50}, {.kind = JointKind::distance, .a = lamp, .b = hook});
  const Entity sign = world.spawn(Transform{{100, 0}}, crate, Body{}, Joint{.b = hook, .anchor_b = {100, 50}});
  wait(2);
  ASSERT_TRUE(sleeps(lamp) && sleeps(sign));
  world.destroy(hook);
  wait(0.5F);
  EXPECT_FALSE(world.alive(cord) || world.has<Joint>(sign));
  EXPECT_GT(position_of(lamp).y, 30);
  EXPECT_GT(position_of(sign).y, 30);
}

TEST_F(Joints, ABadJointIsNamed) {
  const auto fault_with = [this](Joint joint) {
    world = World{game};
    if (joint.a) joint.a = add(crate, {});
    world.spawn(joint);
    return fault_of([this] { step(); });
  };
  constexpr Entity body{0, 1};
  EXPECT_THAT(fault_with({}), testing::HasSubstr("entity 0v1: its Joint needs a body"));
  EXPECT_THAT(fault_with({.a = body, .b = body}),
              testing::HasSubstr("entity 1v1: its Joint joins an entity to itself"));
  EXPECT_THAT(fault_with({.a = body, .limit = {2, 1}}), testing::HasSubstr("low end is above"));
  EXPECT_THAT(fault_with({.a = body, .axis = {}}), testing::HasSubstr("axis of no length"));
}

}  // namespace
}  // namespace orrery::test
