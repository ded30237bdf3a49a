#include "components.hpp"

namespace orrery::test {
namespace {

using testing::HasSubstr;

struct Heal {
  int points = 1;
};
ORRERY_DESCRIBE(Heal, (points, range(1, 50)));

struct Walk {
  float distance = 0;
};
ORRERY_DESCRIBE(Walk, distance);

Status walk(const ActionCall& call, Walk& left) {
  const float step = math::min(left.distance, call.world.time_scale(call.self));
  call.world.edit<Place>(call.self).at.x += step;
  left.distance -= step;
  return left.distance > 0 ? Status::running : Status::success;
}

struct ActionsTest : testing::Test {
  ActionsTest() {
    game.actions.add("heal", [](const ActionCall& call, const Heal& heal) {
      call.world.edit<Health>(call.self).points += heal.points;
    });
    game.actions.add("door.open", [](const ActionCall& call) { return call.world.has<Pack>(call.activator); });
    game.actions.add("walk", walk,
                     [](const ActionCall& call, const Walk&) { call.world.edit<Pack>().owner += "halted "; });
    game.on<ActionFinished>([](World& in, const ActionFinished& event) {
      in.edit<Pack>().owner += concat(event.name, "@", in.tick(), " ");
    });
  }

  std::string errors_of(const char* name, const Value& arguments) const {
    return to_string(game.actions.bind(name, arguments, {"cellar.tmx", "object 41 \"lever\"", "on_pulled"}).errors());
  }
  std::string_view log() const { return world.get<Pack>().owner; }

  Game game{"actions"};
  World world{game};
  Entity hero = world.spawn(Health{}, Place{});
};

TEST_F(ActionsTest, AreBoundFromDataAndRunAtOnce) {
  EXPECT_EQ(start_action(world, *game.actions.bind("heal", Value::of_integer(5)), hero).status, Status::success);
  start_action(world, *game.actions.bind("heal", {}), hero);
  EXPECT_EQ(world.get<Health>(hero).points, 16);
  EXPECT_EQ(start_action(world, {"door.open"}, hero).status, Status::failure);
  EXPECT_EQ(start_action(world, {"door.open"}, hero, world.spawn(Pack{})).status, Status::success);
}

TEST_F(ActionsTest, AreCheckedWhenBound) {
  EXPECT_EQ(errors_of("door.opne", {}),
            "cellar.tmx: object 41 \"lever\": on_pulled calls door.opne, which is no action; did you mean door.open?");
  EXPECT_THAT(errors_of("heal", Value::of_integer(99)), HasSubstr("heal.points: expected a number from 1 to 50"));
  EXPECT_THAT(errors_of("door.open", Value::of_integer(1)), HasSubstr("takes no arguments"));
  EXPECT_THAT(fault_of([&] { start_action(world, {"heal", Any{Walk{}}}, hero); }), HasSubstr("heal takes Heal"));
}

TEST_F(ActionsTest, KeepTheirProgressInTheWorldAndObeyTime) {
  const StartedAction started = start_action(world, {"walk", Any{Walk{5}}}, hero);
  EXPECT_EQ(started.status, Status::running);
  world.slow(hero, 0, 3 * world.dt());
  EXPECT_TRUE(resumes_exactly(game, world, 10));
  EXPECT_EQ(world.get<Place>(hero).at.x, 5);
  EXPECT_EQ(log(), "walk@6 ");
  EXPECT_FALSE(world.alive(started.handle));
}

TEST_F(ActionsTest, AreHaltedOnRequestOrWhenTheirEntityGoes) {
  const Entity handle = start_action(world, {"walk", Any{Walk{50}}}, hero).handle;
  halt_action(world, handle);
  halt_action(world, handle);
  start_action(world, {"walk", Any{Walk{50}}}, hero);
  world.destroy(hero);
  run_ticks(game, world, 2);
  EXPECT_EQ(log(), "halted halted ");
  EXPECT_EQ(world.entity_count(), 0U);
}

}  // namespace
}  // namespace orrery::test
