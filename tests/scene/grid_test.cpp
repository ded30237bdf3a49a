#include "orrery/scene/grid.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "orrery/core/random.hpp"
#include "orrery/scene/tile.hpp"

namespace orrery {
namespace {

Grid any_grid(Random& random) {
  Grid grid{.tile_size = {random.between(4, 70), random.between(4, 70)},
            .orientation = static_cast<Orientation>(random.below(5)),
            .staggers_columns = random.chance(0.5F),
            .staggers_even = random.chance(0.5F),
            .rows = random.between(1, 50)};
  grid.hex_side = random.between(0, math::min(grid.tile_size.x, grid.tile_size.y) - 1);
  grid.skew = {random.between(-grid.tile_size.x / 2, grid.tile_size.x / 2), random.between(-2, 2)};
  return grid;
}

bool holds(const CellOutline& outline, Vec2 point) {
  for (std::size_t i = 0; i < outline.count; ++i) {
    const Vec2 from = outline.corners[i], to = outline.corners[(i + 1) % outline.count];
    if (cross(normalized(to - from), point - from) < -0.01F) return false;
  }
  return true;
}

TEST(Grid, CornersAreWhereTiledDrawsThem) {
  EXPECT_EQ((Grid{{16, 8}}.corner_of({3, 2})), (Vec2{48, 24}));
  EXPECT_EQ((Grid{{64, 32}, Orientation::isometric, false, false, 0, 10}.corner_of({3, 2})), (Vec2{320, 112}));
  EXPECT_EQ((Grid{{65, 33}, Orientation::staggered}.corner_of({3, 1})), (Vec2{224, 48}));
  EXPECT_EQ((Grid{{14, 12}, Orientation::hexagonal, false, true, 6}.corner_of({1, -2})), (Vec2{21, -6}));
  EXPECT_EQ((Grid{{60, 50}, Orientation::hexagonal, true, false, 30}.corner_of({3, 2})), (Vec2{135, 175}));
  EXPECT_EQ((Grid{.orientation = Orientation::oblique, .skew = {8, 2}}.corner_of({3, 2})), (Vec2{72, 54}));
}

TEST(Grid, BoundsAreTiledsMapRectangle) {
  const IntBox cells{{0, 0}, {4, 3}};
  EXPECT_EQ((Grid{{16, 8}}.bounds_of({{-16, 0}, {4, 3}})), (Box{{-256, 0}, {64, 24}}));
  EXPECT_EQ((Grid{{64, 32}, Orientation::isometric, false, false, 0, 3}.bounds_of(cells)), (Box{{}, {224, 112}}));
  EXPECT_EQ((Grid{{64, 32}, Orientation::staggered}.bounds_of(cells)), (Box{{}, {288, 64}}));
  EXPECT_EQ((Grid{{64, 32}, Orientation::staggered}.bounds_of({{}, {4, 1}})), (Box{{}, {256, 32}}));
  EXPECT_EQ((Grid{{60, 50}, Orientation::hexagonal, true, false, 30}.bounds_of(cells)), (Box{{}, {195, 175}}));
  EXPECT_EQ((Grid{.orientation = Orientation::oblique, .skew = {-8, 0}}.bounds_of(cells)), (Box{{-24, 0}, {64, 48}}));
}

TEST(Grid, CellsAndPointsAgreeInEveryOrientation) {
  const auto property = [](std::uint64_t seed) {
    Random random = Random::seeded(seed);
    const Grid grid = any_grid(random);
    for (int i = 0; i < 50; ++i) {
      const Int2 cell{random.between(-40, 40), random.between(-40, 40)};
      RC_ASSERT(grid.cell_at(grid.center_of(cell)) == cell);
      const Vec2 point = random.point_in({{-900, -900}, {900, 900}});
      RC_ASSERT(holds(grid.outline_of(grid.cell_at(point)), point));
      const CellOutline outline = grid.outline_of(cell);
      for (const Vec2 corner : outline.points()) RC_ASSERT(grid.cells_in({corner, corner}).contains(cell));
    }
  };
  EXPECT_TRUE(rc::check(property));
}

TEST(Grid, AnEndlessAreaDoesNotOverflow) {
  const IntBox cells = Grid{}.cells_in(Box::around({}, {math::infinity, math::infinity}));
  EXPECT_GT(cells.size().x, 1 << 29);
}

const TileInfo tall{.picture = {.area = {{0, 0}, {10, 30}}}};

TEST(TilePlacement, APictureStandsOnTheCornerHoweverItIsFlipped) {
  // Where the picture's top-left and top-right corners go.
  const auto top_edge = [](std::uint32_t flags) {
    const Affine placement = tile_placement({}, {}, tall, {1 | flags});
    return Box{placement * Vec2{}, placement * Vec2{10, 0}};
  };
  EXPECT_EQ(top_edge(0), (Box{{0, -30}, {10, -30}}));
  EXPECT_EQ(top_edge(Tile::turn_120), top_edge(0));
  EXPECT_EQ(top_edge(Tile::flip_x), (Box{{10, -30}, {0, -30}}));
  EXPECT_EQ(top_edge(Tile::flip_y), (Box{{0, 0}, {10, 0}}));
  EXPECT_EQ(top_edge(Tile::flip_diagonal), (Box{{0, -10}, {0, 0}}));
  EXPECT_EQ(top_edge(Tile::flip_diagonal | Tile::flip_x), (Box{{30, -10}, {30, 0}}));
}

TEST(TilePlacement, HexagonsTurnAboutTheirMiddle) {
  const Grid hexagons{.orientation = Orientation::hexagonal};
  for (const auto& [flags, degrees] : {std::pair{Tile::flip_diagonal, 60.0F},
                                       {Tile::turn_120, 120.0F},
                                       {Tile::flip_diagonal | Tile::turn_120, 180.0F}}) {
    const Affine placement = tile_placement(hexagons, {}, tall, {1 | flags});
    EXPECT_LT(distance(placement * Vec2{5, 15}, {5, -15}), 1e-4F);
    EXPECT_LT(distance(placement.x_axis, Rotation::from_degrees(degrees).forward()), 1e-6F);
  }
}

TEST(TilePlacement, FittingScalesThePictureAndItsOffset) {
  const Grid grid{{20, 15}};
  const Affine stretched = tile_placement(grid, {.offset = {1, 2}, .fits_grid = true}, tall, {1});
  EXPECT_EQ(stretched * Vec2{}, (Vec2{2, -14}));
  EXPECT_EQ((stretched * Vec2{10, 30}), (Vec2{22, 1}));
  const Affine centred = tile_placement(grid, {.fits_grid = true, .keeps_aspect = true}, tall, {1});
  EXPECT_EQ(centred * Vec2{}, (Vec2{7.5F, -15}));
  EXPECT_EQ((centred * Vec2{10, 30}), (Vec2{12.5F, 0}));
}

}  // namespace
}  // namespace orrery
