#include "../../../examples/crates/workshop.hpp"

#include <SDL.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

#include "../harness.hpp"
#include "../pointing.hpp"
#include "platform/virtual_pad.hpp"

namespace crates {
namespace {

using test::pointing::Act;
using testing::HasSubstr;

/// The whole game in its window, which has the very pixels of `screen`.
struct CratesWorkshop : test::Harness {
  using Steps = std::vector<Step>;

  CratesWorkshop() {
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    std::filesystem::current_path(CRATES_ASSETS "/..");
  }
  ~CratesWorkshop() override { std::filesystem::current_path(started_in); }

  void play(const std::string& player, const std::vector<Steps>& story) {
    Steps steps{frames(3)};
    for (const Steps& part : story) steps.insert(steps.end(), part.begin(), part.end());
    Game game{"crates"};
    game.add(rules);
    menus = {};
    menus.shows_title = has_title;
    workshop.emplace(game, menus, data);
    const Arguments arguments{"--data", folder / player};
    std::vector<const char*> words{"crates"};
    for (const std::string& argument : arguments) words.push_back(argument.c_str());

    std::size_t done = 0;
    int frames_left = 3000;
    View view = make_view();
    view.draw(0, [&](Canvas& /*canvas*/, const World& world) {
      if (done < steps.size() && steps[done](world)) ++done;
      if (SDL_Event quit{.type = SDL_QUIT}; done == steps.size() || --frames_left < 0) SDL_PushEvent(&quit);
    });
    EXPECT_EQ(run(game, view, data, menus, static_cast<int>(words.size()), words.data()), 0);
    EXPECT_EQ(done, steps.size()) << menus.current() << ": " << workshop->notice();
  }

  static Step point(Act act, Vec2 at) {
    return once([=] { test::pointing::mouse(act, at); });
  }
  static Steps drag(Vec2 from, Vec2 to) {
    return {point(Act::down, from), point(Act::move, to), point(Act::up, to), frames(1)};
  }
  static Steps click(Vec2 at) { return {point(Act::down, at), point(Act::up, at), frames(1)}; }
  static Steps click(Box button) { return click(button.center()); }
  Steps click(const std::string& control) {
    const auto act_on = [this, control](Act act) {
      return once([=, this] { test::pointing::mouse(act, menus.place_of(control).value_or(Box{}).center()); });
    };
    return {until([=, this] { return menus.place_of(control).has_value(); }), act_on(Act::down), act_on(Act::up),
            frames(1)};
  }
  Steps reach(const std::string& name) { return {until_screen(name)}; }
  static Steps check(const std::function<void()>& action) { return {once(action)}; }
  Steps paste(const std::string& text) {
    Steps steps = click("Paste a code");
    steps.insert(steps.begin(), once([&text] { SDL_SetClipboardText(text.c_str()); }));
    return steps;
  }
  /// Clicks beside the crate until the level is won.
  static Steps solve() {
    return {[](const World& world) { return world.find<Outing>() && world.get<Outing>().ticks > 3; },
            point(Act::down, {670, 465}), point(Act::up, {670, 465}),
            [](const World& world) { return world.get<Attempt>().won != Medal::none; }};
  }

  std::string levels_of(const std::string& player) const { return folder / (player + "/crates/levels"); }
  Design design_of(const std::string& player) const {
    return LevelFile{levels_of(player), LevelFile::all_in(levels_of(player)).at(0)}.design();
  }
  std::vector<Steps> new_level() { return {click(workshop_button), click("New level"), reach("builder")}; }

