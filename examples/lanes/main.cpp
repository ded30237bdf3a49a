#include "lanes.hpp"

int main(int argc, char** argv) {
  orrery::Game game{"lanes"};
  game.add(lanes::rules);
  return run(game, lanes::make_view(), argc, argv);
}
