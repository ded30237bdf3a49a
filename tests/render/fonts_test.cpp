#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <thread>

#include "archive/scratch_folder.hpp"
#include "orrery/content/content_loader.hpp"
#include "orrery/content/project.hpp"
#include "orrery/render/check_font.hpp"
#include "orrery/scene/file.hpp"
#include "studio.hpp"

namespace orrery::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string font_bytes(std::string_view name) {
  std::ifstream file{concat(ORRERY_TEST_FONTS, "/", name), std::ios::binary};
  return {std::istreambuf_iterator<char>{file}, {}};
}

class Fonts : public Studio {
 protected:
  Fonts() {
    game.content.add("mono.ttf", FileBytes{font_bytes("DejaVuSansMono.ttf")});
    game.content.add("serif.ttf", FileBytes{font_bytes("DejaVuSerif.ttf")});
  }

  Image written(std::string_view text, const TextLook& look = {}, Color color = white) {
    return sketch([&](Canvas& canvas) { canvas.text(text, {14, 8}, {.size = 36, .color = color, .look = look}); });
  }
  float width_of(std::string_view text, Name font = {}) {
    float width = 0;
    sketch([&](Canvas& canvas) { width = canvas.measure(text, {.size = 20, .look = {.font = font}}).x; });
    return width;
  }
};

TEST_F(Fonts, ComeFromTheStyleOrElseTheView) {
  EXPECT_LT(width_of("iiii"), width_of("MMMM") / 2);
  EXPECT_EQ(width_of("iiii", "mono.ttf"), width_of("MMMM", "mono.ttf"));
  const Image sans = written("ag"), mono = written("ag", {.font = "mono.ttf"});
  const Image serif = written("ag", {.font = "serif.ttf"});
  EXPECT_TRUE(sans.pixels != mono.pixels && sans.pixels != serif.pixels && mono.pixels != serif.pixels);

  view.font = "mono.ttf";
  EXPECT_TRUE(written("ag").pixels == mono.pixels);
  EXPECT_TRUE(written("ag", {.font = "serif.ttf"}).pixels == serif.pixels);
}

TEST_F(Fonts, FollowTheirFileAndKeepTheLastThatOpened) {
  const ScratchFolder folder;
  const std::filesystem::path file = folder / "story.ttf";
  std::ofstream{file, std::ios::binary} << font_bytes("DejaVuSansMono.ttf");
  use_folder(game, folder.path());
  const float mono = width_of("iiii", "mono.ttf"), serif = width_of("iiii", "serif.ttf");

  ContentLoader loader{game, {.patience_seconds = 60}};
  Renderer renderer{window, view};
  const auto shown = [&] {
    float width = 0;
    const auto measure = [&](Canvas& canvas) {
      width = canvas.measure("iiii", {.size = 20, .look = {.font = "story.ttf"}}).x;
    };
    renderer.draw({.world = world, .overlay = measure});
    return width;
  };
  const auto save = [&](const std::string& bytes) {
    std::ofstream{file, std::ios::binary} << bytes;
    for (int frame = 0; frame < 20'000 && !loader.update(0.1F, world); ++frame) {
      std::this_thread::sleep_for(std::chrono::milliseconds{1});
    }
  };

  EXPECT_EQ(shown(), mono);
  save("half saved");
  EXPECT_EQ(shown(), mono);
  EXPECT_THAT(to_string(game.content.take_reports()), StartsWith("story.ttf: "));
  save(font_bytes("DejaVuSerif.ttf"));
  EXPECT_EQ(shown(), serif);
}

