#include "orrery/platform/detail/seating.hpp"

#include <algorithm>

namespace orrery::detail {

Seating::Seating(Seats seats, std::size_t shares) : most_(seats.most), shares_(shares) {
  require(seats.taken >= 1 && seats.taken <= max_players, "there must be from 1 to max_players seats");
  while (taken() < seats.taken) seats_.push_back({.share = free_share(), .wants_pad = seats.taken > 1});
}

bool Seating::has_share(std::uint32_t seat, std::size_t share) const {
  // Whoever is alone at the keyboard has the whole of it.
  const auto typists = std::ranges::count_if(seats_, [](const Seat& other) { return other.share.has_value(); });
  return seats_[seat].share == share || (seats_[seat].share && typists == 1);
}

void Seating::update(std::span<const Pad> pads) {
  const auto is_gone = [&](const Seat& seat) { return seat.pad && std::ranges::count(pads, *seat.pad, &Pad::id) == 0; };
  for (Seat& seat : seats_) {
    if (is_gone(seat)) seat.pad.reset();
  }
  if (used_before_ && is_gone(*used_before_)) used_before_.reset();
  if (last_used_ && is_gone(*last_used_)) last_used_ = std::exchange(used_before_, {});

  for (const bool has_keys : {false, true}) {
    for (Seat& seat : seats_) {
      if (!seat.wants_pad || seat.pad || seat.share.has_value() != has_keys) continue;
      const auto pad = std::ranges::find_if(pads, [this](const Pad& other) { return is_free(other.id); });
      if (pad != pads.end()) seat.pad = pad->id;
    }
  }
}

void Seating::note_keyboard_use() { note({.share = 0}); }
void Seating::note_use(SDL_JoystickID pad) { note({.pad = pad, .wants_pad = true}); }

void Seating::note(const Seat& used) {
  if (last_used_ != used) used_before_ = std::exchange(last_used_, used);
}

void Seating::join_by_keyboard() {
  if (taken() >= most_) return;
  if (taken() == 1 && last_used_ && last_used_->pad) seats_[0] = *last_used_;
  if (const auto share = free_share()) seats_.push_back({.share = share});
}

void Seating::join(SDL_JoystickID pad) {
  if (taken() >= most_ || !is_free(pad)) return;
  if (taken() == 1) {
    // A newcomer may have tried the stick first. If no other device has been used, it is the lone player's own pad.
    const std::optional<Seat>& own = last_used_ && last_used_->pad == pad ? used_before_ : last_used_;
    if (!own) return note_use(pad);
    seats_[0] = *own;
  }
  seats_.push_back({.pad = pad, .wants_pad = true});
}

bool Seating::is_free(SDL_JoystickID pad) const {
  return std::ranges::none_of(seats_, [pad](const Seat& seat) { return seat.pad == pad; });
}

std::optional<std::size_t> Seating::free_share() const {
  for (std::size_t share = 0; share < shares_; ++share) {
    if (std::ranges::none_of(seats_, [share](const Seat& seat) { return seat.share == share; })) return share;
  }
  return std::nullopt;
}

}  // namespace orrery::detail
