// Prints what becomes of a system that calls std::sin.

#include <cmath>
#include <cstdio>
#include <orrery/world/game.hpp>

struct Wobble {
  float height = 1;
};
ORRERY_DESCRIBE(Wobble, height);

int main() {
  orrery::Game game{"wobble"};
  game.system(orrery::Phase::move, [](Wobble& wobble) { wobble.height = std::sin(wobble.height); });
  orrery::World world = game.start();
  try {
    game.step(world);
    std::puts("no fault");
  } catch (const orrery::Fault& fault) {
    std::puts(fault.what());
  }
}
