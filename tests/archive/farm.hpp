#pragma once

#include "orrery/core/text.hpp"
#include "orrery/world/game.hpp"

// A small game that uses every kind of state that the world layer has.

namespace orrery::test {

enum class Breed : std::uint8_t { leghorn, silkie, bantam };
ORRERY_DESCRIBE(Breed, leghorn, silkie, bantam);

struct Hen {
  Text name;
  List<std::uint16_t> eggs;
  Breed breed = Breed::leghorn;
  Name sound = "cluck.wav";
  Entity rival;
  Vec2 place;
};
ORRERY_DESCRIBE(Hen, name, eggs, breed, sound, rival, place);

struct Broody {};
ORRERY_DESCRIBE(Broody);

struct Weather {
  float rain = 0;
};
ORRERY_DESCRIBE(Weather, rain);

Game farm_game();
TickInput farm_input(std::uint64_t tick);

}  // namespace orrery::test
