#pragma once

#include "orrery/timeline/detail/link.hpp"
#include "orrery/timeline/detail/local_inputs.hpp"
#include "orrery/timeline/detail/match_worlds.hpp"

namespace orrery::online {

/// What a host and a guest have in common: running the ticks that a clock says are due and that the inputs allow.
class Peer {
 public:
  Peer(const Game& game, std::unique_ptr<Transport> transport, MatchOptions options);
  Peer(const Peer&) = delete;
  virtual ~Peer() = default;

  void update(float seconds, OnlineMatch::InputSource source);

  // As OnlineMatch describes them.
  virtual void start() { fail("only the host can start a match"); }
  virtual void remove(std::uint32_t /*peer_id*/) { fail("only the host can remove a guest"); }
  virtual void set_ready(bool is_ready) = 0;
  virtual void set_paused(bool is_paused) = 0;
  virtual void leave() = 0;
  virtual bool is_host() const = 0;
  virtual MatchStatus status() const;

 protected:
  friend class orrery::OnlineMatch;

  /// So many of a guest's desyncs are written up; later ones are only told.
  static constexpr std::uint64_t most_desync_reports = 3;

  virtual void receive(const TransportEvent& event) = 0;
  /// Before and after the ticks of an update. `seconds` leaves out any long stall of this machine.
  virtual void before_ticks(float seconds) = 0;
  virtual void after_ticks(float seconds) = 0;
  /// Takes an input of a local player.
  virtual void share(Player player, const PlayerInput& input) = 0;
  /// The inputs before this tick are known, and the host has them.
  virtual std::uint64_t final_ticks() const { return book_.complete_ticks(); }

  void tell(MatchEvent::Kind kind, std::string text) { tell({kind, std::move(text)}); }
  void tell(MatchEvent event);
  void tell_of(const Pause& pause);
  /// From now on the clock decides which ticks are due.
  void go_live(double clock);
  void note_path(const PathMeter& path);
  /// All links must be gone.
  void end(std::string why, Errors errors = {});

  std::uint64_t shown_tick() const { return worlds_->shown().world().tick(); }
  std::uint64_t confirmed_tick() const { return worlds_->confirmed().tick(); }
  std::uint64_t limit_tick() const { return std::min(stop_tick_, pause_tick_); }
  double ticks_in(double seconds) const { return seconds * worlds_->confirmed().tick_rate(); }

  const Game& game_;
  MatchOptions options_;
  std::unique_ptr<Transport> transport_;
  double now_ = 0;
  bool has_ended_ = false;

  MatchLobby lobby_;
  std::uint32_t id_ = 0;
  List<Player> players_;
  InputBook book_;
  MatchRecording recording_;
  CorrectionWatcher watcher_;
  std::optional<MatchWorlds> worlds_;
  std::optional<LocalInputs> inputs_;

  bool is_live_ = false;
  double clock_ = 0;  ///< In ticks: the shown world is due to be at its whole part.
  double clock_speed_ = 1;
  /// No tick from either of these on is run, and there are no local inputs from the first on.
  std::uint64_t stop_tick_ = no_tick, pause_tick_ = no_tick;
  /// How long inputs may take between this peer and the furthest player.
  float reach_seconds_ = 0;
  std::optional<std::uint32_t> fixed_delay_;

  MatchStats stats_;
  Traffic traffic_;
  Errors errors_;
  std::uint64_t desync_reports_ = 0;

 private:
  void adapt_to_reach();
  void run_due_ticks(float seconds, OnlineMatch::InputSource source);
  bool run_tick();
  void confirm_tick();
  void keep_stats(float seconds);
  void tell_of_troubles();

  std::uint32_t wanted_delay_ = 0;
  float blend_ = 1;
  std::vector<MatchEvent> events_;
  double stats_since_ = 0;
  std::uint32_t deepest_rollback_ = 0;
  Traffic earlier_traffic_;
};

std::unique_ptr<Peer> make_host(World start, std::unique_ptr<Transport> transport, MatchOptions options);
std::unique_ptr<Peer> make_guest(const Game& game, std::unique_ptr<Transport> transport, MatchOptions options);

}  // namespace orrery::online
