#include "orrery/timeline/detail/seating.hpp"

#include <algorithm>

#include "orrery/world/inputs.hpp"

namespace orrery::online {

Seating::Seating(List<MatchSeat>& seats, std::uint32_t count) : seats_(seats), owners_(count) { seats_.resize(count); }

std::optional<List<Player>> Seating::take(std::uint32_t count, Claim claim, std::uint64_t new_token,
                                          const World& world) {
  std::vector<std::pair<int, std::uint32_t>> choices;
  for (std::uint32_t index = 0; index < seats_.size(); ++index) {
    const MatchSeat& seat = seats_[index];
    const Claim& owner = owners_[index].claim;
    const bool has_token = claim.token != 0 && owner.token == claim.token;
    const bool has_ticket = claim.ticket != 0 && owner.ticket == claim.ticket && seat.joined_tick != MatchSeat::never;
    if (seat.status == SeatStatus::taken || (seat.status == SeatStatus::kept && !has_token && !has_ticket)) continue;
    const bool is_waiting = seat.joined_tick == MatchSeat::never && Inputs{world}.of({index}).present();
    choices.emplace_back(has_token                         ? 0
                         : seat.status == SeatStatus::kept ? 1
                         : has_ticket                      ? 2
                         : is_waiting                      ? 3
                                                           : 4,
                         index);
  }
  if (choices.size() < count) return std::nullopt;

  std::ranges::sort(choices);
  List<Player> players;
  for (const auto& [rank, index] : std::span{choices}.first(count)) {
    seats_[index].status = SeatStatus::taken;
    owners_[index].claim = {new_token, claim.ticket};
    players.push_back({index});
  }
  return players;
}

void Seating::release(const List<Player>& players, std::optional<double> kept_until) {
  for (const Player player : players) {
    seats_[player.index].status = kept_until ? SeatStatus::kept : SeatStatus::free;
    owners_[player.index].kept_until = kept_until.value_or(0);
  }
}

bool Seating::expire(double now) {
  bool any = false;
  for (std::size_t index = 0; index < seats_.size(); ++index) {
    if (seats_[index].status != SeatStatus::kept || now < owners_[index].kept_until) continue;
    seats_[index].status = SeatStatus::free;
    any = true;
  }
  return any;
}

}  // namespace orrery::online
