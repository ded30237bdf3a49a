#include "hopper.hpp"

int main(int argc, char** argv) {
  orrery::Game game{"hopper"};
  game.add(hopper::rules);
  return run(game, hopper::make_view(), argc, argv);
}
