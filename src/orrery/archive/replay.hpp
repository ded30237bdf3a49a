#pragma once

#include <cstdint>
#include <iosfwd>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "orrery/archive/bytes.hpp"
#include "orrery/archive/identity.hpp"
#include "orrery/archive/options.hpp"
#include "orrery/world/input.hpp"

namespace orrery {

namespace archive {
struct Recording;
}

/// The checksum that the world had when its `tick()` was this.
struct TickChecksum {
  std::uint64_t tick = 0;
  std::uint64_t checksum = 0;

  bool operator==(const TickChecksum&) const = default;
};

/// A recording, read into memory. It never changes, and copies share it. Nothing here needs the game that made it.
class Replay {
 public:
  /// A finished file that is cut short or damaged is refused. One that was never closed gives what it has.
  static Result<Replay> open(const std::string& path, const ReadOptions& options = {});
  static Result<Replay> read(ByteView bytes, const ReadOptions& options = {});

  /// What messages call it.
  const std::string& name() const;
  const Identity& identity() const;
  /// False if the program crashed, was killed, ran out of disk or is still recording.
  bool closed() const;
  /// For the user, when it is not closed; otherwise empty.
  std::string note() const;

  /// The world's tick at the start and at the end. There is an input for each tick from the first to before the last.
  std::uint64_t first_tick() const;
  std::uint64_t last_tick() const;
  std::uint32_t tick_rate() const;
  /// By tick.
  std::span<const TickChecksum> checksums() const;

  /// Rising, from `first_tick`.
  std::vector<std::uint64_t> keyframe_ticks() const;
  /// The latest keyframe at or before `tick`, or else the first, as the bytes of a save.
  Result<Bytes> keyframe(std::uint64_t tick) const;

  /// Unpacks every keyframe and command, and returns what is impossible.
  Errors verify() const;
  /// All but the keyframes' worlds.
  Errors write_json(std::ostream& out) const;

 private:
  friend class ReplayInputs;
  friend class Recorder;

  explicit Replay(std::shared_ptr<const archive::Recording> recording) : recording_(std::move(recording)) {}

  std::shared_ptr<const archive::Recording> recording_;
};

/// Reads a replay's inputs, in any order, and most quickly one after another.
class ReplayInputs {
 public:
  /// Commands are matched by name, as in a save, and those that the program has no type for are left out. Where types
  /// share a name, `game` may say which is meant.
  explicit ReplayInputs(const Replay& replay, const Game* game = nullptr);
  ReplayInputs(ReplayInputs&&) noexcept;
  ~ReplayInputs();

  /// The input that steps the world from `tick` to the next. It is never null, and lasts until the next call.
  Result<const TickInput*> at(std::uint64_t tick);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace orrery
