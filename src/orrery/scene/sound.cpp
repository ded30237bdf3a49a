#include "orrery/scene/sound.hpp"

#include "orrery/world/world.hpp"

namespace orrery {

void play_sound(World& world, Name file, float volume) { world.cue(Sound{file, volume}, file.hash()); }

void play_sound(World& world, Name file, Entity from, float volume) {
  world.cue(Sound{.file = file,
                  .volume = volume,
                  .is_placed = true,
                  .position = world.get<Transform>(from).position,
                  .level = world.level_of(from)},
            file.hash());
}

}  // namespace orrery
