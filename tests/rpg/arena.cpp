#include "arena.hpp"

#include "orrery/logic/actor.hpp"
#include "orrery/rpg/rpg.hpp"

namespace orrery::test {

Arena::Arena() {
  game.add(rpg::all);
  rpg::define(game, "max_health", rpg::StatRule{.base = {"100"}, .least = 1});
  game.on<LogicError>([this](World& /*world*/, const LogicError& event) { errors_ += to_string(event.error); });
}

Arena::~Arena() { EXPECT_EQ(errors_, ""); }

void Arena::start(std::string_view rules, std::uint32_t players) {
  write("rules/game.toml", rules);
  game.step(world_.emplace(game.start({.seed = 5})), joining(players));
}

std::string Arena::refusal(std::string_view rules) {
  write("rules/game.toml", rules);
  Game fresh{"fresh"};
  fresh.add(rpg::all);
  use_folder(fresh, folder);
  return to_string(check_file(fresh, "rules/game.toml"));
}

Entity Arena::actor(Vec2 at, Name faction, Name race) {
  const Entity entity = world().spawn(Transform{at}, rpg::Actor{.race = {race}, .faction = {faction}},
                                      Collider{.radius = 4}, Displacement{});
  rpg::ready(world(), entity);
  return entity;
}

Entity Arena::hero(Vec2 at, Name race, std::uint32_t player) {
  const Entity entity = world().spawn(Transform{at}, rpg::Actor{.race = {race}}, Collider{.radius = 4}, Player{player},
                                      parts::Walker{60}, parts::Facing{{1, 0}});
  rpg::ready(world(), entity);
  return entity;
}

void Arena::order(Entity self, std::string_view lines, Entity activator) {
  for (const std::string_view line : script::split_lines(lines))
    script::Connection::compile(line, {game, game.content})->order.value().start({world(), self, activator});
}

Script Arena::holding(std::string_view button, Vec2 move, Vec2 aim) const {
  TickInput input;
  InputFrame& frame = input.of(Player{0}).frame;
  if (!button.empty()) frame.set_button(game.controls.button_slot(button), true);
  frame.set_axis(game.controls.axis_slot("move"), move);
  frame.set_axis(game.controls.axis_slot("aim"), aim);
  return [input](std::uint64_t /*tick*/) { return input; };
}

}  // namespace orrery::test
