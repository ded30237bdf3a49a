#pragma once

#include <cstdint>

#include "orrery/core/color.hpp"
#include "orrery/core/geometry.hpp"
#include "orrery/core/list.hpp"
#include "orrery/core/name.hpp"

// Content for the view, which an Emitter or a Burst names. Lengths are in pixels and times in seconds of the game.
// A curve is a list of values, spread evenly from birth to death.

namespace orrery {

/// The share by which each particle may have less than is given.
struct ParticleVariation {
  float life = 0.3F, speed = 0.5F, size = 0.3F;
  float angle = 0;  ///< The share of a full turn by which its picture may start turned.
};
ORRERY_DESCRIBE(ParticleVariation, (life, range(0, 1)), (speed, range(0, 1)), (size, range(0, 1)),
                (angle, range(0, 1)));

/// One kind of particle in an effect.
struct Particles {
  std::uint32_t burst = 0;  ///< So many at once, when it starts.
  float rate = 0;           ///< So many a second.
  float per_pixel = 0;      ///< So many for each pixel that the emitter moves.
  float delay = 0;          ///< From the effect's start to this kind's.

  Vec2 area;         ///< They are born in a box of this size around the emitter,
  float radius = 0;  ///< and up to so far from there.
  Rotation direction;
  float spread = 360;  ///< In degrees, around the direction.
  float speed = 0;
  float inherit = 0;     ///< The share of the emitter's velocity that they start with.
  Vec2 gravity;          ///< In the level's directions.
  float drag = 0;        ///< Their speed is a quarter after 1 / drag seconds.
  bool follows = false;  ///< Whether they stay with the emitter as it moves.
  float life = 1;

  Name sheet;  ///< By default, a soft dot. Of several frames each particle shows one, or with `animates` all in turn.
  bool animates = false;
  float size = 8;  ///< The picture's width.
  List<float> sizes{1};
  List<Color> colors{Color{}, Color{255, 255, 255, 0}};
  float spin = 0;     ///< Up to so many degrees a second, either way.
  float stretch = 0;  ///< Above 0, each points along its way and is longer by so many seconds of it.
  bool adds = false;  ///< Whether they brighten what is behind them. Those that do are emissive too.
  std::int16_t layer = 100;
  ParticleVariation vary;
};
ORRERY_DESCRIBE(Particles, (burst, range(0, 1'000'000)), (rate, range(0, 1e6)), (per_pixel, range(0, 100)),
                (delay, range(0, 600)), (area, range(0, 1e6)), (radius, range(0, 1e6)), direction,
                (spread, range(0, 360)), (speed, range(-1e6, 1e6)), (inherit, range(-10, 10)),
                (gravity, range(-1e6, 1e6)), (drag, range(0, 1000)), follows, (life, range(0.001, 600)), sheet,
                animates, (size, range(0, 1e5)), (sizes, range(0, 1000)), colors, (spin, range(0, 1e5)),
                (stretch, range(0, 10)), adds, layer, vary);

/// A ribbon along the way that the emitter has come. There is none while `life` is 0.
struct ParticleTrail {
  float life = 0;
  float width = 4;
  List<float> widths{1, 0};
  List<Color> colors{Color{}, Color{255, 255, 255, 0}};
  bool adds = false;
  std::int16_t layer = 99;
};
ORRERY_DESCRIBE(ParticleTrail, (life, range(0, 60)), (width, range(0, 1e4)), (widths, range(0, 1000)), colors, adds,
                layer);

/// A light at the emitter. There is none while `radius` is 0.
struct ParticleLight {
  float radius = 0;
  Color color;
  float intensity = 1, flicker = 0;
  float fade = 0.3F;  ///< How long it takes to go out once the effect stops.
};
ORRERY_DESCRIBE(ParticleLight, (radius, range(0, 1e6)), color, (intensity, range(0, 1000)), (flicker, range(0, 1)),
                (fade, range(0, 600)));

struct ParticleEffect {
  List<Particles> particles;
  ParticleTrail trail;
  ParticleLight light;
  Name sound;  ///< A Burst plays it once, and an Emitter round and round.
  float volume = 1;
  float duration = 0;  ///< How long a Burst of it goes on at its rates.
};
ORRERY_DESCRIBE(ParticleEffect, particles, trail, light, sound, (volume, range(0, 10)), (duration, range(0, 600)));

}  // namespace orrery
