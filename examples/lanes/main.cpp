#include "lanes.hpp"

int main(int argc, char** argv) {
  orrery::Game game{"lanes"};
  game.add(lanes::rules);
  orrery::Menus menus;
  menus.title = "L A N E S";
  menus.subtitle = "Take their turrets, then their core";
  return run(game, lanes::make_view(), menus, argc, argv);
}
