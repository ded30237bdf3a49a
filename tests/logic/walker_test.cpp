#include "orrery/logic/actor.hpp"
#include "orrery/logic/interaction.hpp"
#include "orrery/logic/logic.hpp"
#include "orrery/logic/parts.hpp"
#include "orrery/physics/character.hpp"
#include "orrery/physics/physics.hpp"
#include "support/worlds.hpp"

namespace orrery::test {
namespace {

class WalkingCharacter : public testing::Test {
 public:
  static Game with_logic() {
    Game made{"walking"};
    made.add(logic);
    return made;
  }

  WalkingCharacter() {
    world.spawn(Transform{{0, 16}}, Collider{.size = {2000, 16}});
    game.step(world, joining());
    run_ticks(game, world, 10);
  }

  Script holding(Vec2 move, bool action) const {
    return [this, move, action](std::uint64_t /*tick*/) {
      TickInput input;
      input.of({0}).frame.set_axis(game.controls.axis_slot("move"), move);
      input.of({0}).frame.set_button(game.controls.button_slot("action"), action);
      return input;
    };
  }
  Vec2 position() const { return world.get<Transform>(hero).position; }

  Game game = with_logic();
  World world = game.start();
  Entity hero = world.spawn(Player{0}, parts::Walker{}, Character{}, Collider{.size = {10, 16}});
};

TEST_F(WalkingCharacter, RunsAndJumpsAsItsPlayerSays) {
  EXPECT_TRUE(resumes_exactly(game, world, 18, holding({1, 0}, true)));
  EXPECT_GT(position().x, 20);
  EXPECT_LT(position().y, -45);
}

TEST_F(WalkingCharacter, StopsWhileACutsceneHoldsIt) {
  run_ticks(game, world, 10, holding({1, 0}, false));
  world.add<parts::Held>(hero);
  run_ticks(game, world, 15, holding({1, 0}, true));
  EXPECT_EQ(world.get<Velocity>(hero).linear.x, 0);
  EXPECT_NEAR(position().y, 0, 1);
}

TEST_F(WalkingCharacter, UsesWhatIsBesideItRatherThanJump) {
  world.spawn(Transform{{8, 0}}, parts::Interactable{});
  run_ticks(game, world, 2);
  run_ticks(game, world, 15, holding({}, true));
  EXPECT_NEAR(position().y, 0, 1);
}

}  // namespace
}  // namespace orrery::test
