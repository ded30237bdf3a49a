#include "orrery/physics/detail/pieces.hpp"
#include "physics/tile_fixture.hpp"

namespace orrery::test {
namespace {

using detail::Convex;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<Entity> entities_of(const List<CastHit>& hits) {
  std::vector<Entity> entities;
  for (const CastHit& hit : hits) entities.push_back(hit.entity);
  return entities;
}

CastHit hit_of(const std::optional<CastHit>& hit) { return hit.value_or(CastHit{}); }

using Casts = TileFixture;

TEST_F(Casts, ARayMeetsSleepersMoversWallsAndTilesInOrder) {
  fill({{-4, 0}, {40, 1}}, block);
  fill({{30, -2}, {32, 0}}, block);
  const Entity sleeper = add(crate, {100, -16});
  wait(1);
  ASSERT_TRUE(sleeps(sleeper));
  const Entity ball = add(marble, {200, -16}), mover = world.spawn(Collider{}, Displacement{}, Transform{{300, -16}});
  const Entity sensor = world.spawn(Collider{.sensor = true}, Transform{{40, -16}});
  const Entity wall = world.spawn(Collider{.layers = 2}, Transform{{400, -16}});
  Ray ray{{0, -16}, {900, -16}};
  EXPECT_THAT(entities_of(cast_ray_all(world, ray)), ElementsAre(sleeper, ball, mover, wall, map));
  const CastHit hit = hit_of(cast_ray(world, ray));
  EXPECT_TRUE(is_near(hit.point, {84, -16}, 0.01F));
  EXPECT_TRUE(is_near(hit.normal, {-1, 0}));
  EXPECT_NEAR(hit.distance, 84, 0.01F);
  EXPECT_THAT(entities_of(cast_ray_all(world, {.from = ray.from, .to = ray.to, .mask = 2})), ElementsAre(wall));
  ray.sensor = true;
  ray.owner = sleeper;
  EXPECT_THAT(entities_of(cast_ray_all(world, ray)), ElementsAre(sensor, ball, mover, wall, map));
}

TEST_F(Casts, SeamsNeitherLetARayThroughNorTurnItsNormalNorStopAShape) {
  fill({{-20, 0}, {20, 2}}, block);
  for (const Vec2 from : {Vec2{16, -32}, {-16, -32}, {48, -32}}) {
    EXPECT_EQ(hit_of(cast_ray(world, {from, from + (Vec2{16, 0} - from) * 2})).normal, (Vec2{0, -1}));
  }
  EXPECT_FALSE(cast_ray(world, {{16, 0}, {30, -50}})) << "it starts on the surface and leaves";
  EXPECT_EQ(hit_of(cast_ray(world, {{16, 9}, {30, -50}})).entity, map);
  EXPECT_FALSE(cast_shape(world, crate, {{-200, -16}}, {400, 0}));
  const CastHit landing = hit_of(cast_shape(world, marble, {{0, -46}}, {80, 60}));
  EXPECT_NEAR(landing.distance, 50, 0.01F);
  EXPECT_TRUE(is_near(landing.point, {40, 0}, 0.01F));
}

TEST_F(Casts, OneWaySurfacesAreMetOnlyFromAbove) {
  fill({{0, 0}, {1, 1}}, ledge);
  world.spawn(Collider{.one_way = true}, Transform{{108, 8}});
  for (const Vec2 middle : {Vec2{8, 8}, {108, 8}}) {
    for (const Vec2 way : {Vec2{0, 1}, {0, -1}, {1, 0}, {-1, 0}}) {
      EXPECT_EQ(cast_ray(world, {middle - way * 40, middle + way * 40}).has_value(), way.y > 0);
      EXPECT_EQ(cast_shape(world, {}, {middle - way * 40}, way * 80).has_value(), way.y > 0);
    }
    EXPECT_FALSE(cast_ray(world, {middle, middle + Vec2{0, 40}}));
    EXPECT_TRUE(fits(world, {}, {middle}));
  }
}

TEST_F(Casts, ARayGoesRoundAWrap) {
  world.edit<Wrap>(main_level).area = {{0, 0}, {400, 400}};
  const Entity wall = world.spawn(Collider{}, Transform{{50, 300}});
  EXPECT_NEAR(hit_of(cast_ray(world, {{300, 300}, {700, 300}})).distance, 142, 0.01F);
  EXPECT_EQ(hit_of(cast_ray(world, {{50, 0}, {1650, 400}})).entity, wall) << "on its fourth time round";
}

TEST_F(Casts, BodiesLeaveNoRoomAndPenetrationsSayHowToGetOut) {
  fill({{-4, 0}, {4, 1}}, block);
  const Entity box = add(crate, {0, -16});
  EXPECT_FALSE(fits(world, {}, {{20, -16}}));
  EXPECT_TRUE(fits(world, {}, {{24, -8}}));
  const List<CastHit> hits = penetrations(world, {}, {{21, -7}});
  ASSERT_THAT(entities_of(hits), ElementsAre(box, map));
  EXPECT_TRUE(is_near(hits[0].normal * -hits[0].distance, {3, 0}));
  EXPECT_TRUE(is_near(hits[1].normal * -hits[1].distance, {0, -1}));
}

TEST_F(Casts, NumbersThatAreNotFiniteAreAFaultAndHugeOnesEnd) {
  fill({{-4, 0}, {4, 1}}, block);
  EXPECT_THAT(fault_of([&] { cast_ray(world, {{}, {math::infinity, 0}}); }), HasSubstr("finite"));
  EXPECT_THAT(fault_of([&] { explode(world, {.radius = 0}); }), HasSubstr("positive radius"));
  EXPECT_EQ(hit_of(cast_ray(world, {{-100, 8}, {1e15F, 8}})).entity, map);
}

/// Things of every shape and kind, and the same as a plain list to search through.
struct RandomCasts : TileFixture {
  static constexpr Box area{{0, 0}, {300, 300}};

