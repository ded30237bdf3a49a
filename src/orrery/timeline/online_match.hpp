#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "orrery/archive/identity.hpp"
#include "orrery/archive/key.hpp"
#include "orrery/timeline/lobby.hpp"
#include "orrery/timeline/transport.hpp"
#include "orrery/world/input.hpp"
#include "orrery/world/world.hpp"

namespace orrery {

namespace online {
class Peer;
}

struct MatchOptions {
  // The host's decide these.

  /// It starts once so many players are in and ready; more may join later. With 0 it waits for `OnlineMatch::start`.
  std::uint32_t players = 2;
  MatchMode mode = MatchMode::rollback;
  std::uint32_t most_spectators = 16;
  /// Content for the handshake to compare, as `fingerprints_of_folder` gives it. Whatever else the simulation reads is
  /// compared when the host first reads it.
  List<Fingerprint> content{};

  // Each peer has its own.

  std::string name{};
  /// How many play at this machine. A guest with none is a spectator; the host needs at least one.
  std::uint32_t local_players = 1;
  /// What each of them joins with, for `Game::on_join`.
  Any brings{};
  /// They play as `bot_input` says, so the match goes as a solo game of bots with that seed does.
  bool bots = false;
  /// A fixed input delay in place of the adaptive one, up to 120. The host's holds for guests that give none.
  std::optional<std::uint32_t> delay_ticks{};
  /// The furthest that a rollback may go, up to 60. What lag it cannot hide becomes input delay.
  std::uint32_t most_rollback_ticks = 16;
  /// This peer leaves once the world's tick is this, and confirmed.
  std::optional<std::uint64_t> last_tick{};
  /// How long another peer may be silent, or hold the match up, before its connection is closed.
  float timeout_seconds = 5;
  /// How long after it last heard the host a guest goes on trying to get back, and the host keeps its seats.
  float rejoin_seconds = 25;
  /// Any text that is the same when this player runs the game again, so that they get their seats back after a crash.
  std::string ticket{};

  /// A file to record the confirmed ticks to. A replay cannot skip ticks, so after a reconnection or a desync the
  /// file begins anew, and the earlier part is kept beside it as NAME.part1.replay and so on.
  std::string record{};
  /// Where desyncs are written up, and where a guest saves the world when the host goes. With none, nothing is written.
  std::string folder = ".";
  std::optional<Key> save_key{};  ///< Encrypts those saves.
};

enum class MatchStatus : std::uint8_t {
  connecting,
  lobby,        ///< Waiting for the match to start.
  catching_up,  ///< A guest of a match that has started is getting its world.
  playing,
  paused,
  reconnecting,  ///< A guest has lost the host. The world stands at the last confirmed tick.
  ended,
};

/// Something to tell the player.
struct MatchEvent {
  enum class Kind : std::uint8_t {
    arrived,      ///< A peer has come into the match or its lobby.
    departed,     ///< One has left it, or been dropped.
    turned_away,  ///< The host would not, or could not, take someone.
    started,
    paused,
    resumed,
    host_lost,
    reconnected,
    desync,
    saved,    ///< The host has gone, and the last confirmed tick is in a file.
    warning,  ///< Such as a file that could not be written.
    ended,
  };

  Kind kind;
  std::string text;    ///< In full, and safe to print. That of a desync has several lines.
  std::string path{};  ///< The save, or the folder of a desync.
};

struct MatchStats {
  /// These are of a guest's connection to the host, or the worst of the host's.
  float ping_seconds = 0, jitter_seconds = 0;
  float loss = 0;  ///< From 0 to 1, in the worse direction.
  /// Over all connections, with headers, in the last second or so.
  float bytes_sent_per_second = 0, bytes_received_per_second = 0;

  std::uint32_t delay_ticks = 0;           ///< From an input being read to the tick that takes it.
  std::uint32_t rollback_limit_ticks = 0;  ///< How far it would run on guesses before it waits.
  std::uint32_t rollback_ticks = 0;        ///< The deepest rollback in the last second or so.
  float ticks_ahead = 0;                   ///< Of the host's clock.
  bool is_waiting = false;                 ///< For another peer's inputs.

