// The ready screens by mouse alone, and by touch alone.

#include <gmock/gmock.h>

#include "harness.hpp"
#include "orrery/app/detail/screens/preferences.hpp"
#include "orrery/app/detail/screens/rebinding.hpp"
#include "orrery/app/records.hpp"
#include "orrery/audio/audio.hpp"
#include "orrery/scene/scores.hpp"
#include "pointing.hpp"

namespace orrery::test {
namespace {

using namespace pointing;
namespace fs = std::filesystem;

constexpr Vec2 corner{692, 8};

struct Pointing : Harness, testing::WithParamInterface<DeviceKind> {
  Pointing() {
    fs::create_directories(folder / "assets");
    fs::current_path(folder.path());
    set_contents("assets/scores.toml", "[[boards]]\nname = 'laps'\n[[boards]]\nname = 'coins'\nlength = 30");
    menus.shows_title = true;
    view.camera.size = screen;
    view.draw(0, [this](Canvas& /*canvas*/, const World& world) { tick = world.tick(); });
  }
  ~Pointing() override { fs::current_path(before); }

  static bool is_by_touch() { return GetParam() == DeviceKind::touch; }
  static void point(Act act, Vec2 at) { is_by_touch() ? touch(act, at) : mouse(act, at); }

  void play(const std::vector<Step>& steps, Game game = skaters()) {
    const Outcome outcome = act(std::move(game), steps, {}, view);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
  }

  /// Once the place has stood still for a few frames, goes down there, drags so far, rests and lets go.
  static Step stroke(const std::function<std::optional<Vec2>()>& place, Vec2 drag = {}) {
    return [place, drag, from = Vec2{}, frame = 0](const World& /*world*/) mutable {
      constexpr int down = 4, moves = 5;
      const int up = down + (drag == Vec2{} ? 2 : moves + 20);
      if (frame < down) {
        const std::optional<Vec2> now = place();
        frame = now == from ? frame + 1 : 0;
        from = now.value_or(Vec2{});
        return false;
      }
      const Vec2 at = from + drag * math::min(static_cast<float>(frame - down) / moves, 1.0F);
      if (frame <= up) point(frame == down ? Act::down : frame == up ? Act::up : Act::move, at);
      return ++frame > up + 2;
    };
  }
  static Step tap_at(Vec2 at) {
    return stroke([at] { return at; });
  }
  /// `across` is the share of the control's width.
  Step tap_on(const std::string& control, float across = 0.5F, Vec2 drag = {}) {
    return stroke(
        [this, control, across]() -> std::optional<Vec2> {
          const std::optional<Box> box = menus.place_of(control);
          if (!box) return std::nullopt;
          return Vec2{math::lerp(box->min.x, box->max.x, across), box->center().y};
        },
        drag);
  }
  Step until_shown(const std::string& control) {
    return until([this, control] { return menus.place_of(control).has_value(); });
  }