  Collider any_collider() {
    const std::uint32_t kind = random.below(3);
    Collider collider = kind == 0 ? Collider{.radius = random.range(2, 20)}
                                  : Collider{.size = random.point_in({{3, 3}, {50, 30}}), .capsule = kind == 1};
    collider.layers = 1 + random.below(3);
    collider.mask = 1 + random.below(3);
    collider.sensor = random.chance(0.2F);
    return collider;
  }
  Transform anywhere() { return {random.point_in(area), Rotation::from_radians(random.angle())}; }

  void rebuild() {
    for (const auto [entity] : world.query<Entity, With<Collider>>()) world.destroy(entity);
    scatter_tiles(random, {{0, 0}, {18, 18}}, 0.04F, notch);
    for (int i = 0; i < 24; ++i) {
      const Entity entity = world.spawn(any_collider());
      world.edit<Transform>(entity) = anywhere();
      if (i % 4 == 1) world.add<Displacement>(entity);
      if (i % 4 >= 2) world.add<Body>(entity);
      if (i % 4 == 3) world.add<Asleep>(entity);
    }
  }

  std::map<Entity, detail::Pieces> all_that_meet(const Collider& probe) {
    std::map<Entity, detail::Pieces> all;
    for (const auto [entity, collider, at] : world.query<Entity, const Collider, const Transform>()) {
      if ((collider.layers & probe.mask) != 0 && (probe.layers & collider.mask) != 0 &&
          (probe.sensor || !collider.sensor)) {
        detail::add_pieces(all[entity], world, entity, collider, at);
      }
    }
    const MapReader reader{world, map};
    each_cell((probe.mask & default_layer) != 0 ? reader.cells() : IntBox{}, [&](Int2 cell) {
      const auto [tileset, info] = reader.find(reader.tile(0, cell));
      if (!info) return;
      if (info->solid) all[map].push_back(Convex::of(reader.grid().outline_of(cell).points()));
      const Affine placement =
          Affine{reader.grid().corner_of(cell)} * tile_placement(reader.grid(), *tileset, *info, reader.tile(0, cell));
      for (const Outline& outline : info->shapes) detail::add_pieces(all[map], outline, placement);
    });
    return all;
  }

  static float gap_between(const Convex& shape, const detail::Pieces& pieces) {
    float least = math::infinity;
    for (const Convex& piece : pieces) least = math::min(least, separation(shape, piece).distance);
    return least;
  }

