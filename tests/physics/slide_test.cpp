#include "orrery/physics/physics.hpp"
#include "orrery/scene/edit_map.hpp"
#include "scene/fixture.hpp"

namespace orrery::test {
namespace {

using Form = Outline::Form;

const Collider box{};
const Collider ball{.radius = 8};
const Collider speck{.radius = 0.25F};
const Collider drawn{.outline = true};

constexpr Tile plain{1}, block{2}, nub{3}, ramp{4}, pillar{5};

Outline frame(Box at, Form form = Form::box) {
  return {form, {at.min, {at.max.x, at.min.y}, at.max, {at.min.x, at.max.y}}};
}

struct Sliding : Fixture<physics> {
  Sliding() {
    const Picture square{.area = {{0, 0}, {16, 16}}};
    game.content.add("tiles", Tileset{{
                                  {.picture = square},
                                  {.picture = square, .solid = true},
                                  {.picture = square, .shapes = {frame({{10, 1}, {14, 5}})}},
                                  {.picture = square, .shapes = {{Form::polygon, {{0, 16}, {16, 0}, {16, 16}}}}},
                                  {.picture = {.area = {{0, 0}, {16, 64}}}, .shapes = {frame({{0, 0}, {16, 8}})}},
                              }});
    game.on<Blocked>([this](World& /*now*/, const Blocked& event) { blocks.push_back(event); });
  }

  Entity map_with(IntBox cells, Tile tile, const Grid& grid = {}, const LayerStyle& style = {}, Vec2 position = {}) {
    const Entity map = make_map(world, {grid, cells, {style}, {{"tiles"}}}, main_level, position);
    fill(map, cells, tile);
    return map;
  }
  void fill(Entity map, IntBox cells, Tile tile) {
    each_cell(cells, [&](Int2 cell) { set_tile(world, map, 0, cell, tile); });
  }
  Vec2 push(Entity entity, Vec2 move) {
    world.edit<Displacement>(entity).push(move);
    step();
    return position_of(entity);
  }
  /// Where a collider ends after one move.
  Vec2 slid(const Collider& collider, Vec2 from, Vec2 move) {
    const Entity entity = world.spawn(collider, Transform{from}, Displacement{});
    const Vec2 end = push(entity, move);
    world.destroy(entity);
    return end;
  }

