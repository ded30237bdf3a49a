#include "physics/body_fixture.hpp"

namespace orrery::test {
namespace {

struct Touching : BodyFixture {
  Touching() {
    game.on<TouchBegan>([this](World&, const TouchBegan& touch) { began.push_back(touch); });
    game.on<TouchPersisted>([this](World&, const TouchPersisted& touch) { persisted.push_back(touch); });
    game.on<TouchEnded>([this](World&, const TouchEnded& touch) { ended.push_back(touch); });
  }

  Entity floor = add_floor();
  std::vector<Touch> began, persisted, ended;
};

TEST_F(Touching, ALandingBeginsPersistsAndEnds) {
  const Entity ball = add(marble, {40, -16 - 160});
  while (began.empty()) step();
  EXPECT_EQ(std::pair(began[0].a, began[0].b), std::pair(floor, ball));
  EXPECT_TRUE(is_near(began[0].normal, {0, -1}));
  EXPECT_TRUE(is_near(began[0].point, {40, 0}, 3));
  const float mass = mass_of(world, ball).kilograms;
  EXPECT_NEAR(began[0].impulse, mass * 320, mass * 12);

  step(20);
  EXPECT_EQ(persisted.size(), 20);
  EXPECT_NEAR(persisted.back().impulse, mass * gravity * world.dt(), 0.05F);
  wait(2);
  ASSERT_TRUE(sleeps(ball));
  EXPECT_LT(persisted.size(), 70);
  EXPECT_EQ(touches_of(world, ball)[0].b, floor);
  EXPECT_EQ(touches_of(world, floor)[0].b, ball);
  EXPECT_TRUE(is_near(touches_of(world, ball)[0].normal, {0, 1}));

  world.edit<Body>(ball).velocity.y = -200;
  step(3);
  EXPECT_EQ(began.size(), 1);
  ASSERT_EQ(ended.size(), 1);
  EXPECT_TRUE(is_near(ended[0].point, {40, 0}, 0.1F));
  EXPECT_TRUE(touches_of(world, ball).empty());
}

TEST_F(Touching, SeveralShapesMakeOneTouch) {
  const Entity table =
      world.spawn(Transform{{0, -8}}, Collider{.offset = {-30, 0}}, ExtraShapes{{{{.offset = {30, 0}}}}}, Body{});
  step(20);
  EXPECT_EQ(began.size(), 1);
  EXPECT_NEAR(persisted.back().impulse, mass_of(world, table).kilograms * gravity * world.dt(), 0.01F);
}

TEST_F(Touching, ANearMissIsNoTouch) {
  add(marble, {0, -16.4F}, {.velocity = {50, 0}, .gravity_scale = 0});
  step(20);
  EXPECT_TRUE(began.empty());
}

TEST_F(Touching, GoingEndsItEvenInSleep) {
  const Level cellar = world.add_level("cellar");
  world.keep_awake(cellar);
  world.spawn_in(cellar, Transform{{0, 24}}, Collider{});
  world.spawn_in(cellar, crate, Body{});
  const Entity box = add(crate, {0, -16});
  wait(2);
  ASSERT_TRUE(sleeps(box) && began.size() == 2);
  world.destroy(box);
  step();
  EXPECT_EQ(ended.size(), 1);
  world.discard(cellar);
  step();
  EXPECT_EQ(ended.size(), 2);
  EXPECT_EQ(world.entity_count(), 1);
}

struct Anvil {};
ORRERY_DESCRIBE(Anvil);

TEST_F(Touching, OnTouchPutsThePairInOrder) {
  std::vector<Touch> seen;
  on_touch<Anvil, Collider>(game, [&](World&, const Touch& touch) { seen.push_back(touch); });
  const Entity anvil = world.spawn(Transform{{0, -20}}, crate, Body{}, Anvil{});
  wait(1);
  ASSERT_EQ(seen.size(), 1);
  EXPECT_EQ(seen[0].a, anvil);
  EXPECT_TRUE(is_near(seen[0].normal, {0, 1}));
}

}  // namespace
}  // namespace orrery::test
