#include <gmock/gmock.h>

#include <algorithm>

#include "orrery/render/still.hpp"
#include "orrery/scene/edit_map.hpp"
#include "orrery/world/history.hpp"
#include "studio.hpp"
#include "support/worlds.hpp"

namespace orrery::test {
namespace {

void put(MapLayer& layer, Int2 cell, std::uint32_t bits) {
  layer.chunks[{chunk_of(cell).y, chunk_of(cell).x}][index_in_chunk(cell)] = {bits};
}

class Maps : public Studio {
 protected:
  static constexpr std::uint32_t plain = 1, quartered = 2, blinking = 3;

  /// The tiles lie in a sheet that is otherwise magenta.
  Maps() {
    Image sheet = filled({40, 24}, magenta);
    fill(sheet, {{8, 8}, {16, 16}}, green);
    fill(sheet, {{24, 8}, {28, 12}}, red);
    fill(sheet, {{28, 8}, {32, 12}}, green);
    fill(sheet, {{24, 12}, {28, 16}}, blue);
    fill(sheet, {{28, 12}, {32, 16}}, yellow);
    game.content.add("sheet", sheet);
    const Picture first{"sheet", {{8, 8}, {16, 16}}}, second{"sheet", {{24, 8}, {32, 16}}};
    game.content.add("tiles", Tileset{.tiles = {{first}, {second}, {second, {{0, 100}, {1, 50}}}}});
  }

  Entity place(Vec2 position = {}) {
    const Name name = concat("map ", ++maps_placed);
    game.content.add(name, map);
    return world.spawn(PlacedMap{name}, Transform{position});
  }

  Image still() { return *draw_level(window, world, {.tiles_only = true}); }

  static std::array<Color, 4> quarters(const Image& image, int x, int y) {
    return {pixel(image, x + 1, y + 1), pixel(image, x + 6, y + 1), pixel(image, x + 1, y + 6),
            pixel(image, x + 6, y + 6)};
  }

