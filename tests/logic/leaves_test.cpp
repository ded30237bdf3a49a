#include "orrery/logic/actor.hpp"
#include "orrery/logic/navigation.hpp"
#include "thinking.hpp"

namespace orrery::test {
namespace {

class Leaves : public Thinking {
 public:
  Leaves() { world.edit<NavigationSettings>(main_level) = {.spacing = 8, .area = {{-300, -300}, {300, 300}}}; }

  Entity walker(std::string_view nodes) {
    const Entity entity = agent(nodes);
    world.add(entity, Collider{.radius = 4});
    world.add(entity, Navigator{.speed = 120});
    world.add(entity, parts::Facing{{1, 0}});
    return entity;
  }
  Vec2 at(Entity entity) const { return world.get<Transform>(entity).position; }
  void put(Vec2 position) { world.edit<Transform>(hero).position = position; }

  Entity hero = world.spawn(Named{"hero"}, Player{0}, Displacement{}, Collider{.radius = 4}, Transform{{0, 280}});
};

TEST_F(Leaves, SeeingNeedsRangeConeAndNoWall) {
  const Entity guard = walker(
      "<Sequence><see range='100' cone_degrees='90' found='{foe}' at='{spot}'/><note value='{name(foe)}' "
      "more='{spot}'/></Sequence>");
  world.spawn(Collider{}, Transform{{40, 20}});
  for (const Vec2 hidden : {Vec2{101, 0}, Vec2{-20, 0}, Vec2{20, -30}, Vec2{80, 40}}) {
    put(hidden);
    EXPECT_THAT(run(1), IsEmpty());
  }
  put({80, -40});
  EXPECT_THAT(run(1), ElementsAre("hero 80;-40"));

  world.spawn(Named{"cheese"}, Collider{.sensor = true}, Transform{{0, -50}});
  world.edit<parts::Brain>(guard).tree = write_tree(
      "<Sequence><see filter=\"name(activator) == 'cheese'\" found='{food}'/><note value='{name(food)}'/></Sequence>");
  EXPECT_THAT(run(1), ElementsAre("cheese"));
}

TEST_F(Leaves, ANoiseIsHeardOnceWithinEarshot) {
  walker(
      "<Sequence><hear at='{spot}'/><note value='heard'/><go_to to='{spot}' within='30'/><note "
      "value='there'/></Sequence>");
  make_noise(world, hero, 200);
  EXPECT_THAT(run(3), IsEmpty());
  make_noise(world, hero, 300);
  EXPECT_THAT(run(200), ElementsAre("heard", "there"));
}

TEST_F(Leaves, AGuardPatrolsGivesChaseStrikesAndGoesBack) {
  world.spawn(Named{"beat"}, Transform{}, Outline{Outline::Form::polyline, {{0, 0}, {60, 0}, {60, 60}}});
  const Entity guard = walker(R"(<ReactiveFallback>
    <ReactiveSequence><see range="90" found="{foe}"/>
      <Sequence><go_to to="{foe}" within="12" speed="150"/><attack target="{foe}" damage="3"/></Sequence></ReactiveSequence>
    <patrol route="beat" speed="60"/></ReactiveFallback>)");
  connect(world, guard, "on_attack", "note(name(activator), value); activator.teleport(point(0, 280))");
  run(125);
  EXPECT_LT(distance(at(guard), {60, 60}), 8);
  run(60);
  EXPECT_LT(distance(at(guard), {60, 0}), 10);

  put({140, 0});
  const float before = at(guard).x;
  run(2);
  EXPECT_GT(at(guard).x, before + 4) << "halting the patrol must not stop the chase";
  EXPECT_TRUE(resumes_exactly(game, world, 60));
  EXPECT_THAT(take_notes(world), ElementsAre("hero 3"));
  run(100);
  EXPECT_LT(at(guard).x, 65);
}

TEST_F(Leaves, ANoiseFromAWallIsGoneTo) {
  const Entity door = world.spawn(Collider{.size = {32, 16}}, Transform{{100, 0}});
  walker("<Sequence><hear at='{spot}'/><go_to to='{spot}' within='24'/><note value='there'/></Sequence>");
  make_noise(world, door, 200);
  EXPECT_THAT(run(80), ElementsAre("there"));
}

TEST_F(Leaves, ABlowCanBeDodged) {
  put({15, 0});
  walker("<Fallback><attack target='hero'/><work job='missed' ticks='99'/></Fallback>");
  run(5);
  put({50, 0});
  EXPECT_THAT(run(40), ElementsAre("missed"));
}

TEST_F(Leaves, WanderingKeepsNearHomeAndStopsWhenHalted) {
  const Entity rat = walker("<wander radius='40' pause_seconds='0.1'/>");
  float travelled = 0;
  for (int tick = 0; tick < 300; ++tick) {
    const Vec2 before = at(rat);
    run(1);
    travelled += distance(before, at(rat));
    ASSERT_LT(length(at(rat)), 48);
  }
  EXPECT_GT(travelled, 200);
  EXPECT_TRUE(resumes_exactly(game, world, 30));
  world.edit<parts::Brain>(rat).enabled = false;
  run(1);
  EXPECT_EQ(world.get<Navigator>(rat).status, Travel::idle);
}

TEST_F(Leaves, FleeingEndsFarAwayAndFollowingWhenTheTargetIsGone) {
  put({10, 0});
  const Entity rat = walker(
      "<Sequence><flee from='hero' distance='100'/><note value='safe'/><Fallback><follow target='hero'/><work "
      "job='alone' ticks='99'/></Fallback></Sequence>");
  EXPECT_THAT(run(60), ElementsAre("safe"));
  run(80);
  EXPECT_NEAR(distance(at(rat), at(hero)), 24, 4);
  world.destroy(hero);
  EXPECT_THAT(run(2), ElementsAre("alone"));
}

TEST_F(Leaves, GoingFailsAtAShutDoor) {
  world.edit<NavigationSettings>(main_level).area = {{-16, -8}, {96, 8}};
  const Entity door = world.spawn(parts::Door{}, Transform{{40, 0}});
  world.spawn(Named{"goal"}, Transform{{80, 0}});
  const Entity rat = walker("<Fallback><go_to to='goal'/><work job='stuck' ticks='30'/></Fallback>");
  EXPECT_THAT(run(10), ElementsAre("stuck"));
  world.edit<parts::Door>(door).open = true;
  run(80);
  EXPECT_LT(distance(at(rat), {80, 0}), 1);
}

TEST_F(Leaves, AMoveComesBeforeTheTreeAndTheNewerOfTwoWins) {
  world.spawn(Named{"beat"}, Transform{}, Outline{Outline::Form::polyline, {{0, 0}, {60, 0}}});
  const Entity guard = walker("<patrol route='beat'/>"), boss = world.spawn(parts::Relay{});
  world.add(guard, Named{"guard"});
  connect(world, boss, "on_trigger", "guard.move(point(0, -200)); guard.move(point(0, 100)) after 0.1");
  run(3);
  fire_output(world, boss, "on_trigger");
  float nearest = math::infinity;
  for (int tick = 0; tick < 80; ++tick) {
    ASSERT_TRUE(resumes_exactly(game, world, 1));
    nearest = math::min(nearest, distance(at(guard), {0, 100}));
  }
  EXPECT_LT(nearest, 1);
  run(70);
  EXPECT_NEAR(at(guard).y, 0, 2);
}

TEST_F(Leaves, WhatALeafNamesOrLacksIsCheckedAgainstTheMap) {
  EXPECT_THAT(refusal("<patrol speed='3'/>"), HasSubstr("patrol needs its argument route"));
  const Name tree = write_tree(
      "<Sequence><patrol route='baet'/>\n<Send to='gaet.open'/><follow target=\"{find('rat')}\"/></Sequence>");
  const std::string errors =
      errors_in(write_map(concat(R"(<objectgroup><object id="1" name="beat"/><object id="2" name="gate" type="Door"/>
    <object id="3"><properties><property name="Brain" value=")",
                                 tree, R"("/></properties></object></objectgroup>)")));
  EXPECT_THAT(errors,
              AllOf(HasSubstr(".xml:2: the map has no object called \"baet\"; did you mean beat?"),
                    HasSubstr(".xml:3: the map has no object called \"gaet\""), testing::Not(HasSubstr("\"rat\""))));
}

}  // namespace
}  // namespace orrery::test
