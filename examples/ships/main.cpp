#include <orrery/orrery.hpp>
using namespace orrery;

struct Ship {
  float thrust = 240;
};
ORRERY_DESCRIBE(Ship, thrust);

void fly(World& world, Query<const Ship, const Player, Velocity> ships, const Inputs& inputs) {
  for (auto [ship, player, velocity] : ships) {
    velocity.linear += inputs.of(player).axis("move") * ship.thrust * inputs.dt;
    if (inputs.of(player).pressed("action")) post_score(world, player, "speed", length(velocity.linear));
    if (length(velocity.linear) > 1000) achieve(world, player, "comet");
  }
}

int main(int argc, char** argv) {
  Game game{"ships"};
  game.on_start([](World& world) { world.edit<Wrap>(main_level).area = {{0, 0}, {640, 360}}; });
  game.on_join([](World& world, Player player) {
    world.spawn(player, Ship{}, Transform{{320, 180}}, Velocity{}, Sprite{"ship.png"}, Emitter{"exhaust.toml"},
                Music{"music.ogg"});
  });
  game.on_leave(destroy_owned);
  game.system(Phase::control, fly);
  return run(game, argc, argv);  // A window, menus, gamepads, saves, replays, rewind and online play.
}
