#include "hopper.hpp"

int main(int argc, char** argv) {
  orrery::Game game{"hopper"};
  game.add(hopper::rules);
  orrery::Menus menus;
  menus.logo = "art/title.png";
  menus.subtitle = "A frog, a pocket watch, and a long way home";
  return run(game, hopper::make_view(), menus, argc, argv);
}
