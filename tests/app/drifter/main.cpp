// A game for tests of online play. Where DRIFT is set, one of its rules goes another way at one tick.

#include <cstdlib>

#include "orrery/app/run.hpp"
#include "orrery/scene/motion.hpp"

namespace {

using namespace orrery;

struct Purse {
  int coins = 0;
};
ORRERY_DESCRIBE(Purse, coins);

}  // namespace

int main(int argc, char** argv) {
  const bool drifts = std::getenv("DRIFT") != nullptr;
  Game game{"drifter"};
  game.settings.max_players = 4;
  game.on_join([](World& world, Player player) { world.spawn(player, Purse{}, Velocity{}); });
  game.system(Phase::control, [drifts](World& world, Query<const Player, Purse, Velocity> all, const Inputs& inputs) {
    for (auto [player, purse, velocity] : all) {
      velocity.linear = inputs.of(player).axis("move") * 60;
      if (inputs.of(player).pressed("action")) ++purse.coins;
      if (drifts && world.tick() == 40 && player.index == 1) purse.coins += 1000;
    }
  });
  return run(game, argc, argv);
}
