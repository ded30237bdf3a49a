// Players wander among triggers, doors and levers that are wired to each other, with expressions of every kind.

#include "../scene.hpp"
#include "orrery/logic/actor.hpp"
#include "orrery/logic/interaction.hpp"
#include "orrery/logic/parts.hpp"
#include "orrery/logic/variables.hpp"
#include "orrery/logic/wiring.hpp"
#include "orrery/scene/named.hpp"

namespace orrery::scenes::circuits {

void build(World& world) {
  using namespace parts;
  for (int i = 0; i < 9; ++i) {
    const Vec2 at = to_vec2({i % 3 - 1, i / 3 - 1}) * 40;
    const Entity pad = world.spawn(Named{concat("pad", i)}, Trigger{.repeat_seconds = 0.2F}, Transform{at});
    connect(world, pad, "on_enter", concat("sum.add(dice(3) / 7); door", i, ".toggle after 0.13; die.pick_shuffled"));
    connect(world, pad, "on_stay", "$x = ($x * 1.1 + pow(distance(activator, self), 0.3) + sqrt(2.5e-3)) % 17.3");
    const Entity door = world.spawn(Named{concat("door", i)}, Door{.close_after_seconds = 0.7F},
                                    Interactable{"open if !Door.open, kick"}, Transform{at + Vec2{20, 20}});
    connect(world, door, "on_open", "open; activator.say($x .. ' ' .. $x / 1e-7)");
    connect(world, door, "on_kick", "door*.open after 50ms 2 times; pan(self, 0.2)");
  }
  const Entity sum = world.spawn(Named{"sum"}, Counter{.max = 3});
  connect(world, sum, "on_max", "set(0); $log = $log .. round_places($x, 3) .. position(player); lift.toggle");
  const Entity die = world.spawn(Named{"die"}, Case{"a, b, c"}, Ticker{0.05F, 0.4F});
  connect(world, die, "on_tick", "pick_random");
  connect(world, die, "on_a", "sum.add(0.1)");
  connect(world, die, "on_b", "player.teleport(point(random_range(-40, 40), random() * 30)) if chance(0.3)");
  world.spawn(Named{"lift"}, Mover{.offset = {33, 71}}, Collider{}, Transform{{-60, -50}});
}

void rules(Game& game) {
  game.add(stock_parts);
  declare_variable(game, "x", Datum::of(0.1));
  declare_variable(game, "log", Datum::of(""));
  game.on_start(build);
  game.on_join([](World& world, Player player) { world.spawn(player, parts::Walker{}, Collider{.radius = 4}); });
  game.on<LogicError>([](World&, const LogicError& event) { fail(to_string(event.error)); });
}

const Added added{{.name = "circuits", .rules = rules}};

}  // namespace orrery::scenes::circuits
