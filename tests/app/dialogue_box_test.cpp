#include <gmock/gmock.h>

#include "harness.hpp"
#include "orrery/logic/variables.hpp"
#include "platform/virtual_pad.hpp"

namespace orrery::test {
namespace {

struct Presses {
  int count = 0;
};
ORRERY_DESCRIBE(Presses, count);

/// The last player talks as they join, and the others do not.
Game talkers(std::uint32_t talker) {
  Game game = skaters();
  add_dialogue(game, "test.yarn", R"(title: Start
---
<<declare $at = "first">>
Ann: This takes[pause=9000/] long.
<<set $at to "second">>
Ann: Well?
-> One #line:one
  <<set $at to "one">>
-> Never <<if false>>
-> Two
  <<set $at to "two">>
===)");
  add_translation(game, "de", "id,text\nline:one,Eins");
  game.on_join([talker](World& world, Player player) {
    if (player.index == talker) start_dialogue(world, {.node = "Start", .activator = world.spawn(player)});
  });
  game.system(Phase::late, [talker](World& world) {
    if (Inputs{world}.of({talker}).pressed("action")) ++world.edit<Presses>().count;
  });
  return game;
}

struct Boxes : Harness {
  void play(const std::vector<Step>& steps, std::uint32_t players = 1) {
    const Outcome outcome = act(talkers(players - 1), steps, {"--players", concat(players), "--ticks", "900"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
  }

  static Step until_at(const std::string& place) {
    return [place](const World& world) { return variable(world, "at").text.view() == place; };
  }
  static Step expect_at(const std::string& place) {
    return [place](const World& world) {
      EXPECT_EQ(variable(world, "at").text.view(), place);
      EXPECT_EQ(world.get<Presses>().count, 0);
      return true;
    };
  }
  static Step ticks(std::uint64_t count) {
    return [count, end = std::uint64_t{0}](const World& world) mutable {
      if (end == 0) end = world.tick() + count;
      return world.tick() >= end;
    };
  }
  Step until_focus(const std::string& option) {
    return until([this, option] { return menus.focused() == option; });
  }

  /// The first press skips the typing, and only the second goes on.
  std::vector<Step> to_options(const Step& accept) {
    return {ticks(10),          frames(3),          accept,   ticks(10), expect_at("first"), accept,
            until_at("second"), until_focus("One"), ticks(30)};
  }
  std::vector<Step> to_the_end(const Step& accept, const Step& down) {
    std::vector<Step> steps = to_options(accept);
    steps.insert(steps.end(), {down, ticks(5), frames(2), accept, until_at("two"), ticks(5), expect_at("two")});
    return steps;
  }
};

TEST_F(Boxes, TheMenusKeysWorkIt) { play(to_the_end(press(SDL_SCANCODE_RETURN), press(SDL_SCANCODE_DOWN))); }
TEST_F(Boxes, TheGamesKeysWorkIt) { play(to_the_end(press(SDL_SCANCODE_SPACE), press(SDL_SCANCODE_S))); }

TEST_F(Boxes, APadWorksIt) {
  std::optional<VirtualPad> pad;
  std::vector<Step> steps = to_the_end(once([&] { pad->tap(SDL_CONTROLLER_BUTTON_A); }),
                                       once([&] { pad->tap(SDL_CONTROLLER_BUTTON_DPAD_DOWN); }));
  steps.insert(steps.begin(), once([&] { pad.emplace(); }));
  steps.push_back(once([&] { pad.reset(); }));
  play(steps);
}

TEST_F(Boxes, AFingerAndAMouseWorkIt) {
  // The harness's window is 1280 by 40, and the lower option lies right of its middle.
  const Step touch = once([] {
    for (const Uint32 type : {SDL_FINGERDOWN, SDL_FINGERUP}) {
      SDL_Event event{.tfinger = {.type = type, .touchId = 1, .fingerId = 1, .x = 655.0F / 1280, .y = 26.5F / 40}};
      SDL_PushEvent(&event);
    }
  });
  const Step click = once([] {
    for (const Uint32 type : {SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP}) {
      const auto state = static_cast<Uint8>(type == SDL_MOUSEBUTTONDOWN);
      SDL_Event event{.button = {.type = type, .button = SDL_BUTTON_LEFT, .state = state, .x = 655, .y = 26}};
      SDL_PushEvent(&event);
    }
  });
  play(to_the_end(touch, frames(1)));
  play(to_the_end(click, frames(1)));
}

TEST_F(Boxes, ItsPlayerStandsStillAndAHeldButtonCountsOnlyAfresh) {
  std::vector<Step> steps = to_options(press(SDL_SCANCODE_SPACE));
  steps.insert(steps.end(), {once([] { set_key(SDL_SCANCODE_D, true); }), ticks(5),
                             [](const World& world) {
                               EXPECT_EQ(skater_x(world), 0);
                               return true;
                             },
                             once([] { set_key(SDL_SCANCODE_SPACE, true); }), until_at("one"), ticks(5),
                             expect_at("one"), [](const World& world) { return skater_x(world) > 0; },
                             once([] { set_key(SDL_SCANCODE_SPACE, false); }), ticks(2), press(SDL_SCANCODE_SPACE),
                             [](const World& world) { return world.get<Presses>().count == 1; }});
  play(steps);
}

TEST_F(Boxes, AtOneMachineTheOtherPlayerPlaysOnAndCannotAnswer) {
  std::vector<Step> steps = to_options(press(SDL_SCANCODE_RETURN));
  steps.insert(
      steps.end(),
      {press(SDL_SCANCODE_SPACE), press(SDL_SCANCODE_S), once([] { set_key(SDL_SCANCODE_D, true); }),
       [](const World& world) { return skater_x(world) > 0; }, ticks(5), expect_at("second"), until_focus("One"),
       press(SDL_SCANCODE_DOWN), until_focus("Two"), press(SDL_SCANCODE_RETURN), until_at("two")});
  play(steps, 2);
}

TEST_F(Boxes, TheLanguageIsASettingThatLasts) {
  std::vector<Step> steps = to_options(press(SDL_SCANCODE_RETURN));
  steps.insert(steps.end(), {once([this] { menus.open("settings"); }), until_screen("settings"),
                             steer_to(
                                 "Language", [] { tap(SDL_SCANCODE_DOWN); }, [] { tap(SDL_SCANCODE_RIGHT); }),
                             frames(2), press(SDL_SCANCODE_ESCAPE),
                             steer_to("Eins", [] { tap(SDL_SCANCODE_UP); }, [] {}), expect_at("second")});
  play(steps);
  play({until([this] { return data.profile.get<DialogueLanguage>().tag.view() == "de"; })});
}

TEST_F(Boxes, AGameMayHaveItsOwn) {
  std::string seen;
  menus.dialogue_box = [&](Ui&, const World&, const ShownDialogue& shown) {
    if (shown.options.empty()) return menus.send(ContinueDialogue{shown.prompt}, shown.seat);
    seen = concat(shown.line->speaker, '/', shown.line->speech(), '/', shown.options[2].wording.text);
    menus.send(ChooseOption{shown.prompt, 2}, shown.seat);
  };
  play({until_at("two")});
  EXPECT_EQ(seen, "Ann/Well?/Two");
}

TEST_F(Boxes, ABrokenScriptStopsTheGameBeforeItStarts) {
  Game game = skaters();
  add_dialogue(game, "bad.yarn", "title: A\n---\n<<dance>>\n===");
  const Outcome outcome = run_with(std::move(game), {}, {"--headless"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, testing::HasSubstr("bad.yarn:3: there is no action dance"));
}

}  // namespace
}  // namespace orrery::test
