#pragma once

#include "orrery/rpg/stats.hpp"
#include "orrery/scene/zone.hpp"

namespace orrery::rpg {

/// The feature for walking, swimming, flying, falling and passing through walls.
void ground(Game& game);

/// What the tiles of that name are like. "floor", "water" and "pit" are there from the start.
struct GroundRule {
  using Kind = kind::ground;
  enum class Form : std::uint8_t {
    firm,
    deep,  ///< Only swimmers go in.
    pit,
  };

  Form form = Form::firm;
  float pace = 1;
  Name animations;  ///< A prefix of the clips of those who are on it.
  float pulse_seconds = 1;
  float fall_seconds = 0.6F;
  Script on_enter, on_pulse;
  Script on_fall;  ///< For one that has fallen or sunk, once it is back on firm ground.
};
ORRERY_DESCRIBE(GroundRule::Form, firm, deep, pit);
ORRERY_DESCRIBE(GroundRule, (form, was("kind")), (pace, range(0.01, 10)), animations, (pulse_seconds, range(0.01, 1e6)),
                (fall_seconds, range(0.01, 60)), on_enter, on_pulse, on_fall);

/// A Zone that has this ground, whatever the tiles say.
struct GroundPatch {
  using Needs = Components<Zone>;

  Ref<kind::ground> ground{"floor"};
  bool enabled = true;
};
ORRERY_DESCRIBE((GroundPatch, seen_by(Audience::everyone)), ground, enabled);

enum class Gait : std::uint8_t { walking, swimming, flying, falling };
ORRERY_DESCRIBE(Gait, walking, swimming, flying, falling);

/// To read. An actor that has a Displacement gains it.
struct Footing {
  Ref<kind::ground> ground;  ///< That it is on, unless it flies.
  Vec2 safe;                 ///< Where it last stood well.
  Level safe_level;
  Vec2 scale;  ///< Its sprite's, before a fall.
  Timer timer;
  Gait gait = Gait::walking;
  bool is_ghostly = false;  ///< Whether this feature has made its collider a sensor.
  bool flies = false, swims = false;

  bool operator==(const Footing&) const = default;
};
ORRERY_DESCRIBE((Footing, seen_by(Audience::owner)), ground, safe, safe_level, scale, timer, gait, is_ghostly, flies,
                swims);

/// The top-most that is named there, or none.
Ref<kind::ground> ground_at(const World& world, Level level, Vec2 point);

}  // namespace orrery::rpg
