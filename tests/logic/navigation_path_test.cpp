#include <gmock/gmock.h>

#include <cmath>
#include <filesystem>
#include <fstream>
#include <queue>

#include "logic/navigation_fixture.hpp"
#include "orrery/content/image_file.hpp"
#include "orrery/content/project.hpp"
#include "orrery/world/history.hpp"

namespace orrery::test {
namespace {

using testing::HasSubstr;

/// The cheapest costs from one cell to all, by Dijkstra, for a square of `span` cells whose top-left is on them.
std::vector<double> plain_costs(const std::vector<std::string>& rows, Int2 from, int span, Vec2 tile) {
  const Int2 size{static_cast<int>(rows[0].size()), static_cast<int>(rows.size())};
  const auto cost_of = [&](Int2 cell) {
    bool is_free = true;
    each_cell({cell, cell + Int2{span, span}},
              [&](Int2 at) { is_free = is_free && IntBox{{}, size}.contains(at) && rows[at.y][at.x] != '#'; });
    return !is_free ? 0 : rows[cell.y][cell.x] == 'm' ? 4 : rows[cell.y][cell.x] == '=' ? 0.5 : 1;
  };
  std::vector<double> best(rows.size() * rows[0].size(), INFINITY);
  std::priority_queue<std::tuple<double, int, int>> open;
  if (cost_of(from) != 0) open.emplace(0, from.x, from.y);
  while (!open.empty()) {
    const double so_far = -std::get<0>(open.top());
    const Int2 at{std::get<1>(open.top()), std::get<2>(open.top())};
    open.pop();
    if (best[at.y * size.x + at.x] <= so_far) continue;
    best[at.y * size.x + at.x] = so_far;
    each_cell({{-1, -1}, {2, 2}}, [&](Int2 step) {
      const Int2 to = at + step;
      if (cost_of(to) == 0 || cost_of({to.x, at.y}) == 0 || cost_of({at.x, to.y}) == 0) return;
      open.emplace(-so_far - length(to_vec2(step) * tile) * (cost_of(at) + cost_of(to)) / 2, to.x, to.y);
    });
  }
  return best;
}

struct Paths : Maze {
  Path path(Vec2 from, Vec2 to, const Traveller& traveller = {}) { return find_path(world, from, to, {traveller}); }

  /// The physics is the judge.
  testing::AssertionResult can_walk(const Path& way, const Collider& shape) {
    if (!way) return testing::AssertionFailure() << "there is no path";
    for (std::size_t i = 1; i < way.points.size(); ++i) {
      if (const auto hit = cast_shape(world, shape, {way.points[i - 1]}, way.points[i] - way.points[i - 1])) {
        if (hit->distance > distance(way.points[i - 1], way.points[i]) - 0.1F) continue;
        return testing::AssertionFailure() << "leg " << i << " hits " << hit->point.x << ", " << hit->point.y;
      }
    }
    return testing::AssertionSuccess();
  }

