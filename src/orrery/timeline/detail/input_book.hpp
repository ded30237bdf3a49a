#pragma once

#include <array>
#include <vector>

#include "orrery/timeline/detail/messages.hpp"
#include "orrery/world/input.hpp"

namespace orrery::online {

/// The inputs of a match, as far as this peer knows them. An *open* seat owes one for every tick from some tick on;
/// any other holds nothing.
class InputBook {
 public:
  explicit InputBook(std::uint64_t first_tick = 0) : first_(first_tick) {}

  /// Each is a Fault if it would change what is known already.
  void open(Player player, std::uint64_t tick);
  void add(Player player, const PlayerInput& input);
  void close(Player player);

  bool is_open(Player player) const { return player.index < seats_.size() && seats_[player.index].is_open; }
  /// The tick after the seat's last input.
  std::uint64_t next_tick(Player player) const { return seats_[player.index].next; }
  std::uint64_t first_tick() const { return first_; }
  /// All inputs before this tick are known.
  std::uint64_t complete_ticks() const;

  /// What is known of a tick that has not been forgotten.
  const TickInput& known(std::uint64_t tick) const;
  /// The same, with a guess for each input that is missing: the player goes on holding what they last held.
  void guess(std::uint64_t tick, TickInput& into) const;
  /// The earliest tick that has got an input since the last call, or `no_tick`.
  std::uint64_t take_earliest_news() { return std::exchange(earliest_news_, no_tick); }
  void forget_before(std::uint64_t tick);

 private:
  struct Seat {
    bool is_open = false;
    std::uint64_t next = 0;
    InputFrame last_frame;
    bool stays = false;
  };

  std::array<Seat, max_match_players> seats_{};
  std::uint64_t first_, earliest_news_ = no_tick;
  std::vector<TickInput> ring_ = std::vector<TickInput>(64);  ///< From `first_` on.
};

}  // namespace orrery::online
