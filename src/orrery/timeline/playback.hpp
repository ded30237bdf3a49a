#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "orrery/archive/replay.hpp"
#include "orrery/timeline/timeline.hpp"

namespace orrery {

/// A Timeline that takes its inputs from a replay, and checks the replay's checksums as it passes them.
///
/// It stops at a checksum that differs and at a tick that throws a Fault, and `errors` says why. Seeking clears that.
/// Ticks past either end of the replay stand for that end.
class Playback {
 public:
  /// At the replay's first tick, and playing. A replay of another game or version is refused, with each part that
  /// differs. The game must outlive the result.
  static Result<Playback> open(const Replay& replay, const Game& game);

  Playback(Playback&&) noexcept;
  Playback& operator=(Playback&&) noexcept;
  ~Playback();

  /// These two steer `pass_time` alone. A speed of 1 is that of play; a negative one runs backwards.
  bool paused = false;
  float speed = 1;

  /// Call it once a frame. Where the machine cannot reach the speed, it runs as many ticks as fit in a frame.
  void pass_time(float seconds);
  /// Each goes one tick, and returns whether it did so without an error.
  bool step();
  bool step_back();
  /// Runs every tick on the way to a later one, so that every checksum is checked. Returns whether it got there without
  /// an error.
  bool play_to(std::uint64_t tick);
  /// The same either way, but quickly, from the nearest keyframe.
  bool seek(std::uint64_t tick);

  /// A world to play on from, in a Timeline of your own. `Recorder::carry_on` continues the recording from it.
  World take_over() const { return world(); }

  const Replay& replay() const;
  std::uint64_t tick() const { return world().tick(); }
  bool at_end() const { return tick() == replay().last_tick(); }
  const Errors& errors() const;
  /// The tick of the checksum that differed, if that is what stopped it.
  std::optional<std::uint64_t> bad_tick() const;

  /// For drawing. Both references last until the playback next moves.
  const World& world() const;
  const World& previous() const;
  /// How far to interpolate from `previous` to `world`.
  float blend() const;
  /// They gather until they are cleared. Ticks that `seek` and `play_to` pass bring none, and fast-forward brings those
  /// of a few ticks a frame. Cues that wait for confirmation, such as achievements, never come.
  std::span<const Cue> cues() const;
  void clear_cues();

 private:
  class State;
  explicit Playback(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace orrery
