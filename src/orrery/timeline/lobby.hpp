#pragma once

#include <cstdint>

#include "orrery/core/text.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {

inline constexpr std::uint32_t max_match_players = 16;

enum class MatchMode : std::uint8_t {
  rollback,  ///< Ticks run at once on a guess at the others' inputs, and again where the guess was wrong.
  lockstep,  ///< Inputs are delayed until everyone has them.
};
ORRERY_DESCRIBE(MatchMode, rollback, lockstep);

/// One machine in a match.
struct MatchPeer {
  std::uint32_t id = 0;       ///< The host's is 0. One that returns gets a new id.
  Text name;                  ///< Valid UTF-8 without control characters, at most 64 bytes. It may be empty.
  List<Player> players;       ///< A spectator has none.
  bool has_world = false;     ///< It has been sent the world, and has caught up.
  bool is_ready = true;       ///< As `OnlineMatch::set_ready`.
  std::uint32_t ping_ms = 0;  ///< Its round trip to the host.
};
ORRERY_DESCRIBE(MatchPeer, id, name, players, has_world, is_ready, ping_ms);

enum class SeatStatus : std::uint8_t {
  free,
  taken,
  kept,  ///< For a player whose connection was lost.
};
ORRERY_DESCRIBE(SeatStatus, free, taken, kept);

/// A player's place in a match.
struct MatchSeat {
  static constexpr std::uint64_t never = UINT64_MAX;

  SeatStatus status = SeatStatus::free;
  /// The ticks whose inputs hold the latest join and the latest leave. All peers agree on them.
  std::uint64_t joined_tick = never, left_tick = never;
};
ORRERY_DESCRIBE(MatchSeat, status, joined_tick, left_tick);

/// Who is in a match, as the host last told.
struct MatchLobby {
  MatchMode mode = MatchMode::rollback;
  std::uint32_t players_wanted = 0;  ///< As `MatchOptions::players`.
  bool has_started = false;
  List<MatchPeer> peers;  ///< The host is first.
  List<MatchSeat> seats;  ///< By Player::index, as many as the match can take.

  /// Of all the peers.
  std::uint32_t player_count() const {
    std::uint32_t count = 0;
    for (const MatchPeer& peer : peers) count += static_cast<std::uint32_t>(peer.players.size());
    return count;
  }
};
ORRERY_DESCRIBE(MatchLobby, mode, players_wanted, has_started, peers, seats);

}  // namespace orrery
