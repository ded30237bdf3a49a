#include <gmock/gmock.h>

#include <algorithm>
#include <future>

#include "orrery/scene/daylight.hpp"
#include "orrery/scene/edit_map.hpp"
#include "orrery/scene/motion.hpp"
#include "orrery/scene/outlines.hpp"
#include "orrery/scene/zone.hpp"
#include "studio.hpp"

namespace orrery::test {
namespace {

constexpr Color grey = Color::rgb(0x404040);

/// A white floor in the dark, so that the frame is the light map.
class Lights : public Studio {
 protected:
  Lights() {
    view.background = white;
    world.edit<Ambient>(main_level).color = black;
  }

  Ambient& ambient() { return world.edit<Ambient>(main_level); }
};

TEST_F(Lights, ChangeNothingAndCostNothingWithoutAnAmbient) {
  world.remove<Ambient>(main_level);
  view.background = grey;
  world.spawn(Transform{{32, 32}}, Light{.color = red, .shadows = true});
  Renderer renderer{window, view};
  renderer.draw({.world = world});
  EXPECT_TRUE(renderer.screenshot().pixels == filled({64, 64}, grey).pixels);
  EXPECT_EQ(renderer.stats().draw_calls, 0U);
}

TEST_F(Lights, AmbientMultipliesTheLevelButNotOverlaysOrBars) {
  ambient().color = Color::rgb(0x80ff40);
  world.spawn(Transform{{10, 10}}, Sprite{.sheet = "white", .tint = Color::rgb(0xff8000)});
  view.overlay([](Canvas& canvas, const World&) { canvas.fill_rect({{40, 40}, {50, 50}}, white); });
  const Image image = shoot({128, 64});
  EXPECT_TRUE(close_to(pixel(image, 42, 10), Color::rgb(0x808000)));
  EXPECT_EQ(pixel(image, 32, 63), Color::rgb(0x80ff40));
  EXPECT_EQ(extent(image, white), (IntBox{{72, 40}, {82, 50}}));
  EXPECT_EQ(pixel(image, 31, 30), black);
}

TEST_F(Lights, PointLightsFollowTheirFalloffAndAddUp) {
  ambient().color = Color::rgb(0x000020);
  world.spawn(Transform{{20, 30}}, Light{.color = red, .radius = 30});
  world.spawn(Transform{{40, 10}, Rotation::from_degrees(90)},
              Light{.color = yellow, .radius = 20, .intensity = 0.5F, .falloff = 1, .offset = {10, 0}});
  const Image image = shoot();
  each_cell({{}, image.size}, [&](Int2 at) {
    const auto left = [at](Vec2 center, float radius) {
      return math::max(1 - length_squared(to_vec2(at) + Vec2{0.5F, 0.5F} - center) / (radius * radius), 0.0F);
    };
    const float first = left({20, 30}, 30) * left({20, 30}, 30), second = left({40, 20}, 20) / 2;
    const Color wanted = lerp(black, red, first + second);
    ASSERT_TRUE(close_to(pixel(image, at.x, at.y), {wanted.r, lerp(black, green, second).g, 0x20}))
        << at.x << " " << at.y;
  });
}

TEST_F(Lights, ASpotLightTurnsWithItsEntity) {
  world.spawn(Transform{{32, 8}, Rotation::from_degrees(90)},
              Light{.radius = 50, .falloff = 0, .cone_degrees = 60, .cone_softness = 0.5F});
  const Image image = shoot();
  EXPECT_EQ(pixel(image, 32, 48), white);
  EXPECT_EQ(pixel(image, 41, 48), white);                                                  // 13 degrees off.
  EXPECT_THAT(pixel(image, 48, 48).g, testing::AllOf(testing::Gt(60), testing::Lt(220)));  // 22.
  EXPECT_EQ(pixel(image, 57, 48), black);
  EXPECT_EQ(pixel(image, 32, 2), black);
  EXPECT_EQ(pixel(image, 32, 60), black);
}

TEST_F(Lights, AShapedLightShowsItsPicture) {
  Image window_pane = filled({16, 8}, red);
  fill(window_pane, {{8, 0}, {16, 8}}, green);
  add_picture("pane", window_pane);
  world.spawn(Transform{{32, 32}, Rotation::from_degrees(90)}, Light{.radius = 8, .shape = "pane"});
  Image expected = filled({64, 64}, black);
  fill(expected, {{28, 24}, {36, 32}}, red);
  fill(expected, {{28, 32}, {36, 40}}, green);
  EXPECT_TRUE(shoot().pixels == expected.pixels);
}

TEST_F(Lights, FlickerStaysInItsRangeAndDependsOnlyOnTheTick) {
  world.spawn(Transform{{32, 32}}, Light{.falloff = 0, .flicker = 0.5F});
  const World start = world;
  Renderer renderer{window, view};
  std::vector<int> levels;
  for (int tick = 0; tick < 90; ++tick) {
    renderer.draw({.world = world, .seconds = 0.3F});
    levels.push_back(pixel(renderer.screenshot(), 32, 32).g);
    game.step(world);
  }
  EXPECT_GE(std::ranges::min(levels), 127);
  EXPECT_GT(std::ranges::max(levels) - std::ranges::min(levels), 40);
  renderer.draw({.world = start});
  EXPECT_EQ(pixel(renderer.screenshot(), 32, 32).g, levels[0]);
}

TEST_F(Lights, EmissiveSpritesShowInTheDarkUnlessSomethingIsInFront) {
  world.spawn(Transform{{10, 10}}, Sprite{"red"}, Emissive{});
  world.spawn(Transform{{12, 10}}, Sprite{.sheet = "green", .layer = 1});
  world.spawn(Transform{{30, 10}}, Sprite{"white"}, Emissive{0.25F});
  const Image image = shoot();
  EXPECT_EQ(extent(image, red), (IntBox{{8, 8}, {10, 12}}));
  EXPECT_EQ(pixel(image, 11, 10), black);
  EXPECT_TRUE(close_to(pixel(image, 30, 10), grey));
}

TEST_F(Lights, EmissiveSpritesStaySoInAShadedLayer) {
  world.spawn(Transform{{10, 10}}, Sprite{"yellow"}, Emissive{});
  world.spawn(Transform{{12, 10}}, Sprite{"yellow"});
  add_picture("yellow", filled({4, 4}, yellow));
  view.shade({.passes = {{RenderPass::Kind::invert}}, .on = Shading::On::layer});
  EXPECT_EQ(extent(shoot({80, 64}), blue), (IntBox{{16, 8}, {18, 12}}));
}

TEST_F(Lights, TheViewAddsLightsAndGlowingShapesForOneFrame) {
  bool is_on = true;
  view.draw(0, [&is_on](Canvas& canvas, const World&) {
    if (!is_on) return;
    canvas.light({.color = green, .radius = 5, .falloff = 0}, {{50, 50}});
    canvas.set_emissive(true);
    canvas.fill_rect({{4, 4}, {8, 8}}, blue);
  });
  view.draw(1, [](Canvas& canvas, const World&) { canvas.fill_rect({{14, 4}, {18, 8}}, blue); });
  Renderer renderer{window, view};
  renderer.draw({.world = world});
  EXPECT_EQ(extent(renderer.screenshot(), green), (IntBox{{45, 45}, {55, 55}}));
  EXPECT_EQ(extent(renderer.screenshot(), blue), (IntBox{{4, 4}, {8, 8}}));
  is_on = false;
  renderer.draw({.world = world});
  EXPECT_TRUE(renderer.screenshot().pixels == filled({64, 64}, black).pixels);
}

TEST_F(Lights, ALightShowsAcrossAWrap) {
  world.edit<Wrap>(main_level).area = {{0, 0}, {64, 64}};
  world.spawn(Transform{{62, 30}}, Velocity{}, Light{.radius = 8, .falloff = 0});
  EXPECT_EQ(pixel(shoot(), 2, 30), white);
}

TEST_F(Lights, DayAndFogFollowTheClockExceptInAZoneWithItsOwn) {
  game.content.add("day", DayCycle{{{0, black}, {12, white}, {18, white, red}}});
  ambient() = {.cycle = "day"};
  world.spawn(Zone{{{0, 0}, {16, 16}}}, Ambient{.color = green});
  world.spawn(Zone{{{0, 0}, {32, 16}}}, Ambient{.color = blue});
  for (const auto& [hour, sky] : {std::pair{0, black}, {3, grey}, {12, white}, {18, red}}) {
    world.edit<DayClock>().hour = hour;
    const Image image = shoot();
    EXPECT_TRUE(close_to(pixel(image, 40, 40), sky)) << hour;
    EXPECT_EQ(extent(image, green), (IntBox{{0, 0}, {16, 16}}));
    EXPECT_EQ(extent(image, blue), (IntBox{{16, 0}, {32, 16}}));
  }
}

TEST_F(Lights, TakeAsManyDrawCallsHoweverManyThereAre) {
  Random random = Random::seeded(1);
  Renderer renderer{window, view};
  std::size_t lights = 0;
  for (const std::size_t count : {4U, 40U, 2000U}) {
    for (; lights < count; ++lights) {
      world.spawn(Transform{random.point_in({{}, {64, 64}})},
                  Light{.radius = 6, .shape = lights % 2 == 0 ? Name{} : "red", .shadows = lights % 4 < 2});
      world.spawn(Transform{random.point_in({{}, {64, 64}})}, ShadowCaster{.size = {1, 1}});
    }
    renderer.draw({.world = world});
    EXPECT_EQ(renderer.stats().lights, count);
    EXPECT_EQ(renderer.stats().draw_calls, 5U);
  }
}

TEST_F(Lights, OnlyTheWindowsThreadMayDraw) {
  Renderer renderer{window, view};
  renderer.draw({.world = world});
  EXPECT_THROW(std::async(std::launch::async, [&] { renderer.draw({.world = world}); }).get(), Fault);
  EXPECT_THROW(std::async(std::launch::async, [&] { renderer.screenshot(); }).get(), Fault);
}

class Shadows : public Lights {
 protected:
  using Polygon = List<Vec2>;

