#include "lights.hpp"

int main(int argc, char** argv) {
  orrery::Game game{"lights"};
  game.add(lights::rules);
  return run(game, lights::make_view(), argc, argv);
}
