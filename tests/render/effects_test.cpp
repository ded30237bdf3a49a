#include <gmock/gmock.h>

#include <cmath>

#include "orrery/render/check_shading.hpp"
#include "orrery/scene/file.hpp"
#include "orrery/scene/grid.hpp"
#include "orrery/scene/zone.hpp"
#include "studio.hpp"
#include "support/worlds.hpp"

namespace orrery::test {
namespace {

using Kind = RenderPass::Kind;
using testing::HasSubstr;

constexpr Color cyan = Color::rgb(0x00ffff), half = Color::rgb(0x808080);

class Passes : public Studio {
 protected:
  void paint(Box box, Color color) {
    view.draw(0, [=](Canvas& canvas, const World&) { canvas.fill_rect(box, color); });
  }

  Image through(const RenderPass& pass, Int2 size = {}) {
    const Entity shading = world.spawn(Shading{.passes = {pass}});
    Image image = shoot(size);
    world.destroy(shading);
    return image;
  }

  std::string reports() const { return to_string(game.content.take_reports()); }
};

TEST_F(Passes, GreyscaleAndInvertLeaveOverlaysAndBarsAlone) {
  paint({{0, 0}, {32, 16}}, red);
  view.overlay([](Canvas& canvas, const World&) { canvas.fill_rect({{40, 40}, {50, 50}}, green); });
  EXPECT_TRUE(close_to(pixel(through({Kind::greyscale}), 5, 5), Color::rgb(0x363636)));
  EXPECT_TRUE(close_to(pixel(through({Kind::invert, 0.5F}), 5, 5), half));
  Image expected = filled({64, 80}, black);
  fill(expected, {{0, 8}, {64, 72}}, white);
  fill(expected, {{0, 8}, {32, 24}}, cyan);
  fill(expected, {{40, 48}, {50, 58}}, green);
  EXPECT_TRUE(through({Kind::invert}, {64, 80}).pixels == expected.pixels);
}

TEST_F(Passes, BlurIsGaussianAtAnyRadiusAndScale) {
  paint({{0, 0}, {32, 64}}, white);
  for (const int scale : {1, 4}) {
    for (const float radius : {3.0F, 16.0F}) {
      const Image image = through({.kind = Kind::blur, .radius = radius}, {64 * scale, 64 * scale});
      for (int x = 0; x < image.size.x; ++x) {
        const float deviations = ((x + 0.5F) / scale - 32) / (radius / 2);
        ASSERT_NEAR(pixel(image, x, 20).g / 255.0F, std::erfc(deviations / math::sqrt(2)) / 2, 0.03F) << x;
      }
    }
  }
}

TEST_F(Passes, RadialBlurSmearsAwayFromItsCentre) {
  paint({{46, 30}, {50, 34}}, white);
  const Image image = through({.kind = Kind::radial_blur, .reach = 0.4F});
  EXPECT_GT(pixel(image, 55, 32).g, 30);
  EXPECT_EQ(pixel(image, 44, 32), black);
  EXPECT_EQ(pixel(image, 48, 38), black);
}

TEST_F(Passes, BloomSpreadsOnlyWhatIsBright) {
  paint({{8, 8}, {16, 16}}, red);
  paint({{40, 40}, {48, 48}}, half);
  const Image image = through({.kind = Kind::bloom, .radius = 8});
  EXPECT_GT(pixel(image, 18, 12).r, 30);
  EXPECT_EQ(pixel(image, 18, 12).g, 0);
  EXPECT_EQ(pixel(image, 49, 44), black);
  EXPECT_EQ(pixel(image, 44, 44), half);
}

TEST_F(Passes, PixelateAveragesSquares) {
  paint({{8, 8}, {20, 16}}, white);
  const Image image = through({.kind = Kind::pixelate, .radius = 8});
  EXPECT_EQ(extent(image, white), (IntBox{{8, 8}, {16, 16}}));
  EXPECT_TRUE(close_to(pixel(image, 16, 8), half));
  EXPECT_TRUE(close_to(pixel(image, 23, 15), half));
}

TEST_F(Passes, AVignetteShadesTheCorners) {
  view.background = white;
  const Image image = through({.kind = Kind::vignette, .shade = red});
  EXPECT_EQ(pixel(image, 40, 32), white);
  EXPECT_TRUE(close_to(pixel(image, 63, 0), red));
  EXPECT_THAT(pixel(image, 6, 6).g, testing::AllOf(testing::Gt(60), testing::Lt(200)));
}

TEST_F(Passes, GradesUseNumbersAndATable) {
  view.background = Color::rgb(0x4080c0);
  EXPECT_TRUE(
      close_to(pixel(through({.kind = Kind::grade, .brightness = 0.5F, .tint = cyan}), 9, 9), Color::rgb(0x004060)));
  EXPECT_TRUE(close_to(pixel(through({.kind = Kind::grade, .contrast = 2}), 9, 9), Color::rgb(0x0080ff)));
  Image table = filled({16, 4}, black);
  each_cell({{}, table.size}, [&table](Int2 at) {  // It turns red, green, blue into green, blue, red.
    table.pixels[at.y * 16 + at.x] = Color::rgb((at.y << 16 | at.x / 4 << 8 | at.x % 4) * 85);
  });
  add_picture("table", table);
  EXPECT_TRUE(close_to(pixel(through({.kind = Kind::grade, .table = "table"}), 9, 9), Color::rgb(0x80c040)));
  EXPECT_EQ(pixel(through({.kind = Kind::grade, .table = "red"}), 9, 9), Color::rgb(0x4080c0));
  EXPECT_THAT(reports(), HasSubstr("red: a colour table is"));
}

TEST_F(Passes, APaletteSwapsColoursOrKeepsToItsOwn) {
  paint({{0, 0}, {8, 8}}, red);
  paint({{8, 0}, {16, 8}}, Color::rgb(0xf00000));
  const Image swapped = through({.kind = Kind::palette, .from = {red}, .to = {blue}});
  EXPECT_EQ(extent(swapped, blue), (IntBox{{0, 0}, {8, 8}}));
  EXPECT_EQ(pixel(swapped, 9, 4), Color::rgb(0xf00000));
  EXPECT_EQ(extent(through({.kind = Kind::palette, .to = {blue, magenta, red}}), red), (IntBox{{0, 0}, {16, 8}}));
  through({.kind = Kind::palette, .from = {red, green}, .to = {blue}});
  EXPECT_THAT(reports(), HasSubstr("`from` has 2 colours, and its `to` 1"));
}

TEST_F(Passes, AUsersShaderGetsParametersAndTexturesTheRightWayUp) {
  game.content.add("mask.glsl", FileText{R"(
    uniform vec2 shift;
    uniform int gain;
    uniform sampler2D mask;
    vec4 effect(vec2 uv) { return source(uv - shift / size) + texture(mask, uv) * float(gain); })"});
  Image mask = filled({64, 64}, black);
  fill(mask, {{40, 2}, {44, 6}}, Color::rgb(0x000055));
  add_picture("mask", mask);
  paint({{4, 4}, {8, 8}}, red);
  const Image image =
      through({.shader = "mask.glsl", .parameters = {{"shift", {2, 10}}, {"gain", {3}}, {"mask", {}, "mask"}}});
  EXPECT_EQ(extent(image, red), (IntBox{{6, 14}, {10, 18}}));
  EXPECT_EQ(extent(image, blue), (IntBox{{40, 2}, {44, 6}}));
  EXPECT_EQ(reports(), "");

  through({.shader = "mask.glsl", .parameters = {{"shfit", {2, 10}}, {"gain", {3, 4}}}});
  EXPECT_THAT(reports(), testing::AllOf(HasSubstr("did you mean shift?"), HasSubstr("length 1, not 2")));
}

TEST_F(Passes, ABrokenShaderIsReportedByFileAndLineAndLeftOut) {
  game.content.add("bad.glsl", FileText{"// A slip.\nvec4 effect(vec2 uv) {\n  return sauce(uv);\n}\n"});
  const List<RenderPass> passes{{.shader = "bad.glsl"}, {Kind::invert}};
  view.shade({.passes = passes});
  EXPECT_EQ(pixel(shoot(), 5, 5), white);
  EXPECT_THAT(reports(), testing::AllOf(testing::StartsWith("bad.glsl:3: "), HasSubstr("sauce")));
  EXPECT_THAT(to_string(check_passes(game.content, "chain.toml", passes)), testing::StartsWith("bad.glsl:3: "));
  EXPECT_THAT(to_string(check_passes(game.content, "chain.toml", List<RenderPass>{{}})),
              HasSubstr("chain.toml: pass 1"));
}

TEST_F(Passes, ANamedChainRunsInOrderOnOneLayer) {
  game.content.add("chain", PassChain{{{Kind::invert}, {.kind = Kind::grade, .tint = green}}});
  for (const std::int16_t layer : {0, 1, 2})
    world.spawn(Transform{{10.0F + 2 * layer, 10}}, Sprite{.sheet = "red", .layer = layer});
  world.spawn(Shading{.chain = "chain", .on = Shading::On::layer, .layer = 1});
  Image expected = filled({80, 64}, black);
  fill(expected, {{16, 8}, {24, 12}}, red);
  fill(expected, {{18, 8}, {20, 12}}, green);
  EXPECT_TRUE(shoot({80, 64}).pixels == expected.pixels);
}

TEST_F(Passes, OnASpriteSpreadPastItsEdgeAndAreSharedAndKept) {
  const Shading swap{.passes = {{.kind = Kind::palette, .from = {red}, .to = {blue}}}, .on = Shading::On::sprite};
  for (const float x : {10.0F, 14.0F}) world.spawn(Transform{{x, 10}}, Sprite{"red"}, swap);
  world.spawn(Transform{{40, 10}}, Sprite{"red"});
  world.spawn(Transform{{32, 40}}, Sprite{.sheet = "green", .pivot = {}},
              Shading{.passes = {{Kind::blur}}, .on = Shading::On::sprite});
  Renderer renderer{window, view};
  for (const std::size_t drawn : {2U, 0U}) {
    renderer.draw({.world = world});
    const Image image = renderer.screenshot();
    EXPECT_EQ(renderer.stats().targets_drawn, drawn);
    EXPECT_EQ(extent(image, blue), (IntBox{{8, 8}, {16, 12}}));
    EXPECT_EQ(extent(image, red), (IntBox{{38, 8}, {42, 12}}));
    EXPECT_GT(pixel(image, 30, 41).g, 10);
    EXPECT_TRUE(close_to(pixel(image, 30, 41), pixel(image, 37, 42)));
  }
}

TEST_F(Passes, FadeWithTheirComponentOrZoneButNotAcrossAJump) {
  const Entity walker = world.spawn(Player{0}, Transform{{50, 50}});
  world.spawn(Player{1}, Shading{.passes = {{Kind::invert}}});
  world.spawn(Zone{{{0, 0}, {20, 20}}}, Shading{.passes = {{Kind::invert}}, .fade_seconds = 1});
  Renderer renderer{window, view};
  const auto level_after = [&](float seconds, bool jumps = false) {
    renderer.draw({.world = world, .seconds = seconds, .players = std::array{Player{0}}, .jumps = jumps});
    return pixel(renderer.screenshot(), 5, 5).g;
  };
  EXPECT_EQ(level_after(0), 0);
  world.edit<Transform>(walker).position = {10, 10};
  EXPECT_NEAR(level_after(0.25F), 64, 1);
  EXPECT_EQ(level_after(0, true), 255);
  world.destroy(walker);
  EXPECT_NEAR(level_after(0.25F), 191, 1);
  EXPECT_EQ(level_after(1), 0);
}

TEST_F(Passes, ACueFadesThemInAndOut) {
  world.cue(ShadingPulse{{}, {{Kind::invert}}, 1, 1, 1, 1});
  Renderer renderer{window, view};
  renderer.draw({.world = world, .cues = world.cues()});
  for (const int level : {128, 255, 255, 255, 128, 0, 0}) {
    renderer.draw({.world = world, .seconds = 0.5F});
    EXPECT_NEAR(pixel(renderer.screenshot(), 5, 5).g, level, 1);
  }
}

using Targets = Passes;

TEST_F(Targets, ClipNestAndTakePasses) {
  const Image image = sketch(
      [](Canvas& canvas) {
        canvas.target({{10, 20}, {30, 40}}, {.passes = {{Kind::invert}}}, [](Canvas& inner) {
          inner.fill_rect({{-5, -5}, {8, 4}}, red);
          inner.target({{12, 12}, {16, 16}}, {}, [](Canvas& innermost) { innermost.sprite({"blue"}, {{2, 2}}); });
        });
        canvas.fill_rect({{0, 0}, {2, 2}}, green);
      },
      {128, 128});
  Image expected = filled({128, 128}, black);
  fill(expected, {{20, 40}, {36, 48}}, cyan);
  fill(expected, {{44, 64}, {52, 72}}, yellow);
  fill(expected, {{0, 0}, {4, 4}}, green);
  EXPECT_TRUE(image.pixels == expected.pixels);
}

TEST_F(Targets, ThatAreKeptAreDrawnOnceAVersion) {
  int drawn = 0;
  std::uint64_t version = 0;
  view.draw(0, [&](Canvas& canvas, const World&) {
    canvas.target({{4, 4}, {12, 12}}, {.keep_as = "costly", .version = version}, [&](Canvas& inner) {
      ++drawn;
      inner.fill_rect(inner.area(), version == 0 ? red : blue);
    });
  });
  Renderer renderer{window, view};
  for (int frame = 0; frame < 10; ++frame) {
    version = frame / 5;
    renderer.draw({.world = world});
    EXPECT_EQ(extent(renderer.screenshot(), version == 0 ? red : blue), (IntBox{{4, 4}, {12, 12}}));
  }
  EXPECT_EQ(drawn, 2);
}

class SpriteEffects : public Studio {
 protected:
  SpriteEffects() { add_picture("block", filled({16, 16}, half)); }

  Image with(const SpriteEffect& effect) {
    const Entity entity = world.spawn(Transform{{32, 32}}, Sprite{"block"}, effect);
    Image image = shoot();
    world.destroy(entity);
    return image;
  }

  static int count_in(const Image& image, IntBox area, bool (*matches)(Color)) {
    int count = 0;
    each_cell(area, [&](Int2 at) { count += matches(pixel(image, at.x, at.y)) ? 1 : 0; });
    return count;
  }

  static constexpr IntBox body{{24, 24}, {40, 40}};
};

TEST_F(SpriteEffects, FlamesRiseAboveTheSpriteAndShowInTheDark) {
  world.edit<Ambient>(main_level).color = black;
  const Image image = with({.burning = 1});
  const auto is_fire = [](Color color) { return color.r > 200 && color.r > color.b + 60; };
  EXPECT_GT(count_in(image, {{20, 12}, {44, 24}}, is_fire), 20);
  EXPECT_EQ(count_in(image, {{0, 40}, {64, 64}}, is_fire), 0);
}

TEST_F(SpriteEffects, PoisonIsGreenAndFrostIsBlue) {
  EXPECT_EQ(extent(with({}), half), body);
  EXPECT_EQ(count_in(with({.poisoned = 1}), body, [](Color color) { return color.g > color.r + 30; }), 256);
  EXPECT_EQ(count_in(with({.frozen = 1}), {{}, {64, 64}}, [](Color color) { return color.b > color.r + 10; }), 256);
}

TEST_F(SpriteEffects, FlashAndOutlineKeepToTheShape) {
  const Image image = with({.flash = red, .outline = green, .outline_width = 2});
  EXPECT_EQ(extent(image, red), body);
  EXPECT_EQ(extent(image, green), (IntBox{{22, 22}, {42, 42}}));
  EXPECT_EQ(pixel(image, 22, 22), black);
}

TEST_F(SpriteEffects, AHitFlashIsACueThatFades) {
  world.spawn(Transform{{4, 4}}, Sprite{"blue"});
  world.cue(HitFlash{world.spawn(Transform{{32, 32}}, Sprite{"blue"}), red, 1});
  Renderer renderer{window, view};
  renderer.draw({.world = world, .cues = world.cues()});
  EXPECT_EQ(extent(renderer.screenshot(), red), (IntBox{{30, 30}, {34, 34}}));
  renderer.draw({.world = world, .seconds = 0.5F});
  EXPECT_TRUE(close_to(pixel(renderer.screenshot(), 32, 32), Color::rgb(0x800080)));
  renderer.draw({.world = world, .seconds = 0.5F});
  EXPECT_EQ(pixel(renderer.screenshot(), 32, 32), blue);
}

TEST_F(SpriteEffects, ThePointerPicksTheFrontOneByItsOpaquePixels) {
  Image arch = filled({8, 8}, red);
  fill(arch, {{0, 0}, {4, 8}}, {0, 0, 0, 0});
  add_picture("arch", arch);
  const Entity front =
      world.spawn(Transform{{32, 32}}, Sprite{.sheet = "arch", .layer = 1, .scale = {-1, 1}}, Hoverable{green});
  const Entity back = world.spawn(Transform{{32, 32}}, Sprite{"block"}, Hoverable{green});
  Entity pointed;
  view.overlay([&pointed](Canvas& canvas, const World&) { pointed = canvas.pointed(); });
  const auto outline_under = [&](Vec2 pointer) {
    TickInput input = joining();
    input.of(Player{0}).frame.pointer = pointer;
    game.step(world, input);
    return extent(shoot(), green);
  };
  EXPECT_EQ(outline_under({30, 32}), (IntBox{{27, 27}, {33, 37}}));
  EXPECT_EQ(pointed, front);
  EXPECT_EQ(outline_under({34, 32}), (IntBox{{23, 23}, {41, 41}}));
  EXPECT_EQ(pointed, back);
  EXPECT_EQ(outline_under({50, 32}), IntBox{});
  EXPECT_EQ(pointed, Entity{});
}

TEST_F(SpriteEffects, HundredsAmongPlainSpritesAreOneDrawCall) {
  for (int index = 0; index < 1200; ++index) {
    const Entity entity = world.spawn(Transform{{index % 40 + 4.0F, index / 40.0F}}, Sprite{"white"});
    if (index % 2 == 0) world.add(entity, SpriteEffect{.poisoned = 1});
  }
  world.spawn(Transform{{58, 58}}, Sprite{"white"}, SpriteEffect{.flash = red});
  Renderer renderer{window, view};
  for (int frame = 0; frame < 2; ++frame) {
    renderer.draw({.world = world});
    EXPECT_EQ(renderer.stats().draw_calls, 1U);
    EXPECT_EQ(renderer.stats().quads, 1201U);
    EXPECT_EQ(extent(renderer.screenshot(), red), (IntBox{{56, 56}, {60, 60}}));
  }
}

}  // namespace
}  // namespace orrery::test
