#pragma once

#include "orrery/world/input.hpp"

namespace orrery::detail {

struct HeldFrame {
  InputFrame frame;
  std::uint64_t since = 0;  ///< As a WorldClock::inputs_taken.
};
ORRERY_DESCRIBE(HeldFrame, frame, since);

/// What the world remembers of a player.
struct Seat {
  bool present = false;
  Level level = main_level;
  /// Each change in the last second, oldest first, and what was held before. Holding still adds nothing to a snapshot.
  List<HeldFrame> recent;
};
ORRERY_DESCRIBE(Seat, present, level, recent);

/// How many ticks back a frame can be read: a second, and one more to tell a press from a hold.
constexpr std::uint32_t remembered_ticks(std::uint32_t tick_rate) { return tick_rate + 1; }

struct PlayerSeats {
  List<Seat> seats;  ///< By Player::index.
};
ORRERY_DESCRIBE(PlayerSeats, seats);

}  // namespace orrery::detail
