#include <SDL.h>
#include <gmock/gmock.h>

#include "orrery/app/detail/window/station.hpp"
#include "orrery/editor/detail/marks.hpp"
#include "orrery/scene/named.hpp"
#include "room.hpp"

namespace orrery::test {
namespace {

using testing::HasSubstr;

struct Egg {
  int age = 0, size = 1;
};
ORRERY_DESCRIBE(Egg, age, size);

class OverAGame : public EditorTest {
 protected:
  OverAGame() {
    game.on_start([](World& world) { world.spawn(Named{"egg"}, Transform{}, Egg{}); });
    game.system(Phase::control, [](Query<Egg> eggs) {
      for (auto [egg] : eggs) ++egg.age;
    });
    view.camera.size = {1280, 800};
    view.overlay([this](Canvas& /*canvas*/, const World& world) {
      last = world.get<Egg>(find_named(world, "egg"));
      if (world.tick() >= 12 && !std::exchange(has_asked, true)) tap_f1();
    });
  }

  static void tap_f1() {
    for (const bool is_down : {true, false}) {
      SDL_Event event{.key = {.type = is_down ? SDL_KEYDOWN : SDL_KEYUP,
                              .state = static_cast<Uint8>(is_down),
                              .keysym = {SDL_SCANCODE_F1, SDLK_F1}}};
      SDL_PushEvent(&event);
    }
  }

  Game game{"eggs"};
  View view;
  Egg last;
  bool has_asked = false;
};

TEST_F(OverAGame, ItsPastCanBeScrubbedAndLeavingItAloneKeepsItsRecording) {
  const std::string replay = folder / "run.replay";
  bool has_visited = false;
  const Outcome outcome = run_game(game, view, {"--ticks", "60", "--record", replay}, [&](Driver& editor) {
    has_visited = true;
    EXPECT_GE(editor.desk.world().tick(), 12);
    editor.click("|◀◀");
    EXPECT_EQ(last.age, 1);
    editor.click("▶▶|");
    editor.press("f1");
    EXPECT_TRUE(editor.is_done());
  });
  EXPECT_TRUE(has_visited);
  EXPECT_THAT(outcome.out, HasSubstr("tick 60 "));
  EXPECT_EQ(Replay::open(replay)->first_tick(), 0);
}

TEST_F(OverAGame, PlayGoesOnFromWhatTheEditorLeaves) {
  const Outcome outcome = run_game(game, view, {"--ticks", "60"}, [&](Driver& editor) {
    select(editor, "egg");
    editor.fill("size", "9");
    editor.press("f1");
  });
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(last.size, 9);
  EXPECT_EQ(last.age, 60);
}

TEST_F(OverAGame, AGameStartedInTheEditorStaysThere) {
  const Outcome outcome = run_game(game, view, {"--ticks", "60"}, [&](Driver& editor) {
    editor.click("Stop");
    editor.click("Play");
    editor.press("escape");
    select(editor, "egg");
    editor.fill("size", "9");
    editor.press("f1");
  });
  EXPECT_THAT(outcome.out, HasSubstr("tick 60 "));
  EXPECT_EQ(last.size, 1);
}

TEST_F(OverAGame, TheGameOutlastsStoppingToEditItsFiles) {
  start_project();
  std::uint64_t left_at = 0;
  // The stock program has no hook from which to press a key, so the key waits for its first frame.
  SDL_Init(SDL_INIT_EVENTS);
  tap_f1();
  const std::string save = folder / "end.save";
  const Outcome outcome = run_stock({project, "--ticks", "30", "--seed", "7", "--save", save}, [&](Driver& editor) {
    left_at = editor.desk.world().tick();
    editor.click("start.tmx");
    editor.click("Paint");
    editor.click_at(at_cell(editor, {3, 3}));
    editor.press("ctrl+s");
    editor.press("f1");
  });
  SDL_QuitSubSystem(SDL_INIT_EVENTS);
  EXPECT_GT(left_at, 0);
  EXPECT_THAT(outcome.out, HasSubstr("tick 30 ")) << outcome.err;
  edit([&](Driver& editor) { EXPECT_EQ(tile_at(editor, "ground", {3, 3}), Tile{1}); }, {"--load", save});
}

TEST_F(OverAGame, ATitleIsFoundAgain) {
  const Menus* menus = nullptr;
  std::string screen;
  int frames = 0;
  view.draw(0, [&](Canvas& /*canvas*/, const World& /*world*/) {
    if (!std::exchange(has_asked, true)) tap_f1();
    if (!menus || ++frames != 5) return;
    screen = menus->current();
    SDL_Event quit{.type = SDL_QUIT};
    SDL_PushEvent(&quit);
  });
  run_game(game, view, {}, [&](Driver& editor) {
    editor.press("f1");
    menus = &editor.desk.station.shell.menus;
  });
  EXPECT_EQ(screen, "title");
}

TEST_F(OverAGame, AMatchGoesOnUnderIt) {
  bool saw_figures = false, has_clicked = false;
  // The scene is drawn after the panels below it, so their marks are there by then.
  view.draw(0, [&](Canvas& /*canvas*/, const World& /*world*/) {
    for (const editor::Mark& mark : editor::marks()) {
      saw_figures = saw_figures || mark.name == "Ping";
      if (mark.name != "tab Network" || std::exchange(has_clicked, true)) continue;
      const Int2 at = floor_to_int2(mark.area.center());
      SDL_Event motion{.motion = {.type = SDL_MOUSEMOTION, .x = at.x, .y = at.y}};
      SDL_PushEvent(&motion);
      for (const Uint32 type : {SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP}) {
        SDL_Event event{.button = {.type = type, .button = 1, .x = at.x, .y = at.y}};
        SDL_PushEvent(&event);
      }
    }
  });
  const Outcome outcome =
      run_game(game, view, {"host", "--listen", "127.0.0.1:0", "--players", "1", "--ticks", "240"}, {});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("desyncs 0\ntick 240 "));
  EXPECT_TRUE(saw_figures);
}

}  // namespace
}  // namespace orrery::test
