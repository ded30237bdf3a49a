#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "orrery/archive/replay.hpp"
#include "orrery/world/world.hpp"

namespace orrery {

struct RecorderOptions {
  /// The file to write as play goes. With none, the recording is kept only in memory.
  std::string path{};
  /// Ticks between checksums; 0 for a second's worth. With 1, playback names the very tick that goes wrong.
  std::uint32_t checksum_ticks = 0;
  /// Ticks between keyframes; 0 to follow how long ticks take and how big the world is.
  std::uint32_t keyframe_ticks = 0;
  bool compress = true;
  /// For the middle of play: `start` pays only for a copy of the world. A failure then comes through `take_errors`, and
  /// a crash in the first moments may leave no file.
  bool starts_in_background = false;
};

/// Makes a replay of the ticks that a Timeline runs:
///
///     Recorder recorder = *Recorder::start(timeline.world(), {.path = "run.replay"});
///     timeline.record_to(&recorder);
///     ...
///     Errors errors = recorder.finish(timeline.world());
///
/// The world's Game must outlive it.
///
/// Without `finish`, as after a Fault, a crash or a kill, the file is a replay that is not closed. It ends with the
/// last tick that was begun.
class Recorder {
 public:
  /// A file at that path is replaced, in one step, by a replay of no ticks. On failure it stays as it was.
  static Result<Recorder> start(const World& world, const RecorderOptions& options = {});
  /// The same, but it begins with what `replay` has before the world's tick. The world must be the replay's at that
  /// tick, as `Playback::take_over` gives it. The path may be the replay's own.
  static Result<Recorder> carry_on(const Replay& replay, const World& world, const RecorderOptions& options = {});

  Recorder(Recorder&&) noexcept;
  Recorder& operator=(Recorder&&) noexcept;
  ~Recorder();

  /// A Timeline calls these three. Recording a tick again first cuts the recording back to it.
  void before_tick(const World& world, const TickInput& input);
  void after_tick();
  /// Forgets the inputs from this tick on.
  void cut(std::uint64_t tick);

  /// What has gone wrong since the last call, such as a full disk. Play and the recording in memory go on regardless,
  /// and `finish` tries the file again.
  Errors take_errors();

  /// Ends the recording at this world's tick, and replaces the file in one step by a closed and much smaller one.
  /// On failure the file stays as it was. Either way no more ticks may be recorded.
  Errors finish(const World& world);
  /// The same, but it does not wait for the disk.
  void finish_in_background(const World& world);
  /// Waits for what is being written in the background, as destroying it does, and then is `take_errors`.
  Errors wait();
  /// What `finish` would write, for `Replay::read`. The recording can go on.
  Result<Bytes> bytes(const World& world);

 private:
  class State;
  explicit Recorder(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace orrery
