#pragma once

#include <array>
#include <cstdint>

#include "orrery/archive/bytes.hpp"
#include "orrery/core/delegate.hpp"
#include "orrery/world/input.hpp"

// One player's frame, join and leave, as varints that say what changed since their last. Replays and matches share it;
// docs/replay-format.md gives the coding.

namespace orrery::archive {

/// What a number means.
enum InputLane : std::uint8_t { heads, buttons, axis_shifts, axis_steps, pointer_shifts, pointer_steps, lane_count };
using TakeNumber = Delegate<std::uint64_t(InputLane)>;

struct HeldInput {
  using Pair = std::array<std::int64_t, 2>;

  InputFrame frame;
  bool join = false, leave = false;
  /// The pointer's latest step, and the number of the tick after it.
  Pair step{};
  std::uint64_t after_step = 0;
  std::uint64_t changed_at = 0;  ///< For InputLog, as a count of `Cursor::ticks`.
};

inline constexpr int change_bits = 7;

/// A bit for each part that differs.
std::uint64_t changes_to(const HeldInput& held, const PlayerInput& input);
void put_changes(Bytes& row, std::uint64_t changes, const HeldInput& held, const PlayerInput& input,
                 std::uint64_t tick);
/// Brings `held` up to date, and refuses what is impossible. A writer too must do so with what it wrote.
void take_changes(TakeNumber take, std::uint64_t changes, HeldInput& held, std::uint64_t tick);

}  // namespace orrery::archive
