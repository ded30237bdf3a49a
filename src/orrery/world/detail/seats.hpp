#pragma once

#include "orrery/world/input.hpp"

namespace orrery::detail {

/// What the world remembers of a player.
struct Seat {
  bool present = false;
  Level level = main_level;
  List<InputFrame> recent;  ///< A ring that holds the last second, and the frame before it.
  std::uint32_t newest = 0;
};
ORRERY_DESCRIBE(Seat, present, level, recent, newest);

struct PlayerSeats {
  List<Seat> seats;  ///< By Player::index.
};
ORRERY_DESCRIBE(PlayerSeats, seats);

}  // namespace orrery::detail
