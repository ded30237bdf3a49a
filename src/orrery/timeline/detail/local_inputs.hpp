#pragma once

#include <string>
#include <vector>

#include "orrery/timeline/detail/input_coder.hpp"
#include "orrery/timeline/online_match.hpp"

namespace orrery::online {

/// Turns what the players at this machine do, once a tick, into their inputs for some ticks ahead. A longer delay
/// repeats an input, and a shorter one leaves out one that changes little or nothing, so neither loses a press.
class LocalInputs {
 public:
  using Emit = Delegate<void(Player, const PlayerInput&)>;

  /// The players join on `first_tick`. The options must outlive it.
  LocalInputs(const World& world, std::span<const Player> players, std::uint64_t first_tick,
              const MatchOptions& options);

  /// Call it before each tick of `world`; a second call for one tick does nothing. It emits the inputs up to that of
  /// `wanted_tick`, and none from `stop_tick` on.
  void read(const World& world, std::uint64_t wanted_tick, std::uint64_t stop_tick, OnlineMatch::InputSource source,
            Emit emit);

  std::uint64_t first_tick() const { return first_tick_; }
  std::uint64_t next_tick() const { return next_tick_; }
  /// Why commands were left out, since the last call. Each cause is given once.
  std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

 private:
  struct Seat {
    Player player;
    PlayerInput latest{};
    List<Any> waiting{};  ///< Commands that the allowance has yet to cover.
    std::size_t waiting_cost = 0;
    CommandAllowance allowance;
  };

  enum class Change : std::uint8_t { none, slight, vital };

  Change take(Seat& seat, PlayerInput input);
  void emit_next(Seat& seat, Emit emit);
  bool would_be_taken(const Any& value);
  void warn(const Any& value, const std::string& cause);

  const MatchOptions& options_;
  std::vector<const TypeInfo*> commands_, warned_of_;
  std::vector<Seat> seats_;
  std::uint64_t first_tick_, next_tick_, unread_tick_ = 0;
  ValueReader checker_{SIZE_MAX};
  Bytes scratch_;
  std::vector<std::string> warnings_;
};

}  // namespace orrery::online