  void shine(Vec2 center, float source_radius) {
    center_ = center;
    source_radius_ = source_radius;
    world.spawn(Transform{center}, Light{.radius = 200, .falloff = 0, .shadows = true, .source_radius = source_radius});
  }

  static Polygon box(Vec2 min, Vec2 max) { return {min, {max.x, min.y}, max, {min.x, max.y}}; }

  /// Holds each pixel outside the polygons to the share of the disc's points that it can see.
  void expect_true_shadows_of(const std::vector<Polygon>& polygons) {
    const Image image = shoot();
    float total = 0, count = 0;
    each_cell({{}, image.size}, [&](Int2 at) {
      const Vec2 point = to_vec2(at) + Vec2{0.5F, 0.5F};
      if (HasFailure() ||
          std::ranges::any_of(polygons, [&](const Polygon& one) { return polygon_contains(one, point); }))
        return;
      const float error = math::abs(pixel(image, at.x, at.y).g / 255.0F - seen_from(point, polygons));
      EXPECT_LT(error, 0.05F) << at.x << ", " << at.y;
      total += error;
      ++count;
    });
    EXPECT_LT(total / count, 0.005F);
  }

 private:
  float seen_from(Vec2 point, const std::vector<Polygon>& polygons) const {
    constexpr int samples = 600;
    static const std::vector<Vec2> disc = [] {
      std::vector<Vec2> points(samples);
      for (int i = 0; i < samples; ++i) {
        points[i] = Rotation::from_degrees(137.50776F * i).forward() * math::sqrt((i + 0.5F) / samples);
      }
      return points;
    }();
    const auto is_seen = [&](Vec2 sample) {
      const Vec2 ray = center_ + sample * source_radius_ - point;
      for (const Polygon& polygon : polygons) {
        for (std::size_t i = 0; i < polygon.size(); ++i) {
          const Vec2 a = polygon[i] - point, b = polygon[(i + 1) % polygon.size()] - point;
          if (cross(ray, a) * cross(ray, b) <= 0 && cross(b - a, -a) * cross(b - a, ray - a) < 0) return false;
        }
      }
      return true;
    };
    return static_cast<float>(std::ranges::count_if(disc, is_seen)) / samples;
  }

