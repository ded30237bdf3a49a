#pragma once

#include <orrery/orrery.hpp>

// Frogs with a pocket watch that turns back time for all that is gold, and for nothing else.

namespace hopper {

using namespace orrery;

inline constexpr Box screen{{0, 0}, {448, 252}};
inline constexpr std::array seat_tints{Color{}, Color::rgb(0xffa8c0), Color::rgb(0x80c8ff), Color::rgb(0xffd070)};
/// How long "retry" must be held.
inline constexpr float retry_seconds = 0.8F;

struct Stage {
  const char *map, *title;
};
inline constexpr std::array stages{
    Stage{"maps/stroll.tmx", "An evening stroll"}, Stage{"maps/well.tmx", "What goes down"},
    Stage{"maps/gatehouse.tmx", "One ball, two gates"}, Stage{"maps/river.tmx", "Against the current"},
    Stage{"maps/falls.tmx", "Up the falls"}};

enum class Act : std::uint8_t { title, play, cleared, ending };
ORRERY_DESCRIBE(Act, title, play, cleared, ending);

/// A singleton.
struct Journey {
  std::uint32_t stage = 0;
  std::uint32_t tumbles = 0;
  float seconds = 0, seconds_turned_back = 0;
  float retry_held = 0;  ///< In seconds.

  const Stage& now() const { return stages[stage % stages.size()]; }
};
ORRERY_DESCRIBE(Journey, stage, tumbles, seconds, seconds_turned_back, retry_held);

struct Frog {
  Timer tumbling;  ///< It runs from a mishap until the frog is back at the start.
};
ORRERY_DESCRIBE(Frog, tumbling);

enum class Route : std::uint8_t { to_and_fro, once, loop, when_trodden, while_held };
ORRERY_DESCRIBE(Route, to_and_fro, once, loop, when_trodden, while_held);

/// Takes a kinematic body along a line.
struct Track {
  using Needs = Components<Body>;

  Route route = Route::to_and_fro;
  Vec2 travel;
  float seconds = 1;  ///< From one end to the other.
  float age = 0;      ///< How many of those have passed.
};
ORRERY_DESCRIBE(Track, route, travel, (seconds, range(0.1, 1000)), age);

/// It holds a gate open while a ball is on it.
struct Plate {
  using Needs = Components<Sprite>;

  Entity gate;
  bool is_down = false;
};
ORRERY_DESCRIBE(Plate, gate, is_down);

struct Firefly {};
ORRERY_DESCRIBE(Firefly);

/// It opens when no firefly is left.
struct Doorway {};
ORRERY_DESCRIBE(Doorway);

struct Peril {};
ORRERY_DESCRIBE(Peril);

/// A cue: the view answers it with a splash and a shake.
struct Tumbled {
  Vec2 position;
};
ORRERY_DESCRIBE(Tumbled, position);

// rules.cpp
void rules(Game& game);

// frogs.cpp
void frogs(Game& game);

// machines.cpp
void machines(Game& game);

// view.cpp and screens.cpp
View make_view();
void draw_screen(Canvas& canvas, const World& world);

}  // namespace hopper