  void match_dijkstra(std::string_view kinds, int span, Int2 tile_size = {16, 16}) {
    const Vec2 tile = to_vec2(tile_size), size = tile * static_cast<float>(span);
    int found = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
      SCOPED_TRACE(seed);
      Random random = Random::seeded(seed, kinds);
      const Int2 cells{random.between(3, 75), random.between(3, 30)};
      const std::vector<std::string> rows = scatter(random, cells, kinds);
      world = game.start();
      draw(rows, {}, {tile_size});
      const auto any_cell = [&] { return Int2{random.between(0, cells.x - span), random.between(0, cells.y - span)}; };
      const Int2 from = any_cell();
      const std::vector<double> costs = plain_costs(rows, from, span, tile);
      if (std::isinf(costs[from.y * cells.x + from.x])) continue;
      for (int trial = 0; trial < 25; ++trial) {
        const Int2 to = any_cell();
        const double expected = costs[to.y * cells.x + to.x];
        const Vec2 start = to_vec2(from) * tile + size / 2, goal = to_vec2(to) * tile + size / 2;
        if (span > 1 && std::isinf(expected)) continue;  // It may come as near as it fits.
        const Path rough = find_path(world, start, goal, {{size}, false}), smooth = path(start, goal, {size});
        ASSERT_EQ(static_cast<bool>(rough), !std::isinf(expected));
        if (!rough) continue;
        ++found;
        ASSERT_NEAR(rough.cost, expected, expected * 1e-3);
        ASSERT_NEAR(flow_at(world, goal, start, {size})->cost, expected, expected * 1e-3);
        ASSERT_LE(smooth.length, rough.length + 0.01F);
        ASSERT_EQ(smooth.points.back(), goal);
        ASSERT_TRUE(can_walk(rough, {.size = size}));
        ASSERT_TRUE(can_walk(smooth, {.size = size}));
      }
    }
    EXPECT_GT(found, 200);
  }
};

TEST_F(Paths, AreAsShortAsDijkstras) { match_dijkstra("#", 1); }
TEST_F(Paths, AreAsCheapAsDijkstras) { match_dijkstra("#m=", 1); }
TEST_F(Paths, AreAsShortAsDijkstrasForALargeTraveller) { match_dijkstra("#", 2); }
TEST_F(Paths, AreAsCheapAsDijkstrasOnOblongTiles) { match_dijkstra("##m=", 1, {24, 10}); }

TEST_F(Paths, SmoothingCutsAcrossOpenGroundButNotMud) {
  draw({"        ", "        ", "        ", "        "});
  EXPECT_EQ(path({5, 6}, {120, 50}).points, (List<Vec2>{{5, 6}, {120, 50}}));
  each_cell({{2, 0}, {6, 3}}, [this](Int2 cell) { put(cell, 'm'); });
  EXPECT_GT(path(middle(0, 0), middle(7, 0)).length, 7 * 16 + 50);
  EXPECT_EQ(path(middle(0, 0), middle(7, 0), {.flies = true}).length, 7 * 16);
}

TEST_F(Paths, WalkersSwimmersAndGhostsGoTheirOwnWays) {
  draw({"  ~  #  ", "  ~  #  ", "  ~  #  "});
  const Traveller walker{.costs = {{"water", -1}}}, swimmer{.costs = {{"water", 2}}};
  EXPECT_FALSE(path(middle(0, 1), middle(4, 1), walker));
  EXPECT_FALSE(path(middle(0, 1), middle(2, 1), walker));
  EXPECT_NEAR(path(middle(0, 1), middle(4, 1), swimmer).cost, 5 * 16, 0.01);
  EXPECT_FALSE(path(middle(0, 1), middle(7, 1), swimmer));
  EXPECT_EQ(path(middle(0, 1), middle(7, 1), {.mask = 0}).length, 7 * 16);
}

TEST_F(Paths, GoAsNearAsTheyCanOnlyWhenAsked) {
  draw({"    #   ", "    #   ", "    #   "});
  for (const Vec2 goal : {middle(7, 1), middle(4, 1), Vec2{900, 24}}) {
    EXPECT_FALSE(path(middle(0, 0), goal));
    const Path near = find_path(world, middle(0, 0), goal, {.or_nearest = true});
    ASSERT_TRUE(near);
    EXPECT_FALSE(near.is_complete);
    EXPECT_LT(distance(near.points.back(), {60, 24}), 4.1F);
  }
}

TEST_F(Paths, AGoalBesideAWallIsReachedAsFarAsTheTravellerFits) {
  draw_two_rooms();
  const Path way = path(middle(3, 4), {17, 70}, {{24, 24}});
  EXPECT_TRUE(way.is_complete);
  EXPECT_NEAR(way.points.back().x, 28, 0.1);
}

TEST_F(Paths, FollowDoorsAndTilesThroughEditsAndRestores) {
  draw_two_rooms();
  const Entity door = add_door(5, 1);
  const auto cost = [this] { return path(middle(4, 1), middle(6, 1)).cost; };
  History history{world};
  EXPECT_EQ(cost(), 32);
  shut(door);
  EXPECT_EQ(cost(), 14 * 16);
  put({5, 7}, '#');
  EXPECT_EQ(cost(), 0);
  game.step(world);
  history.save();
  ASSERT_TRUE(history.restore(0));
  EXPECT_EQ(cost(), 32);
}

TEST_F(Paths, SeeWhatARunningLoopHasChanged) {
  draw_two_rooms();
  for ([[maybe_unused]] const auto [placed] : world.query<const PlacedMap>()) {
    EXPECT_TRUE(path(middle(4, 1), middle(6, 1)));
    world.spawn(Transform{middle(5, 1)}, Collider{});
    put({5, 7}, '#');
    EXPECT_FALSE(path(middle(4, 1), middle(6, 1)));
  }
}

TEST_F(Paths, AWarmCacheGivesWhatAColdOneDoes) {
  Random random = Random::seeded(5, "edits");
  draw(scatter(random, {40, 40}, "#m"));
  List<Entity> walls;
  for (int round = 0; round < 40; ++round) {
    const Int2 cell{random.between(0, 39), random.between(0, 39)};
    put(cell, "# m"[random.below(3)]);
    const Vec2 place = round % 20 == 10 ? random.point_in({{}, {640, 640}}) : middle(cell.y, cell.x);
    walls.push_back(world.spawn(Transform{place}, Collider{.size = {80, 16}}));
    if (walls.size() > 4) world.destroy(walls[walls.size() - 5]);
    const World cold = world;
    const Vec2 from = random.point_in({{}, {640, 640}}), to = random.point_in({{}, {640, 640}});
    ASSERT_EQ(path(from, to, {{10, 10}}).points, find_path(cold, from, to, {{{10, 10}}}).points) << round;
    const auto warm_flow = flow_at(world, from, {320, 320}), cold_flow = flow_at(cold, from, {320, 320});
    ASSERT_EQ(warm_flow.value_or(Flow{}).direction, cold_flow.value_or(Flow{}).direction) << round;
  }
}

TEST_F(Paths, PassBetweenWallsThatIgnoreTheGrid) {
  draw({"          ", "          ", "          ", "          ", "          "});
  world.spawn(Transform{{77, 10}}, Collider{.size = {3, 43}});
  world.spawn(Transform{{77, 70}}, Collider{.size = {3, 43}});  // A gap of 17 pixels.
  EXPECT_TRUE(can_walk(path({20, 10}, {140, 70}, {{12, 12}}), {.size = {12, 12}}));
  EXPECT_FALSE(path({20, 10}, {140, 70}, {{18, 18}}));
}

TEST_F(Paths, NoLineIsTooThinToBlock) {
  draw({"      ", "      "});
  for (float x = 40; x < 48; x += 0.5F) {
    const Entity fence = world.spawn(Collider{.outline = true}, Outline{Outline::Form::polyline, {{x, -9}, {x, 50}}});
    EXPECT_FALSE(path(middle(0, 0), middle(5, 1))) << x;
    world.destroy(fence);
  }
}

TEST_F(Paths, AWallBlocksOnlyTheLayersThatItMeets) {
  draw({"     "});
  world.spawn(Transform{middle(2, 0)}, Collider{.layers = 4});
  EXPECT_FALSE(path(middle(0, 0), middle(4, 0)));
  EXPECT_TRUE(path(middle(0, 0), middle(4, 0), {.mask = 1}));
}

TEST_F(Paths, CrossFromMapToMapButNeverLeaveThem) {
  draw({"   ", "   "});
  draw({"   ", "   "}, {96, 0});
  EXPECT_FALSE(path(middle(0, 0), middle(8, 0)));
  draw({"       "}, {16, 32});
  EXPECT_GT(path(middle(0, 0), middle(8, 0)).length, 8 * 16 + 16);
}

TEST_F(Paths, WorkInEveryOrientation) {
  for (const MemberInfo& orientation : type_of<Orientation>().members) {
    SCOPED_TRACE(orientation.value);
    world = game.start();
    const Grid grid{{32, 20}, static_cast<Orientation>(orientation.value), false, false, 8, 12, {6, 2}};
    std::vector<std::string> rows(12, "            ");
    for (int y = 4; y < 7; ++y) rows[y] = "#########   ";
    draw(rows, {3, -7}, grid);
    const Vec2 from = grid.center_of({1, 1}) + Vec2{3, -7}, to = grid.center_of({1, 10}) + Vec2{3, -7};
    const Path way = path(from, to, {{8, 8}});
    EXPECT_TRUE(can_walk(way, {.size = {8, 8}}));
    EXPECT_GT(way.length, 1.5F * distance(from, to));
    each_cell({{9, 4}, {12, 7}}, [this](Int2 cell) { put(cell, '#'); });
    EXPECT_FALSE(path(from, to, {{8, 8}}));
  }
}

TEST_F(Paths, NeedNoMap) {
  EXPECT_EQ(path({-5000, 0}, {9000, 40}).points.size(), 2);
  world.spawn(Transform{{100, 0}}, Collider{.size = {10, 300}});
  EXPECT_TRUE(can_walk(path({-5000, 0}, {9000, 40}, {{10, 10}}), {.size = {10, 10}}));
  EXPECT_EQ(path({-5000, 0}, {9000, 40}).points.back(), (Vec2{9000, 40}));
  EXPECT_LT(path({80, 0}, {120, 0}).length, 340);
  EXPECT_LE(distance(*random_point_near(world, world.random(), {7000, 0}, 50), {7000, 0}), 50.01F);
}

TEST_F(Paths, OnlyTilesAndWallsHideThings) {
  draw_two_rooms();
  const Entity door = add_door(5, 1);
  const Entity guard = world.spawn(Transform{middle(1, 1)}, Collider{}, Displacement{});
  const Entity statue = world.spawn(Transform{middle(9, 1)}, Collider{});
  world.spawn(Transform{middle(3, 1)}, Collider{}, Displacement{});
  EXPECT_TRUE(line_of_sight(world, guard, statue));
  EXPECT_FALSE(line_of_sight(world, middle(1, 4), middle(9, 4)));
  shut(door);
  EXPECT_FALSE(line_of_sight(world, guard, statue));
  EXPECT_TRUE(line_of_sight(world, guard, door));
  EXPECT_FALSE(line_of_sight(world, guard, Entity{}));
}

TEST_F(Paths, AFlowLeadsToItsGoalFromEverywhere) {
  draw_two_rooms();
  each_cell({{1, 1}, {5, 8}}, [this](Int2 cell) {
    Vec2 at = middle(cell.x, cell.y) + Vec2{3, -2};
    for (int step = 0; step < 150; ++step) at += flow_at(world, at, middle(8, 4))->direction * 2;
    EXPECT_LT(distance(at, middle(8, 4)), 2.1F);
  });
  put({5, 1}, '#');
  put({5, 7}, '#');
  EXPECT_FALSE(flow_at(world, middle(2, 2), middle(8, 4)));
}

TEST_F(Paths, WanderingAndFleeingStayOnThisSideOfAWall) {
  draw_two_rooms();
  Box seen{middle(4, 4), middle(4, 4)};
  for (int draw = 0; draw < 200; ++draw) {
    const Vec2 point = *random_point_near(world, world.random(), middle(4, 4), 35);
    seen = seen.merged({point, point});
  }
  EXPECT_EQ(seen, (Box{middle(2, 2), middle(4, 6)}));
  EXPECT_EQ(point_away_from(world, middle(1, 3), middle(4, 4), 35), middle(4, 6));
}

TEST_F(Paths, RefuseWhatMakesNoSense) {
  draw({"  "});
  EXPECT_THAT(fault_of([this] { path({NAN, 0}, {}); }), HasSubstr("finite"));
  put({900'000, 900'000}, '#');
  EXPECT_THAT(fault_of([this] { path({}, {}); }), HasSubstr("smaller area"));
  world.edit<NavigationSettings>(main_level).area = {{0, 0}, {64, 64}};
  EXPECT_TRUE(path(middle(0, 0), middle(3, 3)));
}

struct PathsInFiles : testing::Test {
  PathsInFiles() { std::filesystem::create_directories(folder / "prefabs"); }
  ~PathsInFiles() override { std::filesystem::remove_all(folder); }