  Vec2 center_;
  float source_radius_ = 0;
};

TEST_F(Shadows, ASmallCasterHasAnUmbraAPenumbraAndAnAntumbra) {
  shine({8, 32.5F}, 6);
  world.spawn(Transform{{24, 32.5F}}, ShadowCaster{.size = {2, 4.5F}});
  expect_true_shadows_of({box({23, 30.25F}, {25, 34.75F})});
  const Image image = shoot();
  EXPECT_EQ(pixel(image, 27, 32), black);
  EXPECT_GT(pixel(image, 60, 32).g, 60);
  EXPECT_EQ(pixel(image, 24, 32), white) << "a caster is lit";
}

TEST_F(Shadows, MatchASampledDiscAmongCastersThatOverlap) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    world = World{game};
    ambient().color = black;
    Random random = Random::seeded(seed);
    const Vec2 center = random.point_in({{-4, 10}, {50, 50}});
    const float radius = random.range(1, 7);
    shine(center, radius);
    std::vector<Polygon> polygons;
    while (polygons.size() < 7) {
      const Vec2 at = random.point_in({{}, {64, 64}});
      if (distance(at, center) < radius + 7) continue;
      Polygon star;
      const float turn = random.chance(0.5F) ? 60 : -60;
      for (int i = 0; i < 6; ++i)
        star.push_back(at + Rotation::from_degrees(turn * i + 9).forward() * random.range(1, 7));
      world.spawn(ShadowCaster{.points = star});
      polygons.push_back(star);
    }
    expect_true_shadows_of(polygons);
  }
}

