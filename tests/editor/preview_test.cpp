#include <gmock/gmock.h>

#include <filesystem>

#include "driver.hpp"
#include "orrery/content/image_file.hpp"
#include "orrery/edit/toml_file.hpp"
#include "orrery/editor/detail/preview/sheet_values.hpp"

namespace orrery::test {
namespace {

using namespace editor::preview;
using testing::HasSubstr;
using testing::Not;

class PreviewPanel : public EditorTest {
 protected:
  PreviewPanel() { start_project(); }

  void write_image(const std::string& file, Int2 size, Color color) const {
    write(file, "");
    ASSERT_EQ(write_png({size, std::vector(static_cast<std::size_t>(size.x * size.y), color)}, project + '/' + file),
              Errors{});
  }
  static void open(Driver& editor, Name file, std::string_view widget) {
    editor.desk.open(file);
    editor.until([&] { return editor.sees(widget); });
    editor.frames(4);
  }
  static void nudge(Driver& editor, std::string_view widget, Vec2 by) {
    const Vec2 at = editor.place_of(widget).center();
    editor.drag(at, at + by);
  }
  /// How many pixels of the preview have about that colour.
  static int count_of(Driver& editor, Color color) {
    const Box area = editor.place_of("preview");
    editor.gui.draws_pixels = true;
    editor.frames(1);
    editor.gui.draws_pixels = false;
    const Image picture = editor.gui.screenshot();
    int count = 0;
    for (int i = 0; const Color pixel : picture.pixels) {
      const bool is_inside = area.contains(to_vec2({i % picture.size.x, i / picture.size.x}));
      count +=
          is_inside && std::abs(pixel.r - color.r) + std::abs(pixel.g - color.g) + std::abs(pixel.b - color.b) < 30;
      ++i;
    }
    return count;
  }

