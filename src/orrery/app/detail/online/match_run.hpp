#pragma once

#include <chrono>
#include <memory>
#include <span>

#include "orrery/app/detail/launch.hpp"
#include "orrery/app/detail/online/network_overlay.hpp"
#include "orrery/app/online_play.hpp"

namespace orrery::app {

/// A match in real time, with or without a window, and the engine's side of OnlinePlay.
class MatchRun {
 public:
  using Wish = OnlinePlay::Wish;

  /// These fill in what every match of this program has alike. A host prints the lines that scripts wait for.
  static Result<std::unique_ptr<MatchRun>> host(const Launch& launch, World start, HostRequest request);
  static Result<std::unique_ptr<MatchRun>> join(const Launch& launch, JoinRequest request);

  /// What the view has asked to host or join since the last call.
  static std::unique_ptr<Wish> take_wish(OnlinePlay& online) { return std::move(online.wish_); }
  /// Tells the view that there is no match now, and why if that is a failure.
  static void report_end(OnlinePlay& online, const Errors& errors, std::string text);

  MatchRun(const Launch& launch, OnlineMatch opened, Invitation invitation = {}, bool shows_key = false);
  MatchRun(const MatchRun&) = delete;
  ~MatchRun();

  /// Obeys the view and any signal to stop, runs the match up to now, and prints its events.
  void update(OnlineMatch::InputSource source = {});
  void leave();
  void offer_idle_input(const IdleInput& input) const;

  bool is_leaving() const { return is_leaving_; }
  bool has_ended() const { return match.status() == MatchStatus::ended; }
  /// Those of the latest `update`.
  std::span<const MatchEvent> events() const { return events_; }
  /// What the `ended` event said.
  const std::string& last_words() const { return last_words_; }
  /// How long the match has been held up by another peer.
  float seconds_held_up() const { return seconds_held_up_; }
  const Invitation& invitation() const { return online_.invitation(); }
  /// Whether the invite may be printed and drawn. A key that the user chose may be one that they use again.
  bool shows_key() const { return shows_key_; }
  /// Whether the match has a world that is fit for the game's view, which may count on there being a player.
  bool has_scene() const { return has_scene_ && match.has_world(); }
  /// The local players who have joined the world.
  List<Player> present_players() const;

  /// Prints the last two lines if there is a world, and then fails on `errors` and on any desync.
  void conclude(Errors errors) const;

  OnlineMatch match;
  NetworkOverlay network;

 private:
  using Clock = std::chrono::steady_clock;

  void tell(const MatchEvent& event);

  OnlinePlay& online_;
  Clock::time_point updated_at_ = Clock::now();
  std::vector<MatchEvent> events_;
  std::string last_words_;
  float seconds_held_up_ = 0;
  bool shows_key_, is_leaving_ = false, has_scene_ = false;
};

}  // namespace orrery::app
