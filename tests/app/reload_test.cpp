#include <gmock/gmock.h>

#include "harness.hpp"
#include "orrery/content/image_file.hpp"
#include "orrery/scene/prefab.hpp"

namespace orrery::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

struct Candle {
  int height = 0;
  int ticks_burnt = 0;
};
ORRERY_DESCRIBE(Candle, height, ticks_burnt);

constexpr Color red = Color::rgb(0xff0000), blue = Color::rgb(0x0000ff), magenta = Color::rgb(0xff00ff);

/// A game whose files are in the working folder.
struct Editing : Harness {
  Editing() {
    fs::create_directories(folder / "assets/prefabs");
    fs::current_path(folder.path());
    paint(red);
    set_contents("assets/prefabs/candle.toml", "Candle.height = 3\nSprite.sheet = 'candle.png'");
  }
  ~Editing() override { fs::current_path(before); }

  static void paint(Color color, int side = 16) {
    ASSERT_EQ(to_string(write_png({{side, side}, std::vector<Color>(side * side, color)}, "assets/candle.png")), "");
  }

  static Game candles() {
    Game game{"skaters"};
    game.settings.autosave_seconds = 0;
    game.on_start([](World& world) { spawn_prefab(world, "candle", {{100, 20}}); });
    game.system(Phase::late, [](Query<Candle> all) {
      for (auto [candle] : all) ++candle.ticks_burnt;
    });
    return game;
  }

  static const Candle& candle_in(const World& world) { return std::get<0>(*world.query<const Candle>().begin()); }
  static bool shows(Color color) { return std::ranges::count(read_image("last.png")->pixels, color) > 0; }

  const fs::path before = fs::current_path();
};

TEST_F(Editing, SavedFilesReachTheRunningGameWhichKeepsItsState) {
  const Step edit = once([] {
    paint(blue, 20);
    set_contents("assets/prefabs/candle.toml", "Candle.height = 40\nSprite.sheet = 'candle.png'");
  });
  const Step until_taken_up = [](const World& world) {
    EXPECT_EQ(static_cast<std::uint64_t>(candle_in(world).ticks_burnt), world.tick());
    return candle_in(world).height == 40 && world.content().find<Image>("candle.png")->size.x == 20;
  };
  const Outcome outcome =
      act(candles(), {until_tick(10), edit, until_taken_up}, {"--ticks", "2000", "--screenshot", "last.png"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_TRUE(shows(blue) && !shows(red));

  // The recording from the edit on plays with the files as they now are, and the earlier one is refused.
  std::vector<std::string> ends;
  for (const auto& entry : fs::directory_iterator{in_data("replays")}) {
    const Outcome replayed = run_with(candles(), {}, {"replay", entry.path(), "--headless"});
    ends.push_back(replayed.out + replayed.err);
  }
  EXPECT_THAT(ends, testing::UnorderedElementsAre(outcome.out, HasSubstr("the prefab \"candle\" has changed")));
}

TEST_F(Editing, ACorruptImageIsAPlaceholderInAWindowAndAFailureInAScreenshot) {
  const std::string whole = contents_of("assets/candle.png");
  set_contents("assets/candle.png", whole.substr(0, whole.size() - 24));
  const Outcome played = act(candles(), {until_tick(20)}, {"--ticks", "2000", "--screenshot", "last.png"});
  EXPECT_EQ(played.status, 0);
  EXPECT_THAT(played.err, HasSubstr("candle.png: the image is cut short"));
  EXPECT_TRUE(shows(magenta));

  const Outcome headless = run_with(candles(), {}, {"--headless", "--ticks", "5", "--screenshot", "last.png"});
  EXPECT_EQ(headless.status, 1);
  EXPECT_THAT(headless.err, HasSubstr("candle.png: the image is cut short"));
  EXPECT_EQ(run_with(candles(), {}, {"check"}).status, 1);
}

TEST_F(Editing, AnAnimatedSheetWhoseImageIsGarbageIsAPlaceholderToo) {
  set_contents("assets/candle.png", "garbage");
  set_contents("assets/flame.toml", "image = 'candle.png'\ngrid.size = [8, 8]\nclips.burn.frames = [2, 3]");
  set_contents("assets/prefabs/candle.toml", "Sprite.sheet = 'flame.toml'\nAnimation.clip = 'burn'");
  const Outcome played = act(candles(), {until_tick(20)}, {"--ticks", "2000", "--screenshot", "last.png"});
  EXPECT_EQ(played.status, 0);
  EXPECT_THAT(played.err, HasSubstr("candle.png: "));
  EXPECT_TRUE(shows(magenta));
  EXPECT_EQ(run_with(candles(), {}, {"check"}).status, 1);
}

}  // namespace
}  // namespace orrery::test
