#include <map>

#include "logic/navigation_fixture.hpp"
#include "orrery/timeline/memory_network.hpp"
#include "orrery/timeline/online_match.hpp"
#include "orrery/timeline/synctest.hpp"

namespace orrery::test {
namespace {

struct Navigators : Maze {
  Entity add(Vec2 at, const Collider& shape = {.radius = 5}, Navigator navigator = {}) {
    return world.spawn(Transform{at}, shape, navigator);
  }
  Travel status(Entity entity) const { return world.get<Navigator>(entity).status; }
  Vec2 position(Entity entity) const { return world.get<Transform>(entity).position; }
  std::size_t count(Travel wanted) {
    std::size_t found = 0;
    for (const auto [navigator] : world.query<const Navigator>()) found += navigator.status == wanted;
    return found;
  }
  /// Returns the ticks that it took for all to come to rest.
  int settle(int most = 2000) {
    int ticks = 0;
    for (; ticks < most && count(Travel::searching) + count(Travel::moving) > 0; ++ticks) game.step(world);
    return ticks;
  }
  float least_gap() {
    float least = math::infinity;
    for (const auto [a, here] : world.query<Entity, const Transform, With<Navigator>>()) {
      for (const auto [b, there] : world.query<Entity, const Transform, With<Navigator>>()) {
        if (a != b) least = math::min(least, distance(here.position, there.position));
      }
    }
    return least;
  }
  /// A long winding way, and navigators at its start.
  List<Entity> fill_serpentine(int navigators) {
    std::vector<std::string> rows(24, std::string(40, ' '));
    for (int wall = 1; wall < 5; ++wall) {
      for (int y = 0; y < 21; ++y) rows[wall % 2 == 0 ? y : 23 - y][wall * 8] = '#';
    }
    draw(rows);
    List<Entity> all;
    for (int i = 0; i < navigators; ++i) all.push_back(add(middle(i % 7, 10 + i / 7)));
    return all;
  }
};

TEST_F(Navigators, WalkRoundWallsAtTheirSpeed) {
  draw_two_rooms();
  const Entity guard = add(middle(2, 3));
  const Vec2 goal{133.3F, 57.1F};
  const float way = find_path(world, position(guard), goal, {traveller_of(world, guard)}).length;
  EXPECT_EQ(go_to(world, guard, goal), Travel::searching);
  game.step(world);
  EXPECT_EQ(go_to(world, guard, goal), Travel::moving);
  EXPECT_NEAR(length(world.get<Navigator>(guard).velocity), 60, 0.01);
  EXPECT_EQ(way_ahead(world, guard).back(), goal);
  EXPECT_NEAR(settle(), way, 6);
  EXPECT_EQ(go_to(world, guard, goal), Travel::arrived);
  EXPECT_LT(distance(position(guard), goal), 0.11F);
}

TEST_F(Navigators, ObeyTimeScaleAndStop) {
  const Entity slow = add({0, 0}), stopped = add({0, 100});
  world.add(slow, TimeScale{0.5F});
  go_to(world, slow, Vec2{30, 0});
  go_to(world, stopped, Vec2{500, 100});
  run_ticks(game, world, 10);
  stop(world, stopped);
  EXPECT_NEAR(settle(), 50, 1);
  EXPECT_NEAR(position(stopped).x, 10, 0.01);
  EXPECT_EQ(status(stopped), Travel::idle);
}

TEST_F(Navigators, SayingTheSameGoalAgainChangesNothing) {
  draw_two_rooms();
  const Entity guard = add(middle(2, 3));
  go_to(world, guard, middle(8, 4));
  for (int tick = 0; tick < 250; ++tick) {
    game.step(world);
    const std::uint64_t version = world.query<const Navigator, const nav::Journey>().version();
    go_to(world, guard, middle(8, 4));
    ASSERT_EQ((world.query<const Navigator, const nav::Journey>().version()), version);
  }
  world.edit<Transform>(guard).position = middle(1, 1);
  EXPECT_EQ(go_to(world, guard, middle(8, 4)), Travel::searching);
}

TEST_F(Navigators, CatchUpWithAPointThatMovesOnEveryTick) {
  draw_two_rooms();
  const Entity hound = add(middle(2, 4));
  Vec2 lure = middle(8, 2);
  int ticks = 0;
  for (; ticks < 400 && go_to(world, hound, lure, 10) != Travel::arrived; ++ticks) {
    game.step(world);
    lure.y += 0.2F;
  }
  EXPECT_LT(ticks, 200);
  EXPECT_LE(distance(position(hound), lure), 10);
}

TEST_F(Navigators, UseTheMapsOfTheirOwnLevel) {
  draw_two_rooms();
  const Level field = world.add_level("field");
  world.keep_awake(field);
  const Entity guard = add(middle(3, 4)), stranger = add(middle(7, 4));
  go_to(world, guard, middle(7, 4));
  game.step(world);
  world.move_to(guard, field);
  EXPECT_LT(settle(), 75);
  EXPECT_EQ(status(guard), Travel::arrived);
  EXPECT_EQ(go_to(world, guard, stranger), Travel::no_way);
}

TEST_F(Navigators, TakeAGoalThatAnotherStandsOnAsReachedBesideThem) {
  add({50, 0});
  const Entity guest = add({0, 0});
  go_to(world, guest, Vec2{50, 0});
  settle();
  EXPECT_EQ(status(guest), Travel::arrived);
  EXPECT_NEAR(position(guest).x, 40, 1.5);
}

TEST_F(Navigators, MoveATopDownCharacter) {
  draw_two_rooms();
  const Entity hero = world.spawn(Transform{middle(2, 4)}, Collider{.size = {10, 12}}, Character{.gravity = {}});
  go_to(world, hero, middle(8, 4));
  EXPECT_LT(settle(), 200);
  EXPECT_LT(distance(position(hero), middle(8, 4)), 0.2F);
}

TEST_F(Navigators, OfAnyShapeAndSpeedArriveWhereverAPathLeads) {
  int arrivals = 0;
  for (std::uint64_t seed = 0; seed < 80; ++seed) {
    Random random = Random::seeded(seed, "walks");
    world = game.start();
    draw(scatter(random, {18, 14}, "###m"));
    const Box area{{8, 8}, {280, 216}};
    for (int wall = seed % 2 == 0 ? 0 : 5; wall > 0; --wall) {
      const Transform at{random.point_in(area), Rotation::from_radians(random.angle())};
      world.spawn(at, Collider{.size = {random.range(1, 50), random.range(1, 9)}});
    }
    const float width = random.chance(0.2F) ? 16 : random.range(3, 24);
    const Vec2 offset{0, random.range(-9, 0)};
    const Collider shape = random.chance(0.5F) ? Collider{.radius = width / 2, .offset = offset}
                                               : Collider{.size = {width, width}, .offset = offset};
    const Vec2 from = random.point_in(area), to = random.point_in(area);
    if (!fits(world, shape, {from}) || !fits(world, shape, {to})) continue;
    const float speed = random.chance(0.2F) ? 900 : random.range(60, 200);
    const Entity walker = add(from, shape, {.speed = speed});
    const Path way = find_path(world, from, to, {traveller_of(world, walker)});
    go_to(world, walker, to);
    const int ticks = settle();
    ASSERT_EQ(status(walker), way ? Travel::arrived : Travel::no_way) << seed;
    if (!way) continue;
    ++arrivals;
    EXPECT_LT(distance(position(walker), way.points.back()), 0.5F) << seed;
    EXPECT_LT(ticks, way.length / speed * 60 * 1.1F + 20) << seed;
  }
  EXPECT_GT(arrivals, 20);
}

TEST_F(Navigators, TurnBackWhenADoorShutsAndGoOnWhenItOpens) {
  draw_two_rooms();
  const Entity top = add_door(5, 1), bottom = add_door(5, 7), guard = add(middle(1, 2));
  go_to(world, guard, middle(9, 2));
  run_ticks(game, world, 20);
  shut(top);
  run_ticks(game, world, 60);
  EXPECT_GT(position(guard).y, 60);
  shut(bottom);
  EXPECT_LT(settle(), 10);
  EXPECT_EQ(status(guard), Travel::no_way);
  shut(top, false);
  run_ticks(game, world, 20);
  settle();
  EXPECT_EQ(status(guard), Travel::arrived);
}

TEST_F(Navigators, TakeAShortCutThatOpens) {
  const Entity walker = fill_serpentine(1).front();
  go_to(world, walker, middle(39, 10));
  run_ticks(game, world, 10);
  for (int wall = 1; wall < 5; ++wall) put({wall * 8, 10}, ' ');
  EXPECT_LT(settle(), 44 * 16);
}

TEST_F(Navigators, FindTheirWayAgainAfterATeleport) {
  draw_two_rooms();
  const Entity guard = add(middle(7, 4));
  go_to(world, guard, middle(9, 4));
  run_ticks(game, world, 5);
  world.edit<Transform>(guard).position = middle(3, 4);
  EXPECT_LT(settle(), 180);
  EXPECT_LT(distance(position(guard), middle(9, 4)), 0.2F);
}

TEST_F(Navigators, FollowATargetAndAreNotNearItThroughAWall) {
  draw_two_rooms();
  const Entity hero = add(middle(6, 4)), hound = add(middle(4, 4), {.radius = 5}, {.speed = 90});
  go_to(world, hound, hero, 40);
  EXPECT_GT(settle(), 30);
  EXPECT_EQ(status(hound), Travel::arrived);
  go_to(world, hero, middle(1, 7));
  run_ticks(game, world, 300);
  EXPECT_EQ(status(hound), Travel::arrived);
  EXPECT_LE(distance(position(hound), position(hero)), 40);
  world.destroy(hero);
  EXPECT_EQ(go_to(world, hound, hero, 40), Travel::no_way);
  game.step(world);
  EXPECT_EQ(status(hound), Travel::no_way);
}

TEST_F(Navigators, WalkUpToSomethingSolid) {
  draw_two_rooms();
  for (const Vec2 size : {Vec2{16, 16}, Vec2{21, 30}}) {
    const Entity chest = world.spawn(Transform{middle(8, 4)}, Collider{.size = size}), thief = add(middle(1, 4));
    go_to(world, thief, chest);
    settle();
    EXPECT_EQ(status(thief), Travel::arrived);
    EXPECT_FALSE(fits(world, {.size = {13, 13}}, {position(thief)}));
    world.destroy(chest);
    world.destroy(thief);
  }
}

TEST_F(Navigators, ComeWithinRangeAcrossWaterOrAsNearAsTheyCan) {
  draw({"     ~~   "});
  const Navigator alone{.avoids = false};
  const Entity archer = add(middle(0, 0), {}, alone), knight = add(middle(0, 0), {}, alone);
  const Entity dog = add(middle(0, 0), {}, {.avoids = false, .or_nearest = true});
  for (const Entity walker : {archer, knight, dog}) {
    world.add(walker, GroundCosts{{{"water", -1}}});
    go_to(world, walker, middle(8, 0), walker == archer ? 80 : 10);
  }
  settle();
  EXPECT_EQ(status(archer), Travel::arrived);
  EXPECT_EQ(status(knight), Travel::no_way);
  EXPECT_EQ(position(knight), middle(0, 0));
  EXPECT_EQ(status(dog), Travel::no_way);
  EXPECT_NEAR(position(dog).x, middle(4, 0).x, 0.2);
}

TEST_F(Navigators, AGhostGoesThroughWalls) {
  draw_two_rooms();
  const Entity ghost = add(middle(3, 4), {.sensor = true});
  go_to(world, ghost, middle(7, 4));
  EXPECT_NEAR(settle(), 64, 1);
}

TEST_F(Navigators, PassEachOtherAndThoseWhoStand) {
  const Entity left = add({0, 0}), right = add({200, 0}), statue = add({40, 0});
  go_to(world, left, Vec2{200, 0});
  go_to(world, right, Vec2{0, 0});
  float least = math::infinity;
  for (int tick = 0; tick < 230; ++tick) {
    game.step(world);
    least = math::min(least, least_gap());
  }
  EXPECT_EQ(count(Travel::arrived), 2);
  EXPECT_GT(least, 8.5F);
  EXPECT_EQ(position(statue), (Vec2{40, 0}));
}

TEST_F(Navigators, TwoCrowdsSwapRoomsThroughOneCorridor) {
  std::vector<std::string> rows(7, "      ########      ");
  rows[3] = std::string(20, ' ');
  draw(rows);
  each_cell({{0, 1}, {5, 6}}, [this](Int2 cell) {
    go_to(world, add(middle(cell.x, cell.y), {.radius = 6}), middle(19 - cell.x, cell.y));
    go_to(world, add(middle(19 - cell.x, cell.y), {.size = {12, 12}}), middle(cell.x, cell.y));
  });
  EXPECT_LT(settle(), 1200);
  EXPECT_EQ(count(Travel::arrived), 50);
}

TEST_F(Navigators, NoMixOfCrowdsJamsInAMaze) {
  for (const std::uint64_t seed : {0, 1, 2, 3, 17, 34, 35, 93}) {
    Random random = Random::seeded(seed, "jams");
    world = game.start();
    draw(scatter(random, {14, 10}, "#"));
    if (seed % 2 == 0) world.spawn(Transform{{100, 70}, Rotation::from_degrees(30)}, Collider{.size = {70, 2}});
    const Traveller large{{14, 14}};
    const auto somewhere = [&] { return random_point_near(world, random, {112, 80}, 200, large).value(); };
    const std::array shared{somewhere(), somewhere()};
    for (int i = 0; i < 30; ++i) {
      const Vec2 from = somewhere(), to = i % 3 == 2 ? somewhere() : shared[i % 3];
      const Collider shape = i % 2 == 0 ? Collider{.radius = random.range(3, 7)} : Collider{.size = {12, 14}};
      go_to(world, add(from, shape, {.speed = random.range(80, 160)}), to);
    }
    EXPECT_LT(settle(), 900) << seed;
    EXPECT_EQ(count(Travel::arrived), 30) << seed;
  }
}

TEST_F(Navigators, ACrowdGathersRoundOnePointAndComesToRest) {
  const List<Entity> all = fill_serpentine(60);
  for (const Entity walker : all) {
    world.edit<Navigator>(walker).speed = 150;
    go_to(world, walker, middle(36, 10));
  }
  EXPECT_LT(settle(), 1000);
  run_ticks(game, world, 200);
  EXPECT_EQ(count(Travel::arrived), 60);
  EXPECT_GT(least_gap(), 8);
  for (const Entity walker : all) {
    EXPECT_LT(distance(position(walker), middle(36, 10)), 80);
    EXPECT_LT(length(world.get<Navigator>(walker).velocity), 15);
  }
}

TEST_F(Navigators, ACrowdPushesNobodyIntoWater) {
  std::vector<std::string> rows(7, "      ~~~~      ");
  rows[3] = std::string(16, ' ');
  draw(rows);
  each_cell({{0, 0}, {4, 7}}, [this](Int2 cell) {
    const Entity walker = add(middle(cell.x, cell.y));
    world.add(walker, GroundCosts{{{"water", -1}}});
    go_to(world, walker, middle(13, 3));
  });
  for (int tick = 0; tick < 500; ++tick) {
    game.step(world);
    for (const auto [at] : world.query<const Transform, With<Navigator>>()) {
      ASSERT_FALSE(MapReader(world, map).tile(0, Grid{}.cell_at(at.position))) << tick;
    }
  }
  EXPECT_EQ(count(Travel::arrived), 28);
}

TEST_F(Navigators, SearchesWaitTheirTurnOfTheBudget) {
  const List<Entity> all = fill_serpentine(20);
  world.edit<NavigationSettings>(main_level).budget = 100;
  for (const Entity walker : all) go_to(world, walker, middle(39, static_cast<int>(walker.index % 24)));
  game.step(world);
  EXPECT_EQ(count(Travel::moving), 1);
  EXPECT_TRUE(resumes_exactly(game, world, 12));
  EXPECT_GT(count(Travel::searching), 5);
  EXPECT_TRUE(resumes_exactly(game, world, 60));
  EXPECT_EQ(count(Travel::moving), 20);
}

TEST_F(Navigators, AFlowFieldIsSharedAndIsPaidForWhateverTheCacheHolds) {
  const List<Entity> all = fill_serpentine(60);
  world.edit<NavigationSettings>(main_level).budget = 200;
  for (const Entity walker : all) go_to(world, walker, middle(39, 10));
  ASSERT_TRUE(flow_at(world, middle(0, 23), middle(39, 10), traveller_of(world, all[0])));
  run_ticks(game, world, 2);
  EXPECT_EQ(count(Travel::searching), 60);
  EXPECT_EQ(world.get<nav::Journey>(all.back()).field_steps, world.get<nav::Journey>(all.front()).field_steps);
  EXPECT_GT(world.get<nav::Journey>(all.back()).field_steps, 300);
  EXPECT_TRUE(resumes_exactly(game, world, 70));
  EXPECT_EQ(count(Travel::moving), 60);
}

/// Hounds chase a hare that wanders, while a door swings and walls come and go.
struct Hunt : Navigators {
  Hunt() {
    game.system(Phase::control, [this](World& now) {
      if (now.tick() % 25 == 0) now.edit<Collider>(door).sensor ^= true;
      if (now.tick() % 15 == 0) set_tile(now, map, 0, {5, now.random().between(2, 6)}, {now.random().below(3)});
      if (now.tick() % 40 == 0) go_to(now, hare, *random_point_near(now, now.random(), middle(5, 7), 90));
    });
    draw_two_rooms();
    door = add_door(5, 1);
    hare = add(middle(8, 3), {.radius = 4}, {.speed = 200});
    for (int i = 0; i < 8; ++i) go_to(world, add(middle(1 + i % 2, 2 + i / 2)), hare, 12);
    world.edit<NavigationSettings>(main_level).budget = 60;
  }

