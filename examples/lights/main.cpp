#include "lights.hpp"

int main(int argc, char** argv) {
  orrery::Game game{"lights"};
  game.add(lights::rules);
  orrery::Menus menus;
  menus.title = "Lantern Hollow";
  menus.subtitle = "Lights, shadows, day and night";
  return run(game, lights::make_view(), menus, argc, argv);
}
