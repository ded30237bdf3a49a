#pragma once

#include <cstdint>

#include "orrery/scene/sprite.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {

class World;

/// Plays a clip of the Sprite's sheet, by setting its frame in Phase::late, under the entity's time scale.
/// A clip that the sheet lacks is a Fault.
struct Animation {
  using Needs = Components<Sprite>;

  Name clip;        ///< Empty for the sheet's first.
  float speed = 1;  ///< 0 pauses it.
  std::uint32_t step = 0;
  float ticks_in_step = 0;
  bool finished = false;  ///< A clip that does not loop holds its last frame.
};
ORRERY_DESCRIBE(Animation, clip, (speed, range(0, 1000)), step, ticks_in_step, finished);

/// Queued when a clip that does not loop has shown its last frame for its full time.
struct AnimationFinished {
  Entity entity;
  Name clip;
};
ORRERY_DESCRIBE(AnimationFinished, entity, clip);

/// Starts a clip, and shows its first frame. It leaves one of that name alone, even if it has finished, so call it on
/// every tick if you like. The speed stays as it was.
///
/// Both of these add an Animation to an entity that has none. Like any `World::add` outside a loop, that may move rows,
/// and so ends references to components.
void play(World& world, Entity entity, Name clip);
/// Starts a clip from its first frame, whatever is playing.
void play_from_start(World& world, Entity entity, Name clip);

}  // namespace orrery
