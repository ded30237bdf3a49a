#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <algorithm>

#include "orrery/render/still.hpp"
#include "orrery/scene/motion.hpp"
#include "studio.hpp"
#include "support/worlds.hpp"

namespace orrery::test {
namespace {

using testing::HasSubstr;
using Sprites = Studio;

TEST_F(Sprites, StandAtTheirPivotScaledAndTinted) {
  world.spawn(Transform{{10, 20}}, Sprite{"red"});
  world.spawn(Transform{{30, 30}}, Sprite{.sheet = "white", .tint = blue, .scale = {2, 3}, .pivot = {0, 1}});
  world.spawn(Transform{{50, 50}}, Sprite{.sheet = "white", .tint = white.faded(0.5F)});
  world.spawn(Transform{{10, 20}}, Sprite{.sheet = "green", .tint = white.faded(0)});
  world.spawn(Transform{{10, 20}}, Sprite{});
  const Image image = shoot();
  EXPECT_EQ(extent(image, red), (IntBox{{8, 18}, {12, 22}}));
  EXPECT_EQ(extent(image, blue), (IntBox{{30, 18}, {38, 30}}));
  EXPECT_TRUE(close_to(pixel(image, 50, 50), Color::rgb(0x808080)));
}

TEST_F(Sprites, TurnClockwiseAndMirror) {
  Image arrow = filled({8, 2}, red);
  fill(arrow, {{6, 0}, {8, 2}}, green);
  add_picture("arrow", arrow);
  const Entity entity = world.spawn(Transform{{20, 20}, Rotation::from_degrees(90)}, Sprite{"arrow"});
  EXPECT_EQ(extent(shoot(), green), (IntBox{{19, 22}, {21, 24}}));
  world.edit<Sprite>(entity).scale = {-1, 1};
  EXPECT_EQ(extent(shoot(), green), (IntBox{{19, 16}, {21, 18}}));
}

TEST_F(Sprites, TakeNoColourFromTransparentPixels) {
  Image dot = filled({4, 4}, magenta.faded(0));
  fill(dot, {{1, 1}, {3, 3}}, green);
  add_picture("dot", dot);
  view.smooth = true;
  world.spawn(Transform{{32, 32}}, Sprite{.sheet = "dot", .scale = {9.3F, 9.3F}});
  const Image image = shoot();
  EXPECT_TRUE(std::ranges::all_of(image.pixels, [](Color color) { return color.r == 0 && color.b == 0; }));
  EXPECT_THAT(pixel(image, 22, 32).g, testing::AllOf(testing::Gt(60), testing::Lt(200)));
}

TEST_F(Sprites, AverageTheirPixelsWhenShrunk) {
  Image stripes = filled({64, 64}, black);
  for (int x = 0; x < 64; x += 4) fill(stripes, {{x, 0}, {x + 1, 64}}, white);
  add_picture("stripes", stripes);
  world.spawn(Transform{{32, 32}}, Sprite{.sheet = "stripes", .scale = {0.25F, 0.25F}});
  EXPECT_TRUE(close_to(pixel(shoot(), 32, 32), Color::rgb(0x404040)));
}

TEST_F(Sprites, AreOrderedByLayerThenYThenIdWhateverHappensToTheRows) {
  view.sort_by_y(1);
  Renderer renderer{window, view};
  EXPECT_TRUE(rc::check([&] {
    World scene{game};
    std::vector<Entity> entities;
    for (int frame = 0; frame < 3; ++frame) {
      const World previous = scene;
      std::erase_if(entities, [&](Entity entity) { return *rc::gen::inRange(0, 4) == 3 && scene.destroy(entity); });
      for (int count = *rc::gen::inRange(1, 30); count > 0; --count) {
        const Transform at{to_vec2({*rc::gen::inRange(0, 8), *rc::gen::inRange(-4, 8)})};
        const auto layer = *rc::gen::element<std::int16_t>(INT16_MIN, -1, 0, 1, 1, 1, INT16_MAX);
        entities.push_back(scene.spawn(at, Sprite{"white", 0, layer, Color::rgb(frame * 100 + count), {3, 3}}));
        if (*rc::gen::arbitrary<bool>()) scene.add<Velocity>(*rc::gen::elementOf(entities));
      }
      std::ranges::sort(entities, {}, [&](Entity entity) {
        const int layer = scene.get<Sprite>(entity).layer;
        return std::tuple{layer, layer == 1 ? scene.get<Transform>(entity).position.y : 0, entity};
      });
      Image expected = filled({64, 64}, black);
      for (const Entity entity : entities) {
        const Vec2 at = scene.get<Transform>(entity).position;
        fill(expected, {floor_to_int2(upper_of(at - Vec2{6, 6}, {})), floor_to_int2(at + Vec2{6, 6})},
             scene.get<Sprite>(entity).tint);
      }
      renderer.draw({.world = scene, .previous = &previous, .blend = 0.5F});
      RC_ASSERT(renderer.screenshot().pixels == expected.pixels);
    }
  }));
}

TEST_F(Sprites, InTheirThousandsAreDrawnAlikeWhateverTheFrameBeforeWas) {
  add_picture("wide", filled({3000, 2}, yellow));
  std::vector<Entity> entities;
  const auto add = [&](int count, std::int16_t layer) {
    for (; count > 0; --count) {
      const std::uint64_t bits = mix(entities.size());
      const Sprite sprite{bits % 500 == 0 ? "wide" : "white", 0, layer,
                          Color::rgb(static_cast<std::uint32_t>(bits >> 20))};
      entities.push_back(
          world.spawn(Transform{to_vec2({static_cast<int>(bits % 64), static_cast<int>(bits / 64 % 64)})}, sprite));
    }
  };
  view.draw(0, [](Canvas& canvas, const World&) { canvas.fill_rect({{0, 0}, {32, 64}}, blue); });
  Renderer renderer{window, view};
  const auto matches_a_fresh_renderer = [&] {
    const Image expected = shoot();
    for (int frame = 0; frame < 3; ++frame) {
      renderer.draw({world});
      if (renderer.screenshot().pixels != expected.pixels) return false;
    }
    return true;
  };
  add(1500, 0);
  add(100, 1);
  EXPECT_TRUE(matches_a_fresh_renderer());
  add(1000, 2);
  EXPECT_TRUE(matches_a_fresh_renderer()) << "after outgrowing the last frame";
  const Sprite kept = std::exchange(world.edit<Sprite>(entities[700]), Sprite{"absent.png"});
  EXPECT_TRUE(matches_a_fresh_renderer()) << "with a placeholder";
  EXPECT_THAT(to_string(game.content.take_reports()), HasSubstr("absent.png"));
  world.edit<Sprite>(entities[700]) = kept;
  EXPECT_TRUE(matches_a_fresh_renderer()) << "after that";
  for (std::size_t index = 0; index < entities.size(); index += 5) world.destroy(entities[index]);
  EXPECT_TRUE(matches_a_fresh_renderer()) << "after falling out of order";
}

TEST_F(Sprites, ShowWhenOnlyACornerIsOnTheScreen) {
  world.spawn(Transform{{-55, 32}, Rotation::from_degrees(135)},
              Sprite{.sheet = "red", .scale = {10, 10}, .pivot = {1, 1}});
  world.spawn(Transform{{119, 32}, Rotation::from_degrees(135)},
              Sprite{.sheet = "green", .scale = {10, 10}, .pivot = {0, 0}});
  const Image image = shoot({256, 256});
  EXPECT_EQ(pixel(image, 0, 128), red);
  EXPECT_EQ(pixel(image, 255, 128), green);
}

TEST_F(Sprites, LieAmongTheViewsDrawingsByLayer) {
  world.spawn(Transform{{10, 10}}, Sprite{.sheet = "red", .layer = 1});
  world.spawn(Transform{{20, 10}}, Sprite{.sheet = "green", .layer = 2});
  view.draw(1, [](Canvas& canvas, const World&) { canvas.fill_rect(canvas.area(), blue); });
  const Image image = shoot();
  EXPECT_EQ(pixel(image, 10, 10), blue);
  EXPECT_EQ(pixel(image, 20, 10), green);
}

TEST_F(Sprites, OfManyImagesOverSeveralPagesTakeOneDrawCall) {
  for (int index = 0; index < 64; ++index) {
    const Name name = concat("picture ", index);
    const int side = index % 8 == 7 ? 1024 : 16;
    add_picture(name, filled({side, side}, Color::rgb(index + 1)));
    const float scale = 1.0F / static_cast<float>(side);
    world.spawn(Transform{to_vec2({index, 0})}, Sprite{.sheet = name, .scale = {scale, scale}, .pivot = {}});
  }
  world.spawn(Transform{{-10, 0}}, Sprite{"red"});
  Renderer renderer{window, view};
  renderer.draw({world});
  EXPECT_EQ(renderer.stats().draw_calls, 1);
  EXPECT_EQ(renderer.stats().quads, 64);
  const Image image = renderer.screenshot();
  for (int index = 0; index < 64; ++index) EXPECT_EQ(pixel(image, index, 0), Color::rgb(index + 1));
}

TEST_F(Sprites, LargerThanAPageKeepTheirPlaceInTheOrder) {
  add_picture("wide", filled({3000, 2}, yellow));
  world.spawn(Transform{{10, 10}}, Sprite{"red"});
  world.spawn(Transform{{10, 10}}, Sprite{"wide"});
  world.spawn(Transform{{20, 10}}, Sprite{"green"});
  const Image image = shoot();
  EXPECT_EQ(pixel(image, 10, 8), red);
  EXPECT_EQ(pixel(image, 10, 10), yellow);
  EXPECT_EQ(pixel(image, 20, 10), green);
}

TEST_F(Sprites, ThatCannotBeDrawnAreReportedAndShownAsPlaceholders) {
  add_picture("vast.png", filled({70000, 1}, red));
  game.content.add("askew.toml", SpriteSheet{.frames = {{"red", {{2, 2}, {6, 4}}}}});
  const Entity entity = world.spawn(Transform{{8, 8}}, Sprite{});
  Renderer renderer{window, view};
  const auto fault = [&](Sprite sprite) {
    world.edit<Sprite>(entity) = sprite;
    renderer.draw({world});
    const std::string reported = to_string(game.content.take_reports());
    EXPECT_EQ(extent(renderer.screenshot(), Color::rgb(0xff00ff)).empty(), reported.empty());
    renderer.draw({world});
    EXPECT_EQ(to_string(game.content.take_reports()), "");
    return reported;
  };
  EXPECT_THAT(fault({"absent.png"}), HasSubstr("absent.png: the game has no such content"));
  EXPECT_THAT(fault({"vast.png"}), HasSubstr("vast.png: the image is 70000x1, and this GPU takes at most"));
  EXPECT_THAT(fault({"askew.toml"}), HasSubstr("not within the image, which is 4x4"));
  EXPECT_THAT(fault({"red", 1}), HasSubstr("red: a Sprite shows frame 1"));
  EXPECT_EQ(fault({"red"}), "");
  EXPECT_EQ(pixel(renderer.screenshot(), 8, 8), red);
}

TEST_F(Sprites, ShowOnlyInTheLocalPlayersLevel) {
  world.spawn(Player{0}, Transform{{8, 8}}, Sprite{"red"});
  world.spawn_in(world.add_level("cellar"), Player{1}, Transform{{20, 20}}, Sprite{"green"});
  Renderer renderer{window, view};
  const Player second[] = {{1}};
  renderer.draw({.world = world, .players = second});
  EXPECT_EQ(pixel(renderer.screenshot(), 8, 8), black);
  EXPECT_EQ(pixel(renderer.screenshot(), 20, 20), green);
}

TEST_F(Sprites, ShowAPlainImageWholeUnlessASheetHasItsName) {
  game.content.add("plain", filled({6, 2}, red));
  game.content.add("cut", filled({6, 2}, green));
  game.content.add("cut", SpriteSheet{.frames = {{"cut", {{0, 0}, {2, 2}}}}});
  world.spawn(Transform{{10, 10}}, Sprite{"plain"});
  world.spawn(Transform{{20, 10}}, Sprite{"cut"});
  const Image image = shoot();
  EXPECT_EQ(extent(image, red), (IntBox{{7, 9}, {13, 11}}));
  EXPECT_EQ(extent(image, green), (IntBox{{19, 9}, {21, 11}}));
  EXPECT_EQ(draw_sheet_frame(window, game.content, "plain", 0)->pixels, filled({6, 2}, red).pixels);
}

TEST_F(Sprites, GiveOneFrameOfTheirSheetAsAStill) {
  Image strip = filled({6, 2}, red);
  fill(strip, {{3, 0}, {6, 2}}, green.faded(0.5F));
  game.content.add("strip.png", strip);
  game.content.add("strip", SpriteSheet{.frames = {{"strip.png", {{0, 0}, {3, 2}}}, {"strip.png", {{3, 0}, {6, 2}}}}});
  EXPECT_EQ(draw_sheet_frame(window, game.content, "strip", 1)->pixels, filled({3, 2}, green.faded(0.5F)).pixels);
  EXPECT_EQ(to_string(draw_sheet_frame(window, game.content, "strip", 2).errors()), "strip: it has only 2 frames");
}

class Interpolation : public Studio {
 protected:
  Image halfway_from(const World& previous) {
    Renderer renderer{window, view};
    renderer.draw({.world = world, .previous = &previous, .blend = 0.5F});
    return renderer.screenshot();
  }
  static IntBox at(int x, int y) { return {{x - 2, y - 2}, {x + 2, y + 2}}; }

