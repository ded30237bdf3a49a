#pragma once

#include <deque>
#include <list>
#include <unordered_map>
#include <unordered_set>

#include "orrery/archive/detail/identity_watch.hpp"
#include "orrery/timeline/detail/peer.hpp"
#include "orrery/timeline/detail/seating.hpp"

namespace orrery::online {

/// The peer that all others talk to. It passes inputs on as they come, and alone decides on which ticks players join
/// and leave and the match pauses or ends. Each such tick is no earlier than its own next input, which no guest can
/// have confirmed, and the word of it goes ahead of that input in the same stream.
class Host : public Peer {
 public:
  Host(World start, std::unique_ptr<Transport> transport, MatchOptions options);

  void start() override;
  void remove(std::uint32_t peer_id) override;
  void set_ready(bool is_ready) override;
  void set_paused(bool is_paused) override { wish_for(is_paused, self_); }
  void leave() override;
  bool is_host() const override { return true; }

 private:
  /// No sound guest's inputs get so many ticks past the host's.
  static constexpr std::uint64_t furthest_ahead = 2 * (most_delay_ticks + most_rollback_ticks);

  enum class Stage : std::uint8_t { greeted, loading, in, leaving, gone };

  /// What the host knows of one connection.
  struct Visitor {
    Visitor(Host& host, ConnectionId connection);

    bool is_member() const { return stage == Stage::loading || stage == Stage::in; }

    Link link;
    Stage stage = Stage::greeted;
    double stage_since;
    std::optional<Hello> hello;  ///< Until it is answered.
    MatchPeer peer;
    Claim claim;
    bool is_return = false, is_seated = false;
    std::vector<CommandAllowance> allowances;  ///< For each of its players.
    float hold_up_seconds = 0;

    float reach = 0, told_reach = -1;
    double told_pace_at = 0;

    std::uint32_t snapshots = 0;
    std::deque<Checksums> unchecked;
    double checks_resume_at = 0;
    std::optional<DesyncReport> desync;  ///< While it waits for the guest's world.
  };

  struct Wish {
    bool is_paused;
    std::string by;
  };

  // host.cpp: the course of the match.
  void receive(const TransportEvent& event) override;
  void before_ticks(float seconds) override;
  void after_ticks(float seconds) override;
  void share(Player player, const PlayerInput& input) override { pass_on(player, input, nullptr); }
  void take_input(Visitor& from, Player player, const PlayerInput& input);
  void take_message(Visitor& from, Message& message);
  void pass_on(Player player, const PlayerInput& input, const Visitor* from);
  void broadcast(const Message& message, const Visitor* except = nullptr);
  void wish_for(bool is_paused, const MatchPeer& by);
  void grant_wish();
  void measure_reach(float seconds);
  void share_news();
  void end_if_over();
  std::uint64_t next_tick() const { return inputs_ ? inputs_->next_tick() : confirmed_tick(); }

  // host_guests.cpp: who comes and goes.
  void greet(ConnectionId connection);
  void note_identity(const List<Fingerprint>& parts);
  void take_hello(Visitor& visitor, const Hello& hello);
  /// Returns false while it cannot yet tell whether there is one.
  bool drop_former_self(const Visitor& visitor);
  void admit(Visitor& visitor);
  void send_missed_cues(Visitor& visitor, std::uint64_t from_tick);
  void send_inputs_so_far(Visitor& visitor, Welcome welcome);
  void let_in(Visitor& visitor);
  void open_seats(const List<Player>& players, std::uint64_t tick, Visitor* owner);
  void seat(Visitor& visitor, std::uint64_t tick);
  void watch(Visitor& visitor, float seconds);
  /// Its players leave. `how` follows its name in a message.
  void unseat(Visitor& visitor, const std::string& how, bool keeps_seats);
  /// The first lets it come back; the second tells it why it may not.
  void drop(Visitor& visitor, const std::string& how, bool keeps_seats = true);
  void expel(Visitor& visitor, const std::string& why);
  void remember(const Visitor& visitor, std::string refusal);
  void announce(bool is_arrival, const std::string& text);
  static std::string title_of(const MatchPeer& peer);

  // host_checks.cpp: checksums and desyncs.
  void take_checksums(Visitor& from, Checksums checksums);
  void compare_checksums(Visitor& visitor);
  void mend(Visitor& visitor, std::uint64_t tick);
  void conclude_desync(Visitor& visitor);
  void send_snapshot(Visitor& visitor);

  MatchPeer self_;
  Seating seating_;
  std::list<Visitor> visitors_;
  std::uint32_t last_id_ = 0;
  double admitted_at_ = -1;
  /// Those who have gone, by token, with why they may not come back if that is so.
  std::unordered_map<std::uint64_t, std::string> gone_;

  archive::IdentityWatch identity_watch_;
  Identity identity_;
  std::unordered_set<std::uint64_t> identity_parts_;

  bool has_lobby_changed_ = true;
  double told_lobby_at_ = -1;
  std::optional<Wish> wish_;
  double granted_wish_at_ = -1;
  Pause pause_;
  bool is_end_planned_ = true, is_leaving_ = false;
  std::optional<double> over_since_;
};

}  // namespace orrery::online
