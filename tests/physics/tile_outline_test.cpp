#include "orrery/physics/detail/space.hpp"
#include "orrery/world/history.hpp"
#include "physics/tile_fixture.hpp"

namespace orrery::test {
namespace {

using detail::Convex;
using detail::Piece;
using testing::HasSubstr;

std::vector<Piece> outline_in(const World& world, Box area = Box{}.grown(1e7F)) {
  std::vector<Piece> pieces;
  detail::Space::of(world, main_level).each_tile_piece({area, all_layers, all_layers}, [&pieces](const Piece& piece) {
    pieces.push_back(piece);
  });
  return pieces;
}

std::vector<std::pair<std::uint32_t, std::uint64_t>> summary_of(const std::vector<Piece>& pieces) {
  std::vector<std::pair<std::uint32_t, std::uint64_t>> summary(pieces.size());
  for (std::size_t i = 0; i < pieces.size(); ++i)
    summary[i] = {pieces[i].number, hash_bytes(pieces[i].shape.corners.data(), 4 * sizeof(Vec2))};
  return summary;
}

struct TileOutline : TileFixture {
  bool is_solid(Vec2 point) { return cast_ray(world, {point, point}).has_value(); }
};

TEST_F(TileOutline, ABlockWithASlopeAndASlabIsOneLoopOfStraightRuns) {
  fill({{1, 4}, {8, 6}}, block);
  fill({{2, 4}, {6, 6}}, block, 1);
  fill({{3, 3}, {4, 4}}, ramp);
  fill({{4, 3}, {5, 4}}, block);
  fill({{5, 3}, {7, 4}}, slab);
  const std::vector<Piece> rims = outline_in(world);
  EXPECT_EQ(rims.size(), 10U);
  for (const Piece& rim : rims) {
    const auto next =
        std::ranges::find(rims, rim.shape.corners[1], [](const Piece& other) { return other.shape.corners[0]; });
    ASSERT_NE(next, rims.end());
    EXPECT_TRUE(is_near(normalized(rim.shape.corners[3] - rim.shape.corners[1]),
                        normalized(next->shape.corners[1] - next->shape.corners[0])));
  }
}

TEST_F(TileOutline, RimsPartWhatIsSolidFromWhatIsNotAndEncloseAllOfIt) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Random random = Random::seeded(seed);
    for (std::size_t layer = 0; layer < 2; ++layer) scatter_tiles(random, {{-4, 11}, {5, 20}}, 0.45F, notch, layer);
    const std::vector<Piece> rims = outline_in(world);
    for (int i = 0; i < 300; ++i) {
      const Vec2 point = random.point_in({{-70, 170}, {90, 330}});
      int winding = 0;
      bool is_on_rim = false;
      for (const Piece& rim : rims) {
        const Vec2 from = rim.shape.corners[0] - point, to = rim.shape.corners[1] - point;
        if ((from.y < 0) != (to.y < 0) && cross(from, to) * (to.y - from.y) > 0) winding += to.y > from.y ? 1 : -1;
        is_on_rim = is_on_rim || distance(nearest_point(rim.shape, point), point) < 0.1F;
      }
      if (is_on_rim) continue;
      ASSERT_EQ(winding, is_solid(point) ? 1 : 0) << seed << ": " << point.x << ", " << point.y;
    }
    EXPECT_EQ(summary_of(rims), summary_of(outline_in(through_a_save(world)))) << "warm and cold differ";
  }
}

TEST_F(TileOutline, OtherGridsHaveNoSeamsEither) {
  world.destroy(map);
  map = make_map(world,
                 {{.tile_size = {32, 16}, .orientation = Orientation::isometric, .rows = 4},
                  {{0, 0}, {4, 4}},
                  {{.name = "low"}},
                  {{"ground"}}},
                 main_level, {1000, 0});
  fill({{0, 0}, {4, 4}}, block);
  EXPECT_EQ(outline_in(world).size(), 4U);
}

