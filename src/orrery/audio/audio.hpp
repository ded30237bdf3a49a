#pragma once

#include <memory>
#include <optional>
#include <span>

#include "orrery/core/error.hpp"
#include "orrery/core/list.hpp"
#include "orrery/scene/sound.hpp"

namespace orrery {

class Content;

struct BusVolume {
  Name bus;
  float volume = 1;
};
ORRERY_DESCRIBE(BusVolume, bus, (volume, range(0, 10)));

/// How loud each bus is: "music", "ambience", "effects", any of the game's own, and "master" over them all. In a
/// window, the profile's is used: `data.profile.edit<Volumes>().set("music", 0.5F)`.
struct Volumes {
  List<BusVolume> buses;

  /// 1 unless it has been set.
  float of(Name bus) const;
  void set(Name bus, float volume);
};
ORRERY_DESCRIBE(Volumes, buses);

struct AudioFrame {
  const World& world;
  Box screen;                       ///< What is shown of the level. The listener is at its middle.
  Player player{};                  ///< Whose level and zone are heard.
  std::span<const Sound> sounds{};  ///< Those to begin now.
  const Volumes* volumes = nullptr;
  bool is_paused = false;  ///< Entities' loops fall silent; music and ambience play on.
};

struct AudioOptions {
  /// With false nothing is played, and the mix is had from `Audio::capture`.
  bool uses_device = true;
  /// Of Sounds, and again of SoundLoops. Past it the quietest give way.
  std::size_t most_voices = 32;
};

/// Lets a game's content load sounds, on top of `use_folder`.
void use_sounds(Content& content);
/// Starts to load a file, as Music and Ambience need it if `is_streamed`, or else as a Sound or a SoundLoop does.
void prefetch_sound(const Content& content, Name file, bool is_streamed = false);
/// Decodes all of a file, and returns what is wrong with it; or nothing if it is not named as sounds are.
std::optional<Errors> check_sound(const Content& content, Name file);

/// Plays what a world's state and a frame's cues ask for. The device is opened when there is first something to play,
/// and if there is none, the game goes on in silence. A file that does not load is reported to the Content.
class Audio {
 public:
  static constexpr int rate = 48000;

  explicit Audio(const AudioOptions& options = {});
  ~Audio();

  /// Call it once a frame.
  void update(const AudioFrame& frame);
  /// The next samples of the mix, left and right in turn, from -1 to 1.
  void capture(std::span<float> samples);
  /// How many things are playing.
  std::size_t voices() const;

 private:
  class State;

  std::unique_ptr<State> state_;
};

}  // namespace orrery