  static constexpr Color red{255, 0, 0}, green{0, 255, 0}, cyan{0, 255, 255};
};

TEST_F(PreviewPanel, ParticlesFollowTheirForm) {
  write("effects/dots.toml", "[[particles]]  # Dots.\nburst = 50\nsize = 40  # Large.\ncolors = ['#ff0000']\n");
  edit([&](Driver& editor) {
    open(editor, "effects/dots.toml", "size");
    editor.click("age");
    editor.until([&] { return count_of(editor, red) > 0; }, 20);
    nudge(editor, "size", {10, 0});
    EXPECT_THAT(editor.text_of("effects/dots.toml"), testing::ContainsRegex("size = [45][0-9]  # Large"));
    EXPECT_THAT(editor.text_of("effects/dots.toml"), Not(HasSubstr("size = 40 ")));
    editor.press("ctrl+z");
    EXPECT_EQ(editor.text_of("effects/dots.toml"), read("effects/dots.toml"));

    // A paused burst is played again up to where it was.
    editor.desk.change(
        "Colour", "effects/dots.toml",
        edit::set_toml(read("effects/dots.toml"), "", {"particles", std::size_t{0}, "colors", std::size_t{0}},
                       Value::of_text("#00ff00")));
    editor.until([&] { return count_of(editor, green) > 0; }, 200);

    // A list that was left at its default is written whole.
    editor.click("Trail");
    editor.click("widths");
    nudge(editor, "widths[1]", {20, 0});
    EXPECT_THAT(editor.text_of("effects/dots.toml"), HasSubstr("\n[trail]\nwidths = [1, 0."));
    editor.click("Add kind");
    EXPECT_TRUE(editor.sees("Kind 2"));
    editor.click("Remove this kind");
    EXPECT_FALSE(editor.sees("Kind 2"));
  });
}

TEST_F(PreviewPanel, PassesAreMadeAndSeenAtOnce) {
  edit([&](Driver& editor) {
    editor.show("Preview");
    editor.click("New passes");
    editor.fill("new name", "dream");
    editor.until([&] { return editor.sees("threshold"); });
    editor.choose("backdrop", "On a test card");
    editor.choose("Add a pass", "invert");
    editor.click("Run earlier", 1);
    editor.click("Remove pass", 1);
    EXPECT_EQ(editor.text_of("effects/dream.toml"), "[[pass]]\nkind = \"invert\"\n");
    const Color card = Color::rgb(0x4a5478), inverted = Color::rgb(0xb5ab87);
    editor.until([&] { return count_of(editor, inverted) > 10'000; }, 200);
    editor.click("Without");
    EXPECT_GT(count_of(editor, card), 10'000);
  });
}

TEST_F(PreviewPanel, APassThatRunsEarlierTakesItsCommentsAlong) {
  const std::string bloom = "# Lamps.\n[[pass]]\nkind = 'bloom'\nradius = 8 # No more.\n";
  const std::string invert = "[[pass]]\nkind = 'invert' # A dream.\n";
  write("effects/night.toml", concat('\n', bloom, '\n', invert));
  edit([&](Driver& editor) {
    editor.desk.open("effects/night.toml");
    editor.until([&] { return editor.sees("threshold"); });
    editor.click("Run earlier", 1);
    EXPECT_EQ(editor.text_of("effects/night.toml"), concat('\n', invert, '\n', bloom));
  });
}

TEST_F(PreviewPanel, AnImageBecomesASheetWithClips) {
  write_image("art/hero.png", {96, 16}, red);
  edit([&](Driver& editor) {
    open(editor, "art/hero.png", "Make a sheet");
    editor.click("Make a sheet");
    editor.until([&] { return editor.sees("step 5"); });
    editor.fill("new clip", "walk");
    editor.fill("frames", "1 - 2, 4");
    editor.click("ping_pong");
    editor.click("loop");
    editor.fill("frames", "9");
    nudge(editor, "fps", {20, 0});
    EXPECT_THAT(editor.text_of("art/hero.toml"), testing::StartsWith(R"(image = "hero.png"
grid = { size = [16, 16] }

[clips]
walk = { frames = [1, 2, 4], ping_pong = true, loop = false, fps = 1)"));
    editor.until([&] { return editor.sees("step 4") && !editor.sees("step 5"); });
  });
}

TEST_F(PreviewPanel, APointIsDraggedOnOneFrameWithItsItem) {
  write_image("hero.png", {80, 16}, red);
  write_image("sword.png", {4, 4}, cyan);
  write("hero.toml", "image = 'hero.png'\ngrid = { size = [16, 16] }\n[points]\nhand = { 0-3 = [12, 4] }  # Right.\n");
  edit([&](Driver& editor) {
    open(editor, "hero.toml", "step 2");
    editor.click("step 2");
    const float pixel = (editor.place_of("move hand").center().x - editor.place_of("move pivot").center().x) / 4;
    nudge(editor, "move hand", Vec2{2, 1} * pixel);
    EXPECT_THAT(editor.text_of("hero.toml"), HasSubstr("hand = { 0-1 = [12, 4], 2 = [14, 5], 3 = [12, 4] }  # Right."));
    editor.drag(editor.place_of("turn hand").center(), editor.place_of("move hand").center() + Vec2{0, 50});
    EXPECT_THAT(editor.text_of("hero.toml"), HasSubstr("2 = [14, 5, 90]"));

    EXPECT_EQ(count_of(editor, cyan), 0);
    editor.choose("holds", "sword.png");
    editor.until([&] { return count_of(editor, cyan) > static_cast<int>(12 * pixel * pixel); }, 200);
    editor.click("Move on every frame");
    nudge(editor, "move hand", Vec2{-1, 0} * pixel);
    EXPECT_THAT(editor.text_of("hero.toml"), HasSubstr("{ 0-1 = [11, 4], 2 = [13, 5, 90], 3 = [11, 4] }"));
    for (int step = 0; step < 3; ++step) editor.press("ctrl+z");
    EXPECT_EQ(editor.text_of("hero.toml"), read("hero.toml"));

    editor.click("step 4");
    EXPECT_EQ(count_of(editor, cyan), 0);
    editor.click("Put on this frame");
    editor.fill("new point", "head");
    EXPECT_THAT(editor.text_of("hero.toml"), HasSubstr("4 = [8, 8] }  # Right.\nhead = [12, 8]\n"));
  });
}

TEST_F(PreviewPanel, AClipOfAsepriteIsChangedThroughASheet) {
  write_image("bat.png", {16, 8}, red);
  write("bat.json", R"({"frames":[{"frame":{"x":0, "y":0, "w":8, "h":8}, "duration":125},
    {"frame":{"x":8, "y":0, "w":8, "h":8}, "duration":125}],
    "meta":{"image":"bat.png", "frameTags":[{"name":"fly", "from":0, "to":1}]}})");
  edit([&](Driver& editor) {
    open(editor, "bat.json", "Make a sheet");
    editor.click("Make a sheet");
    editor.until([&] { return editor.sees("loop"); });
    editor.click("loop");
    EXPECT_EQ(editor.text_of("bat.toml"),
              "aseprite = \"bat.json\"\n\n[clips]\nfly = { frames = [0, 1], fps = 8, loop = false }\n");
  });
}

TEST(SheetValues, SettingAFrameLeavesEveryOtherAsItWas) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random = Random::seeded(seed);
    std::vector<std::optional<Place>> wanted(1 + random.below(6), Place{});
    Value mark = for_every_frame({});
    for (int step = 0; step < 20; ++step) {
      const std::size_t frame = random.below(static_cast<std::uint32_t>(wanted.size()));
      const auto x = static_cast<float>(random.below(3));
      wanted[frame] = x == 2 ? std::nullopt : std::optional{Place{{x, 0}, 45 * x}};
      mark = with_place(mark, frame, wanted.size(), wanted[frame]);
      std::size_t runs = 0;
      for (std::size_t i = 0; i < wanted.size(); ++i) {
        ASSERT_EQ(place_on(mark, i), wanted[i]) << "seed " << seed;
        runs += wanted[i] && (i == 0 || wanted[i] != wanted[i - 1]) ? 1 : 0;
      }
      ASSERT_EQ(mark.kind == Value::Kind::table ? mark.items.size() : 1, runs) << "seed " << seed;
    }
  }
}

}  // namespace
}  // namespace orrery::test
