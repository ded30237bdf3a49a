#include "orrery/scene/daylight.hpp"

#include "fixture.hpp"
#include "orrery/scene/light.hpp"
#include "orrery/scene/tile_map.hpp"
#include "orrery/scene/zone.hpp"

namespace orrery::test {
namespace {

using Zones = Fixture<scene>;
using Days = Fixture<scene>;

TEST_F(Zones, AreBoxesOrMapObjectsAndTheSmallestOfTheHighestWins) {
  const Entity field = world.spawn(Zone{{{0, 0}, {100, 100}}});
  const Entity pond = world.spawn(Transform{{50, 10}, Rotation::from_degrees(90)}, Zone{},
                                  MapObject{.outline = {Outline::Form::ellipse, {{0, 0}, {40, 0}, {40, 20}, {0, 20}}}});
  EXPECT_EQ(zone_at(world, main_level, {40, 45}), pond);
  EXPECT_EQ(zone_at(world, main_level, {31, 11}), field);
  EXPECT_EQ(zone_at(world, main_level, {0, 0}), field);
  EXPECT_EQ(zone_at(world, main_level, {100, 50}), Entity{});
  EXPECT_EQ(zone_at(world, world.add_level("cellar"), {40, 45}), Entity{});
  EXPECT_EQ(zone_at(world, main_level, {40, 45}, [pond](Entity zone) { return zone != pond; }), field);
  world.edit<Zone>(field).priority = 1;
  EXPECT_EQ(zone_at(world, main_level, {40, 45}), field);
}

TEST_F(Days, StartOnlyWhenWanted) {
  world.edit<Ambient>(main_level);
  step();
  EXPECT_EQ(world.find<DayClock>(), nullptr);
  world.edit<Ambient>(main_level).daylight = true;
  step(64 * 25);
  EXPECT_NEAR(world.get<DayClock>().hour, 9, 1e-6);
}

TEST_F(Days, StartForTheWorldsOwnAmbient) {
  world.edit<Ambient>().daylight = true;
  step(64 * 25);
  EXPECT_NEAR(world.get<DayClock>().hour, 9, 1e-6);
}

TEST_F(Days, StartFromAPlacedClockAndCountMidnights) {
  world.spawn(DayClock{.hour = 23, .day_seconds = 3});
  world.edit<TimeScale>().scale = 0.5F;
  step(64);
  EXPECT_NEAR(world.get<DayClock>().hour, 3, 1e-6);
  EXPECT_EQ(world.get<DayClock>().day, 1U);
  EXPECT_TRUE(resumes_exactly(game, world, 400));
}

TEST_F(Days, StandStillOnlyWhileEveryPlayerIsInAZoneThatHoldsTime) {
  world.edit<DayClock>();
  world.spawn(Zone{.area = {{0, 0}, {50, 50}}, .holds_time = true});
  world.spawn(Zone{.area = {{0, 0}, {20, 20}}});
  world.spawn(Player{0}, Transform{{10, 10}});
  const Entity second = world.spawn(Player{1}, Transform{{90, 10}});
  game.step(world, joining(2));
  const double hour = world.get<DayClock>().hour;
  EXPECT_GT(hour, 8);
  world.edit<Transform>(second).position = {40, 10};
  EXPECT_TRUE(resumes_exactly(game, world, 20));
  EXPECT_EQ(world.get<DayClock>().hour, hour);
  EXPECT_TRUE(world.get<DayClock>().is_held);
}

TEST(DayCycles, BlendAcrossMidnightInAnyOrder) {
  const DayCycle cycle{{{22, Color::rgb(0xc80000)}, {12, Color{}}, {2, Color::rgb(0x0000c8)}}};
  EXPECT_EQ(cycle.at(23).light, Color::rgb(0x960032));
  EXPECT_EQ(cycle.at(1).light, Color::rgb(0x320096));
  EXPECT_EQ(cycle.at(12).light, Color{});
  EXPECT_EQ((DayCycle{{{5, Color::rgb(0x102030)}}}.at(17).light), Color::rgb(0x102030));
  EXPECT_EQ(DayCycle{}.at(3).light, Color{});
}

}  // namespace
}  // namespace orrery::test