  std::vector<Blocked> blocks;
};

TEST_F(Sliding, AWallTakesOnlyThePartOfTheMoveAndVelocityThatLeadsIntoIt) {
  const Entity map = map_with({{2, -5}, {3, 5}}, block);
  const Entity hero = world.spawn(box, Transform{{20, 0}}, Velocity{{640, 320}});
  step();
  EXPECT_TRUE(is_near(position_of(hero), {24, 5}));
  EXPECT_EQ(world.get<Velocity>(hero).linear, (Vec2{0, 320}));
  ASSERT_EQ(blocks.size(), 1U);
  EXPECT_EQ(blocks[0].by, map);
  EXPECT_EQ(blocks[0].normal, (Vec2{-1, 0}));
  EXPECT_EQ(blocks[0].velocity, (Vec2{640, 320}));
}

TEST_F(Sliding, TheMoveIsAppliedOnceUnderTheTimeScale) {
  map_with({{9, 9}, {10, 10}}, block);
  const Entity hero = world.spawn(box, Velocity{{128, 0}, math::pi}, TimeScale{0.5F});
  EXPECT_EQ(push(hero, {0, 4}), (Vec2{1, 2}));
  EXPECT_NEAR(world.get<Transform>(hero).rotation.radians(), math::pi / 128, 1e-6);
}

TEST_F(Sliding, NothingSnagsOrHopsOverTwoHundredTilesAndTheBordersOfChunksAndMaps) {
  for (const Vec2 origin : {Vec2{}, Vec2{90000, -70000}}) {
    map_with({{-1, 1}, {100, 2}}, block, {}, {}, origin);
    map_with({{0, 1}, {110, 2}}, block, {}, {}, origin + Vec2{1600, 0});
    for (const Collider& shape : {box, ball}) {
      for (const Vec2 move : {Vec2{8, 0.004F}, Vec2{7.25F, 0.03125F}, Vec2{13.5F, 9}}) {
        const Entity hero = world.spawn(shape, Transform{origin + Vec2{0, 8}}, Displacement{});
        for (Vec2 wanted{move.x, 8}; wanted.x < 3200; wanted.x += move.x) {
          ASSERT_TRUE(is_near(push(hero, move) - origin, wanted, 0.01F));
        }
        world.destroy(hero);
      }
    }
  }
  for (const Blocked& blocked : blocks) ASSERT_TRUE(is_near(blocked.normal, {0, -1}));
}

TEST_F(Sliding, ASlopeOfManyTilesIsOneSurface) {
  const Entity map = map_with({}, plain);
  for (int x = -1; x < 40; ++x) {
    set_tile(world, map, 0, {x, -x - 1}, ramp);
    set_tile(world, map, 0, {x, -x}, block);
  }
  for (const auto& [shape, start] : {std::pair{box, Vec2{0, -16}}, {ball, Vec2{0, -8 * math::sqrt(2)}}}) {
    const Entity hero = world.spawn(shape, Transform{start}, Displacement{});
    for (int i = 0; i < 300; ++i) push(hero, {3, 0});
    EXPECT_TRUE(is_near(position_of(hero), start + Vec2{450, -450}, 0.05F));
  }
}

TEST_F(Sliding, AShapeEntersAGapOfItsOwnWidthAndStopsInTheCorner) {
  const Entity map = map_with({{0, -1}, {21, 2}}, block);
  fill(map, {{0, 0}, {20, 1}}, plain);
  for (const Collider& shape : {box, ball}) {
    const Entity hero = world.spawn(shape, Transform{{-20, 8}}, Displacement{});
    push(hero, {30, 0});
    for (int i = 0; i < 100; ++i) push(hero, {5, i % 2 == 0 ? 3.0F : -3.0F});
    EXPECT_TRUE(is_near(position_of(hero), {312, 8}));
    EXPECT_TRUE(fits(world, shape, {{100, 8}}));
    EXPECT_FALSE(fits(world, shape, {{100, 8.1F}}));
  }
}

TEST_F(Sliding, NoSpeedTunnelsThroughALine) {
  world.spawn(drawn, MapObject{.outline = {Form::polyline, {{500, -100}, {500, 100}}}});
  for (const float far : {501.0F, 9000.0F, 1e6F, 1e9F}) {
    EXPECT_TRUE(is_near(slid(speck, {}, {far, 0}), {499.75F, 0}, 0.02F)) << far;
    EXPECT_TRUE(is_near(slid(box, {}, {far, 0}), {492, 0}, 0.02F)) << far;
  }
}

TEST_F(Sliding, OnlySolidThingsInTheMaskBlock) {
  const IntBox cell{{2, 0}, {3, 1}};
  const auto stops = [&](Entity obstacle, const Collider& mover = box) {
    const bool stopped = slid(mover, {0, 8}, {60, 0}).x < 60;
    world.destroy(obstacle);
    return stopped;
  };
  const Transform there{{40, 8}};
  EXPECT_FALSE(stops(map_with(cell, plain)));
  EXPECT_TRUE(stops(map_with(cell, plain, {}, {.visible = false, .solid = true})));
  EXPECT_FALSE(stops(map_with(cell, block, {}, {.parallax = {0.5F, 0.5F}})));
  EXPECT_FALSE(stops(map_with(cell, block, {}, {.offset = {0, 16}})));
  EXPECT_TRUE(stops(map_with({{2, 3}, {3, 4}}, pillar))) << "its shape is three cells above it";
  EXPECT_FALSE(stops(map_with(cell, block), {.mask = 2}));
  EXPECT_FALSE(stops(map_with(cell, block), {.sensor = true}));
  EXPECT_TRUE(stops(world.spawn(ball, there)));
  EXPECT_FALSE(stops(world.spawn(ball, there, Displacement{})));
  EXPECT_FALSE(stops(world.spawn(Collider{.sensor = true}, there)));
  EXPECT_FALSE(stops(world.spawn(Collider{.layers = 2}, there), {.mask = 1}));
  const Entity owner = world.spawn(box, there);
  EXPECT_FALSE(stops(owner, {.owner = owner}));
}

TEST_F(Sliding, DrawnEllipsesAndCapsulesAreRound) {
  world.spawn(drawn, MapObject{.outline = frame({{0, 0}, {100, 40}}, Form::ellipse)});
  world.spawn(drawn, Transform{{0, 100}}, MapObject{.outline = frame({{0, 0}, {100, 40}}, Form::capsule)});
  world.spawn(drawn, Transform{{0, 200}}, MapObject{.outline = frame({{0, 0}, {40, 40}}, Form::ellipse)});
  for (const Vec2 inside : {Vec2{1, 20}, {50, 39}, {80, 6}, {20, 34}, {1, 120}, {20, 101}, {7, 207}}) {
    EXPECT_FALSE(fits(world, speck, {inside})) << inside.x << ", " << inside.y;
  }
  for (const Vec2 outside : {Vec2{20, 2}, {97, 35}, {4, 104}, {96, 136}, {5, 205}}) {
    EXPECT_TRUE(fits(world, speck, {outside})) << outside.x << ", " << outside.y;
  }
}

TEST_F(Sliding, TheShapesOfTilesAndTileObjectsTurnWithEachOfTheTopFourBits) {
  const Entity map = map_with({{0, 0}, {1, 1}}, plain);
  const Entity object = world.spawn(drawn, Transform{{100, 0}}, TileSprite{.tileset = "tiles", .area = {{}, {32, 32}}});
  for (std::uint32_t flags = 0; flags < 16; ++flags) {
    const Tile tile{nub.bits | flags << 28};
    set_tile(world, map, 0, {}, tile);
    world.edit<TileSprite>(object).tile = tile;
    Vec2 middle = tile.has(Tile::flip_diagonal) ? Vec2{3, 12} : Vec2{12, 3};
    if (tile.has(Tile::flip_x)) middle.x = 16 - middle.x;
    if (tile.has(Tile::flip_y)) middle.y = 16 - middle.y;
    each_cell({{0, 0}, {16, 16}}, [&](Int2 pixel) {
      const Vec2 point = to_vec2(pixel) + Vec2{0.5F, 0.5F};
      const bool is_clear = !Box::around(middle, {2, 2}).contains(point);
      ASSERT_EQ(fits(world, speck, {point}), is_clear) << flags;
      ASSERT_EQ(fits(world, speck, {Vec2{100, 0} + point * 2}), is_clear) << flags;
    });
  }
}

TEST_F(Sliding, ShapesOnHexagonsTurnBySixths) {
  const Entity map = map_with({{0, 0}, {1, 1}}, plain, {.orientation = Orientation::hexagonal, .hex_side = 8});
  const auto nub_at = [](float degrees) {
    return Transform{Vec2{8, 8} + Rotation::from_degrees(degrees) * Vec2{4, -5}};
  };
  for (const auto& [flag, degrees] : {std::pair{Tile::flip_diagonal, 60.0F}, {Tile::turn_120, 120.0F}}) {
    set_tile(world, map, 0, {}, {nub.bits | flag});
    EXPECT_FALSE(fits(world, speck, nub_at(degrees)));
    EXPECT_TRUE(fits(world, speck, nub_at(0)));
  }
}

TEST_F(Sliding, ADugTileLetsItThroughAndAClosingDoorPushesItOut) {
  const Entity map = map_with({{2, 0}, {3, 1}}, block);
  const Entity hero = world.spawn(box, Transform{{0, 8}}, Displacement{});
  EXPECT_TRUE(is_near(push(hero, {29, 0}), {24, 8}));
  set_tile(world, map, 0, {2, 0}, {});
  EXPECT_TRUE(is_near(push(hero, {5, 0}), {29, 8}));
  set_tile(world, map, 0, {2, 0}, block);
  EXPECT_TRUE(is_near(push(hero, {1, 0}), {24, 8}));
}

TEST_F(Sliding, AWallBlocksFromAcrossTheEdgeOfAWrap) {
  world.edit<Wrap>(main_level).area = {{0, 0}, {160, 160}};
  map_with({{0, 0}, {1, 1}}, block);
  world.spawn(box, Transform{{8, 80}});
  EXPECT_TRUE(is_near(slid(box, {100, 8}, {900, 0}), {152, 8}));
  EXPECT_TRUE(is_near(slid(box, {100, 80}, {70, 0}), {152, 80}));
  EXPECT_TRUE(is_near(slid(box, {100, 40}, {70, 0}), {10, 40}));
}

TEST_F(Sliding, InAnyOrientationAWandererNeverEntersOrLeavesTheWalls) {
  const auto property = [&](std::uint64_t seed) {
    Random random = Random::seeded(seed);
    world = World{game};
    const Grid grid{
        {32, 24}, static_cast<Orientation>(random.below(5)), random.chance(0.5F), random.chance(0.5F), 12, 9, {9, 3}};
    const IntBox room{{-4, -4}, {5, 5}};
    const Entity map = map_with({{-6, -6}, {7, 7}}, block, grid);
    each_cell(room, [&](Int2 cell) {
      const std::uint32_t id = random.chance(0.3F) ? 2 + random.below(4) : 0;
      set_tile(world, map, 0, cell, {id | random.below(16) << 28});
    });
    const Collider shape = random.chance(0.5F) ? Collider{.size = random.point_in({{2, 2}, {14, 14}})}
                                               : Collider{.radius = random.range(1, 7)};
    Transform start{{}, Rotation::from_radians(random.chance(0.5F) ? random.angle() : 0)};
    do {
      start.position = grid.center_of({random.between(-4, 4), random.between(-4, 4)});
    } while (!fits(world, shape, start));

    const Entity hero = world.spawn(shape, start, Displacement{});
    for (int turn = 0; turn < 8; ++turn) {
      const Vec2 direction = random.direction();
      const Vec2 move = direction * (random.chance(0.2F) ? 200 : random.range(0, 12));
      for (int i = 0; i < 6; ++i) {
        const Vec2 from = position_of(hero), to = push(hero, move);
        RC_ASSERT(distance(from, to) <= length(move) + 0.1F);
        RC_ASSERT(room.contains(grid.cell_at(to)));
        RC_ASSERT(fits(world, shape, {to, start.rotation}));
      }
    }
  };
  EXPECT_TRUE(rc::check(property));
}

TEST_F(Sliding, DiggersResumeExactly) {
  const Entity map = map_with({{-20, -20}, {20, 20}}, block);
  fill(map, {{-2, -2}, {2, 2}}, plain);
  world.spawn(ball);
  for (int i = 0; i < 6; ++i) {
    world.spawn(i % 2 == 0 ? box : ball, Transform{{-20, 0}}, Velocity{world.random().direction() * 500});
  }
  game.on<Blocked>([map](World& now, const Blocked& hit) {
    now.edit<Velocity>(hit.entity).linear = hit.velocity - hit.normal * (2 * dot(hit.velocity, hit.normal));
    set_tile(now, map, 0, Grid{}.cell_at(now.get<Transform>(hit.entity).position - hit.normal * 10), {});
  });
  step(5);
  blocks.clear();
  EXPECT_TRUE(resumes_exactly(game, world, 90));
  EXPECT_GT(blocks.size(), 40U);
}

}  // namespace
}  // namespace orrery::test
