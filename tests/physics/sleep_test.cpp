#include "orrery/archive/save.hpp"
#include "orrery/scene/edit_map.hpp"
#include "orrery/world/history.hpp"
#include "physics/body_fixture.hpp"

namespace orrery::test {
namespace {

struct Sleeping : BodyFixture {
  void SetUp() override {
    wait(2);
    ASSERT_TRUE(sleeps(stack.back()) && sleeps(loner));
  }

  /// Returns whether it woke the stack, which must not wake the loner. A world with cold caches must agree.
  bool wakes_stack(const std::function<void()>& change) {
    const World before = world;
    change();
    World cold = world;
    step();
    game.step(cold);
    EXPECT_TRUE(same_state(world, cold));
    EXPECT_TRUE(sleeps(loner));
    const bool woke = !sleeps(stack.back());
    world = before;
    step();
    return woke;
  }

  Entity floor = world.spawn(Transform{{0, 8}}, Collider{.size = {200, 16}});
  Entity other_floor = world.spawn(Transform{{500, 8}}, Collider{.size = {200, 16}});
  std::vector<Entity> stack = add_stack(4);
  Entity loner = add(crate, {500, -16});
};

TEST_F(Sleeping, SleepersChangeNothingInASnapshot) {
  History history{world};
  step();
  history.save();
  const std::size_t of_sleepers = history.bytes();
  World empty{game};
  History of_nothing{empty};
  game.step(empty);
  of_nothing.save();
  EXPECT_EQ(of_sleepers, of_nothing.bytes());
}

TEST_F(Sleeping, WhateverDisturbsAnIslandWakesAllOfIt) {
  EXPECT_TRUE(wakes_stack([&] { world.edit<Body>(stack[0]).velocity.x = 5; }));
  EXPECT_TRUE(wakes_stack([&] { apply_force(world, stack[1], {1, 0}, {}); }));
  EXPECT_TRUE(wakes_stack([&] { wake(world, stack[0]); }));
  EXPECT_TRUE(wakes_stack([&] { world.edit<Transform>(stack[0]).position.x += 100; }));
  EXPECT_TRUE(wakes_stack([&] { world.edit<Collider>(stack[0]).size.y = 8; }));
  EXPECT_TRUE(wakes_stack([&] { world.destroy(stack[0]); }));
  EXPECT_TRUE(wakes_stack([&] { world.remove<Body>(stack[0]); }));
  EXPECT_TRUE(wakes_stack([&] { world.remove<Asleep>(stack[0]); }));
  EXPECT_TRUE(wakes_stack([&] { world.move_to(stack[0], world.add_level("cellar")); }));
  EXPECT_TRUE(wakes_stack([&] { world.destroy(world.get<Asleep>(stack[0]).island); }));
  EXPECT_TRUE(wakes_stack([&] { world.destroy(floor); }));
  EXPECT_TRUE(wakes_stack([&] { world.edit<Transform>(floor).position.y += 1; }));
  EXPECT_TRUE(wakes_stack([&] { world.edit<Collider>(floor).sensor = true; }));
  EXPECT_TRUE(wakes_stack([&] { world.edit<Collider>(floor).owner = stack[0]; }));
  EXPECT_TRUE(wakes_stack([&] { world.spawn(Transform{{20, -50}}, Collider{}); }));
  EXPECT_TRUE(wakes_stack([&] { add(marble, {32, -50}); }));
  EXPECT_TRUE(wakes_stack([&] { world.spawn(Joint{.a = stack[1]}); }));
}

TEST_F(Sleeping, WhatChangesNothingNearItDoesNot) {
  EXPECT_FALSE(wakes_stack([&] {
    for ([[maybe_unused]] auto written : world.query<Transform, Collider, Body*>()) {
    }
  }));
  EXPECT_FALSE(wakes_stack([&] { world.spawn(Transform{{30, -50}}, Collider{}); }));
  EXPECT_FALSE(wakes_stack([&] { world.spawn(Transform{{0, -50}}, Collider{.sensor = true}); }));
  EXPECT_FALSE(wakes_stack([&] { add(marble, {60, -50}); }));
  EXPECT_FALSE(wakes_stack([&] { world.add(stack[0], TimeScale{}); }));
}

TEST_F(Sleeping, LosingAMemberOnTheVeryTickOfFallingAsleepWakesTheRest) {
  wake(world, stack[0]);
  step();
  while (!sleeps(stack[0])) step();
  world.destroy(stack[0]);
  wait(2);
  EXPECT_NEAR(position_of(stack[1]).y, -16, 1);
}

void meddle(World& world, Random random) {
  List<Entity> all;
  for (const auto [entity] : world.query<Entity, With<Collider>>()) all.push_back(entity);
  const Transform at{random.point_in({{-90, -60}, {90, -8}})};
  const Entity one = all.empty() ? Entity{} : random.pick(all), other = all.empty() ? Entity{} : random.pick(all);
  const auto kind = static_cast<JointKind>(random.below(6));
  switch (random.below(all.size() < 10 ? 3 : 60)) {
    case 0: world.spawn(at, Body{}); break;
    case 1: world.spawn(at, Collider{.size = {30, 6}, .one_way = random.chance(0.5F)}); break;
    case 2: world.spawn(Transform{{at.position.x, -8}}, Body{.kinematic = random.chance(0.3F)}); break;
    case 3: world.destroy(one); break;
    case 4: world.edit<Transform>(one) = at; break;
    case 5:
      if (!world.remove<Body>(one)) world.add<Body>(one);
      break;
    case 6: world.edit<Collider>(one).sensor = random.chance(0.3F); break;
    case 7: world.remove<Asleep>(one); break;
    case 8: world.spawn(at, Joint{.kind = kind, .a = one, .b = other != one ? other : Entity{}}); break;
    default: break;
  }
}

TEST_F(Sleeping, WarmCachesNeverDifferFromColdOnesWhateverIsDone) {
  settings().sleep_seconds = 0.05F;
  History history{world};
  int sleepy_ticks = 0;
  for (Random random; world.tick() < 1200; history.save()) {
    World cold = world;
    const Random same = random.split();
    for (World* each : {&world, &cold}) meddle(*each, same), game.step(*each);
    ASSERT_EQ(world.checksum(), cold.checksum()) << same_state(world, cold).message();
    sleepy_ticks += world.query<With<Asleep>>().empty() ? 0 : 1;
    if (random.chance(0.02F)) history.restore(world.tick() - 1 - random.below(12));
  }
  EXPECT_GT(sleepy_ticks, 200);
}

TEST_F(Sleeping, NewGravityWakesAll) {
  settings().gravity = {0, -10};
  wait(0.5F);
  EXPECT_LT(position_of(loner).y, -50);
}

TEST_F(Sleeping, DiggingOutATileDropsWhatSleepsOnIt) {
  game.content.add("ground", Tileset{{{.picture = {.area = {{0, 0}, {16, 16}}}, .solid = true}}});
  const Entity map = make_map(world, {{}, {{0, 0}, {1, 1}}, {{}}, {{"ground"}}}, main_level, {1000, 0});
  set_tile(world, map, 0, {0, 0}, {1});
  const Entity stone = add({.size = {12, 12}}, {1008, -6});
  wait(1);
  ASSERT_TRUE(sleeps(stone));
  set_tile(world, map, 0, {0, 0}, {});
  wait(0.5F);
  EXPECT_GT(position_of(stone).y, 20);
  EXPECT_TRUE(sleeps(loner));
}

TEST_F(Sleeping, AStackWakesWithItsWeightAlreadyBorne) {
  const Vec2 top = position_of(stack.back());
  wake(world, stack[0]);
  for (int tick = 0; tick < 20; ++tick, step()) ASSERT_TRUE(is_near(position_of(stack.back()), top, 0.005F));
}

TEST_F(Sleeping, ASavedStackWakesExactlyAsTheUnsavedOne) {
  World loaded = load_world(game, *save_world(world))->world;
  for (World* each : {&world, &loaded}) each->spawn(Transform{{-90, -80}}, marble, Body{.velocity = {400, 0}});
  for (int tick = 0; tick < 300; ++tick) {
    step();
    game.step(loaded);
    ASSERT_EQ(world.checksum(), loaded.checksum()) << same_state(world, loaded).message();
  }
  EXPECT_GT(position_of(stack.back()).y, -60);
}

TEST_F(Sleeping, SomeNeverSleep) {
  const Entity restless = add(crate, {560, -16}, {.can_sleep = false}), on_top = add(crate, {560, -48});
  const Entity belt = add({.size = {200, 8}}, {0, 500}, {.velocity = {0.5F, 0}, .kinematic = true}),
               parcel = add(crate, {0, 480});
  wait(2);
  for (const Entity entity : {restless, on_top, belt, parcel}) EXPECT_FALSE(sleeps(entity));
  world.edit<Body>(belt).velocity = {};
  wait(1);
  EXPECT_TRUE(sleeps(belt) && sleeps(parcel));
}

}  // namespace
}  // namespace orrery::test