  void write(const char* name, std::string_view text) const { std::ofstream{folder / name} << text; }
  World open(Name map) {
    game.add(navigation);
    use_folder(game, folder.string());
    World world = game.start();
    place_map(world, map);
    return world;
  }

  std::filesystem::path folder = std::filesystem::path{testing::TempDir()} /
                                 concat("orrery-paths-", testing::UnitTest::GetInstance()->current_test_info()->name(),
                                        '-', testing::UnitTest::GetInstance()->start_timestamp());
  Game game{"files"};
};

TEST_F(PathsInFiles, TiledGivesCostsShapesAndWalls) {
  ASSERT_TRUE(write_png({{48, 16}, std::vector<Color>(48 * 16)}, (folder / "tiles.png").string()).empty());
  write("prefabs/cat.toml", "Navigator = { speed = 90 }\nCollider = { radius = 4 }\nGroundCosts = [['bog', -1]]\n");
  write("way.tmx", R"(<map orientation="orthogonal" width="7" height="1" tilewidth="16" tileheight="16">
    <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="3" columns="3">
      <image source="tiles.png" width="48" height="16"/>
      <tile id="0" type="bog"><properties><property name="cost" type="int" value="3"/></properties></tile>
      <tile id="1"><properties><property name="cost" value="1.5"/></properties></tile>
      <tile id="2"><objectgroup><object x="0" y="0" width="16" height="3"/></objectgroup></tile>
    </tileset>
    <layer name="ground" width="7" height="1"><data encoding="csv">0,1,0,2,3,0,0</data></layer>
    <objectgroup name="collision"><object id="1" x="93" y="0" width="2" height="16"/></objectgroup>
    <objectgroup><object id="2" type="cat" x="8" y="8"><point/></object></objectgroup>
  </map>)");
  World world = open("way.tmx");
  EXPECT_NEAR(find_path(world, {8, 8}, {88, 8}).cost, 80 + 2.5 * 16, 10.01);
  EXPECT_TRUE(find_path(world, {8, 8}, {80, 8}, {{{8, 8}}}));
  EXPECT_FALSE(find_path(world, {8, 8}, {84, 8}, {{{14, 14}}}));
  EXPECT_FALSE(find_path(world, {8, 8}, {104, 8}));
  ASSERT_EQ(world.query<With<Navigator>>().in(main_level).size(), 1);
  for (const auto [cat] : world.query<Entity, With<Navigator>>().in(main_level)) {
    EXPECT_FALSE(find_path(world, {8, 8}, {40, 8}, {traveller_of(world, cat)}));
  }
}

TEST_F(PathsInFiles, AnLdtkLevelPricesItsValuesWithFields) {
  write("way.ldtk", R"({"jsonVersion":"1.5.3","worldLayout":"Free","defs":{"tilesets":[],"entities":[],"enums":[],
    "layers":[{"uid":1,"identifier":"Ground","type":"IntGrid","__type":"IntGrid","gridSize":16,"intGridValues":[
      {"value":1,"identifier":"wall","color":"#000000"},{"value":2,"identifier":"Swamp","color":"#00ff00"}]}]},
    "levels":[{"identifier":"One","iid":"a","uid":2,"worldX":0,"worldY":0,"pxWid":80,"pxHei":16,
      "fieldInstances":[{"__identifier":"cost_swamp","__type":"Float","__value":6}],
      "layerInstances":[{"__identifier":"Ground","__type":"IntGrid","layerDefUid":1,"__cWid":5,"__cHei":1,
        "__gridSize":16,"intGridCsv":[0,2,0,1,0]}]}]})");
  const World world = open("way.ldtk");
  EXPECT_NEAR(find_path(world, {8, 8}, {40, 8}).cost, 7 * 16, 0.01);
  EXPECT_FALSE(find_path(world, {8, 8}, {72, 8}));
}

}  // namespace
}  // namespace orrery::test
