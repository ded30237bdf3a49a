#include "orrery/core/reflect.hpp"
#include "physics/body_fixture.hpp"

namespace orrery::test {
namespace {

using Mechanics = BodyFixture;
using Form = Outline::Form;

TEST_F(Mechanics, AllThingsFallAlike) {
  const Entity light = add(marble, {0, 0}), heavy = add({.size = {90, 20}, .density = 500}, {200, 0});
  const Entity floating = add(crate, {400, 0}, {.gravity_scale = -0.5F});
  wait(2);
  EXPECT_NEAR(position_of(light).y, gravity * 2 * 2 / 2, 1.5F);
  EXPECT_FLOAT_EQ(body_of(light).velocity.y, gravity * 2);
  EXPECT_EQ(position_of(heavy).y, position_of(light).y);
  EXPECT_NEAR(position_of(floating).y, -position_of(light).y / 2, 0.01F);
}

TEST_F(Mechanics, MassComesFromTheShapes) {
  const auto mass = [this](const auto&... parts) { return mass_of(world, world.spawn(Body{}, parts...)); };
  const Mass of_box = mass(Collider{.size = {64, 32}, .offset = {5, 6}, .density = 3});
  EXPECT_FLOAT_EQ(of_box.kilograms, 6);
  EXPECT_FLOAT_EQ(of_box.inertia, 6 * (64 * 64 + 32 * 32) / 12.0F);
  EXPECT_TRUE(is_near(of_box.center, {5, 6}));
  EXPECT_FLOAT_EQ(mass(Collider{.radius = 32}).inertia, math::pi * 32 * 32 / 2);

  // An L as one concave polygon, and as two boxes and a sensor.
  const Mass drawn =
      mass(Collider{.outline = true}, Outline{Form::polygon, {{0, 0}, {32, 0}, {32, 64}, {96, 64}, {96, 96}, {0, 96}}});
  const Mass built = mass(Collider{.size = {32, 96}, .offset = {16, 48}},
                          ExtraShapes{{{{.size = {64, 32}, .offset = {64, 80}}}, {{.radius = 99, .sensor = true}}}});
  EXPECT_NEAR(drawn.kilograms, 5, 1e-4F);
  EXPECT_NEAR(drawn.inertia, built.inertia, 0.1F);
  EXPECT_TRUE(is_near(drawn.center, built.center));

  Outline rounded{Form::polygon};
  for (int i = 0; i < 200; ++i) {
    rounded.points.push_back(
        Vec2{i < 100 ? 24.0F : -24.0F, 0} +
        Rotation::from_degrees(static_cast<float>(i % 100) * 180 / 99 + (i < 100 ? -90 : 90)).forward() * 16);
  }
  EXPECT_NEAR(
      mass(Collider{.size = {80, 32}, .capsule = true}).inertia / mass(Collider{.outline = true}, rounded).inertia, 1,
      1e-3F);
}

TEST_F(Mechanics, ForcesImpulsesAndDampingFollowNewton) {
  settings().gravity = {};
  const Entity pushed = add({.size = {64, 32}}, {0, 0}), struck = add(crate, {0, 200});
  const Entity slowed = add(marble, {0, 400}, {.velocity = {100, 0}, .spin = 4, .damping = 1, .spin_damping = 2});
  const Entity upright = add(crate, {0, 600}, {.fixed_rotation = true});
  apply_impulse(world, struck, {10, 0}, {0, 184});
  apply_impulse(world, upright, {10, 0}, {0, 584});
  for (int tick = 0; tick < 64; ++tick) {
    apply_force(world, pushed, {20, 0}, position_of(pushed));
    step();
  }
  EXPECT_TRUE(is_near(body_of(pushed).velocity, {10, 0}));
  EXPECT_EQ(body_of(pushed).force, Vec2{});
  EXPECT_TRUE(is_near(position_of(struck), {10, 200}));
  EXPECT_NEAR(body_of(struck).spin, 160 / (32 * 32 / 6.0F), 1e-4F);
  EXPECT_NEAR(math::radians(degrees_of(struck)), body_of(struck).spin, 1e-3F);
  EXPECT_EQ(degrees_of(upright), 0);
  EXPECT_NEAR(body_of(slowed).velocity.x, 100 * math::exp(-1), 0.1F);
  EXPECT_NEAR(body_of(slowed).spin, 4 * math::exp(-2), 0.01F);
}

TEST_F(Mechanics, ABodySpinsAboutItsCentreOfMass) {
  settings().gravity = {};
  const Entity hammer = add({.size = {10, 10}, .offset = {50, 0}}, {0, 0}, {.spin = 3});
  wait(5);
  EXPECT_TRUE(is_near(world.get<Transform>(hammer) * Vec2{50, 0}, {50, 0}, 0.01F));
}

TEST_F(Mechanics, CollisionsKeepMomentum) {
  EXPECT_TRUE(rc::check([this](std::uint64_t seed) {
    Random random = Random::seeded(seed);
    world = World{game, {.tick_rate = 64}};
    settings() = {.gravity = {}, .sleep_seconds = 0};
    std::vector<Entity> bodies;
    for (const float side : {-1.0F, 1.0F}) {
      Collider collider =
          random.chance(0.3F) ? marble : Collider{.size = {random.range(20, 60), 30}, .capsule = random.chance(0.4F)};
      collider.bounce = random.unit();
      collider.density = random.range(1, 9);
      bodies.push_back(add(collider, {side * 60, random.symmetric(10)},
                           {.velocity = {-side * random.range(50, 200), 0}, .spin = random.symmetric(3)}));
    }
    const auto totals = [&] {
      std::array<float, 4> sum{};
      for (const Entity entity : bodies) {
        const Mass mass = mass_of(world, entity);
        const Body& body = body_of(entity);
        sum[0] += mass.kilograms * body.velocity.x;
        sum[1] += mass.kilograms * body.velocity.y;
        sum[2] += mass.kilograms * cross(position_of(entity), body.velocity) + mass.inertia * body.spin;
        sum[3] += mass.kilograms * length_squared(body.velocity) + mass.inertia * body.spin * body.spin;
      }
      return sum;
    };
    const auto before = totals();
    const Vec2 velocity = body_of(bodies[0]).velocity;
    wait(1.5F);
    const auto after = totals();
    RC_ASSERT(body_of(bodies[0]).velocity != velocity);
    RC_ASSERT(distance({before[0], before[1]}, {after[0], after[1]}) < 0.05F);
    RC_ASSERT(math::abs(after[2] - before[2]) < 0.03F * 30 * 200 * 9);
    RC_ASSERT(after[3] < 1.15F * before[3]);
  }));
}

TEST_F(Mechanics, EqualBallsThatBounceFullySwapSpeeds) {
  settings().gravity = {};
  const Entity cue = add({.radius = 16, .bounce = 1}, {0, 0}, {.velocity = {300, 0}}), target = add(marble, {100, 0});
  wait(1);
  EXPECT_TRUE(is_near(body_of(cue).velocity, {0, 0}, 0.1F));
  EXPECT_TRUE(is_near(body_of(target).velocity, {300, 0}, 0.1F));
}

TEST_F(Mechanics, FrictionLetsGoAtItsAngle) {
  const float critical = math::degrees(math::atan(0.6F));
  for (const float degrees : {critical - 0.5F, critical + 0.5F, -critical + 0.5F, -critical - 0.5F}) {
    world = World{game, {.tick_rate = 64}};
    const Rotation slope = Rotation::from_degrees(degrees);
    world.spawn(Transform{{}, slope}, Collider{.size = {4000, 20}});
    const Vec2 start = slope * Vec2{0, -18};
    const Entity block = world.spawn(Transform{start, slope}, Collider{.size = {40, 16}}, Body{});
    wait(4);
    const float push = gravity * (math::abs(slope.sin) - 0.6F * slope.cos);
    EXPECT_NEAR(distance(position_of(block), start), math::max(push, 0.0F) * 4 * 4 / 2, 0.5F) << degrees;
  }
}

TEST_F(Mechanics, ABallRollsDownASlopeAtTwoThirdsOfSliding) {
  const Rotation slope = Rotation::from_degrees(20);
  world.spawn(Transform{{}, slope}, Collider{.size = {4000, 20}});
  const Entity ball = add(marble, slope * Vec2{0, -26});
  wait(2);
  EXPECT_NEAR(length(body_of(ball).velocity), 2 * gravity * slope.sin * 2 / 3, 0.5F);
  EXPECT_NEAR(body_of(ball).spin * 16, length(body_of(ball).velocity), 0.5F);
}

TEST_F(Mechanics, ABounceReachesTheSquareOfItsShare) {
  add_floor();
  for (const float bounce : {0.0F, 0.5F, 0.8F, 1.0F}) {
    for (Collider collider : {marble, crate}) {
      collider.bounce = bounce;
      const Entity body = add(collider, {0, -16 - 320});
      while (body_of(body).velocity.y > 0.01F || position_of(body).y < -100) step();
      float highest = 0;
      for (int tick = 0; tick < 100; ++tick, step()) highest = math::max(highest, -16 - position_of(body).y);
      EXPECT_NEAR(highest, 320 * bounce * bounce, 8) << bounce;
      EXPECT_NEAR(degrees_of(body), 0, 4) << bounce;
      world.destroy(body);
    }
  }
}

TEST_F(Mechanics, AStackOfTwentyStandsForAMinute) {
  settings().sleep_seconds = 0;
  add_floor();
  const std::vector<Entity> stack = add_stack(20);
  // No stack in a game is perfect.
  for (Random random; const Entity entity : stack) world.edit<Transform>(entity).position.x += random.symmetric(1);
  const Vec2 top = position_of(stack.back());
  wait(60);
  EXPECT_TRUE(is_near(position_of(stack.back()), top, 3));
  EXPECT_LT(length(body_of(stack.back()).velocity), 0.1F);
}

TEST_F(Mechanics, EveryShapeComesToRestOnEveryFloor) {
  const Outline wedge{Form::polygon, {{-20, 10}, {0, -14}, {20, 10}}};
  const Outline arch{Form::polygon,
                     {{-20, -10}, {20, -10}, {20, 10}, {10, 10}, {10, 0}, {-10, 0}, {-10, 10}, {-20, 10}}};
  const std::array<std::pair<Collider, Outline>, 5> shapes{{{{.radius = 10}, {}},
                                                            {{.size = {40, 20}}, {}},
                                                            {{.size = {50, 20}, .capsule = true}, {}},
                                                            {{.outline = true}, wedge},
                                                            {{.outline = true}, arch}}};
  const std::array<std::pair<Collider, Outline>, 4> floors{
      {{{.size = {900, 20}, .offset = {0, 10}}, {}},
       {{.size = {900, 20}, .offset = {0, 10}, .capsule = true}, {}},
       {{.outline = true}, {Form::polygon, {{-450, 0}, {450, 0}, {0, 90}}}},
       {{.outline = true}, {Form::polyline, {{-450, 0}, {-3, 0}, {8, 0}, {450, 0}}}}}};
  for (const auto& [floor, floor_outline] : floors) {
    for (const auto& [collider, outline] : shapes) {
      world = World{game, {.tick_rate = 64}};
      world.spawn(floor, floor_outline);
      const Entity body = world.spawn(Transform{{0, -60}, Rotation::from_degrees(12)}, collider, outline, Body{});
      wait(4);
      EXPECT_NEAR(position_of(body).y, -10, 0.1F) << to_string(floor) << to_string(collider);
      EXPECT_TRUE(sleeps(body)) << to_string(floor) << to_string(collider);
    }
  }
}

TEST_F(Mechanics, ThingsSlideOverSeamsWithoutABump) {
  for (const bool is_chain : {false, true}) {
    for (Collider collider : {crate, marble, Collider{.size = {50, 32}, .capsule = true}}) {
      world = World{game, {.tick_rate = 64}};
      Outline chain{Form::polyline};
      for (float x = -64; x < 3200; x += 16) {
        is_chain ? void(chain.points.push_back({x, 0})) : void(world.spawn(Transform{{x, 8}}, Collider{}));
      }
      world.spawn(Collider{.outline = true}, chain);
      collider.friction = 0;
      const Entity body = add(collider, {0, -16}, {.velocity = {333, 0}});
      for (int tick = 0; tick < 500; ++tick, step())
        ASSERT_NEAR(position_of(body).y, -16, 0.1F) << is_chain << to_string(collider);
      EXPECT_NEAR(body_of(body).velocity.x, 333, 1) << is_chain << to_string(collider);
    }
  }
}

TEST_F(Mechanics, AKinematicBodyCarriesAndIsNotMoved) {
  const Entity lift = add({.size = {200, 20}}, {0, 10}, {.velocity = {20, -40}, .kinematic = true});
  const Entity load = add({.size = {32, 32}, .density = 100}, {0, -16}, {.velocity = {20, -40}});
  wait(2);
  EXPECT_TRUE(is_near(position_of(lift), {40, -70}));
  EXPECT_TRUE(is_near(position_of(load), {40, -96}, 0.1F));
}

TEST_F(Mechanics, NothingTunnelsThroughAWall) {
  EXPECT_TRUE(rc::check([this](std::uint64_t seed) {
    Random random = Random::seeded(seed);
    world = World{game, {.tick_rate = 64}};
    world.spawn(Collider{.outline = true},
                Outline{Form::polyline, {{-200, -200}, {200, -200}, {200, 200}, {-200, 200}, {-200, -200}}});
    Collider collider = random.chance(0.3F) ? Collider{.radius = random.range(1, 10)}
                                            : Collider{.size = {random.range(4, 60), random.range(2, 10)},
                                                       .capsule = random.chance(0.3F)};
    collider.bounce = random.unit();
    const Entity shot =
        add(collider, {}, {.velocity = random.direction() * random.range(500, 30'000), .spin = random.symmetric(60)});
    for (int tick = 0; tick < 100; ++tick, step()) RC_ASSERT(Box::around({}, {200, 200}).contains(position_of(shot)));
  }));
}

TEST_F(Mechanics, ABulletHitsOtherBodiesToo) {
  add_floor();
  for (const bool is_asleep : {false, true}) {
    const Entity plank = add({.size = {4, 100}}, {500, -50});
    wait(is_asleep ? 1.0F : 0.1F);
    ASSERT_EQ(sleeps(plank), is_asleep);
    const Entity shot = add({.radius = 2}, {0, -50}, {.velocity = {20'000, 0}, .bullet = true});
    step(3);
    EXPECT_LT(position_of(shot).x, position_of(plank).x);
    EXPECT_GT(body_of(plank).velocity.x, 100);
    world.destroy(shot), world.destroy(plank);
  }
}

TEST_F(Mechanics, ABulletHitsWhatComesAtIt) {
  settings().gravity = {};
  for (int gap = 100; gap < 150; ++gap) {
    const Entity shot = add({.radius = 1}, {}, {.velocity = {2000, 0}, .bullet = true});
    const Entity target = add({.size = {8, 40}}, to_vec2({gap, 0}), {.velocity = {-600, 0}});
    step(6);
    EXPECT_LT(position_of(shot).x, position_of(target).x) << gap;
    world.destroy(shot), world.destroy(target);
  }
}

TEST_F(Mechanics, NothingFallsThroughAThinLift) {
  for (const float rising : {0.0F, 60.0F}) {
    for (int height = 300; height < 600; height += 11) {
      world = World{game, {.tick_rate = 60}};
      const Entity lift = add({.size = {90, 4}}, {}, {.velocity = {0, -rising}, .kinematic = true});
      const Entity box = add({.size = {8, 8}}, to_vec2({0, -height}));
      wait(2.5F);
      EXPECT_NEAR(position_of(box).y, position_of(lift).y - 6, 0.5F) << rising << ' ' << height;
    }
  }
}

TEST_F(Mechanics, ARiderDoesNotKnockCargoOffAPlatform) {
  const Body moving{.velocity = {120, 0}};
  add({.size = {200, 10}}, {0, 5}, {.velocity = moving.velocity, .kinematic = true});
  const Entity hero = world.spawn(Transform{{0, -8}}, Collider{.size = {10, 16}}, Character{});
  step(3);
  const Entity cargo = add({.size = {16, 16}}, position_of(hero) - Vec2{13.2F, 0}, moving);
  wait(1);
  EXPECT_NEAR(position_of(hero).x - position_of(cargo).x, 13.2F, 0.3F);
}

TEST_F(Mechanics, AOneWaySurfaceBlocksOnlyFromAbove) {
  settings().gravity = {};
  world.spawn(Collider{.size = {64, 16}, .one_way = true});
  for (const Collider& collider : {crate, marble}) {
    for (const float speed : {60.0F, 3000.0F}) {
      for (const Vec2 way : {Vec2{0, 1}, Vec2{0, -1}, Vec2{1, 0}, Vec2{-1, 0}}) {
        const Entity body = add(collider, way * -100, {.velocity = way * speed});
        wait(200 / speed);
        EXPECT_EQ(dot(position_of(body), way) < 0, way.y > 0) << speed << to_string(way);
        EXPECT_EQ(body_of(body).velocity == way * speed, way.y <= 0) << speed << to_string(way);
        world.destroy(body);
      }
    }
  }
}

TEST_F(Mechanics, LayersOwnersAndSensorsDoNotBlock) {
  const Entity floor = add_floor({.layers = 2});
  int overlaps = 0;
  game.on<OverlapBegan>([&](World&, const OverlapBegan&) { ++overlaps; });
  const Entity held = add(crate, {0, -16}), masked = add({.mask = 1}, {100, -16}),
               owned = add({.owner = floor}, {200, -16});
  const Entity ghost = add({.sensor = true}, {300, -16});
  world.spawn(Transform{{100, 200}}, Collider{.sensor = true});
  wait(2);
  EXPECT_NEAR(position_of(held).y, -16, 0.1F);
  for (const Entity entity : {masked, owned, ghost}) EXPECT_GT(position_of(entity).y, 500);
  EXPECT_EQ(overlaps, 2);
}

TEST_F(Mechanics, ALevelsTimeScaleAndSettingsAreItsOwn) {
  const Level moon = world.add_level("moon");
  world.keep_awake(moon);
  world.edit<PhysicsSettings>(moon).gravity = {0, 2};
  world.edit<TimeScale>(moon).scale = 0.5F;
  const Entity here = add(marble, {}), there = world.spawn_in(moon, marble, Body{});
  wait(1);
  EXPECT_NEAR(body_of(here).velocity.y, 320, 0.01F);
  EXPECT_NEAR(body_of(there).velocity.y, 32, 0.01F);
}

}  // namespace
}  // namespace orrery::test
