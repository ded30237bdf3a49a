#include <algorithm>

#include "orrery/physics/physics.hpp"
#include "orrery/scene/lifetime.hpp"
#include "orrery/scene/tile_map.hpp"
#include "orrery/world/history.hpp"
#include "scene/fixture.hpp"

namespace orrery::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Shot {};
ORRERY_DESCRIBE(Shot);
struct Target {};
ORRERY_DESCRIBE(Target);

const Collider ball{.radius = 5, .sensor = true};
const Collider zone{.sensor = true};

struct Overlaps : Fixture<physics> {
  Overlaps() {
    game.on<OverlapBegan>([this](World& /*now*/, const OverlapBegan& event) { note("+", event.a, event.b); });
    game.on<OverlapEnded>([this](World& /*now*/, const OverlapEnded& event) { note("-", event.a, event.b); });
  }

  void note(const char* sign, Entity a, Entity b) { log.push_back(concat(sign, a.index, b.index, "@", world.tick())); }
  /// Whether two colliders are found to overlap.
  bool meet(const Collider& a, const Transform& a_at, const Collider& b, const Transform& b_at = {}) {
    const Entity first = world.spawn(a, a_at, Displacement{}), second = world.spawn(b, b_at);
    step();
    const bool met = contacts_of(world, first).contains(second);
    world.destroy(first);
    world.destroy(second);
    return met;
  }

  std::vector<std::string> log;
};

TEST_F(Overlaps, APassBeginsAndEndsOnceAndEndsComeFirst) {
  world.spawn(zone, Transform{{-20, 0}}, Velocity{{64, 0}});
  world.spawn(zone);
  world.spawn(Collider{}, Transform{{31, 0}});
  step(40);
  EXPECT_THAT(log, ElementsAre("+01@4", "-01@35", "+02@35"));
}

TEST_F(Overlaps, ShapesAreExactAndTurnWithTheirEntity) {
  EXPECT_TRUE(meet(ball, {{12.9F, 0}}, zone));
  EXPECT_FALSE(meet(ball, {{13, 0}}, zone)) << "they only touch";
  EXPECT_FALSE(meet(ball, {{12, 12}}, zone)) << "off the corner";
  EXPECT_TRUE(meet(ball, {{11, 11}}, zone));
  EXPECT_TRUE(meet(ball, {}, ball)) << "on one spot";
  EXPECT_TRUE(meet(ball, {{15, 0}}, zone, {{}, Rotation::from_degrees(45)}));
  EXPECT_TRUE(meet(ball, {{0, 50}}, {.offset = {50, 0}}, {{}, Rotation::from_degrees(90)}));
}

TEST_F(Overlaps, EachMustBeInTheOthersMask) {
  EXPECT_TRUE(meet({.layers = 2, .mask = 4}, {}, {.layers = 4, .mask = 2}));
  EXPECT_FALSE(meet({.layers = 2, .mask = 4}, {}, {.layers = 4, .mask = 1}));
  EXPECT_FALSE(meet({.layers = 2, .mask = 1}, {}, {.layers = 4, .mask = 2}));
}

TEST_F(Overlaps, OwnersOtherLevelsAndPairsOfWallsAreLeftOut) {
  const Entity ship = world.spawn(Collider{});
  world.spawn(Collider{.sensor = true, .owner = ship}, Displacement{});
  world.spawn(Collider{});
  const Level cellar = world.add_level("cellar");
  world.keep_awake(cellar);
  world.spawn_in(cellar, zone);
  step();
  EXPECT_THAT(log, ElementsAre("+12@0"));
}

TEST_F(Overlaps, DestroyingOrLeavingTheLevelEndsAContactEvenAsItFreezes) {
  const Entity hero = world.spawn(Player{0}, ball, Displacement{});
  const Entity coin = world.spawn(ball, Transform{{-8, 0}});
  world.spawn(ball, Transform{{8, 0}});
  game.step(world, joining());
  world.destroy(coin);
  step();
  world.move_to(hero, world.add_level("cellar"));
  step();
  EXPECT_TRUE(world.frozen(main_level));
  EXPECT_THAT(log, ElementsAre("+01@0", "+02@0", "-01@1", "-02@2"));
}

TEST_F(Overlaps, DiscardingALevelEndsItsContacts) {
  const Level pond = world.add_level("pond");
  const Entity hero = world.spawn_in(pond, Player{0}, ball, Displacement{});
  world.spawn_in(pond, zone);
  world.spawn(zone);
  game.step(world, joining());
  world.move_to(hero, main_level);
  world.discard(pond);
  step(2);
  EXPECT_THAT(log, ElementsAre("+01@0", "-01@1", "+02@1"));
}

