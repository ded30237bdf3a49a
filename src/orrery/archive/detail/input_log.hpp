#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "orrery/archive/bytes.hpp"
#include "orrery/world/input.hpp"

namespace orrery::archive {

/// The frames, joins and leaves of a run of ticks, as what changed in each. The changes are varints, which are kept in
/// lanes by what they mean, since like numbers pack best together. docs/replay-format.md gives the coding.
class InputLog {
 public:
  enum Lane : std::uint8_t { heads, buttons, axis_shifts, axis_steps, pointer_shifts, pointer_steps, lane_count };
  using Lanes = std::array<Bytes, lane_count>;
  using Pair = std::array<std::int64_t, 2>;

  struct Held {
    InputFrame frame;
    bool join = false, leave = false;
    /// The pointer's latest step, and the number of the tick after it.
    Pair step{};
    std::uint64_t after_step = 0;
    std::uint64_t changed_at = 0;  ///< As a count of `Cursor::ticks`.
  };

  /// A place between two ticks, with what the players held in the earlier one.
  struct Cursor {
    std::uint64_t ticks = 0;
    std::array<std::size_t, lane_count> offsets{};
    std::vector<Held> players;
  };

  InputLog() = default;
  /// Reads all of them through, and refuses what is impossible.
  explicit InputLog(Lanes lanes);

  std::uint64_t size() const { return end_.ticks; }
  const Lanes& lanes() const { return lanes_; }

  /// Returns the tick's numbers in the order in which they were made, which last until the next call.
  ByteView append(const TickInput& input);
  /// The same from those numbers. If they are refused, the log is of no more use.
  void append(ByteView row);
  /// Keeps only so many.
  void cut(std::uint64_t ticks);
  /// To after so many ticks, which must be no more than there are.
  void move(Cursor& cursor, std::uint64_t ticks) const;

 private:
  void read_tick(Cursor& cursor) const;
  void mark_if_due();

  Lanes lanes_;
  Cursor end_;
  /// Rising, from the start, so that a move need not begin there.
  std::vector<Cursor> marks_ = std::vector<Cursor>(1);
  Bytes row_;
};

}  // namespace orrery::archive