TEST_F(TileOutline, ABallRollsAndABoxSlidesOverTwoHundredTilesWithOneTouchEach) {
  fill({{-100, 0}, {100, 2}}, block);
  int began = 0, ended = 0;
  game.on<TouchBegan>([&began](World& /*now*/, const TouchBegan& /*touch*/) { ++began; });
  game.on<TouchEnded>([&ended](World& /*now*/, const TouchEnded& /*touch*/) { ++ended; });
  const Collider slippery{.size = {24, 32}, .friction = 0};
  for (const auto& [collider, speed] :
       {std::pair{marble, 300.0F}, {slippery, 300.0F}, {marble, -1900.0F}, {slippery, -130.0F}}) {
    began = ended = 0;
    const Entity body = add(collider, {-1580 * math::sign(speed), -16},
                            {.velocity = {speed, 0}, .spin = collider.radius > 0 ? speed / 16 : 0});
    for (int tick = 0; position_of(body).x * math::sign(speed) < 1560; ++tick) {
      step();
      ASSERT_LT(tick, 2000);
      ASSERT_NEAR(position_of(body).y, -16, 0.02F) << position_of(body).x;
      ASSERT_NEAR(body_of(body).velocity.x, speed, 0.5F) << position_of(body).x;
    }
    wait(2);
    EXPECT_GT(position_of(body).y, 64) << "it has gone over the end";
    EXPECT_EQ(began, 1);
    EXPECT_EQ(ended, 1);
    world.destroy(body);
  }
}

TEST_F(TileOutline, ABoxSlidesDownASlopeOfManyTilesAsDownOnePlane) {
  for (int i = 0; i < 40; ++i) {
    fill({{i, -i}, {i + 1, 1 - i}}, ramp);
    fill({{i + 1, -i}, {i + 2, 1 - i}}, block);
  }
  const Vec2 out = normalized({-1, -1});
  const Entity box =
      world.spawn(Collider{.friction = 0}, Body{}, Transform{Vec2{600, -584} + out * 8, Rotation::from_degrees(45)});
  wait(2);
  EXPECT_NEAR(length(body_of(box).velocity), 2 * gravity * math::sqrt(0.5F), 1);
  EXPECT_NEAR(degrees_of(box), 45, 0.1F);
}

TEST_F(TileOutline, AWedgeRestsOnItsLongSide) {
  for (int i = 0; i < 8; ++i) fill({{i, -i}, {i + 1, 1 - i}}, ramp);
  const Entity wedge = world.spawn(Collider{.friction = 9, .outline = true}, Body{}, Transform{{48, -48}},
                                   Outline{Outline::Form::polygon, {{-8, -8}, {24, -8}, {-8, 24}}});
  wait(2);
  EXPECT_TRUE(is_near(position_of(wedge), {48, -48}, 0.5F));
}

TEST_F(TileOutline, TilesHaveFrictionAndBounce) {
  fill({{0, 0}, {40, 1}}, ice);
  fill({{-8, 0}, {0, 1}}, rubber);
  const Entity puck = add(crate, {40, -16}, {.velocity = {100, 0}}), ball = add(marble, {-64, -56});
  wait(1);
  EXPECT_NEAR(body_of(puck).velocity.x, 100, 0.1F);
  EXPECT_NEAR(position_of(ball).y, -56, 4);
}

TEST_F(TileOutline, AOneWayTileBlocksOnlyFromAbove) {
  settings().gravity = {};
  fill({{0, 0}, {1, 1}}, ledge);
  for (const Vec2 way : {Vec2{0, 1}, {0, -1}, {1, 0}, {-1, 0}}) {
    const Entity ball = add({.radius = 5}, Vec2{8, 8} - way * 40, {.velocity = way * 80});
    wait(1);
    EXPECT_TRUE(is_near(position_of(ball), way.y > 0 ? Vec2{8, -5} : Vec2{8, 8} + way * 40, 0.2F));
    world.destroy(ball);
  }
}

TEST_F(TileOutline, ASleeperFallsWhenItsTileGoesAndARollbackPutsItBack) {
  fill({{10, 0}, {22, 1}}, block);
  const Entity box = add({.size = {12, 12}}, {264, -6});
  wait(1);
  ASSERT_TRUE(sleeps(box));
  const auto whole = summary_of(outline_in(world));
  History history{world, {.snapshots = 4}};
  history.save();
  const std::uint64_t tick = world.tick();
  fill({{16, 0}, {17, 1}}, {});
  wait(1);
  EXPECT_GT(position_of(box).y, 100);
  history.restore(tick);
  EXPECT_EQ(summary_of(outline_in(world)), whole);
  wake(world, box);
  wait(1);
  EXPECT_NEAR(position_of(box).y, -6, 0.1F);
}

