#pragma once

#include <vector>

#include "orrery/audio/audio.hpp"
#include "orrery/audio/detail/sound_file.hpp"

// What ought to be heard, as a function of one frame.

namespace orrery::audio {

/// Something that lasts for as long as the world asks for it.
struct Part {
  Name file;
  Entity entity;  ///< Of a loop.
  Name bus;
  bool is_streamed = false, loops = true;
  Stereo gain{};  ///< Before its bus's volume.
  float pitch = 1, fade_seconds = 0.05F, loop_from_seconds = 0;

  bool is_same(const Part& other) const { return file == other.file && entity == other.entity && bus == other.bus; }
};

inline float loudness_of(Stereo gain) { return gain.left + gain.right; }
Name bus_or_default(Name bus);

/// How a sound at that place reaches the listener.
Stereo gain_at(const AudioFrame& frame, Vec2 position, float reach, float volume);
/// The music and the ambience, with no file where there is to be silence; then the loudest loops that can be heard.
void find_parts(const AudioFrame& frame, std::size_t most_loops, std::vector<Part>& parts);

}  // namespace orrery::audio
