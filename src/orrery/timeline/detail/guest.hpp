#pragma once

#include "orrery/timeline/detail/clock_follower.hpp"
#include "orrery/timeline/detail/peer.hpp"

namespace orrery::online {

/// A peer that follows a host: its clock, its word on who plays, and after a desync its world.
class Guest : public Peer {
 public:
  Guest(const Game& game, std::unique_ptr<Transport> transport, MatchOptions options);

  void set_ready(bool is_ready) override;
  void set_paused(bool is_paused) override;
  void leave() override;
  bool is_host() const override { return false; }
  MatchStatus status() const override;

 private:
  /// All that lasts as long as one connection.
  struct Visit {
    Visit(Guest& guest, ConnectionId connection);

    Link link;
    bool has_said_hello = false, has_world = false, has_caught_up = false, has_said_goodbye = false;
    std::optional<Welcome> welcome;
    std::optional<Ending> ending;
    std::optional<Goodbye> hosts_goodbye;
    Errors faults;  ///< Why this guest cannot stay.
    ClockFollower host_clock;
    bool is_clock_set = false;

    std::vector<Cue> missed_cues;
    std::optional<Blob> snapshot;
    std::optional<World> hosts_world;  ///< After a desync, until the confirmed one has come as far.
    std::uint32_t snapshots = 0;
    std::uint64_t unsent_checksum_tick = 0;
    std::optional<Mismatch> mismatch;
    bool is_astray = false;
    std::optional<DesyncReport> desync;  ///< While it waits for the host's world of that tick.
    Bytes evidence;
  };

  // guest.cpp: the connection.
  void receive(const TransportEvent& event) override;
  void before_ticks(float seconds) override;
  void after_ticks(float seconds) override;
  void share(Player player, const PlayerInput& input) override;
  std::uint64_t final_ticks() const override;
  void take_input(Player player, const PlayerInput& input);
  void take(const Protocol& protocol);
  void take(const Greeting& greeting);
  void take(const Welcome& welcome);
  void take(const SeatsOpened& opened);
  void take(const SeatClosed& closed);
  void take(const MatchLobby& lobby);
  void take(const Pace& pace);
  void take(const Pause& pause);
  void take(const Ending& ending);
  void take(const Notice& notice);
  void take(Goodbye& goodbye) { visit_->hosts_goodbye = std::move(goodbye); }
  void take(Snapshot& snapshot) { visit_->snapshot = std::move(snapshot.save); }
  void take(const Mismatch& mismatch) { visit_->mismatch = mismatch; }
  void take(const MissedCue& missed);
  void take(const Evidence& evidence);
  void dial();
  void lose_host(const std::string& reason);
  void say_goodbye();
  void part(std::string why, Errors errors = {});
  void keep_world();

  // guest_world.cpp: keeping up with the host's world.
  void take_up_snapshot();
  void catch_up();
  void follow_clock(float seconds);
  void send_checksums(bool is_last);
  void answer_mismatch();
  void conclude_desync();

  std::optional<ConnectionId> attempt_;
  double dial_at_ = 0, give_up_at_;
  std::string last_reason_;
  std::unique_ptr<Visit> visit_;
  std::uint64_t token_ = 0;
  bool is_ready_ = true, is_reconnecting_ = false, is_connection_lost_ = false;
  std::optional<double> leaving_since_;
  std::uint64_t delivered_ticks_ = no_tick;  ///< The host has this guest's inputs before it.
  std::string kept_save_;
};

}  // namespace orrery::online