  /// Walks the shape along in small steps. It must be clear of each entity up to its hit, and touch it there.
  void check(const Collider& probe, const Convex& shape, Vec2 move, const List<CastHit>& hits) {
    EXPECT_TRUE(std::ranges::is_sorted(hits, {}, &CastHit::distance));
    std::size_t accounted = 0;
    for (const auto& [entity, pieces] : all_that_meet(probe)) {
      const CastHit* hit = std::ranges::find(hits, entity, &CastHit::entity);
      const float clear = hit == hits.end() ? length(move) : hit->distance;
      for (int pixel = 0; static_cast<float>(pixel) < clear; pixel += 2) {
        ASSERT_GT(gap_between(shape.moved(normalized(move) * static_cast<float>(pixel)), pieces), -0.06F);
      }
      if (hit == hits.end()) continue;
      ++accounted;
      const Convex there = shape.moved(normalized(move) * clear);
      EXPECT_LT(gap_between(there, pieces), 0.06F);
      if (clear == 0) continue;
      EXPECT_NEAR(gap_between(Convex::of({&hit->point, 1}), pieces), 0, 0.06F);
      EXPECT_LT(dot(hit->normal, move), 0);
      EXPECT_GT(gap_between(there.moved(hit->normal * 0.02F), pieces), gap_between(there, pieces));
    }
    EXPECT_EQ(accounted, hits.size());
    hit_count += hits.size();
  }

  Random random = Random::seeded(5);
  std::size_t hit_count = 0;
};

TEST_F(RandomCasts, RaysAgreeWithBruteForce) {
  for (int i = 0; i < 200; ++i) {
    if (i % 20 == 0) rebuild();
    const Collider like = any_collider();
    const Ray ray{random.point_in(area), random.point_in(area), like.layers, like.mask, {}, like.sensor};
    const List<CastHit> hits = cast_ray_all(world, ray);
    check(like, Convex::of({&ray.from, 1}), ray.to - ray.from, hits);
    EXPECT_EQ(hit_of(cast_ray(world, ray)).point, hits.empty() ? Vec2{} : hits[0].point);
  }
  EXPECT_GT(hit_count, 100U);
}

TEST_F(RandomCasts, ShapesAndOverlapsAgreeWithBruteForce) {
  for (int i = 0; i < 120; ++i) {
    if (i % 20 == 0) rebuild();
    const Collider probe = any_collider();
    const Transform at = anywhere();
    const Vec2 move = random.point_in(area) - at.position;
    detail::Pieces shape;
    detail::add_pieces(shape, world, {}, probe, at);
    const List<CastHit> hits = cast_shape_all(world, probe, at, move);
    check(probe, shape[0], move, hits);
    EXPECT_EQ(hit_of(cast_shape(world, probe, at, move)).point, hits.empty() ? Vec2{} : hits[0].point);

    const List<CastHit> overlaps = penetrations(world, probe, at);
    for (const auto& [entity, pieces] : all_that_meet(probe)) {
      const CastHit* found = std::ranges::find(overlaps, entity, &CastHit::entity);
      EXPECT_NEAR(found == overlaps.end() ? 0 : found->distance, math::min(gap_between(shape[0], pieces), 0.0F), 0.05F);
    }
  }
  EXPECT_GT(hit_count, 100U);
}

using Explosions = TileFixture;

TEST_F(Explosions, PushByTheWidthShownAndFallOffWithDistance) {
  const Entity facing = add({.size = {16, 64}}, {33, 0}), edge_on = add({.size = {64, 16}}, {-57, 0});
  const Entity ball = add(marble, {0, -66}), beyond = add(marble, {0, 117}),
               lift = add(crate, {50, 50}, {.kinematic = true});
  EXPECT_THAT(explode(world, {.radius = 100, .strength = 10}), ElementsAre(facing, edge_on, ball));
  EXPECT_TRUE(is_near(body_of(facing).velocity, {10 * 64 * 0.75F, 0}, 0.01F));
  EXPECT_TRUE(is_near(body_of(edge_on).velocity, {-10 * 16 * 0.75F, 0}, 0.01F));
  EXPECT_TRUE(is_near(body_of(ball).velocity * mass_of(world, ball).kilograms, {0, -10 * 32 * 0.5F}, 0.01F));
  EXPECT_EQ(body_of(beyond).velocity + body_of(lift).velocity, Vec2{});
}

TEST_F(Explosions, WakeSleepersAndMayBeKeptOffByWalls) {
  fill({{-10, 0}, {10, 1}}, block);
  fill({{1, -4}, {2, 0}}, block);
  const Entity open = add(crate, {-50, -16}), sheltered = add(crate, {60, -16});
  wait(1);
  EXPECT_THAT(explode(world, {.center = {0, -4}, .walls_shelter = true}), ElementsAre(open));
  EXPECT_TRUE(resumes_exactly(game, world, 10));
  EXPECT_LT(position_of(open).x, -60);
  EXPECT_TRUE(sleeps(sheltered));
  EXPECT_THAT(explode(world, {.center = {0, -4}, .owner = open}), ElementsAre(sheltered));
}

}  // namespace
}  // namespace orrery::test