TEST_F(TileOutline, ABodyInsideSolidTilesComesOutOnTop) {
  fill({{-40, 0}, {40, 30}}, block);
  const std::array buried{add(crate, {0, 5}), add(marble, {100, 60}), add(crate, {200, 300}), add(marble, {300, 470})};
  EXPECT_TRUE(resumes_exactly(game, world, 20));
  wait(9);
  for (const Entity body : buried) EXPECT_NEAR(position_of(body).y, -16, 0.2F);
}

TEST_F(TileOutline, BodiesAmongTilesThatChangeResumeExactly) {
  game.system(Phase::control, [this](World& now, Random& random) {
    const Int2 cell{random.between(10, 21), random.between(14, 19)};
    set_tile(now, map, 0, cell, {random.below(9)});
  });
  Random random = Random::seeded(1);
  fill({{8, 20}, {24, 21}}, block);
  for (int i = 0; i < 20; ++i)
    add(i % 2 == 0 ? Collider{} : Collider{.radius = 6}, random.point_in({{160, 200}, {350, 300}}));
  EXPECT_TRUE(resumes_exactly(game, world, 120));
}

using Polygons = BodyFixture;

TEST_F(Polygons, ConcaveOnesBecomeFewPiecesAndRectanglesBecomeBoxes) {
  const auto pieces_of = [](const List<Vec2>& corners) {
    detail::Pieces pieces;
    EXPECT_EQ(add_pieces(pieces, {Outline::Form::polygon, corners}, {}), "");
    return pieces;
  };
  EXPECT_EQ(pieces_of({{0, 0}, {10, 0}, {10, 30}, {40, 30}, {40, 40}, {0, 40}}).size(), 2U);
  EXPECT_EQ(pieces_of({{0, 0}, {10, 0}, {10, 30}, {30, 30}, {30, 0}, {40, 0}, {40, 40}, {0, 40}}).size(), 3U);
  EXPECT_EQ(pieces_of({{0, 0}, {-3, 4}, {5, 10}, {8, 6}, {4, 3}}).at(0).form, Convex::Form::box);
  EXPECT_EQ(pieces_of({{0, 0}, {10, 0}, {11, 10}, {1, 10}}).at(0).form, Convex::Form::plain);
}

TEST_F(Polygons, ThePiecesOfAnyStarWeighWhatItDoes) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random = Random::seeded(seed);
    Outline star{Outline::Form::polygon};
    const int count = random.between(4, 40);
    for (int i = 0; i < count; ++i) {
      const Vec2 way = Rotation::from_degrees(360.0F * static_cast<float>(i) / static_cast<float>(count)).forward();
      star.points.push_back(to_vec2(floor_to_int2(way * random.range(30, 90))));
    }
    float area = 0;
    for (std::size_t i = 0; i < star.points.size(); ++i)
      area += cross(star.points[i], star.points[(i + 1) % star.points.size()]) / 2;
    EXPECT_NEAR(mass_of(world, world.spawn(Collider{.outline = true}, star)).kilograms, area / (metre * metre), 1e-3F)
        << seed;
  }
}

TEST_F(Polygons, ABadOneIsAFaultThatNamesItsEntity) {
  const float nan = math::sqrt(-1);
  using Case = std::pair<List<Vec2>, const char*>;
  for (const auto& [corners, fault] : {Case{{{0, 0}, {30, 20}, {30, 0}, {0, 10}}, "crosses itself"},
                                       {{{0, 0}, {10, 10}, {30, 30}, {30, -10}, {10, 10}, {0, 20}}, "crosses itself"},
                                       {{{0, 0}, {5, 5}, {9, 9}}, "has no area"},
                                       {{{1, 1}}, "has no area"},
                                       {{{0, 0}, {nan, 5}, {9, 0}}, "is not finite"}}) {
    const Entity wall = world.spawn(Collider{.outline = true}, Outline{Outline::Form::polygon, corners});
    EXPECT_THAT(fault_of([&] { fits(world, {}, {}); }),
                HasSubstr(concat(to_string(wall), ": its collider's outline ", fault)));
    world.destroy(wall);
  }
}

}  // namespace
}  // namespace orrery::test
