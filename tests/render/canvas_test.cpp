#include <rapidcheck.h>

#include <algorithm>

#include "orrery/scene/motion.hpp"
#include "studio.hpp"

namespace orrery::test {
namespace {

using Shapes = Studio;
using Writing = Studio;

TEST_F(Shapes, OnWholePixelsAreExact) {
  Image expected = filled({64, 64}, black);
  fill(expected, {{4, 6}, {20, 30}}, red);
  fill(expected, {{29, 9}, {51, 21}}, green);
  fill(expected, {{31, 11}, {49, 19}}, black);
  const Image image = sketch([](Canvas& canvas) {
    canvas.fill_rect({{4, 6}, {20, 30}}, red);
    canvas.stroke_rect({{30, 10}, {50, 20}}, green, 2);
    canvas.fill_rect({{40, 40}, {40, 50}}, blue);
  });
  EXPECT_TRUE(image.pixels == expected.pixels);
}

TEST_F(Shapes, AnImageIsStretchedOverItsBoxAndMayChange) {
  Image image = filled({2, 1}, red);
  view.overlay([&](Canvas& canvas, const World&) {
    canvas.image(image, {{4, 8}, {36, 24}});
    canvas.image(filled({3, 3}, white), {{40, 40}, {46, 46}}, yellow);
    canvas.image({}, {{0, 0}, {64, 64}});
  });
  Renderer renderer{window, view};
  for (const Color color : {green, blue, magenta, green}) {
    image.pixels[1] = color;
    renderer.draw({.world = world});
    EXPECT_EQ(extent(renderer.screenshot(), red).min, (Int2{4, 8}));
    EXPECT_EQ(extent(renderer.screenshot(), color), (IntBox{{20, 8}, {36, 24}}));
    EXPECT_EQ(extent(renderer.screenshot(), yellow), (IntBox{{40, 40}, {46, 46}}));
  }
  image.size = {5, 5};
  EXPECT_THROW(renderer.draw({.world = world}), Fault);
}

TEST_F(Shapes, AThumbnailLeavesOutBarsAndOverlaysAndChangesNoFrame) {
  view.draw(0, [](Canvas& canvas, const World&) { canvas.fill_rect({{0, 0}, {32, 16}}, red); });
  view.overlay([](Canvas& canvas, const World&) { canvas.fill_rect({{-9, 40}, {99, 50}}, green); });
  Renderer renderer{window, view};
  for (const auto& [size, side] : {std::pair{Int2{128, 200}, 128}, {Int2{1500, 1024}, 256}}) {
    Image thumbnail;
    renderer.draw({.world = world, .size = size, .thumbnail = &thumbnail});
    const Image frame = renderer.screenshot();
    EXPECT_EQ(thumbnail.size, (Int2{side, side}));
    EXPECT_EQ(extent(thumbnail, red), (IntBox{{0, 0}, {side / 2, side / 4}}));
    EXPECT_TRUE(extent(thumbnail, green).empty());
    renderer.draw({.world = world, .size = size});
    EXPECT_TRUE(frame.pixels == renderer.screenshot().pixels);
  }
}

TEST_F(Shapes, CoverTheirAreaWithSoftEdges) {
  const Image disc = sketch([](Canvas& canvas) { canvas.fill_circle({30.3F, 31.6F}, 20, white); });
  EXPECT_NEAR(ink(disc), math::pi * 400, 3);
  EXPECT_GT(std::ranges::count_if(disc.pixels, [](Color color) { return color.g > 20 && color.g < 235; }), 80);
  EXPECT_NEAR(ink(sketch([](Canvas& canvas) { canvas.stroke_circle({32, 32}, 20, white, 3); })), math::tau * 60, 3);
  EXPECT_NEAR(ink(sketch([](Canvas& canvas) { canvas.line({10, 10}, {50, 40}, white, 4); })), 200 + math::pi * 4, 3);
  EXPECT_NEAR(ink(sketch([](Canvas& canvas) { canvas.line({10, 10}, {50, 40}, white, 0.25F); })), 12.5, 1);
  EXPECT_NEAR(ink(sketch([](Canvas& canvas) { canvas.fill_rect({{10.2F, 10}, {10.45F, 50}}, white); })), 10, 3);
}

TEST_F(Shapes, FillConcavePolygonsOnceWhicheverWayTheyWind) {
  std::vector<Vec2> points;
  view.overlay([&](Canvas& canvas, const World&) { canvas.fill_polygon(points, white.faded(0.4F)); });
  Renderer renderer{window, view};
  EXPECT_TRUE(rc::check([&] {
    points.clear();
    const int count = *rc::gen::inRange(4, 16);
    for (int index = 0; index < count; ++index) {
      const auto radius = static_cast<float>(*rc::gen::inRange(8, 30));
      points.push_back(Vec2{32, 32} + Rotation::from_degrees(360.0F * index / count).forward() * radius);
    }
    float area = 0;
    for (int index = 0; index < count; ++index) area += cross(points[index], points[(index + 1) % count]) / 2;
    if (*rc::gen::arbitrary<bool>()) std::ranges::reverse(points);
    renderer.draw({.world = world, .size = {256, 256}});
    const Image image = renderer.screenshot();
    RC_ASSERT(math::abs(ink(image) / 16 / 0.4F - area) < area * 0.01F);
    RC_ASSERT(std::ranges::count_if(image.pixels, [](Color color) { return color.g > 104; }) < 16);
  }));
}

TEST_F(Shapes, WithNoSenseDrawNothingAndCrossedOnesComeToAnEnd) {
  const float nan = math::sqrt(-1);
  EXPECT_EQ(ink(sketch([nan](Canvas& canvas) {
              canvas.fill_polygon({}, white);
              canvas.polyline({}, white);
              canvas.fill_polygon({{5, 5}, {9, 9}, {20, 20}}, white);
              canvas.stroke_polygon({{5, 5}, {nan, 9}, {20, 30}}, white);
              canvas.fill_circle({20, 20}, -3, white);
              canvas.fill_circle({nan, 20}, 3, white);
              canvas.text("a", {5, 5}, {.size = nan});
            })),
            0);
  EXPECT_GT(
      ink(sketch([](Canvas& canvas) { canvas.fill_polygon({{0, 0}, {60, 50}, {60, 0}, {0, 30}, {30, 60}}, white); })),
      0);
}

TEST_F(Shapes, AddTheirLightAndFollowTheTransformUntilTheFunctionEnds) {
  view.overlay([](Canvas& canvas, const World&) {
    canvas.fill_rect(canvas.area(), red);
    canvas.set_blend(Blend::add);
    canvas.set_transform({{20, 20}, Rotation::from_degrees(90)});
    canvas.fill_rect({{0, 0}, {10, 2}}, green);
    canvas.sprite({"blue"}, {{20, 0}});
    canvas.glow({0.5F, -30.5F}, 10, green);
  });
  view.overlay([](Canvas& canvas, const World&) { canvas.fill_rect({{0, 0}, {2, 2}}, blue); });
  const Image image = shoot();
  EXPECT_EQ(pixel(image, 18, 29), yellow);
  EXPECT_EQ(extent(image, magenta), (IntBox{{18, 38}, {22, 42}}));
  EXPECT_EQ(extent(image, blue), (IntBox{{0, 0}, {2, 2}}));
  EXPECT_EQ(pixel(image, 50, 20), yellow);
  EXPECT_TRUE(close_to(pixel(image, 55, 20), {255, 64, 0}));
}

TEST_F(Shapes, AreToldWhereAWrapShowsThem) {
  world.edit<Wrap>(main_level).area = {{0, 0}, {64, 64}};
  sketch([](Canvas& canvas) {
    EXPECT_EQ(canvas.wrapped({30, 30}, 5), (List<Vec2>{{30, 30}}));
    EXPECT_EQ(canvas.wrapped({62, 30}, 5), (List<Vec2>{{62, 30}, {-2, 30}}));
    EXPECT_EQ(canvas.wrapped({1, 63}, 5).size(), 4);
  });
}

Box inked(const Image& image) {
  Image marks = image;
  for (Color& color : marks.pixels) color = color.g > 60 ? white : black;
  const IntBox box = extent(marks, white);
  return {to_vec2(box.min), to_vec2(box.max)};
}

TEST_F(Writing, LiesWithinWhatIsMeasuredAndAlignsToItsPoint) {
  for (const Align align : {Align::start, Align::center, Align::end}) {
    const TextStyle style{.size = 12, .horizontal = align, .vertical = align};
    Box box;
    const Box marks = inked(sketch([&](Canvas& canvas) {
      const Vec2 size = canvas.measure("Égy\nШ", style);
      box = Box::at(Vec2{32, 32} - size * (static_cast<float>(align) / 2), size);
      canvas.text("Égy\nШ", {32, 32}, style);
    }));
    EXPECT_LT(distance(marks.min, box.min), 3);
    EXPECT_LT(distance(marks.max, box.max), 4);
  }
}

TEST_F(Writing, WrapsAtSpacesThenWithinWords) {
  sketch([](Canvas& canvas) {
    const Vec2 two = canvas.measure("one two");
    EXPECT_EQ(canvas.measure("one two", {.wrap_width = two.x}), two);
    EXPECT_EQ(canvas.measure("one two one", {.wrap_width = two.x + 4}), canvas.measure("one two\r\none"));
    EXPECT_EQ(canvas.measure("mmmmm", {.wrap_width = canvas.measure("mm").x + 1}), canvas.measure("mm\nmm\nm"));
    EXPECT_EQ(canvas.measure("mm", {.wrap_width = 1}), canvas.measure("m\nm"));
    EXPECT_EQ(canvas.measure(""), (Vec2{0, two.y}));
  });
}

TEST_F(Writing, IsShapedAndOrderedByItsScript) {
  const auto written = [this](std::string_view text) {
    return sketch([text](Canvas& canvas) { canvas.text(text, {0, 20}, {.size = 10}); }).pixels;
  };
  const auto in_turn = [this](std::initializer_list<std::string_view> parts) {
    return sketch([parts](Canvas& canvas) {
             float x = 0;
             for (const std::string_view part : parts) {
               canvas.text(part, {x, 20}, {.size = 10});
               x += canvas.measure(part, {.size = 10}).x;
             }
           })
        .pixels;
  };
  EXPECT_TRUE(written("e\u0301") == written("\u00e9"));
  EXPECT_TRUE(written("x \u05d0\u05d1 z") == in_turn({"x ", "\u05d1", "\u05d0", " z"}));
  EXPECT_TRUE(written("\u05d0 12 \u05d1") == in_turn({"\u05d1", " 12 ", "\u05d0"}));
  EXPECT_TRUE(written("\u0628\u0628") == in_turn({"\ufe90", "\ufe91"})) << "Arabic letters join";
  EXPECT_TRUE(written("a\xff\xc3") == written("a\ufffd\ufffd"));
  EXPECT_FALSE(written("a\ufffd") == written("a"));
}

TEST_F(Writing, TakesAnyBytes) {
  sketch([](Canvas& canvas) {
    EXPECT_TRUE(rc::check([&](const std::string& bytes, std::uint8_t width) {
      canvas.text(bytes, {}, {.wrap_width = static_cast<float>(width)});
      RC_ASSERT(canvas.measure(bytes, {.wrap_width = static_cast<float>(width)}).y > 0);
    }));
  });
}

TEST_F(Writing, IsAsSharpInALargeWindowAsLargeTextInASmallOne) {
  const Image scaled = sketch([](Canvas& canvas) { canvas.text("Sharp", {2, 2}, {.size = 10}); }, {256, 256});
  view.camera.size = {256, 256};
  const Image plain = sketch([](Canvas& canvas) { canvas.text("Sharp", {8, 8}, {.size = 40}); }, {256, 256});
  EXPECT_GT(ink(plain), 500);
  EXPECT_TRUE(scaled.pixels == plain.pixels);
}

TEST_F(Writing, OutlastsAFullGlyphCache) {
  const auto word = [](Canvas& canvas, float y) { canvas.text("kept", {4, y}); };
  const Image expected = sketch([&](Canvas& canvas) { word(canvas, 4), word(canvas, 30); });
  const Image image = sketch([&](Canvas& canvas) {
    word(canvas, 4);
    // Just off the screen: some three pages of them.
    for (float size : {300.0F, 320.0F, 340.0F, 360.0F, 380.0F}) {
      for (char letter = 'A'; letter <= 'z'; ++letter) canvas.text({&letter, 1}, {100, 0}, {.size = size});
    }
    word(canvas, 30);
  });
  EXPECT_TRUE(image.pixels == expected.pixels);
}

TEST_F(Writing, OfALabelIsAlignedAndWrappedInItsBox) {
  const Image expected = sketch([](Canvas& canvas) {
    canvas.text("one\ntwo", {50, 30}, {.color = green, .horizontal = Align::end, .vertical = Align::center});
  });
  world.spawn(Transform{{10, 10}}, Label{"one two", 16, green, {40, 40}, Align::end, Align::center, true});
  EXPECT_GT(ink(expected), 50);
  EXPECT_TRUE(shoot().pixels == expected.pixels);
}

}  // namespace
}  // namespace orrery::test
