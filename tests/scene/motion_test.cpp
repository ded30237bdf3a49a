#include "orrery/scene/lifetime.hpp"
#include "scene/fixture.hpp"

namespace orrery::test {
namespace {

using Motion = Fixture<scene>;

struct Stunned {};
ORRERY_DESCRIBE(Stunned);

TEST_F(Motion, InputWindAndAStunNeedNotKnowOfEachOther) {
  game.system(Phase::control, [](Query<const Player, Displacement> walkers, const Inputs& inputs) {
    for (auto [player, displacement] : walkers) displacement.push(inputs.of(player).axis("move") * 64 * inputs.dt);
  });
  game.system(Phase::forces, [](Query<Displacement, With<Stunned>> stunned) {
    for (auto [displacement] : stunned) displacement.damp(0);
  });
  game.system(Phase::forces, [](Query<Displacement> things, const Inputs& inputs) {
    for (auto [displacement] : things) displacement.push(Vec2{0, 128} * inputs.dt);
  });
  const Entity free = world.spawn(Player{0}, Displacement{});
  const Entity stunned = world.spawn(Player{0}, Velocity{{5, 5}, 1}, Stunned{});
  TickInput input = joining();
  input.players[0].frame.set_axis(0, {1, 0});

  game.step(world, input);
  EXPECT_TRUE(is_near(position_of(free), {1, 2}));
  EXPECT_EQ(world.get<Transform>(stunned), Transform{});

  world.edit<Velocity>(stunned) = {};
  world.remove<Stunned>(stunned);
  game.step(world, input);
  EXPECT_TRUE(is_near(position_of(stunned), {1, 2})) << "nothing is saved up during the stun";
}

TEST_F(Motion, TimeScalesOfTheEntityAndItsLevelApplyOnce) {
  const Entity thing = world.spawn(Velocity{{64, 0}, math::tau}, Displacement{{0, 8}}, TimeScale{0.5F});
  world.edit<TimeScale>(main_level).scale = 0.5F;
  step(64);
  EXPECT_EQ(position_of(thing), (Vec2{16, 2}));
  EXPECT_TRUE(is_near(world.get<Transform>(thing).rotation.forward(), {0, 1}));
}

TEST_F(Motion, AFrozenLevelStandsStill) {
  const Entity thing = world.spawn_in(world.add_level("cellar"), Velocity{{64, 0}}, Lifetime{0});
  step(3);
  EXPECT_EQ(position_of(thing), Vec2{});
}

TEST_F(Motion, EntitiesAtRestAreNotRewritten) {
  world.edit<Wrap>(main_level).area = {{0, 0}, {100, 100}};
  const Entity parent = world.spawn(Velocity{}, Transform{{5, 5}, Rotation::from_degrees(30)});
  world.set_parent(world.spawn(Attached{{3, 0}, Rotation::from_degrees(10)}), parent);
  step();
  const auto everything = world.query<const Transform, const Displacement*, const Velocity*>();
  const std::uint64_t version = everything.version();
  step(3);
  EXPECT_EQ(everything.version(), version);
}

TEST_F(Motion, WhatMovesWrapsAndSceneryDoesNot) {
  world.edit<Wrap>(main_level).area = {{-50, 0}, {50, 80}};
  const Entity slow = world.spawn(Transform{{49, 1}}, Velocity{{128, -128}});
  const Entity fast = world.spawn(Displacement{{1010, 0}});
  const Entity scenery = world.spawn(Transform{{500, 0}});
  step();
  EXPECT_EQ(position_of(slow), (Vec2{-49, 79}));
  EXPECT_EQ(position_of(fast), (Vec2{10, 0}));
  EXPECT_EQ(position_of(scenery), (Vec2{500, 0}));
}

TEST(Wrap, TheShortestWayMayCrossAnEdgeAndAFlatAreaWrapsOneWay) {
  EXPECT_EQ((Wrap{{{0, 0}, {100, 80}}}.shortest({95, 5}, {5, 15})), (Vec2{10, 10}));
  EXPECT_EQ((Wrap{{{0, 0}, {100, 0}}}.inside({130, 500})), (Vec2{30, 500}));
  EXPECT_EQ(Wrap{}.shortest({95, 5}, {5, 15}), (Vec2{-90, 10}));
}

TEST_F(Motion, AWrapOutsideAnyLevelIsAFault) {
  world.edit<Wrap>();
  EXPECT_THAT(fault_of([&] { step(); }), testing::HasSubstr("edit<Wrap>(main_level)"));
}

TEST_F(Motion, AChainOfAnyDepthFollowsInTheSameTick) {
  // Children are made first, so that the order of rows is the wrong one.
  const Entity tip = world.spawn(Attached{{1, 0}});
  Entity link = tip;
  for (int i = 1; i < 3000; ++i) {
    const Entity above = world.spawn(Attached{{1, 0}});
    world.set_parent(std::exchange(link, above), above);
  }
  const Entity root = world.spawn(Transform{{}, Rotation::from_degrees(90)}, Velocity{{64, 0}});
  world.set_parent(link, root);
  const Entity sibling = world.spawn(Attached{{0, 2}});
  world.set_parent(sibling, link);
  Vec2 when_colliding;
  game.system(Phase::collide, [&] { when_colliding = position_of(tip); });
  game.system(Phase::react, [&] { world.edit<Transform>(root).position.x += 100; });
  step();
  EXPECT_EQ(when_colliding, (Vec2{1, 3000}));
  EXPECT_EQ(position_of(tip), (Vec2{101, 3000}));
  EXPECT_EQ(position_of(sibling), (Vec2{99, 1}));
}

TEST_F(Motion, LifetimesRunInTheEntitysOwnTime) {
  const Entity brief = world.spawn(Lifetime{0.25F});
  const Entity slowed = world.spawn(Lifetime{0.25F}, TimeScale{0.5F});
  step(15);
  EXPECT_TRUE(world.alive(brief));
  step();
  EXPECT_FALSE(world.alive(brief));
  step(15);
  EXPECT_TRUE(world.alive(slowed));
  step();
  EXPECT_FALSE(world.alive(slowed));
}

TEST_F(Motion, ResumesExactly) {
  world.edit<Wrap>(main_level).area = {{0, 0}, {50, 50}};
  game.system(Phase::control, [](World& now, Random& random) {
    const Entity parent = now.spawn(Velocity{random.direction() * 300, random.symmetric(9)}, Lifetime{0.3F});
    now.set_parent(now.spawn(Attached{{4, 0}}), parent);
    if (random.chance(0.2F)) now.slow(parent, 0.3F, 0.1F);
  });
  step(10);
  EXPECT_TRUE(resumes_exactly(game, world, 60));
}

}  // namespace
}  // namespace orrery::test
