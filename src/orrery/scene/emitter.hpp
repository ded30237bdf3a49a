#pragma once

#include "orrery/core/color.hpp"
#include "orrery/core/name.hpp"
#include "orrery/scene/transform.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {

/// Has the view play a ParticleEffect at the entity, for as long as it is on. The particles are no part of the world.
struct Emitter {
  using Needs = Components<Transform>;

  Name effect;  ///< Such as "effects/smoke.toml".
  bool on = true;
  Vec2 offset;  ///< In the entity's own coordinates.
  Color tint;
  float scale = 1;  ///< Of sizes, distances and speeds.
};
ORRERY_DESCRIBE((Emitter, seen_by(Audience::everyone)), effect, on, offset, tint, (scale, range(0, 1000)));

/// A cue that plays a ParticleEffect once: `world.cue(Burst{"effects/boom.toml", at}, key)`.
struct Burst {
  Name effect;
  Transform at;
  Color tint{};
  float scale = 1;
  /// If it is set, `at` is in its coordinates, and the effect goes with it for as long as it is there.
  Entity entity{};
  Level level = main_level;  ///< For one with no entity.
};
ORRERY_DESCRIBE((Burst, seen_by(Audience::everyone)), effect, at, tint, scale, entity, level);

}  // namespace orrery
