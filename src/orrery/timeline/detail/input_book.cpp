#include "orrery/timeline/detail/input_book.hpp"

#include <algorithm>

namespace orrery::online {

void InputBook::open(Player player, std::uint64_t tick) {
  require(player.index < seats_.size() && !is_open(player) && tick >= std::max(complete_ticks(), next_tick(player)),
          "a player joins in the past");
  seats_[player.index] = {.is_open = true, .next = tick};
}

void InputBook::add(Player player, const PlayerInput& input) {
  require(is_open(player), "an input is for a player who is not in the match");
  Seat& seat = seats_[player.index];
  while (seat.next - first_ >= ring_.size()) {
    std::vector<TickInput> wider(2 * ring_.size());
    for (std::uint64_t tick = first_; tick < first_ + ring_.size(); ++tick) {
      wider[tick % wider.size()] = std::move(ring_[tick % ring_.size()]);
    }
    ring_ = std::move(wider);
  }
  ring_[seat.next % ring_.size()].of(player) = input;
  earliest_news_ = std::min(earliest_news_, seat.next++);
  seat.last_frame = input.frame;
  seat.stays = input.join && !input.leave;
}

void InputBook::close(Player player) {
  require(is_open(player), "a player leaves who is not in the match");
  seats_[player.index].is_open = false;
  earliest_news_ = std::min(earliest_news_, next_tick(player));
}

std::uint64_t InputBook::complete_ticks() const {
  std::uint64_t complete = no_tick;
  for (const Seat& seat : seats_) {
    if (seat.is_open) complete = std::min(complete, seat.next);
  }
  return complete == no_tick ? first_ : complete;
}

const TickInput& InputBook::known(std::uint64_t tick) const {
  static const TickInput nothing;
  require(tick >= first_, "the inputs of that tick have been forgotten");
  return tick - first_ < ring_.size() ? ring_[tick % ring_.size()] : nothing;
}

void InputBook::guess(std::uint64_t tick, TickInput& into) const {
  into = known(tick);
  for (Player player; const Seat& seat : seats_) {
    if (seat.is_open && seat.stays && tick >= seat.next) into.of(player) = {.frame = seat.last_frame, .join = true};
    ++player.index;
  }
}

void InputBook::forget_before(std::uint64_t tick) {
  for (tick = std::min(tick, complete_ticks()); first_ < tick; ++first_) ring_[first_ % ring_.size()].players.clear();
}

}  // namespace orrery::online