  Entity ship = world.spawn(Transform{{10, 10}}, Sprite{"red"}, Velocity{});
};

TEST_F(Interpolation, BlendsPositionsThoughRowsHaveMoved) {
  const Entity other = world.spawn(Transform{{12, 14}}, Sprite{"green"}, Velocity{});
  const World previous = world;
  world.edit<Transform>(other).position = {16, 12};
  EXPECT_EQ(extent(halfway_from(previous), green), at(14, 13));
  world.destroy(ship);
  EXPECT_EQ(extent(halfway_from(previous), green), at(14, 13));
}

TEST_F(Interpolation, BlendsTurnsAndTimeForTheCanvasToo) {
  const World previous = world;
  game.step(world);
  world.edit<Transform>(ship) = {{12, 10}, Rotation::from_degrees(60)};
  Transform seen;
  float time = 0;
  view.draw(0, [&](Canvas& canvas, const World&) { seen = canvas.transform_of(ship), time = canvas.time(); });
  halfway_from(previous);
  EXPECT_EQ(seen.position, (Vec2{11, 10}));
  EXPECT_NEAR(math::degrees(seen.rotation.radians()), 30, 1e-3);
  EXPECT_NEAR(length(seen.rotation.forward()), 1, 1e-6);
  EXPECT_FLOAT_EQ(time, 0.5F / 60);
}

TEST_F(Interpolation, SkipsATeleportButNotASpeedyFlight) {
  const World previous = world;
  world.edit<Transform>(ship).position = {50, 10};
  EXPECT_EQ(extent(halfway_from(previous), red), at(50, 10));
  world.edit<Velocity>(ship).linear = {40 * 60, 0};
  EXPECT_EQ(extent(halfway_from(previous), red), at(30, 10));
}

TEST_F(Interpolation, DoesNotTieANewEntityToTheOneWhoseIndexItHas) {
  const World previous = world;
  world.destroy(ship);
  ASSERT_EQ(world.spawn(Transform{{14, 10}}, Sprite{"red"}, Velocity{}).index, ship.index);
  EXPECT_EQ(extent(halfway_from(previous), red), at(14, 10));
}

TEST_F(Interpolation, SkipsAChangeOfLevel) {
  world.move_to(ship, world.add_level("cellar"));
  const World previous = world;
  world.move_to(ship, main_level);
  world.edit<Transform>(ship).position = {14, 10};
  EXPECT_EQ(extent(halfway_from(previous), red), at(14, 10));
}

TEST_F(Interpolation, GoesRoundAWrapAndShowsBothSides) {
  world.edit<Wrap>(main_level).area = {{0, 0}, {64, 64}};
  world.edit<Transform>(ship).position = {62, 0};
  world.spawn(Transform{{0, 30}}, Sprite{"green"});
  const World previous = world;
  world.edit<Transform>(ship).position = {2, 0};

  Image expected = filled({64, 64}, black);
  for (const Int2 corner : {Int2{0, 0}, {62, 0}, {0, 62}, {62, 62}}) fill(expected, {corner, corner + Int2{2, 2}}, red);
  fill(expected, {{0, 28}, {2, 32}}, green);
  EXPECT_TRUE(halfway_from(previous).pixels == expected.pixels);

  world.edit<Wrap>(main_level).area.max.y = 0;
  fill(expected, {{0, 62}, {64, 64}}, black);
  EXPECT_TRUE(halfway_from(previous).pixels == expected.pixels);
}

}  // namespace
}  // namespace orrery::test