  std::optional<Workshop> workshop;
  std::filesystem::path started_in = std::filesystem::current_path();
  bool has_title = false;
};

TEST_F(CratesWorkshop, ALevelIsBuiltSolvedAndImportedByAFriend) {
  std::string code, chat;
  play("ann", {click(workshop_button), click("New level"), reach("builder"), drag({620, 500}, {700, 500}),
               click(test_button), check([&] { EXPECT_THAT(workshop->notice(), HasSubstr("no crate")); }),
               click(button_of(Tool::crate)), click(Vec2{700, 450}), click(test_button), solve(), reach("level"),
               click("Copy code"), check([&] { code = menus.clipboard(); })});
  ASSERT_TRUE(code.starts_with("crates-"));
  EXPECT_LT(code.size(), 60U);

  chat = concat("Ann: try this!\n> ", code.substr(0, 30), "\r\n> ", code.substr(30), " good luck");
  has_title = true;
  play("bob", {click("Your levels"),
               paste(chat),
               reach("level"),
               click("Play"),
               solve(),
               {[](const World& world) {
                 EXPECT_EQ(world.get<Attempt>().won, Medal::gold);
                 return true;
               }},
               click(next_button),
               reach("levels"),
               paste(code),
               reach("level")});
  EXPECT_EQ(LevelFile::all_in(levels_of("bob")).size(), 1U);
  EXPECT_TRUE(is_same_level(design_of("bob"), design_of("ann")));
  EXPECT_EQ(design_of("bob").par, 1);

  // A change takes the code away, and undoing it brings the code back.
  const auto has_code = [this](bool is_expected) {
    return check([=, this] { EXPECT_EQ(menus.clipboard().starts_with("crates-"), is_expected); });
  };
  play("ann", {check([] { SDL_SetClipboardText("none"); }), click("Your levels"), click("Level 1"), click("Build"),
               reach("builder"), click(Vec2{100, 600}), click(menu_button), reach("level"),
               check([&] { EXPECT_FALSE(menus.place_of("Copy code")); }), click("Build"), reach("builder"),
               click(back_button), click(menu_button), has_code(false), click("Copy code"), has_code(true)});
}

TEST_F(CratesWorkshop, EachEditIsOnTheDiskAtOnceAndCanBeUndone) {
  const auto has = [this](const std::vector<Thing>& things, std::size_t patches) {
    return check([=, this] {
      const Design design = design_of("ann");
      EXPECT_THAT(design.things, testing::ElementsAreArray(things));
      EXPECT_EQ(design.patches.size(), patches);
    });
  };
  const Thing stood = Thing::near(Kind::keg, {400, 460}, 0), moved = Thing::near(Kind::keg, {800, 200}, 0),
              turned = Thing::near(Kind::keg, {800, 200}, 15);
  const Steps undo{press(SDL_SCANCODE_Z), frames(1)};
  play("ann", {click(workshop_button),
               click("New level"),
               reach("builder"),
               drag({300, 500}, {900, 500}),
               has({}, 1),
               click(button_of(Tool::keg)),
               click(Vec2{400, 448}),
               has({stood}, 1),
               drag({405, 465}, {805, 205}),
               has({moved}, 1),
               {press(SDL_SCANCODE_R), frames(1)},
               has({turned}, 1),
               click(button_of(Tool::eraser)),
               click(Vec2{800, 200}),
               click(Vec2{600, 500}),
               has({}, 2),
               undo,
               undo,
               has({turned}, 1),
               undo,
               undo,
               has({stood}, 1),
               click(forth_button),
               has({moved}, 1)});
}

TEST_F(CratesWorkshop, ALevelIsBuiltWithTheKeysAlone) {
  const auto key = [](SDL_Scancode code) { return Steps{press(code), frames(1)}; };
  has_title = true;
  play("ann", {{choose("Your levels"), until_screen("levels"), choose("New level", SDL_SCANCODE_RIGHT)},
               reach("builder"),
               key(SDL_SCANCODE_RETURN),
               key(SDL_SCANCODE_UP),
               {press(SDL_SCANCODE_PAGEUP)},
               Steps(7, press(SDL_SCANCODE_PAGEUP)),
               key(SDL_SCANCODE_RETURN),
               key(SDL_SCANCODE_RETURN),
               key(SDL_SCANCODE_LEFT),
               key(SDL_SCANCODE_RETURN),
               key(SDL_SCANCODE_ESCAPE),
               reach("level")});
  EXPECT_THAT(design_of("ann").things, testing::ElementsAre(Thing::near(Kind::crate, {640, 340}, 0)));
  EXPECT_EQ(Terrain{design_of("ann").patches}.at({16, 9}), Ground::rock);
}

TEST_F(CratesWorkshop, ALevelIsBuiltAndTestedWithAPad) {
  std::optional<test::VirtualPad> pad;
  const auto tap = [&pad](SDL_GameControllerButton button, std::size_t times = 1) {
    Steps steps(times, once([&pad, button] { pad->tap(button); }));
    steps.push_back(frames(1));
    return steps;
  };
  play("ann", {check([&] { pad.emplace(); }),
               click(workshop_button),
               click("New level"),
               reach("builder"),
               tap(SDL_CONTROLLER_BUTTON_A),
               tap(SDL_CONTROLLER_BUTTON_DPAD_UP),
               tap(SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, 7),
               tap(SDL_CONTROLLER_BUTTON_Y, 6),
               tap(SDL_CONTROLLER_BUTTON_A),
               tap(SDL_CONTROLLER_BUTTON_X),
               tap(SDL_CONTROLLER_BUTTON_BACK),
               tap(SDL_CONTROLLER_BUTTON_START),
               {[](const World& world) { return world.query<With<Crate>>().size() == 1; }},
               check([&] { pad.reset(); })});
  EXPECT_THAT(design_of("ann").things, testing::ElementsAre(Thing::near(Kind::crate, {660, 340}, 90)));
}

TEST_F(CratesWorkshop, ABadCodeIsRefusedWithItsCauseAndNothingIsKept) {
  const Design design{"Far", {{Ground::rock, 15, 12, 17, 12}}, {Thing::near(Kind::crate, {700, 460}, 0)}};
  const std::string missed =
      *edit::write_level_code(Game{"crates"}, level_rules(), shared_from({design, {{5, {100, 100}}}, 100}));
  const std::string cut = missed.substr(0, 30);
  const auto is_told = [this](const char* words) {
    return Steps{until([=, this] { return workshop->notice().find(words) != std::string::npos; })};
  };
  play("bob", {click(workshop_button), paste(cut), is_told("cut short"), paste(missed), is_told("does not solve"),
               reach("levels")});
  EXPECT_TRUE(LevelFile::all_in(levels_of("bob")).empty());
}

TEST_F(CratesWorkshop, WhatTiledAddsStaysAndADamagedFileIsLeftAlone) {
  Game game{"crates"};
  use_folder(game, CRATES_ASSETS);
  const std::string levels = levels_of("ann");
  const Name map = *LevelFile::make(game, levels);
  const std::string path = concat(levels, '/', map);
  const auto text = [&] { return test::contents_of(path); };
  LevelFile level{levels, map};
  level.add(Thing::near(Kind::seesaw, {640, 400}, 345));
  const std::string outside = text() + "<!-- mine -->\n";
  std::ofstream{path} << outside;
  level.add(Thing::near(Kind::crate, {100, 100}, 0));
  EXPECT_THAT(text(), HasSubstr("<!-- mine -->"));
  EXPECT_THAT(level.design().things, testing::ElementsAre(Thing::near(Kind::seesaw, {640, 400}, 345), testing::_));

  std::ofstream{path} << "<map";
  level.set_title("Other");
  EXPECT_FALSE(level.is_readable() || level.errors().empty());
  EXPECT_EQ(text(), "<map");
  level.discard();
  EXPECT_TRUE(std::filesystem::exists(levels + "/deleted/mine-1.tmx"));
}

TEST_F(CratesWorkshop, EveryToolPutsItsPieceInTheLevel) {
  std::vector<Steps> story = new_level();
  const auto use = [&](Tool tool, std::initializer_list<std::pair<Vec2, Vec2>> strokes) {
    story.push_back(click(button_of(tool)));
    for (const auto& [from, to] : strokes) story.push_back(drag(from, to == Vec2{} ? from : to));
  };
  use(Tool::rock, {{{220, 580}, {1060, 580}}, {{260, 620}, {1020, 620}}, {{220, 540}, {340, 540}}});
  use(Tool::slope, {{{980, 540}, {}}});
  use(Tool::ice, {{{1020, 540}, {1060, 540}}});
  use(Tool::ice_slope, {{{1060, 500}, {}}});
  use(Tool::spring, {{{420, 580}, {460, 580}}});
  use(Tool::ledge, {{{860, 340}, {980, 340}}});
  use(Tool::crate, {{{800, 540}, {}}, {{844, 540}, {}}, {{822, 500}, {}}, {{900, 300}, {}}});
  use(Tool::strongbox, {{{944, 300}, {}}});
  use(Tool::keg, {{{280, 500}, {}}});
  use(Tool::seesaw, {{{600, 480}, {}}});
  use(Tool::girder, {{{360, 280}, {}}});
  use(Tool::ball, {{{360, 230}, {}}});
  use(Tool::wheel, {{{600, 448}, {}}});
  use(Tool::plank, {{{822, 470}, {}}});
  story.push_back({point(Act::move, {640, 280}), frames(3)});
  play("ann", story);
  EXPECT_EQ(design_of("ann").things.size(), 11U);
  const Terrain terrain{design_of("ann").patches};
  EXPECT_EQ(terrain.at({26, 12}), Ground::ice_rise);
  EXPECT_EQ(terrain.at({11, 14}), Ground::spring);
}

}  // namespace
}  // namespace crates
