#include <gmock/gmock.h>

#include "harness.hpp"
#include "orrery/app/detail/screens/preferences.hpp"
#include "orrery/app/detail/screens/rebinding.hpp"
#include "orrery/audio/audio.hpp"
#include "platform/virtual_pad.hpp"

namespace orrery::test {
namespace {

using testing::HasSubstr;

struct Tally {
  int presses = 0, bought = 0;
};
ORRERY_DESCRIBE(Tally, presses, bought);

struct Buy {
  int count = 0;
};
ORRERY_DESCRIBE(Buy, count);

Game tallied() {
  Game game = skaters();
  game.on_command<Buy>([](World& world, Player, const Buy& buy) { world.edit<Tally>().bought += buy.count; });
  game.system(Phase::late, [](World& world) {
    if (Inputs{world}.of({0}).pressed("action")) ++world.edit<Tally>().presses;
  });
  return game;
}

struct Screens : Harness {
  Screens() {
    menus.shows_title = true;
    view.overlay([this](Canvas& /*canvas*/, const World& world) {
      tick = world.tick();
      tally = world.get<Tally>();
      players = Inputs{world}.players().size();
    });
  }

  Outcome play(std::vector<Step> steps, Game game = tallied()) {
    steps.insert(steps.begin(), once([this] { pad.emplace(); }));
    steps.push_back(once([this] { pad.reset(); }));
    Outcome outcome = act(std::move(game), steps, {}, view);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome;
  }

  Step push(SDL_GameControllerButton button) {
    return once([this, button] { pad->tap(button); });
  }
  Step pick(const std::string& control, SDL_GameControllerButton way = SDL_CONTROLLER_BUTTON_DPAD_DOWN) {
    return steer_to(control, [this, way] { pad->tap(way); }, [this] { pad->tap(SDL_CONTROLLER_BUTTON_A); });
  }
  Step ticks(std::uint64_t count) {
    return [count, end = std::uint64_t{0}](const World& world) mutable {
      if (end == 0) end = world.tick() + count;
      return world.tick() >= end;
    };
  }
  Step expect_presses(int count) {
    return once([this, count] { EXPECT_EQ(tally.presses, count); });
  }

