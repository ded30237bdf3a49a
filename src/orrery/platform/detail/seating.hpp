#pragma once

#include <optional>
#include <span>
#include <vector>

#include "orrery/platform/detail/hardware.hpp"
#include "orrery/platform/devices.hpp"

namespace orrery::detail {

/// Which seat each pad and each share of the keyboard plays for.
class Seating {
 public:
  Seating(Seats seats, std::size_t shares);

  std::uint32_t taken() const { return static_cast<std::uint32_t>(seats_.size()); }
  bool has_share(std::uint32_t seat, std::size_t share) const;
  bool has_pad(std::uint32_t seat, SDL_JoystickID pad) const { return taken() == 1 || seats_[seat].pad == pad; }

  /// Takes away the pads that are gone, and hands out those that are free.
  void update(std::span<const Pad> pads);
  /// A lone player keeps what they last played with when someone joins.
  void note_keyboard_use();
  void note_use(SDL_JoystickID pad);
  void join_by_keyboard();
  void join(SDL_JoystickID pad);

 private:
  struct Seat {
    std::optional<std::size_t> share{};
    std::optional<SDL_JoystickID> pad{};
    bool wants_pad = false;  ///< Whether it takes one that is free, without being asked.

    bool operator==(const Seat&) const = default;
  };

  bool is_free(SDL_JoystickID pad) const;
  std::optional<std::size_t> free_share() const;
  void note(const Seat& used);

  std::vector<Seat> seats_;
  std::uint32_t most_;
  std::size_t shares_;
  /// What the lone player last used, and before that.
  std::optional<Seat> last_used_, used_before_;
};

}  // namespace orrery::detail
