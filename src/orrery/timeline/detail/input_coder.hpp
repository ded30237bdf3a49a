#pragma once

#include <array>
#include <vector>

#include "orrery/archive/detail/input_coding.hpp"
#include "orrery/timeline/detail/wire.hpp"
#include "orrery/timeline/lobby.hpp"

namespace orrery {
class Game;
}

namespace orrery::online {

/// Players' inputs, each as what changed since their last. One that changed nothing takes a byte. There are no tick
/// numbers: an input is for its player's next tick. One coder either writes or reads one stream, in order.
class InputCoder {
 public:
  explicit InputCoder(const Game& game);

  /// Its commands must be the game's.
  void put(Bytes& out, Player player, const PlayerInput& input);
  /// What is impossible is a Fault.
  Player take(archive::ByteReader& in, ValueReader& values, PlayerInput& input);

 private:
  struct Seat {
    archive::HeldInput held;
    std::uint64_t inputs = 0;
  };

  std::vector<const TypeInfo*> commands_;  ///< In an order that every peer shares.
  std::array<Seat, max_match_players> seats_{};
};

/// How much one player may say, besides frames. It goes by ticks, so that sender and receiver agree on it exactly.
class CommandAllowance {
 public:
  static constexpr std::size_t most = 16 << 10, each_second = 4 << 10, each_command = 16;

  explicit CommandAllowance(std::uint32_t tick_rate = 60) : each_tick_((each_second + tick_rate - 1) / tick_rate) {}

  /// Of a command, or what a player brings: its bytes, and `each_command`.
  static std::size_t cost_of(const Any& value);

  void begin_tick() { left_ = std::min(left_ + each_tick_, most); }
  /// Returns false, and spends nothing, if there is too little left.
  bool spend(std::size_t cost);

 private:
  std::size_t each_tick_, left_ = most;
};

}  // namespace orrery::online