  View view;
  std::optional<VirtualPad> pad;
  std::uint64_t tick = 0;
  std::size_t players = 0;
  Tally tally;
  const Step start = push(SDL_CONTROLLER_BUTTON_START), a = push(SDL_CONTROLLER_BUTTON_A),
             b = push(SDL_CONTROLLER_BUTTON_B), y = push(SDL_CONTROLLER_BUTTON_Y);
};

TEST_F(Screens, APadAloneStartsSavesRebindsAndLoads) {
  const Step next_tab = push(SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
  play({until_screen("title"), pick("Play"), ticks(10), a, ticks(5), expect_presses(1),
        // Save.
        start, pick("Save"), pick("New save"), until_done(),
        // Rebind.
        pick("Settings"), pick("Controls"), until_screen("controls"), next_tab, frames(2), next_tab, pick("Action"),
        frames(3), y, frames(3), start, until_screen(""), a, ticks(5), expect_presses(1), y, ticks(5), y, ticks(5),
        expect_presses(3),
        // Load.
        start, pick("Load"), pick("save 1"), until_done(), until_screen(""), ticks(5), expect_presses(1)});
  // The next run has both the save and the binding.
  play({pick("Continue"), until_done(), ticks(5), expect_presses(1), a, ticks(5), y, ticks(5), expect_presses(2)});
}

TEST_F(Screens, TheGamesOverlaysWaitUntilTheTitleIsLeft) {
  play({until_screen("title"), frames(3), once([this] { EXPECT_EQ(players, 0U); }), pick("Play"), ticks(3),
        once([this] { EXPECT_EQ(players, 1U); })});
}

TEST_F(Screens, SoloPlayStandsStillAndAHeldButtonDoesNotLeak) {
  std::uint64_t paused_at = 0;
  play({pick("Play"), ticks(5), start, until_screen("pause"), once([&] { paused_at = tick; }), frames(30), once([&] {
          EXPECT_EQ(tick, paused_at);
          pad->set(SDL_CONTROLLER_BUTTON_A, true);
        }),
        ticks(10), once([&] { pad->set(SDL_CONTROLLER_BUTTON_A, false); }), ticks(5), expect_presses(0), a, ticks(5),
        expect_presses(1)});
}

TEST_F(Screens, StartOnAFreePadSeatsAPlayerAndThenPauses) {
  play({choose("Play"), ticks(2), press(SDL_SCANCODE_D), ticks(2), start, until([&] { return players == 2; }), ticks(5),
        start, until_screen("pause")});
}

TEST_F(Screens, AFingerOpensThePauseMenuAndTheGameDoesNotFeelIt) {
  const Step touch_corner = once([] {
    for (const Uint32 type : {SDL_FINGERDOWN, SDL_FINGERUP}) {
      SDL_Event event{.tfinger = {.type = type, .touchId = 1, .fingerId = 1, .x = 0.999F, .y = 0.04F}};
      SDL_PushEvent(&event);
    }
  });
  play({pick("Play"), ticks(5), touch_corner, until_screen("pause"), b, ticks(5), expect_presses(0)});
}

TEST_F(Screens, TheTitleLeavesNoFilesAndANewGameKeepsTheOld) {
  play({until_screen("title"), b, frames(20), until_screen("title")});
  EXPECT_TRUE(std::filesystem::is_empty(in_data("replays")));
  EXPECT_FALSE(std::filesystem::exists(in_data("saves/autosave.save")));

  play({pick("Play"), until_tick(30), start, pick("Quit to title"), until_screen("title"), pick("Play"), ticks(5),
        once([&] {
          ASSERT_EQ(data.slots().size(), 1U);
          EXPECT_GE(data.slots()[0].info.tick, 30U);
        })});
}

TEST_F(Screens, AGamesOwnScreenSendsCommandsWhileTimeStandsStill) {
  int hud_frames = 0;
  menus.hud([&](Ui& ui, const World& /*world*/) { ui.window("#hud", {}, [&] { ++hud_frames; }); });
  menus.extend("pause", [&](Ui& ui, const World& /*world*/) {
    if (ui.button("Shop")) menus.open("shop");
  });
  menus.screen("shop", [&](Ui& ui, const World& /*world*/) {
    ui.window("Shop", {}, [&] {
      if (ui.button("Buy")) menus.send(Buy{3});
    });
  });
  std::uint64_t paused_at = 0;
  play({until_screen("title"), once([&] { EXPECT_EQ(hud_frames, 0); }), pick("Play"), ticks(5), start, pick("Shop"),
        once([&] { paused_at = tick; }), pick("Buy"), frames(10), b, until_screen("pause"), once([&] {
          EXPECT_EQ(menus.focused(), "Shop");
          EXPECT_EQ(tick, paused_at + 1);
          EXPECT_EQ(tally.bought, 3);
          EXPECT_GT(hud_frames, 0);
        })});
}

TEST_F(Screens, AnUnknownScreenIsAFault) {
  menus.open("setings");
  EXPECT_THAT(run_in_window(skaters(), [](const World&) { return true; }).err, HasSubstr("did you mean settings"));
}

TEST_F(Screens, SettingsGoToTheProfileAndStartCancelsARebinding) {
  const auto lower = [&] { pad->tap(SDL_CONTROLLER_BUTTON_DPAD_LEFT); };
  play({pick("Settings"),
        steer_to(
            "Music", [&] { pad->tap(SDL_CONTROLLER_BUTTON_DPAD_DOWN); }, lower),
        pick("Menu size"), pick("Controls", SDL_CONTROLLER_BUTTON_DPAD_UP), pick("Move up"), frames(3), start,
        frames(3), press(SDL_SCANCODE_K), until_screen("controls")});
  EXPECT_FLOAT_EQ(data.profile.get<Volumes>().of("music"), 0.95F);
  EXPECT_EQ(data.profile.get<app::MenuPreferences>().scale, 1.25F);
  EXPECT_TRUE(data.profile.get<app::Rebindings>().changes.empty());
}

struct Rebinding : testing::Test {
  void bind(const std::string& control, const std::string& part, const std::string& to) {
    const std::vector<app::Bindable> all = app::bindables_of(now());
    const auto is_it = [&](const app::Bindable& one) { return one.control == control && one.part() == part; };
    app::rebind(changes, all, *std::ranges::find_if(all, is_it), to);
  }
  Controls now() const { return app::rebound(controls, changes); }

  Controls controls;
  app::Rebindings changes;
};

TEST_F(Rebinding, WhatHadAKeyGetsTheOldOneInExchange) {
  controls.button("run", {.keys = {"shift"}});
  bind("action", "keys 1", "w");
  EXPECT_EQ(now().axes()[0].binding.keys[0], "space a s d");
  bind("action", "keys 2", "leftshift");
  EXPECT_EQ(now().buttons()[1].binding.keys[0], "return");
  bind("run", "keys 2", "a");
  EXPECT_EQ(now().axes()[0].binding.keys[0], "space none s d");
  bind("run", "pad", "dpup");
  EXPECT_EQ(now().axes()[0].binding.pad, "leftstick");
}

TEST_F(Rebinding, ChangesOutliveControlsThatGoOrChange) {
  changes.changes = {
      {"gone", "pad", "x"}, {"move", "pad", "x"}, {"action", "keys 1", "nonsense"}, {"action", "pad", "y"}};
  bind("action", "mouse", "right");
  const Binding action = now().buttons()[0].binding;
  EXPECT_EQ(concat(action.keys[0], ' ', action.pad, ' ', action.mouse), "space y right");
  EXPECT_EQ(now().axes()[0].binding.pad, "leftstick dpad");
  controls.button("gone", {});
  EXPECT_EQ(now().buttons()[1].binding.pad, "x");
}

}  // namespace
}  // namespace orrery::test
