#include "roids.hpp"

int main(int argc, char** argv) {
  orrery::Game game{"roids"};
  game.add(roids::rules);
  return run(game, roids::make_view(), argc, argv);
}
