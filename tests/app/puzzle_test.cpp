// examples/puzzle, which is all data. The tests look at the world, and change it only through inputs and commands.

#include <gmock/gmock.h>

#include "cued.hpp"
#include "harness.hpp"
#include "orrery/archive/files.hpp"
#include "orrery/archive/save.hpp"
#include "orrery/content/project.hpp"
#include "orrery/logic/actor.hpp"
#include "orrery/logic/dialogue.hpp"
#include "orrery/logic/interaction.hpp"
#include "orrery/logic/logic.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/logic/navigation.hpp"
#include "orrery/logic/parts.hpp"
#include "orrery/logic/paths.hpp"
#include "orrery/logic/variables.hpp"
#include "orrery/logic/wiring.hpp"
#include "orrery/scene/light.hpp"
#include "orrery/scene/scores.hpp"
#include "pointing.hpp"
#include "support/worlds.hpp"

namespace orrery::test {
namespace {

using namespace pointing;
using testing::ElementsAre;

/// Plays as the first player. Any others stand where they are put.
struct Apprentice {
  explicit Apprentice(std::uint32_t players = 1) {
    game.add(logic);
    use_folder(game, PUZZLE_ASSETS);
    View view;
    Menus menus;
    app::set_up_project(game, *open_project(PUZZLE_ASSETS), view, menus);
    game.on<LogicError>([](World&, const LogicError& fired) { ADD_FAILURE() << fired.error.message; });
    world = game.start();
    tick(joining(players));
  }

  void tick(const TickInput& input = {}) {
    game.step(world, input);
    for (const Achieved& cue : cued<Achieved>(world)) achievements.emplace_back(cue.achievement.view());
    for (const Scored& cue : cued<Scored>(world)) scores.push_back(cue.value);
    inputs.push_back(input);
    checksums.push_back(world.checksum());
  }
  void send(const Any& command) {
    TickInput input;
    input.of({0}).commands.push_back(command);
    tick(input);
  }
  void until(const std::function<bool()>& is_done, const std::function<void()>& meanwhile = {}) {
    const std::uint64_t limit = world.tick() + world.ticks(40);
    while (!is_done()) {
      if (world.tick() > limit) fail(concat("stuck at ", at(body()).x, ", ", at(body()).y, " on tick ", world.tick()));
      meanwhile ? meanwhile() : tick();
    }
  }
  void wait(float seconds) {
    until([this, end = world.tick() + world.ticks(seconds)] { return world.tick() >= end; });
  }

  Entity body(Player player = {0}) const { return body_of(world, player); }
  Level level() const { return world.level_of(body()); }
  Entity called(Name name) const { return first_named(world, level(), name); }
  Vec2 at(Entity entity) const { return extent_of(world, entity).center(); }
  Vec2 at(Name name) const { return at(called(name)); }
  bool is_open(Name door) const { return world.get<parts::Door>(called(door)).open; }
  bool is_held() const { return world.has<parts::Held>(body()); }
  double times_caught() const { return variable(world, "times_caught").number; }

  void step_towards(Vec2 goal) {
    const Path path = find_path(world, at(body()), goal, {traveller_of(world, body()), true, true}, level());
    Vec2 way;
    for (const Vec2 point : path.points) {
      if (length(way) < 1) way = point - at(body());
    }
    TickInput input;
    input.of({0}).frame.set_axis(game.controls.axis_slot("move"), normalized(way));
    tick(input);
  }
  void walk_to(Vec2 goal) {
    until([&] { return distance(at(body()), goal) < 3; }, [&] { step_towards(goal); });
  }
  void leave_by(Name exit) {
    until([this, from = level()] { return level() != from; }, [this, goal = at(exit)] { step_towards(goal); });
  }
  /// Walks up to it, and presses the verb's button.
  void use(Name name, Name verb) {
    const auto offer = [this] { return world.find<parts::VerbOffer>(body()); };
    until([&] { return offer() && offer()->target == called(name) && offer()->verbs.contains(verb); },
          [&] { step_towards(at(name) + Vec2{0, 10}); });
    const auto place = static_cast<std::size_t>(std::ranges::find(offer()->verbs, verb) - offer()->verbs.begin());
    TickInput input;
    input.of({0}).frame.set_button(game.controls.button_slot(verb_buttons.at(place)), true);
    tick(input);
    wait(0.4F);
  }
  /// Reads on to the end, and returns the ids of the lines.
  std::vector<std::string> converse(std::vector<std::uint32_t> choices = {}) {
    std::vector<std::string> lines;
    until([this] { return world.query<const RunningDialogue>().empty(); },
          [&] {
            const auto* shown = world.find<RunningDialogue>(dialogue_for(world, {0}));
            if (!shown) return tick();
            const RunningDialogue now = *shown;
            if (now.options.empty()) lines.emplace_back(now.line.id.view());
            wait(0.4F);
            if (now.options.empty()) return send(Any{ContinueDialogue{now.prompt}});
            send(Any{ChooseOption{now.prompt, choices.at(0)}});
            choices.erase(choices.begin());
          });
    return lines;
  }

