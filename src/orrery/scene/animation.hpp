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
ORRERY_DESCRIBE((Animation, seen_by(Audience::owner)), clip, (speed, range(0, 1000)), step, ticks_in_step, finished);

/// Queued when a clip that does not loop has shown its last frame for its full time.
struct AnimationFinished {
  Entity entity;
  Name clip;
};
ORRERY_DESCRIBE(AnimationFinished, entity, clip);

/// Queued for each of a frame's events when an Animation comes to that frame, even one that is over too soon to be
/// shown. They come in the clip's order, and before AnimationFinished.
struct FrameEvent {
  Entity entity;
  Name name;
  Name clip;
  std::uint16_t frame = 0;
};
ORRERY_DESCRIBE(FrameEvent, entity, name, clip, frame);

/// Makes one pass of the Animation's clip last so many ticks. `play_for` adds it, and the next clip removes it.
struct FittedAnimation {
  using Needs = Components<Animation>;

  std::uint32_t ticks = 1;
  float elapsed_ticks = 0;
};
ORRERY_DESCRIBE((FittedAnimation, seen_by(Audience::owner)), (ticks, range(1, 1 << 24)), elapsed_ticks);

/// Starts a clip, and shows its first frame. It leaves one of that name alone, even if it has finished, so call it on
/// every tick if you like. The speed stays as it was.
///
/// All of these add an Animation to an entity that has none. Like any `World::add` outside a loop, that may move rows,
/// and so ends references to components.
void play(World& world, Entity entity, Name clip);
/// Starts a clip from its first frame, whatever is playing.
void play_from_start(World& world, Entity entity, Name clip);
/// Starts a clip from its first frame, with its frames' times stretched evenly so that one pass takes exactly
/// `world.ticks(seconds)` ticks, and at least one. The speed and the time scale still apply.
void play_for(World& world, Entity entity, Name clip, float seconds);

}  // namespace orrery
