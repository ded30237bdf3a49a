#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "orrery/archive/detail/input_coding.hpp"

namespace orrery::archive {

/// The frames, joins and leaves of a run of ticks, as what changed in each. The changes are varints, which are kept in
/// lanes by what they mean, since like numbers pack best together.
class InputLog {
 public:
  using Lanes = std::array<Bytes, lane_count>;

  /// A place between two ticks, with what the players held in the earlier one.
  struct Cursor {
    std::uint64_t ticks = 0;
    std::array<std::size_t, lane_count> offsets{};
    std::vector<HeldInput> players;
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
