// Characters among bodies: riding, pushing, and being in the way.

#include "character_fixture.hpp"
#include "orrery/scene/rewind.hpp"

namespace orrery::test {
namespace {

struct Riding : CharacterFixture {};

TEST_F(Riding, ItIsGroundedOnEveryTickOfAOneWayLiftsRoundTrip) {
  for (const float speed : {20.0F, 400.0F}) {
    const Entity lift = add_platform({}, {}, true);
    add_hero({10, 0});
    for (const Vec2 way : {Vec2{0, -1}, Vec2{0, 1}, Vec2{0, -1}, Vec2{}, Vec2{1, 1}, Vec2{-1, -1}}) {
      world.edit<Body>(lift).velocity = way * speed;
      EXPECT_TRUE(stays_grounded(50));
      EXPECT_TRUE(is_near(feet(), position_of(lift) + Vec2{10, 0}, 0.05F));
    }
    world.destroy(lift);
  }
}

TEST_F(Riding, ARisingOneWayLiftPicksItUpAndASinkingOneLetsItThrough) {
  add_floor();
  add_hero({});
  const Entity lift = add_platform({0, 20}, {0, -200}, true);
  wait(1);
  EXPECT_EQ(state().ground, lift);
  world.edit<Body>(lift).velocity = {0, 100};
  step(2);
  control().drop = true;
  step();
  control().drop = false;
  wait(2);
  EXPECT_NEAR(feet().y, 0, 0.05F);
  EXPECT_FALSE(squeezed_by);
}

TEST_F(Riding, AJumpFromAMovingPlatformComesDownOnTheSameSpot) {
  const Entity platform = add_platform({}, {});
  add_hero({});
  world.edit<Body>(platform).velocity = {90, 0};
  EXPECT_NEAR(height_of_jump(60), 56, 0.1F);
  EXPECT_TRUE(is_near(feet(), position_of(platform), 1.5F));
}

TEST_F(Riding, APlatformThatTurnsOrIsMovedByItsTransformCarriesItToo) {
  const Entity platform = add_platform({}, {});
  add_hero({20, 0});
  for (const float spin : {0.5F, -0.5F}) {
    world.edit<Body>(platform).spin = spin;
    EXPECT_TRUE(stays_grounded(64));
  }
  EXPECT_TRUE(is_near(feet(), {20, 0}, 1));
  world.remove<Body>(platform);
  world.edit<Transform>(platform) = {};
  add_hero({20, 0});
  for (const Vec2 move : {Vec2{3, -6}, Vec2{-3, 6}, Vec2{}}) {
    for (int tick = 0; tick < 10; ++tick) {
      world.edit<Transform>(platform).position += move;
      EXPECT_TRUE(stays_grounded(1));
      EXPECT_TRUE(is_near(feet(), position_of(platform) + Vec2{20, 0}, 0.05F));
    }
  }
  world.edit<Transform>(platform).position.x += 500;
  step();
  EXPECT_FALSE(state().grounded());
  EXPECT_NEAR(feet().x, 20, 0.05F);
}

TEST_F(Riding, NoExtremeInItsStateOrHistoryDoesWorseThanAFault) {
  add_floor();
  add_platform({0, -8}, {10, 0});
  add_hero({0, -8}, {.steer = {1, 0}});
  add({}, {16, -16});
  world.add(hero, Rewindable{});
  step(4);
  const auto try_each = [this]<class T>(const T& sound) {
    std::size_t count = 0;
    T counted = sound;
    visit_each(type_of<T>(), &counted, type_of<float>(), [&count](void* /*number*/) { ++count; });
    for (std::size_t spoilt = 0; spoilt < count; ++spoilt) {
      for (const float extreme : {0.0F, -1.0F, 1e-40F, 1e9F, -3e38F, math::infinity, math::infinity * 0}) {
        World copy = world;
        std::size_t index = 0;
        visit_each(type_of<T>(), &copy.edit<T>(hero), type_of<float>(), [&index, spoilt, extreme](void* number) {
          if (index++ == spoilt) *static_cast<float*>(number) = extreme;
        });
        copy.edit<Character>(hero).jump = true;
        const std::string fault = fault_of([&] { run_ticks(game, copy, 3); });
        EXPECT_TRUE(fault == "no fault" ? math::is_finite(length(copy.get<Transform>(hero).position))
                                        : fault.find(to_string(hero)) != std::string::npos)
            << spoilt << " = " << extreme << ": " << fault;
      }
    }
  };
  try_each(state());
  try_each(world.get<Rewindable>(hero));
}

TEST_F(Riding, APlatformThatIsRewoundTakesItsRiderBack) {
  const Entity platform = add_platform({}, {64, -64}, true);
  world.add<Rewindable>(platform);
  wait(1);
  add_hero(position_of(platform) - Vec2{0, 1});
  for (int tick = 0; tick < 60; ++tick) {
    rewind(world, platform, world.dt());
    step();
  }
  EXPECT_TRUE(is_near(position_of(platform), {5, -5}));
  EXPECT_NEAR(feet().y, -5, 0.05F);
  EXPECT_NEAR(feet().x, 5, 15);
}

TEST_F(Riding, APlatformPushesItAndThenSqueezesItButNotIntoTheWall) {
  add_floor();
  add_wall({{60, -100}, {61, 0}});
  add_hero({});
  const Entity ram = add({.size = {40, 60}}, {-40, -30}, {.velocity = {64, 0}, .kinematic = true});
  wait(1);
  EXPECT_TRUE(is_near(feet(), {50, 0}, 0.05F));
  EXPECT_FALSE(squeezed_by);
  step(12);
  EXPECT_EQ(squeezed_by, ram);
  EXPECT_TRUE(is_near(feet(), {54, 0}, 0.05F));
}

TEST_F(Riding, ALiftSqueezesItAgainstACeilingUnlessTheLiftIsOneWay) {
  add_wall({{-100, -50}, {100, -40}});
  for (const bool one_way : {true, false}) {
    const Entity lift = add_platform({}, {}, one_way);
    add_hero({});
    world.edit<Body>(lift).velocity = {0, -64};
    step(27);
    EXPECT_EQ(squeezed_by, one_way ? Entity{} : lift);
    EXPECT_GT(feet().y, -24.05F);
    world.destroy(lift);
  }
}

TEST_F(Riding, ACrateOnTheFloorDoesNotGroundACharacterInTheAir) {
  add_floor();
  const Entity box = add(crate, {22, -16});
  add_hero({}, {.jump = true});
  for (int tick = 0; tick < 35; ++tick) {
    step();
    EXPECT_FALSE(state().grounded());
    EXPECT_FALSE(touches_of(world, box).empty());
  }
}

TEST_F(Riding, StandingOnTwoBoxesAndLeavingOneKeepsItGrounded) {
  add_floor();
  const Entity left = add(crate, {-17, -16}), right = add(crate, {17, -16});
  wait(0.2F);
  add_hero({0, -32});
  step(4);
  EXPECT_TRUE(stays_grounded(100));
  EXPECT_TRUE(sleeps(left) && sleeps(right));
  for (const auto& [way, box] : {std::pair{1.0F, right}, {-1.0F, left}}) {
    control().steer = {way, 0};
    EXPECT_TRUE(stays_grounded(way > 0 ? 12 : 26));
    EXPECT_EQ(state().ground, box);
  }
  add_hero({0, -32});
  step(4);
  world.destroy(state().ground);
  EXPECT_TRUE(stays_grounded(20));
}

TEST_F(Riding, ItPushesWhatItIsStrongEnoughFor) {
  add_floor();
  for (const Collider& load :
       {Collider{.size = {24, 24}}, Collider{.radius = 12}, Collider{.size = {24, 24}, .density = 9}}) {
    const Entity body = add(load, {30, -12});
    wait(1);
    add_hero({}, {.steer = {1, 0}});
    EXPECT_TRUE(stays_grounded(128));
    EXPECT_NEAR(feet().x + 18, position_of(body).x, 3);
    EXPECT_TRUE(load.density > 1 ? feet().x < 13 : feet().x > 180) << feet().x;
    world.destroy(body);
  }
}

TEST_F(Riding, TopDownItPushesBodiesButNotThroughWalls) {
  settings().gravity = {};
  add_wall({{-50, 80}, {50, 81}});
  const Entity box = add({}, {0, 20}, {.damping = 4});
  add_hero({}, {.gravity = {}, .steer = {0, 1}});
  wait(3);
  EXPECT_TRUE(is_near(position_of(box), {0, 72}, 2));
  EXPECT_TRUE(is_near(feet(), {0, 64}, 0.5F));
}

TEST_F(Riding, ABallStopsAgainstItAndACrateSleepsOnItsHeadUntilItLeaves) {
  add_floor();
  add_hero({});
  const Entity ball = add({.radius = 6}, {-60, -6}, {.velocity = {300, 0}}), box = add({}, {0, -40});
  wait(3);
  EXPECT_LT(position_of(ball).x, -11.5F);
  EXPECT_TRUE(is_near(position_of(box), {0, -24}, 0.3F));
  EXPECT_TRUE(sleeps(box));
  EXPECT_TRUE(is_near(feet(), {}));
  control().steer = {1, 0};
  wait(3);
  EXPECT_NEAR(position_of(box).y, -8, 1);
  EXPECT_GT(feet().x, 80);
}

TEST_F(Riding, ItsWeightTipsASeesawAndAHeavierLoadLiftsIt) {
  const Entity plank = add({.size = {160, 6}}, {0, 3});
  world.add(plank, Joint{.anchor_b = {0, 3}, .limit = {-15, 15}});
  add_hero({-60, 0});
  EXPECT_TRUE(stays_grounded(128));
  EXPECT_NEAR(degrees_of(plank), -15, 1);
  add({.density = 3}, {60, -26});
  EXPECT_TRUE(stays_grounded(128));
  EXPECT_LT(feet().y, -10);
}

TEST_F(Riding, ItRidesACrateThatRidesALift) {
  add_platform({}, {0, -64});
  const Entity box = add(crate, {0, -16}, {.velocity = {0, -64}});
  add_hero({0, -33});
  EXPECT_TRUE(stays_grounded(128));
  EXPECT_TRUE(is_near(position_of(box), {0, -145}, 0.5F));
  EXPECT_TRUE(is_near(feet(), {0, -161}, 0.5F));
}

TEST_F(Riding, ACrowdAmongBodiesResumesExactly) {
  add_map({"#            #", "#            #", "#   ==       #", "#        /L  #", "##############"});
  add_platform({100, 60}, {3, -12}, true);
  for (const float x : {40.0F, 90.0F, 190.0F}) {
    add(x < 100 ? Collider{} : Collider{.radius = 7}, {x, 30});
    world.spawn(Transform{{x, 64}}, Character{}, square_feet, Rewindable{.seconds = 0.5F});
  }
  game.system(Phase::control, [](World& now, Query<Entity, Character> characters, Random& random) {
    for (auto [entity, character] : characters) {
      if (now.tick() < 70) continue;  // The bodies fall asleep on their heads.
      if (random.chance(0.05F)) character.steer = random.direction();
      character.jump = random.chance(0.1F) != character.jump;
      character.drop = random.chance(0.02F);
      if (random.chance(0.01F)) rewind(now, entity, 0.3F);
    }
  });
  EXPECT_TRUE(resumes_exactly(game, world, 300));
}

struct Jostling : CharacterFixture {
  Jostling() { game.add(jostling); }
};

TEST_F(Jostling, OnePushesAnotherAsFarAsAWall) {
  add_floor();
  add_wall({{60, -64}, {76, 0}});
  const Entity foe = world.spawn(Transform{{20, 0}}, Character{}, square_feet);
  add_hero({});
  control().steer = {1, 0};
  step(16);
  EXPECT_TRUE(resumes_exactly(game, world, 16));
  step(128);
  EXPECT_TRUE(is_near(position_of(foe), {54, 0}, 0.25F));
  EXPECT_LT(feet().x, 47);
  control().steer = {};
  step(64);
  EXPECT_TRUE(is_near(feet(), {42, 0}, 0.25F));
}

TEST_F(Jostling, OneSlidesOffTheHeadOfAnother) {
  add_floor();
  const Entity foe = world.spawn(Transform{}, Character{}, square_feet);
  add_hero({2, -40});
  step(64);
  EXPECT_TRUE(state().grounded());
  EXPECT_TRUE(is_near(feet() - position_of(foe), {12, 0}, 0.25F));
}

TEST_F(Jostling, TopDownTheyPartInAnyDirectionButASensorStays) {
  const auto add_at = [this](Vec2 position, bool is_sensor) {
    return world.spawn(Transform{position}, Character{.gravity = {}}, Collider{.radius = 6, .sensor = is_sensor});
  };
  const Entity upper = add_at({0, -1}, false), lower = add_at({0, 1}, false), ghost = add_at({1, 0}, true);
  step(8);
  EXPECT_TRUE(is_near(position_of(upper), {0, -6}, 0.25F));
  EXPECT_TRUE(is_near(position_of(lower), {0, 6}, 0.25F));
  EXPECT_EQ(position_of(ghost), (Vec2{1, 0}));
}

}  // namespace
}  // namespace orrery::test