  TileMap map{.grid = {{8, 8}}, .cells = {{}, {8, 8}}, .tilesets = {{"tiles"}}, .layers = {{}}};
  int maps_placed = 0;
};

TEST_F(Maps, ShowNoNeighbourAndNoGapInAnyFlipOffsetOrZoom) {
  map.cells = {{-32, -32}, {32, 32}};
  for (int y = -32; y < 32; ++y) {
    for (int x = -32; x < 32; ++x) put(map.layers[0], {x, y}, plain | static_cast<std::uint32_t>(x + 3 * y) << 29);
  }
  map.layers[0].style.offset = {0.3F, 0.5F};
  place({1000.25F, -77.7F});
  Camera camera = view.camera;
  view.aim([&camera](Camera& aimed, const World&) { aimed = camera; });
  for (const bool smooth : {false, true}) {
    view.smooth = smooth;
    Renderer renderer{window, view};
    for (const float zoom : {0.17F, 0.5F, 0.75F, 1.0F, 1.01F, 1.5F, 2.0F, 3.3F, 17.0F}) {
      for (int trial = 0; trial < 8; ++trial) {
        const float shift = static_cast<float>(trial) * 0.125F;
        camera = {.size = {64, 64},
                  .follow = Follow::none,
                  .pixel_perfect = trial == 7,
                  .center = Vec2{1000.2F + shift, -77.7F + shift * 1.7F},
                  .zoom = zoom,
                  .smoothing_seconds = 0};
        renderer.draw({world});
        ASSERT_TRUE(renderer.screenshot().pixels == filled({64, 64}, green).pixels) << zoom << ' ' << trial;
      }
    }
  }
}

TEST_F(Maps, FlipTilesAndTileSpritesByEachOfTheTopBits) {
  using Quarters = std::array<Color, 4>;
  const std::pair<std::uint32_t, Quarters> cases[] = {
      {0, {red, green, blue, yellow}},
      {Tile::flip_x, {green, red, yellow, blue}},
      {Tile::flip_y, {blue, yellow, red, green}},
      {Tile::flip_diagonal, {red, blue, green, yellow}},
      {Tile::flip_diagonal | Tile::flip_x, {blue, red, yellow, green}},
      {Tile::turn_120, {red, green, blue, yellow}},
  };
  for (int x = 0; const auto& [flags, expected] : cases) {
    put(map.layers[0], {x, 0}, quartered | flags);
    world.spawn(Transform{to_vec2({8 * x++, 24})}, TileSprite{"tiles", {quartered | flags}, {{0, -8}, {8, 0}}});
  }
  place();
  const Image image = shoot();
  for (int x = 0; const auto& [flags, expected] : cases) {
    EXPECT_EQ(quarters(image, x, 0), expected) << std::hex << flags;
    EXPECT_EQ(quarters(image, x, 16), expected) << std::hex << flags;
    x += 8;
  }
}

TEST_F(Maps, TurnHexagonalTilesBySixtyAndAHundredAndTwentyDegrees) {
  map.grid = {.tile_size = {8, 8}, .orientation = Orientation::hexagonal, .hex_side = 4};
  put(map.layers[0], {0, 0}, quartered | Tile::flip_diagonal);
  put(map.layers[0], {2, 0}, quartered | Tile::turn_120);
  place();
  const Image image = shoot({512, 512});
  // The red quarter starts 45 degrees to the left of straight up.
  const auto towards = [&](Vec2 center, float degrees) {
    const Int2 at = floor_to_int2((center + Rotation::from_degrees(degrees) * Vec2{0, -2.5F}) * 8);
    return pixel(image, at.x, at.y);
  };
  EXPECT_EQ(towards({4, 4}, 15), red);
  EXPECT_EQ(towards({4, 4}, 105), green);
  EXPECT_EQ(towards({20, 4}, 75), red);
  EXPECT_EQ(towards({20, 4}, 345), blue);
}

TEST_F(Maps, OverlapLargeTilesInOrderAcrossChunksInEveryOrientation) {
  constexpr int kinds = 7;
  Tileset large;
  for (int kind = 0; kind < kinds; ++kind) {
    add_picture(concat("large ", kind), filled({22, 30}, Color::rgb(kind + 1)));
    large.tiles.push_back({{concat("large ", kind), {{}, {22, 30}}}});
  }
  game.content.add("large", large);
  map.tilesets = {{"large"}};
  map.cells = {{-16, -16}, {16, 16}};
  std::vector<Int2> cells;
  const auto kind_of = [](Int2 cell) { return static_cast<std::uint32_t>(mix(cell.x, cell.y) % kinds + 1); };
  for (int index = 0; index < 32 * 32; ++index) {
    const Int2 cell = cells.emplace_back(index % 32 - 16, index / 32 - 16);
    if (mix(index) % 4 == 0) put(map.layers[0], cell, kind_of(cell));
  }
  std::erase_if(cells, [](Int2 cell) { return mix((cell.y + 16) * 32 + cell.x + 16) % 4 != 0; });

  const auto check = [&](const Grid& grid, bool leftward = false, bool upward = false) {
    map.grid = grid;
    map.draws_leftward = leftward;
    map.draws_upward = upward;
    const Entity entity = place();
    std::ranges::sort(cells, {}, [&](Int2 cell) {
      const Vec2 corner = grid.corner_of(cell);
      return std::pair{upward ? -corner.y : corner.y, leftward ? -corner.x : corner.x};
    });
    Image canvas = filled({600, 600}, {0, 0, 0, 0});
    for (const Int2 cell : cells) {
      const Int2 corner = floor_to_int2(grid.corner_of(cell)) + Int2{300, 300};
      fill(canvas, {corner - Int2{0, 30}, corner + Int2{22, 0}}, Color::rgb(kind_of(cell)));
    }
    // A small area, so that tiles of chunks outside it reach in.
    for (const IntBox area : {IntBox{{-40, -40}, {40, 40}}, IntBox{{9, -29}, {29, -9}}}) {
      const Image image = *draw_level(window, world, {.area = area});
      int wrong = 0;
      for (int y = area.min.y; y < area.max.y; ++y) {
        for (int x = area.min.x; x < area.max.x; ++x) {
          wrong += pixel(image, x - area.min.x, y - area.min.y) != pixel(canvas, x + 300, y + 300);
        }
      }
      EXPECT_EQ(wrong, 0) << "map " << maps_placed;
    }
    world.destroy(entity);
  };
  for (int order = 0; order < 4; ++order) check({{8, 8}}, (order & 1) != 0, (order & 2) != 0);
  check({{16, 8}, Orientation::isometric});
  check({{16, 8}, Orientation::staggered, false, true});
  check({{16, 8}, Orientation::staggered, true, false});
  check({{12, 8}, Orientation::hexagonal, true, true, 4});
}

TEST_F(Maps, BuildOnlyChunksThatAreInViewAndHaveChanged) {
  map.cells = {{}, {512, 512}};
  for (int index = 0; index < 512 * 512; ++index) put(map.layers[0], {index % 512, index / 512}, plain);
  const Entity entity = place();
  History history{world};
  Renderer renderer{window, view};
  const auto draw = [&] {
    renderer.draw({world});
    return std::pair{renderer.stats().chunks_built, pixel(renderer.screenshot(), 9, 9)};
  };
  EXPECT_EQ(draw(), std::pair(std::size_t{1}, green));
  EXPECT_LE(renderer.stats().quads, 16 * 9);
  EXPECT_EQ(draw(), std::pair(std::size_t{0}, green));
  set_tile(world, entity, 0, {1, 1}, {quartered});
  EXPECT_EQ(draw(), std::pair(std::size_t{1}, red));
  EXPECT_EQ(draw(), std::pair(std::size_t{0}, red));
  ASSERT_TRUE(history.restore(0));
  EXPECT_EQ(draw().second, green);
}

TEST_F(Maps, AnimateTilesByTheGamesTime) {
  put(map.layers[0], {0, 0}, blinking);
  place();
  world.spawn(Transform{{8, 0}}, TileSprite{"tiles", {blinking}, {{}, {8, 8}}});
  Renderer renderer{window, view};
  for (const auto& [ticks, color] : {std::pair{0, green}, {5, green}, {2, red}, {3, green}, {6, red}}) {
    run_ticks(game, world, ticks);
    renderer.draw({world});
    EXPECT_EQ(pixel(renderer.screenshot(), 1, 1), color) << world.tick();
    EXPECT_EQ(pixel(renderer.screenshot(), 9, 1), color) << world.tick();
  }
  EXPECT_EQ(pixel(still(), 1, 1), green);
}

TEST_F(Maps, LieUnderTheSpritesOfTheirLayerAndOverThoseBelow) {
  map.layers.resize(3);
  put(map.layers[0], {0, 0}, plain);
  put(map.layers[1], {1, 0}, plain);
  put(map.layers[2], {2, 0}, plain);
  map.layers[1].style.layer = 1;
  map.layers[2].style.visible = false;
  map.background = blue;
  view.background.reset();
  place();
  world.spawn(Transform{{8, 4}}, Sprite{"red"});
  const Image image = shoot();
  EXPECT_EQ(extent(image, red), (IntBox{{6, 2}, {8, 6}}));
  EXPECT_EQ(pixel(image, 20, 4), blue);
}

TEST_F(Maps, OrderTileSpritesAsToldOrByTheirFeetAmongSprites) {
  world.spawn(Transform{{0, 8}},
              TileSprite{.tileset = "tiles", .tile = {quartered}, .area = {{0, -8}, {8, 0}}, .order = 1});
  world.spawn(Transform{{0, 9}},
              TileSprite{.tileset = "tiles", .tile = {plain}, .area = {{0, -8}, {8, 0}}, .order = -1});
  world.spawn(Transform{{6, 6}}, Sprite{"white"});
  EXPECT_EQ(quarters(shoot(), 0, 0), (std::array{red, green, blue, white}));
  view.sort_by_y(0);
  EXPECT_EQ(extent(shoot(), white), IntBox{});
}

TEST_F(Maps, MoveByParallaxFromTheirOriginExceptInAStill) {
  put(map.layers[0], {4, 4}, plain);
  map.layers[0].style.parallax = {0.5F, 0};
  map.parallax_origin = {12, 32};
  place();
  world.spawn(
      TileSprite{.tileset = "tiles", .tile = {plain}, .area = {{}, {8, 8}}, .tint = black, .parallax = {0.5F, 0}});
  view.background = white;
  view.camera.center = {32, 40};
  EXPECT_EQ(extent(shoot(), green), (IntBox{{42, 32}, {50, 40}}));
  EXPECT_EQ(extent(shoot(), black), (IntBox{{10, 0}, {18, 8}}));
  EXPECT_EQ(extent(still(), green), (IntBox{{32, 32}, {40, 40}}));
}

TEST_F(Maps, RepeatImageLayers) {
  map.layers[0] = {
      .kind = MapLayer::Kind::image, .style = {.offset = {4, 16}}, .image = {"sheet", {{24, 8}, {32, 16}}}};
  Entity entity = place();
  EXPECT_EQ(extent(shoot(), red), (IntBox{{4, 16}, {8, 20}}));
  world.destroy(entity);
  map.layers[0].repeats_x = true;
  entity = place();
  EXPECT_EQ(extent(shoot(), green), (IntBox{{0, 16}, {60, 20}}));
  world.destroy(entity);
  map.layers[0].repeats_y = true;
  place();
  EXPECT_EQ(quarters(shoot(), 32, 56), (std::array{green, red, yellow, blue}));
}

TEST_F(Maps, MakeAStillWidenedByOffsetsWithStraightAlpha) {
  map.layers.resize(2);
  put(map.layers[0], {0, 0}, quartered);
  map.layers[0].style = {.offset = {-3, 0}, .tint = {255, 128, 255, 128}};
  map.layers[1] = {.kind = MapLayer::Kind::objects, .style = {.offset = {0, 1.5F}, .visible = false}};
  map.background = blue;
  place();
  world.spawn(Transform{{30, 30}}, Sprite{"white"});
  const Image image = still();
  EXPECT_EQ(image.size, (Int2{67, 66}));
  EXPECT_TRUE(close_to(pixel(image, 7, 7), {255, 128, 0, 128}));
  EXPECT_EQ(pixel(image, 33, 30), (Color{0, 0, 0, 0}));
  EXPECT_EQ(pixel(*draw_level(window, world), 33, 30), white);
}

TEST_F(Maps, MakeStillsWiderThanTheGpusLimitButNotWithoutEnd) {
  map.cells = {{}, {2500, 1}};
  for (int x = 0; x < 2500; ++x) put(map.layers[0], {x, 0}, plain);
  place();
  EXPECT_TRUE(still().pixels == filled({20000, 8}, green).pixels);
  const auto refusal = [&](IntBox area) { return to_string(draw_level(window, world, {.area = area}).errors()); };
  EXPECT_THAT(refusal({{INT32_MIN, 0}, {INT32_MAX, 100000}}), testing::HasSubstr("draw an area of it"));
  EXPECT_THAT(refusal({}), testing::HasSubstr("the area is empty"));
}

}  // namespace
}  // namespace orrery::test
