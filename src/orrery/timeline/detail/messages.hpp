#pragma once

#include <variant>

#include "orrery/archive/bytes.hpp"
#include "orrery/archive/identity.hpp"
#include "orrery/timeline/lobby.hpp"

// All that a host and a guest say to each other, besides inputs.

namespace orrery::online {

/// Raise it with any change here, or in how links, inputs or values are coded.
inline constexpr std::uint32_t protocol_version = 1;

inline constexpr std::uint32_t most_delay_ticks = 120, most_rollback_ticks = 60;
inline constexpr std::uint64_t no_tick = UINT64_MAX;

using Blob = List<std::uint8_t>;

inline ByteView view_of(const Blob& blob) { return std::as_bytes(std::span{blob.data(), blob.size()}); }

inline Blob blob_of(ByteView bytes) {
  Blob blob;
  blob.append({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
  return blob;
}

// From the host.

/// It comes first, and keeps its form in every version.
struct Protocol {
  std::uint32_t version = protocol_version;
};
ORRERY_DESCRIBE(Protocol, version);

/// The first asks for a Hello. Later ones hold the content that the host has read since.
struct Greeting {
  Identity identity;
};
ORRERY_DESCRIBE(Greeting, identity);

/// The guest is in. Inputs follow from the tick of the Snapshot that is on its way.
struct Welcome {
  std::uint32_t id = 0;
  std::uint64_t token = 0;  ///< A secret with which to come back.
  bool is_return = false;
  MatchMode mode = MatchMode::rollback;
  bool fixes_delay = false;
  std::uint32_t delay_ticks = 0;
  std::uint64_t tick = 0;
  std::uint64_t complete_ticks = 0;  ///< The host has all inputs before this.
  List<Player> players;              ///< The guest's own, once they are opened.
  List<Player> open;                 ///< Those whose inputs follow.
};
ORRERY_DESCRIBE(Welcome, id, token, is_return, mode, fixes_delay, (delay_ticks, range(0, most_delay_ticks)), tick,
                complete_ticks, players, open);

/// One that waited for a tick which a returning guest played, but never got to confirm. They come before the Snapshot.
struct MissedCue {
  Blob value;
  std::uint64_t key = 0, tick = 0;
};
ORRERY_DESCRIBE(MissedCue, value, key, tick);

struct Snapshot {
  Blob save;
};
ORRERY_DESCRIBE(Snapshot, save);

/// These players have inputs from that tick on.
struct SeatsOpened {
  List<Player> players;
  std::uint64_t tick = 0;
  bool are_yours = false;
};
ORRERY_DESCRIBE(SeatsOpened, players, tick, are_yours);

struct SeatClosed {
  Player player;
};
ORRERY_DESCRIBE(SeatClosed, player);

struct Pace {
  float reach_seconds = 0;       ///< How long inputs may take between this guest and the furthest player.
  List<std::uint32_t> pings_ms;  ///< Of the lobby's peers.
};
ORRERY_DESCRIBE(Pace, (reach_seconds, range(0, 10)), pings_ms);

struct Pause {
  std::uint64_t tick = no_tick;  ///< With none, play goes on.
  Text by;
};
ORRERY_DESCRIBE(Pause, tick, by);

struct Ending {
  std::uint64_t tick = 0;
  bool is_planned = false;  ///< By the host's `last_tick`.
};
ORRERY_DESCRIBE(Ending, tick, is_planned);

/// A Snapshot follows, and then perhaps Evidence.
struct Mismatch {
  std::uint64_t tick = 0;  ///< The first that differs, as a world's tick.
  std::uint64_t evidence_tick = no_tick;
};
ORRERY_DESCRIBE(Mismatch, tick, evidence_tick);

struct Notice {
  bool is_arrival = false;
  Text text;
};
ORRERY_DESCRIBE(Notice, is_arrival, text);

// From a guest.

struct Hello {
  Text name;
  std::uint32_t players = 0;
  bool is_ready = true;
  std::uint64_t token = 0, ticket = 0;
  std::uint64_t confirmed_tick = no_tick;  ///< Of one that returns.
};
ORRERY_DESCRIBE(Hello, name, (players, range(0, max_match_players)), is_ready, token, ticket, confirmed_tick);

struct CaughtUp {};
ORRERY_DESCRIBE(CaughtUp);

struct Ready {
  bool is_ready = true;
};
ORRERY_DESCRIBE(Ready, is_ready);

struct PauseWish {
  bool is_paused = false;
};
ORRERY_DESCRIBE(PauseWish, is_paused);

/// The low halves of the checksums of some confirmed ticks in a row.
struct Checksums {
  std::uint32_t snapshots = 0;  ///< How many the guest has taken up on this link.
  std::uint64_t first_tick = 0;
  Blob halves;
};
ORRERY_DESCRIBE(Checksums, snapshots, first_tick, halves);

// From either.

/// The sender's world at a desync.
struct Evidence {
  Blob save;
};
ORRERY_DESCRIBE(Evidence, save);

/// With no faults, a guest's asks for the host's in return, which comes once its checksums have been compared.
struct Goodbye {
  List<Text> faults;
};
ORRERY_DESCRIBE(Goodbye, faults);

/// Between links: so many bytes of bulk have come.
struct BulkTaken {
  std::uint64_t bytes = 0;
};
ORRERY_DESCRIBE(BulkTaken, bytes);

using Message = std::variant<Protocol, Greeting, Welcome, Snapshot, SeatsOpened, SeatClosed, MatchLobby, Pace, Pause,
                             Ending, Mismatch, Notice, Hello, CaughtUp, Ready, PauseWish, Checksums, Evidence, Goodbye,
                             BulkTaken, MissedCue>;

}  // namespace orrery::online
