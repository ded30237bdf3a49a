#pragma once

#include "orrery/core/name.hpp"
#include "orrery/scene/transform.hpp"
#include "orrery/world/entity.hpp"

// What the view is to play. A sound is named by its WAV, Ogg or MP3 file, and a volume of 1 is as it was recorded.

namespace orrery {

class World;

/// A cue that plays a sound once.
struct Sound {
  Name file;
  float volume = 1;
  float pitch = 1;            ///< 2 is an octave up, and twice as quick.
  float pitch_variation = 0;  ///< Each playing is up to so much higher or lower.
  /// Whether it comes from `position` in `level`. Otherwise it is heard everywhere alike.
  bool is_placed = false;
  Vec2 position{};
  Level level = main_level;
  float reach = 0;        ///< How far from the middle of the screen it carries. 0 is one and a half screens' widths.
  Name bus{};             ///< By default "effects".
  std::uint8_t most = 4;  ///< So many of this file play at once; a further one ends the oldest.
};
ORRERY_DESCRIBE((Sound, seen_by(Audience::everyone)), file, (volume, range(0, 10)), (pitch, range(0.05, 16)),
                (pitch_variation, range(0, 0.9)), is_placed, position, level, (reach, range(0, 1e9)), bus, most);

/// Cues a Sound, under a key that suits a rollback.
void play_sound(World& world, Name file, float volume = 1);
/// The same from where the entity is.
void play_sound(World& world, Name file, Entity from, float volume = 1);

/// Plays round and round from the entity's position, such as an engine or a fire.
struct SoundLoop {
  using Needs = Components<Transform>;

  Name file;
  bool on = true;
  float volume = 1, pitch = 1;
  float reach = 0;  ///< As a Sound's.
  Name bus;
};
ORRERY_DESCRIBE((SoundLoop, seen_by(Audience::everyone)), file, on, (volume, range(0, 10)), (pitch, range(0.05, 16)),
                (reach, range(0, 1e9)), bus);

/// The track that plays on the bus "music". It is, from the strongest: on a Zone that the first local player is in; the
/// level's singleton; on any other entity of the level; the world's singleton. With no file it means silence.
struct Music {
  Name file;
  float volume = 1;
  float fade_seconds = 1.5F;  ///< For it to come in, and what played before to go.
  bool loops = true;
  float loop_from_seconds = 0;  ///< What is before this plays only once.
};
ORRERY_DESCRIBE((Music, seen_by(Audience::everyone)), file, (volume, range(0, 10)), (fade_seconds, range(0, 600)),
                loops, (loop_from_seconds, range(0, 86400)));

/// The sound of a place, on the bus "ambience". It is chosen as Music is.
struct Ambience {
  Name file;
  float volume = 1;
  float fade_seconds = 1;
};
ORRERY_DESCRIBE((Ambience, seen_by(Audience::everyone)), file, (volume, range(0, 10)), (fade_seconds, range(0, 600)));

}  // namespace orrery