TEST(OverlapEvents, EndsComeFirstWhateverTheOrderOfListenersAndLevels) {
  Game game{"test"};
  std::string log;
  game.on<OverlapBegan>([&log](World& /*now*/, const OverlapBegan& /*event*/) { log += '+'; });
  game.add(physics);
  game.on<OverlapEnded>([&log](World& /*now*/, const OverlapEnded& /*event*/) { log += '-'; });
  World world{game};
  const Level pond = world.add_level("pond");
  const Entity hero = world.spawn_in(pond, Player{0}, ball, Displacement{});
  world.spawn_in(pond, zone);
  world.spawn(zone);
  game.step(world, joining());
  world.move_to(hero, main_level);
  game.step(world);
  EXPECT_EQ(log, "+-+");
}

TEST_F(Overlaps, WhatLeavesALongFrozenLevelEndsItsContactsAgainAfterARollback) {
  const Level attic = world.add_level("attic");
  const Entity first = world.spawn_in(attic, zone), second = world.spawn_in(attic, zone);
  const Entity third = world.spawn_in(attic, zone);
  world.keep_awake(attic);
  step();
  world.keep_awake(attic, false);
  step(3);
  log.clear();
  EXPECT_THAT(contacts_of(world, second), ElementsAre(first, third));
  world.move_to(first, main_level);
  History history{world};
  step(2);
  EXPECT_THAT(contacts_of(world, second), ElementsAre(third));
  history.restore(4);
  EXPECT_THAT(contacts_of(world, second), ElementsAre(first, third));
  step();
  EXPECT_THAT(log, ElementsAre("-01@4", "-02@4", "-01@4", "-02@4"));
}

TEST_F(Overlaps, ARadiusMakesACircleAndTwoShapesAreAFault) {
  EXPECT_TRUE(meet({.radius = 40}, {{45, 0}}, zone));
  EXPECT_FALSE(meet({.radius = 40}, {{45, 45}}, zone));
  for (const Collider& both : {Collider{.size = {4, 4}, .radius = 2}, Collider{.radius = 2, .outline = true},
                               Collider{.size = {4, 4}, .outline = true}}) {
    const Entity entity = world.spawn(both);
    EXPECT_THAT(fault_of([&] { step(); }), HasSubstr("give only one"));
    world.destroy(entity);
  }
}

TEST_F(Overlaps, OneShotTakesOneOfTwoTargets) {
  on_overlap<Shot, Target>(game, [](World& now, Entity shot, Entity target) {
    EXPECT_TRUE(now.has<Shot>(shot));
    now.destroy(shot);
    now.destroy(target);
  });
  const Entity first = world.spawn(Target{}, ball), second = world.spawn(Target{}, ball);
  world.spawn(Shot{}, ball);
  step();
  EXPECT_FALSE(world.alive(first));
  EXPECT_TRUE(world.alive(second));
}

TEST_F(Overlaps, AConcaveOutlineHoldsOnlyItsInside) {
  const Collider drawn{.outline = true, .sensor = true};
  const Outline cup{Outline::Form::polygon, {{0, 0}, {0, 90}, {90, 90}, {90, 0}, {60, 0}, {60, 60}, {30, 60}, {30, 0}}};
  const Entity area = world.spawn(drawn, MapObject{.outline = cup});
  EXPECT_THAT(overlapping(world, ball, {{15, 30}}), ElementsAre(area));
  EXPECT_THAT(overlapping(world, ball, {{45, 75}}), ElementsAre(area));
  EXPECT_THAT(overlapping(world, ball, {{45, 30}}), ElementsAre());
  EXPECT_TRUE(fits(world, ball, {{15, 30}})) << "a sensor is not solid";
}

TEST_F(Overlaps, AWallMovedThroughAReferenceKeptAcrossAQueryIsFound) {
  const Entity wall = world.spawn(Collider{});
  world.spawn(ball, Transform{{100, 0}});
  Transform& at = world.edit<Transform>(wall);
  if (fits(world, {}, {{100, 0}})) at.position = {100, 0};
  step();
  EXPECT_THAT(log, ElementsAre("+01@0"));
}

TEST_F(Overlaps, NonsenseIsAFaultThatNamesTheEntity) {
  const Entity flat = world.spawn(Collider{.size = {4, 0}});
  EXPECT_THAT(fault_of([&] { step(); }), HasSubstr("entity 0v1: its collider needs a positive size"));
  world.add(flat, Collider{});
  world.edit<Transform>(flat).position.x = math::infinity;
  EXPECT_THAT(fault_of([&] { step(); }), HasSubstr("not at a finite position"));
}

