#include "roids.hpp"

int main(int argc, char** argv) {
  orrery::Game game{"roids"};
  game.add(roids::rules);
  orrery::Menus menus;
  menus.title = "ROIDS";
  menus.subtitle = "Mind the wind. Mind the jellies.";
  return run(game, roids::make_view(), menus, argc, argv);
}