  Entity door, hare;
};

TEST_F(Hunt, ResumesExactlyOnTheWay) {
  run_ticks(game, world, 20);
  EXPECT_GT(count(Travel::moving), 4);
  EXPECT_TRUE(resumes_exactly(game, world, 150));
}

TEST_F(Hunt, PassesSynctest) {
  const std::optional<Desync> desync = synctest(world, {.ticks = 90});
  EXPECT_FALSE(desync) << to_string(*desync);
}

TEST_F(Hunt, APlayerWhoJoinsAfterTheMapHasChangedHasTheSamePaths) {
  MemoryNetwork network;
  const NetworkConditions lag{.lag_seconds = 0.05F};
  const MatchOptions options{.players = 1, .delay_ticks = 0, .folder = ""};
  OnlineMatch host = OnlineMatch::host(world, network.host(lag), options);
  std::optional<OnlineMatch> guest;
  std::map<std::uint64_t, std::pair<std::uint64_t, List<Vec2>>> hosts;
  int compared = 0;
  for (float frame = 0; frame < 400; ++frame) {
    if (frame == 130) guest = OnlineMatch::join(game, network.guest(lag), options);
    const auto fidget = [frame](std::uint32_t, Player, PlayerInput& input) { input.frame.pointer.x = frame; };
    const auto summary = [](const World& of) {
      return std::pair{of.checksum(), find_path(of, middle(1, 4), middle(9, 4)).points};
    };
    host.update(1 / 60.0F, fidget);
    hosts[host.confirmed().tick()] = summary(host.confirmed());
    if (guest) guest->update(1 / 60.0F, fidget);
    if (!guest || !guest->has_world() || !hosts.contains(guest->confirmed().tick())) continue;
    ASSERT_GT(guest->confirmed().tick(), 100);
    ASSERT_EQ(summary(guest->confirmed()), hosts[guest->confirmed().tick()]);
    ++compared;
  }
  EXPECT_GT(compared, 100);
  EXPECT_GT(host.stats().ticks_rerun, 100);
  EXPECT_EQ(host.stats().desyncs + guest->stats().desyncs, 0);
}

}  // namespace
}  // namespace orrery::test