  void ask_vesper() {
    EXPECT_EQ(at(body()), at(Name{"start"})) << "the trigger round it is no wall";
    use("vesper", "talk");
    EXPECT_THAT(converse({0, 1, 2}), ElementsAre("line:stolen", "line:proud", "line:ask", "line:hint_gate", "line:ask",
                                                 "line:hint_guards", "line:ask", "line:bye"));
  }

  void open_gate() {
    for (const char* lever : {"lever4", "lever3", "lever2", "lever1"}) use(lever, "pull");
    EXPECT_FALSE(is_open("gate")) << "16 lamps' worth is too many";
    use("lever2", "pull");
    EXPECT_TRUE(is_open("gate"));
  }

  void get_caught() {
    const Entity guard = called("guard");
    walk_to({312, 216});
    until([this, guard] { return length(world.get<Navigator>(guard).velocity) > 70; });
    EXPECT_GT(distance(at(guard), at(body())), 30) << "he has seen the player from afar, and is running";
    until([this] { return is_held(); });
    EXPECT_GT(dot(world.get<Light>(guard).direction.forward(), normalized(at(body()) - at(guard))), 0.9F);
    until([this] { return !is_held(); });
    EXPECT_EQ(at(body()), at(Name{"checkpoint"}));
  }

  /// By the east wall, where the hedges hide it.
  void sneak_to_door() {
    for (const Vec2 corner : {Vec2{400, 250}, Vec2{400, 90}}) walk_to(corner);
  }
  void sneak_from_door() {
    for (const Vec2 corner : {Vec2{400, 90}, Vec2{400, 250}}) walk_to(corner);
  }

  /// Until he is at the far end of his beat.
  void wait_for_guard() {
    until([this] { return at(Name{"guard"}).x < 170; });
  }

  void steal_key() {
    sneak_to_door();
    use("door", "open");
    EXPECT_FALSE(is_open("door"));
    wait(1);
    wait_for_guard();
    use("door", "kick");
    sneak_from_door();
    for (const Vec2 corner : {Vec2{136, 250}, Vec2{136, 96}}) walk_to(corner);
    EXPECT_LT(distance(at(Name{"sentry"}), at(Name{"door"})), 60) << "he has gone to see";
    use("key", "take");
    for (const Vec2 corner : {Vec2{136, 96}, Vec2{136, 250}, Vec2{240, 250}}) walk_to(corner);
    until([this] { return distance(at(Name{"sentry"}), at(Name{"post"})) < 2; });
    wait_for_guard();
    sneak_to_door();
    use("door", "unlock");
    use("door", "open");
  }

  void take_moon() {
    const auto wisp = [this] { return at(Name{"wisp1"}); };
    walk_to({40, 160});
    until([&] { return wisp().x > 190 && at(Name{"wisp2"}).y < 64; });
    for (const char* plate : {"plate1", "plate2", "plate3"}) walk_to(at(Name{plate}));
    converse();
    until([&] { return wisp().x < 120; });
    until([this] { return at(body()).x > 300; }, [this] { step_towards(at(Name{"portal_in"})); });
    use("moon", "take");
    converse();
    until([this] { return at(body()).x < 300; }, [this] { step_towards(at(Name{"portal_out"})); });
  }

  void finish(bool is_careless) {
    ask_vesper();
    open_gate();
    leave_by("to_garden");
    if (is_careless) get_caught();
    steal_key();
    leave_by("to_vault");
    take_moon();
    leave_by("to_garden");
    EXPECT_TRUE(is_open("door")) << "the garden is as it was left";
    sneak_from_door();
    leave_by("to_hall");
    EXPECT_TRUE(is_open("gate")) << "and so is the hall";
    use("vesper", "talk");
    EXPECT_THAT(converse(), ElementsAre("line:found", is_careless ? "line:end_caught" : "line:end_unseen"));
    EXPECT_EQ(times_caught(), is_careless ? 1 : 0);
    EXPECT_LT(distance(at(Name{"vesper"}), at(Name{"winder"})), 2);
    EXPECT_FALSE(is_held());
  }

