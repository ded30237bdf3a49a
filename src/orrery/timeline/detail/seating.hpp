#pragma once

#include <optional>
#include <vector>

#include "orrery/timeline/lobby.hpp"

namespace orrery {
class World;
}

namespace orrery::online {

/// How the host knows someone who comes back. 0 stands for none.
struct Claim {
  std::uint64_t token = 0;   ///< The secret that the host gave them.
  std::uint64_t ticket = 0;  ///< The hash of their `MatchOptions::ticket`.
};

/// Hands out a match's seats, and keeps them for those who drop.
class Seating {
 public:
  /// It keeps `seats` up to date.
  Seating(List<MatchSeat>& seats, std::uint32_t count);

  /// The claimant's own seats go first, then those of players who stand in the world with no peer, and then the lowest.
  /// Nothing if there are too few.
  std::optional<List<Player>> take(std::uint32_t count, Claim claim, std::uint64_t new_token, const World& world);
  /// With a time, they are kept until then.
  void release(const List<Player>& players, std::optional<double> kept_until);
  /// Frees those whose time is up, and returns whether there were any.
  bool expire(double now);

 private:
  struct Owner {
    Claim claim;
    double kept_until = 0;
  };

  List<MatchSeat>& seats_;
  std::vector<Owner> owners_;  ///< The latest of each seat.
};

}  // namespace orrery::online