  // Since the start.
  std::uint64_t rollbacks = 0, ticks_rerun = 0, desyncs = 0;
  std::uint64_t bytes_sent = 0, bytes_received = 0;
  double seconds_waited = 0;
};

/// One peer's part in an online game. It runs the game's ticks, and needs only to be told the time:
///
///     OnlineMatch match = OnlineMatch::host(game.start({.seed = 7}), std::move(transport), {.players = 2});
///     while (match.status() != MatchStatus::ended) {
///       match.update(seconds, [&](std::uint32_t seat, Player, PlayerInput& input) { input.frame = read(seat); });
///       if (match.has_world()) draw(match.world(), match.previous(), match.blend(), match.cues());
///       match.clear_cues();
///     }
///
/// It adds no encryption to the transport. The Game must outlive it. Destroying it without `leave` looks to the others
/// like a lost connection.
class OnlineMatch {
 public:
  /// Fills in the input of one local player. `seat` counts them from 0.
  using InputSource = Delegate<void(std::uint32_t seat, Player player, PlayerInput& input)>;

  /// The world may be new or loaded. Players who are in it stay, and their seats are handed out first.
  static OnlineMatch host(World start, std::unique_ptr<Transport> transport, MatchOptions options = {});
  static OnlineMatch join(const Game& game, std::unique_ptr<Transport> transport, MatchOptions options = {});

  OnlineMatch(OnlineMatch&&) noexcept;
  OnlineMatch& operator=(OnlineMatch&&) noexcept;
  ~OnlineMatch();

  /// Call it at least once a frame, whatever its status, with the real time since the last call. It receives, runs the
  /// ticks that are due, and sends. `source` is called once for each local player before each new tick of `world()`.
  /// A Fault in the game's systems comes out of it, as in solo play.
  void update(float seconds, InputSource source = {});

  /// Of the host: starts the match with whoever is in the lobby.
  void start();
  /// The match does not start by itself while a player's peer is not ready. Each is, until it says otherwise.
  void set_ready(bool is_ready);
  /// Any player may ask. Every peer stops on the same tick, a moment later.
  void set_paused(bool is_paused);
  /// Of the host: closes a guest's connection, and frees its seats.
  void remove(std::uint32_t peer_id);
  /// Goes on updating until the status is `ended`, which takes a round trip or two. The host's leaving ends the match.
  void leave();

  MatchStatus status() const;
  /// Why it ended, if that was not by `leave`, `last_tick` or the host's leaving; and any failure of `record`'s file.
  const Errors& errors() const;
  bool is_host() const;
  const MatchLobby& lobby() const;
  /// This peer's `MatchPeer::id`, and its players, once the host has taken it.
  std::uint32_t own_id() const;
  std::span<const Player> local_players() const;
  const MatchStats& stats() const;
  /// What has happened since the last call: at most the latest 256 things.
  std::vector<MatchEvent> take_events();

  /// A guest has none until the host's has come. The references below last until the next `update`.
  bool has_world() const;
  /// For drawing. With rollback, its latest ticks rest on guesses.
  const World& world() const;
  const World& previous() const;
  /// How far to interpolate from `previous` to `world`.
  float blend() const;
  /// The latest world that rests on no guess. This is the one to save. In lockstep it is `world()`, and a guest that
  /// is cut off takes back its last few ticks if the host never got their inputs.
  const World& confirmed() const;
  /// They gather until they are cleared. None comes twice, and ticks that a guest catches up on bring none.
  std::span<const Cue> cues() const;
  void clear_cues();

  /// For smoothing: around each correction, these get `world()` as it was and as it now is, at the same tick.
  void on_correction(std::function<void(const World&)> before, std::function<void(const World&)> after);

 private:
  explicit OnlineMatch(std::unique_ptr<online::Peer> peer);

  std::unique_ptr<online::Peer> peer_;
};

}  // namespace orrery