  Game game{"puzzle"};
  World world;
  std::vector<TickInput> inputs;
  std::vector<std::uint64_t> checksums;
  std::vector<std::string> achievements;
  std::vector<double> scores;
};

TEST(Puzzle, IsFinishedThroughInputsAndAgainWhileReloadingOnEveryTick) {
  Apprentice pip;
  pip.finish(true);
  EXPECT_THAT(pip.achievements, ElementsAre("mended"));
  EXPECT_THAT(pip.scores, ElementsAre(testing::Gt(60)));

  World again = pip.game.start();
  for (std::size_t i = 0; i < pip.inputs.size(); ++i) {
    again = through_a_save(again);
    pip.game.step(again, pip.inputs[i]);
    ASSERT_EQ(again.checksum(), pip.checksums[i]) << "on tick " << again.tick();
  }
}

TEST(Puzzle, TwoWhoAreNeverSeenTravelTogetherAndEarnBothAchievements) {
  Apprentice pip{2};
  pip.finish(false);
  EXPECT_EQ(pip.world.level_of(pip.body({1})), pip.level());
  EXPECT_THAT(pip.achievements, ElementsAre("unseen", "unseen", "mended", "mended"));
}

TEST(Puzzle, ALatecomerStartsInTheLevelWhereTheOthersAre) {
  Apprentice pip;
  pip.open_gate();
  pip.leave_by("to_garden");
  TickInput input;
  input.of({1}).join = true;
  pip.tick(input);
  EXPECT_EQ(pip.world.level_of(pip.body({1})), pip.level());
  EXPECT_EQ(pip.at(pip.body({1})), pip.at(pip.body()));
}

TEST(Puzzle, AWispSendsThePlayerBackAndThePlatesComeUpAgain) {
  Apprentice pip;
  pip.open_gate();
  pip.leave_by("to_garden");
  pip.steal_key();
  pip.leave_by("to_vault");
  pip.walk_to(pip.at(Name{"plate1"}));
  EXPECT_EQ(pip.world.get<parts::Counter>(pip.called("plates")).value, 1);
  pip.until([&] { return pip.is_held(); }, [&] { pip.step_towards(pip.at(Name{"wisp1"})); });
  pip.wait(5);
  EXPECT_FALSE(pip.is_held());
  EXPECT_EQ(pip.at(pip.body()), pip.at(Name{"checkpoint"}));
  EXPECT_EQ(pip.world.get<parts::Counter>(pip.called("plates")).value, 0);
}

TEST(Puzzle, CheckFindsNoErrorOrWarning) {
  const Apprentice pip;
  Errors warnings;
  EXPECT_EQ(to_string(check_folder(pip.game, &warnings)), "");
  EXPECT_EQ(to_string(warnings), "");
}

struct PuzzleWindow : Harness, testing::WithParamInterface<DeviceKind> {};

TEST_P(PuzzleWindow, TheSecondVerbIsChosenAndTheFirstIsNot) {
  Apprentice pip;
  pip.open_gate();
  pip.leave_by("to_garden");
  pip.sneak_to_door();
  pip.walk_to(pip.at(Name{"door"}) + Vec2{0, 12});
  ASSERT_EQ(to_string(write_file(folder / "door.save", *save_world(pip.world))), "");

  std::vector<std::string> fired;
  Game game{"puzzle"};
  game.add(logic);
  game.on<OutputFired>([&](World&, const OutputFired& event) { fired.emplace_back(event.output.view()); });
  const std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::create_directory_symlink(PUZZLE_ASSETS, folder / "assets");
  std::filesystem::current_path(folder.path());

  // The menu stands on the door, so its last row is just above that.
  Vec2 row;
  View view;
  view.camera = {.size = screen, .follow = Follow::players};
  view.overlay([&](Canvas& canvas, const World& world) {
    row = canvas.to_screen(world.get<parts::VerbOffer>(body_of(world, {0})).anchor) - Vec2{0, 10};
  });
  const auto press_row = [&](Act how) {
    return once([&, how] {
      if (GetParam() == DeviceKind::keyboard) set_key(SDL_SCANCODE_E, how == Act::down);
      if (GetParam() == DeviceKind::mouse) mouse(how, row);
      if (GetParam() == DeviceKind::touch) touch(how, row);
    });
  };
  const Outcome outcome =
      act(std::move(game), {frames(5), press_row(Act::down), frames(10), press_row(Act::up), frames(10)},
          {"--load", folder / "door.save"}, view);
  std::filesystem::current_path(before);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(fired, ElementsAre("on_kick"));
}

INSTANTIATE_TEST_SUITE_P(By, PuzzleWindow, testing::Values(DeviceKind::keyboard, DeviceKind::mouse, DeviceKind::touch));

}  // namespace
}  // namespace orrery::test