TEST_F(Shadows, AWallOfManyPiecesLetsNothingThroughEvenBesideAWideLight) {
  for (int y = -40; y < 100; ++y) world.spawn(ShadowCaster{.points = {Vec2{30, 1.0F * y}, {30, y + 1.0F}}});
  shine({27, 20.3F}, 12);
  Image expected = filled({64, 64}, black);
  fill(expected, {{0, 0}, {30, 64}}, white);
  EXPECT_TRUE(shoot().pixels == expected.pixels);
}

TEST_F(Shadows, ACasterMayShadeItselfButNeverALightInsideIt) {
  shine({10, 32}, 1);
  world.spawn(Transform{{10, 32}}, ShadowCaster{.radius = 5});
  world.spawn(Transform{{30, 22}}, MapObject{.outline = {Outline::Form::ellipse, box({0, 0}, {20, 20})}},
              ShadowCaster{.shades_itself = true});
  const Image image = shoot();
  EXPECT_EQ(pixel(image, 28, 32), white);
  EXPECT_EQ(pixel(image, 32, 32), black);
  EXPECT_EQ(pixel(image, 40, 8), white);
}

TEST_F(Shadows, ACasterWithNoShapeTakesTheHullOfItsSprite) {
  Image corner = filled({8, 8}, {0, 0, 0, 0});
  fill(corner, {{1, 1}, {3, 7}}, white);
  fill(corner, {{1, 5}, {7, 7}}, white);
  add_picture("corner", corner);
  world.spawn(Transform{{40, 20}}, Sprite{.sheet = "corner", .scale = {-2, 2}, .pivot = {}}, ShadowCaster{});
  shine({8, 40}, 3);
  expect_true_shadows_of({{{38, 22}, {34, 22}, {26, 30}, {26, 34}, {38, 34}}});
}

class TileShadows : public Shadows {
 protected:
  TileShadows() {
    const Picture picture{"white", {{}, {4, 4}}};
    Tileset tiles{{{picture}, {picture}, {picture}}};
    tiles.tiles[1].shapes = {{Outline::Form::polygon, {{0, 0}, {4, 4}, {0, 4}}}};
    tiles.tiles[2].properties.set("shadow", Value::of_boolean(false));
    game.content.add("tiles", tiles);
    map = make_map(world, {.grid = {.tile_size = {4, 4}}, .layers = {{.name = "walls", .solid = true}}});
  }

  void put(IntBox cells, std::uint32_t index, std::uint32_t flags = 0) {
    each_cell(cells, [&](Int2 cell) {
      set_tile(world, map, "walls", cell, {tile_of(world, map, "tiles", index).bits | flags});
    });
  }

  Entity map;
};

TEST_F(TileShadows, ComeFromTheOutlineOfSolidTiles) {
  put({{8, 3}, {10, 9}}, 0);
  put({{3, 12}, {4, 13}}, 1, Tile::flip_x);
  put({{2, 2}, {4, 3}}, 2);
  shine({13, 30}, 5);
  expect_true_shadows_of({box({32, 12}, {40, 36}), {{16, 48}, {16, 52}, {12, 52}}});
  EXPECT_EQ(pixel(shoot(), 38, 28), white) << "the sides that tiles share cast nothing";
  ambient().tiles_cast_shadows = false;
  EXPECT_TRUE(shoot().pixels == filled({64, 64}, white).pixels);
}

TEST_F(TileShadows, ALayersPropertiesMakeItCastAndGlow) {
  TileMap lava{.grid = {.tile_size = {4, 4}}, .cells = {{}, {16, 16}}, .tilesets = {{"tiles"}}, .layers = {{}}};
  lava.layers[0].chunks[{0, 0}][index_in_chunk({8, 8})] = {1};
  lava.layers[0].style.tint = red;
  for (const char* property : {"shadow", "emissive"}) lava.layers[0].properties.set(property, Value::of_boolean(true));
  game.content.add("lava", lava);
  world.spawn(PlacedMap{"lava"});
  EXPECT_EQ(extent(shoot(), red), (IntBox{{32, 32}, {36, 36}}));
  shine({10, 20}, 3);
  expect_true_shadows_of({box({32, 32}, {36, 36})});
}

TEST_F(TileShadows, FollowEditsAndPushOutATorchOnAWall) {
  put({{8, -20}, {10, 40}}, 0);
  shine({34, 30}, 3);
  Renderer renderer{window, view};
  renderer.draw({.world = world});
  EXPECT_EQ(extent(renderer.screenshot(), white), (IntBox{{0, 0}, {40, 64}}));
  for (const int x : {8, 9}) set_tile(world, map, "walls", {x, 7}, {});
  renderer.draw({.world = world});
  EXPECT_EQ(pixel(renderer.screenshot(), 60, 30), white);
}

}  // namespace
}  // namespace orrery::test