  View view;
  std::uint64_t tick = 0;
  const fs::path before = fs::current_path();
};

TEST_P(Pointing, ItStartsSavesReplacesLoadsDeletesAndLeaves) {
  std::uint64_t saved_at = 0;
  play({tap_on("Play"),
        until_tick(5),
        tap_at(corner),
        tap_on("Save"),
        tap_on("New save"),
        until_done(),
        tap_on("Resume"),
        until([&] { return tick > data.slots().at(0).info.tick; }),
        tap_at(corner),
        tap_on("Save"),
        tap_on("save 1"),
        tap_on("Cancel"),
        tap_on("save 1"),
        tap_on("Replace"),
        until_done(),
        once([&] {
          EXPECT_EQ(data.slots().size(), 1U);
          EXPECT_EQ(data.slots().at(0).info.tick, saved_at = tick);
        }),
        tap_on("Resume"),
        until([&] { return tick > saved_at + 30; }),
        tap_at(corner),
        tap_on("Load"),
        tap_on("save 1"),
        until_done(),
        until([&] { return tick < saved_at + 30; }),
        until_screen(""),
        tap_at(corner),
        tap_on("Load"),
        tap_on("Delete a save"),
        tap_on("save 1"),
        tap_on("Delete"),
        until_done(),
        once([&] { EXPECT_TRUE(data.slots().empty()); }),
        tap_on("Back"),
        tap_on("Quit to title"),
        tap_on("Continue"),
        until_screen("")});
}

TEST_P(Pointing, ItChangesEachSettingAndABinding) {
  play({tap_on("Settings"), tap_on("Music", 0.9F, {-200, 0}), tap_on("Effects", 0.71F), tap_on("Controls"),
        tap_on("Move up"), tap_on("Cancel"), tap_on("Move up"), tap_on("Unbind"),
        once([&] { EXPECT_EQ(data.profile.get<app::Rebindings>().changes.size(), 1U); }), tap_on("Reset"),
        until_shown("Cancel"), tap_on("Reset"), tap_on("Back"), tap_on("Menu size", 0.95F), tap_on("Back"),
        until_screen("title")});
  EXPECT_EQ(data.profile.get<Volumes>().of("music"), 0);
  EXPECT_NEAR(data.profile.get<Volumes>().of("effects"), 0.5F, 0.06F);
  EXPECT_EQ(data.profile.get<app::MenuPreferences>().scale, 1.25F);
  EXPECT_TRUE(data.profile.get<app::Rebindings>().changes.empty());
}

TEST_P(Pointing, ItScrollsTheScoresAndPausesSeeksAndLeavesAReplay) {
  Game game = skaters();
  game.system(Phase::late, [](World& world) {
    if (world.tick() >= 40 && world.tick() < 55)
      post_score(world, {0}, "coins", 100.0 - static_cast<double>(world.tick()));
  });
  const Vec2 pause_button{screen.x / 2 - 135, screen.y - 18}, track{screen.x / 2, pause_button.y};
  const auto tap_now = [](Vec2 at) {
    point(Act::down, at);
    point(Act::up, at);
  };
  // The replay is short, so it is paused at its first frame.
  view.overlay([&, is_armed = false](Canvas& /*canvas*/, const World& world) mutable {
    if (world.tick() >= 55) is_armed = true;
    if (world.tick() < 40 && std::exchange(is_armed, false)) tap_now(pause_button);
  });
  std::uint64_t paused_at = 0;
  play({tap_on("Play"),
        until_tick(55),
        tap_at(corner),
        tap_on("Scores"),
        tap_on("#tabs strip", 0.75F),
        until_shown("place 5"),
        once([&] { EXPECT_FALSE(menus.place_of("place 15")); }),
        tap_on("place 5", 0.5F, {0, -100}),
        once([&] { EXPECT_GE(tick, 55U); }),
        tap_on("place 15"),
        frames(3),
        once([&] { paused_at = tick; }),
        frames(30),
        once([&] {
          EXPECT_EQ(tick, paused_at);
          EXPECT_LT(tick, 40U);
          tap_now(track);
        }),
        frames(3),
        once([&] { EXPECT_NEAR(static_cast<double>(tick), 28, 2); }),
        tap_at(corner),
        until([&] { return tick >= 55; }),
        until_screen("scores"),
        tap_on("Back"),
        until_screen("pause")},
       std::move(game));
}

INSTANTIATE_TEST_SUITE_P(By, Pointing, testing::Values(DeviceKind::mouse, DeviceKind::touch));

using Touching = Pointing;

TEST_P(Touching, ANameIsTypedOnTheScreensKeys) {
  play({tap_on("Settings"), tap_on("Name"), tap_on("Shift"), tap_on("A"), tap_on("Shift"), tap_on("l"), tap_on("x"),
        tap_on("Erase"), tap_on("Done"), tap_on("Back"), until_screen("title")});
  EXPECT_EQ(data.profile.get<app::MenuPreferences>().name.view(), "Al");
}

TEST_P(Touching, AThumbThatRestsOnTheScreenIsInNoOnesWay) {
  play({tap_on("Play"), until_tick(5), once([] { touch(Act::down, {100, 100}, 2); }), frames(3), once([] {
          touch(Act::down, corner);
          touch(Act::move, {101, 100}, 2);
          touch(Act::up, corner);
        }),
        tap_on("Settings"), until_screen("settings")});
}

INSTANTIATE_TEST_SUITE_P(By, Touching, testing::Values(DeviceKind::touch));

}  // namespace
}  // namespace orrery::test
