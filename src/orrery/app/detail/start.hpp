#pragma once

#include "orrery/app/detail/launch.hpp"

namespace orrery::app {

/// The save that `--load` names, or else a new world.
World starting_world(const Launch& launch, bool in_window);
/// What to show behind the title, or before a match has a scene: the game as it is one tick into solo play.
World backdrop_of(const Game& game);
/// Throws WrongUsage if `--seed` or `--players` contradicts a loaded world.
void require_fit(const Request& request, const World& loaded);

/// Who plays at this machine: those who are in the world, or where there is no one, as many as `--players` says.
class LocalPlayers {
 public:
  LocalPlayers(const World& world, const Request& request);

  /// How many seats that takes, counting any that a player has left.
  std::uint32_t seats() const { return static_cast<std::uint32_t>(is_taken_.size()); }
  /// They join, as do those who have dropped in to make up `all_seats`. They hold nothing, unless they are bots.
  TickInput input(const World& world, std::uint32_t all_seats) const;

 private:
  List<bool> is_taken_;
  bool are_bots_;
};

}  // namespace orrery::app
