#include "components.hpp"

namespace orrery::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Inputs, PlayersJoinWithWhatTheyBringSendCommandsAndLeave) {
  Game game{"players"};
  game.settings.max_players = 3;
  game.on_join([](World& world, Player player, const Health& brought) { world.spawn(player, brought); });
  game.on_leave(
      [](World& world, Player player) { world.edit<Pack>().items.push_back(-static_cast<int>(player.index)); });
  game.on_command<Health>([](World& world, Player player, const Health& command) {
    world.edit<Pack>().items.push_back(command.points + static_cast<int>(player.index));
  });
  World world = game.start();

  TickInput input;
  input.of({0}) = {.join = true, .commands = {Any{Health{100}}, Any{Place{}}, Any{}}};
  input.of({1}) = {.commands = {Any{Health{200}}}};
  input.of({2}) = {.join = true, .brings = Any{Health{3}}, .commands = {Any{Health{300}}}};
  input.of({3}) = {.join = true};
  game.step(world, input);
  EXPECT_THAT(Inputs{world}.players(), ElementsAre(Player{0}, Player{2}));

  input.of({0}).commands = {};
  input.of({2}) = {.leave = true};
  EXPECT_TRUE(resumes_exactly(game, world, 3, [&](std::uint64_t) { return input; }));
  EXPECT_THAT(Inputs{world}.players(), ElementsAre(Player{0}));
  EXPECT_THAT(world.get<Pack>().items, ElementsAre(100, 302, -2));
  std::vector<int> brought;
  for (const auto [health] : world.query<const Health>()) brought.push_back(health.points);
  EXPECT_THAT(brought, ElementsAre(10, 3));
}

struct Fighter : testing::Test {
  Fighter() { game.controls.button("punch", {.keys = {"j"}}); }

  PlayerControls play(Vec2 move, bool punch = false, int ticks = 1) {
    TickInput input = joining();
    input.of({0}).frame.set_axis(game.controls.axis_slot("move"), move);
    input.of({0}).frame.set_button(game.controls.button_slot("punch"), punch);
    run_ticks(game, world, ticks, [&](std::uint64_t) { return input; });
    return Inputs{world}.of({0});
  }

  Game game{"fighter"};
  World world{game};
};

TEST_F(Fighter, ButtonsArePressedHeldAndReleased) {
  EXPECT_TRUE(play({}, true).pressed("punch"));
  const PlayerControls controls = play({}, true);
  EXPECT_TRUE(controls.held("punch") && !controls.pressed("punch") && !controls.held("action"));
  EXPECT_TRUE(play({}).released("punch"));
  EXPECT_TRUE(play({}, false, 4).pressed_within("punch", 0.1F));
  EXPECT_FALSE(play({}).pressed_within("punch", 0.1F));
  EXPECT_FALSE(play({}, true, 200).pressed_within("punch", 5)) << "the end of memory is no press";
  EXPECT_THAT(fault_of([&] { controls.held("pnuch"); }), HasSubstr("did you mean punch?"));
}

TEST_F(Fighter, AxesAreNeverLongerThanOne) {
  EXPECT_EQ(play({-1, 0}).axis("move"), (Vec2{-1, 0}));
  EXPECT_NEAR(length(play({1, 1}).axis("move")), 1, 1e-4);
  TickInput forged;
  forged.of({0}).frame = {.axes = {INT16_MIN, INT16_MIN}, .pointer = {math::infinity, 0}};
  game.step(world, forged);
  EXPECT_LE(length(Inputs{world}.of({0}).axis("move")), 1.000001F);
  EXPECT_EQ(Inputs{world}.of({0}).pointer(), Vec2{});
}

TEST_F(Fighter, ACombosPressesComeInOrderAndInTime) {
  const auto fireball = [](PlayerControls controls) {
    return controls.combo({"move.down", "move.right", "punch"}, 0.3F);
  };
  for (const int pause : {3, 30}) {
    play({0, 1}, false, 3);
    play({1, 1}, false, 3);
    play({1, 0}, false, pause);
    world = World{world};
    EXPECT_EQ(fireball(play({1, 0}, true)), pause == 3);
    EXPECT_FALSE(fireball(play({1, 0}, true)));
    play({}, false, 60);
  }
  play({1, 0}, false, 3);
  play({0, 1}, false, 3);
  const PlayerControls once = play({}, true);
  EXPECT_FALSE(fireball(once));
  EXPECT_FALSE(once.combo({"punch", "punch"}, 0.3F));
  play({});
  EXPECT_TRUE(play({}, true).combo({"punch", "punch"}, 0.3F));
}

TEST_F(Fighter, ACombosFirstDirectionMayBeHeldAlready) {
  play({0, 1}, false, 90);
  play({1, 1}, false, 3);
  EXPECT_TRUE(play({1, 0}, true).combo({"move.down", "move.right", "punch"}, 0.3F));

  play({1, 0}, false, 90);
  const PlayerControls walking = play({1, 0}, true);
  EXPECT_TRUE(walking.combo({"move.right", "punch"}, 0.3F));
  EXPECT_FALSE(walking.combo({"move.down", "move.right", "punch"}, 0.3F));

  play({1, 0}, true, 90);
  play({}, true);
  const PlayerControls again = play({1, 0}, true);
  EXPECT_FALSE(again.combo({"move.right", "move.right"}, 0.3F)) << "a dash takes two taps";
  EXPECT_FALSE(again.combo({"punch", "move.right"}, 0.3F)) << "a button must be pressed";
}

}  // namespace
}  // namespace orrery::test