TEST_F(Fonts, AKeptTargetIsDrawnAgainUntilItsFontAndGlowHaveCome) {
  const ScratchFolder folder;
  std::ofstream{std::filesystem::path{folder / "story.ttf"}, std::ios::binary} << font_bytes("DejaVuSerif.ttf");
  use_folder(game, folder.path());
  const auto sign = [](Name font) {
    return [font](Canvas& canvas) {
      canvas.target({{0, 0}, {64, 64}}, {.keep_as = "sign"}, [font](Canvas& inner) {
        inner.text("ag", {14, 8}, {.size = 36, .look = {.font = font, .glow = 5}});
      });
    };
  };
  const Image whole = sketch(sign("serif.ttf"));

  ContentLoader loader{game, {.patience_seconds = 0}};
  Renderer renderer{window, view};
  const auto late = sign("story.ttf");
  for (int frame = 0; frame < 20'000 && (frame == 0 || renderer.stats().targets_drawn > 0); ++frame) {
    loader.update(0, world);
    renderer.draw({.world = world, .overlay = late});
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
  EXPECT_EQ(renderer.stats().targets_drawn, 0U);
  EXPECT_TRUE(renderer.screenshot().pixels == whole.pixels);
}

TEST_F(Fonts, FallBackCharacterByCharacter) {
  const std::string_view only_in_mono = "⌶", hebrew = "ש";
  const Image missing = written(only_in_mono), found = written(only_in_mono, {.font = "mono.ttf"});
  ASSERT_TRUE(missing.pixels != found.pixels);
  const float letters = width_of("ii");

  view.fallback_fonts = {"serif.ttf", "mono.ttf"};
  EXPECT_NEAR(ink(written(only_in_mono)), ink(found), 0.5);
  EXPECT_FLOAT_EQ(width_of(concat("i", only_in_mono, "i")), letters + width_of(only_in_mono, "mono.ttf"));
  // The built-in font has Hebrew, which the others lack.
  EXPECT_FLOAT_EQ(width_of(concat("i", hebrew), "mono.ttf"), width_of("i", "mono.ttf") + width_of(hebrew));
}

TEST_F(Fonts, BreakLinesBetweenIdeographsButNotBeforeTheirPunctuation) {
  const auto lines = [this](std::string_view text, float room) {
    float count = 0;
    sketch([&](Canvas& canvas) {
      const Vec2 one = canvas.measure("字", {});
      count = canvas.measure(text, {.wrap_width = one.x * (room + 0.1F)}).y / one.y;
    });
    return count;
  };
  EXPECT_FLOAT_EQ(lines("i 字字字字", 3.5F), 2);
  EXPECT_FLOAT_EQ(lines("字字字字", 2), 2);
  EXPECT_FLOAT_EQ(lines("字字。字", 2), 3);
}

TEST_F(Fonts, OutlineGrowsEveryLetterByItsWidth) {
  const Image plain = written("H"), outlined = written("H", {.outline = 3, .outline_color = red});
  const IntBox letter = extent(plain, white), around = extent(outlined, red);
  EXPECT_EQ(extent(outlined, white), letter);
  for (const int grown : {letter.min.x - around.min.x, letter.min.y - around.min.y, around.max.x - letter.max.x,
                          around.max.y - letter.max.y}) {
    EXPECT_NEAR(grown, 3, 1);
  }
}

TEST_F(Fonts, OutlineOfOneLetterDoesNotCoverTheNext) {
  const auto whites = [](const Image& image) { return std::ranges::count(image.pixels, white); };
  EXPECT_EQ(whites(written("lll", {.outline = 9, .outline_color = red})), whites(written("lll")));
}

TEST_F(Fonts, GlowFadesWithDistanceAndWithTheText) {
  const IntBox letter = extent(written("I"), white);
  const int row = (letter.min.y + letter.max.y) / 2;
  const TextLook look{.glow = 8, .glow_color = green};
  const Image image = written("I", look);
  const auto glow_at = [&](int away) { return pixel(image, letter.max.x + away, row).g; };
  EXPECT_EQ(extent(image, white), letter);
  EXPECT_GT(glow_at(1), glow_at(3));
  EXPECT_GT(glow_at(3), glow_at(6));
  EXPECT_GT(glow_at(6), 0);
  EXPECT_EQ(glow_at(11), 0);
  EXPECT_NEAR(pixel(written("I", look, white.faded(0.5F)), letter.max.x + 3, row).g, glow_at(3) / 2.0, 2);
}

TEST_F(Fonts, GlowIsBlurredInTheBackgroundWhereContentIsLoadedThere) {
  const TextLook look{.glow = 8, .glow_color = green};
  const Image plain = written("I"), glowing = written("I", look);
  use_folder(game, ORRERY_TEST_FONTS);
  const ContentLoader loader{game};
  view.overlay([&](Canvas& canvas, const World&) { canvas.text("I", {14, 8}, {.size = 36, .look = look}); });
  Renderer renderer{window, view};
  const auto shown = [&] {
    renderer.draw({.world = world});
    return renderer.screenshot().pixels;
  };
  EXPECT_TRUE(shown() == plain.pixels);
  for (int frame = 0; frame < 20'000 && shown() == plain.pixels; ++frame) {
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
  EXPECT_TRUE(shown() == glowing.pixels);
}

TEST_F(Fonts, OfALabelComeFromItsTextLook) {
  const TextLook look{.font = "serif.ttf", .outline = 2, .outline_color = red, .glow = 4, .glow_color = blue};
  const Image expected = written("a", look);
  world.spawn(Transform{{14, 8}}, Label{.text = "a", .size = 36}, look);
  EXPECT_TRUE(shoot().pixels == expected.pixels);
}

TEST_F(Fonts, ThatAreBrokenAreReportedAndTheBuiltInOneStandsIn) {
  game.content.add("cut.ttf", FileBytes{font_bytes("DejaVuSerif.ttf").substr(0, 100)});
  const Image expected = written("ag");
  EXPECT_TRUE(written("ag", {.font = "cut.ttf"}).pixels == expected.pixels);
  EXPECT_THAT(to_string(game.content.take_reports()), StartsWith("cut.ttf: it is no TrueType"));
  EXPECT_TRUE(written("ag", {.font = "absent.ttf"}).pixels == expected.pixels);
  EXPECT_THAT(to_string(game.content.take_reports()), HasSubstr("absent.ttf"));

  EXPECT_THAT(to_string(check_font(game.content, "cut.ttf")), StartsWith("cut.ttf: it is no TrueType"));
  EXPECT_EQ(to_string(check_font(game.content, "serif.ttf")), "");
}

TEST_F(Fonts, WithDamagedGlyphsFailTheCheckAndStillDraw) {
  std::string bytes = font_bytes("DejaVuSerif.ttf");
  std::fill_n(bytes.begin() + std::ssize(bytes) / 4, 20'000, '\x7f');
  game.content.add("hurt.ttf", FileBytes{bytes});
  EXPECT_THAT(to_string(check_font(game.content, "hurt.ttf")), StartsWith("hurt.ttf: its glyph "));
  EXPECT_GT(ink(written("a", {.font = "hurt.ttf"})), 50);
}

}  // namespace
}  // namespace orrery::test