/// The distance between two upright boxes or circles, the plain way; negative if they overlap.
float gap_between(const Collider& a, const Collider& b, Vec2 apart) {
  const auto half = [](const Collider& c) { return c.radius == 0 ? c.size / 2 : Vec2{}; };
  const Vec2 gap = Vec2{math::abs(apart.x), math::abs(apart.y)} - half(a) - half(b);
  return length(upper_of(gap, {})) + math::min(0.0F, math::max(gap.x, gap.y)) - a.radius - b.radius;
}

Collider any_collider(Random& random) {
  const float largest = random.chance(0.05F) ? 200 : 20;
  Collider collider = random.chance(0.5F) ? Collider{.size = random.point_in({{1, 1}, {largest, largest}})}
                                          : Collider{.radius = random.range(1, largest / 2)};
  collider.layers = 1 + random.below(7);
  collider.mask = 1 + random.below(7);
  collider.sensor = true;
  return collider;
}

TEST_F(Overlaps, ContactsAndQueriesAgreeWithBruteForce) {
  std::size_t found = 0;
  const auto property = [&](std::uint64_t seed) {
    Random random = Random::seeded(seed);
    World crowd{game};
    const Box area{{-100, 20}, {300, 320}};
    const Wrap wrap{
        {area.min, area.min + area.size() * Vec2{random.chance(0.6F) ? 1.0F : 0, random.chance(0.6F) ? 1.0F : 0}}};
    crowd.edit<Wrap>(main_level) = wrap;
    std::vector<Entity> all(random.below(70));
    for (Entity& entity : all) {
      entity = crowd.spawn(any_collider(random));
      crowd.edit<Transform>(entity).position = random.point_in(area);
      if (random.chance(0.6F)) crowd.add(entity, Velocity{random.direction() * 900});
    }
    run_ticks(game, crowd, 2);

    const List<Contact>& pairs = crowd.get<Contacts>(main_level).pairs;
    found += pairs.size();
    RC_ASSERT(std::adjacent_find(pairs.begin(), pairs.end(), std::greater_equal{}) == pairs.end());
    for (const Entity a : all) {
      const Collider& first = crowd.get<Collider>(a);
      const List<Entity> near = overlapping(crowd, first, crowd.get<Transform>(a));
      for (const Entity b : all) {
        const Collider& second = crowd.get<Collider>(b);
        const Vec2 apart = wrap.shortest(crowd.get<Transform>(a).position, crowd.get<Transform>(b).position);
        const float gap = gap_between(first, second, apart);
        if (math::abs(gap) < 0.05F) continue;
        const bool meets = gap < 0 && (first.layers & second.mask) != 0 && (second.layers & first.mask) != 0;
        RC_ASSERT(near.contains(b) == meets);
        if (a < b) RC_ASSERT(pairs.contains({a, b}) == meets);
      }
    }
  };
  EXPECT_TRUE(rc::check(property));
  EXPECT_GT(found, 300U);
}

TEST_F(Overlaps, ACrowdOnOneSpotAndOneFlungFarAreAllFound) {
  for (int i = 0; i < 60; ++i) world.spawn(ball, Displacement{});
  for (int i = 0; i < 2; ++i) world.spawn(ball, Transform{{1e30F, -1e30F}}, Displacement{});
  step();
  EXPECT_EQ(world.get<Contacts>(main_level).pairs.size(), 60U * 59 / 2 + 1);
}

TEST_F(Overlaps, ResumeExactly) {
  world.edit<Wrap>(main_level).area = {{0, 0}, {200, 200}};
  game.system(Phase::control, [](World& now, Random& random) {
    const Entity entity = now.spawn(Shot{}, Lifetime{0.5F});
    now.add(entity, any_collider(random)).sensor = random.chance(0.5F);
    now.edit<Transform>(entity).position = random.point_in({{0, 0}, {200, 200}});
    if (random.chance(0.7F)) now.add(entity, Velocity{random.direction() * 200, 3});
  });
  on_overlap<Shot, Shot>(game, [](World& now, Entity a, Entity /*b*/) {
    if (now.random().chance(0.3F)) now.destroy(a);
  });
  step(30);
  log.clear();
  EXPECT_TRUE(resumes_exactly(game, world, 60));
  EXPECT_FALSE(log.empty());
}

}  // namespace
}  // namespace orrery::test
