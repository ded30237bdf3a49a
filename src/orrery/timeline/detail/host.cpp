// The course of a match, as its host steers it.

#include "orrery/timeline/detail/host.hpp"

#include <algorithm>

#include "orrery/archive/detail/printable.hpp"
#include "orrery/world/game.hpp"

namespace orrery::online {

std::unique_ptr<Peer> make_host(World start, std::unique_ptr<Transport> transport, MatchOptions options) {
  return std::make_unique<Host>(std::move(start), std::move(transport), std::move(options));
}

Host::Host(World start, std::unique_ptr<Transport> transport, MatchOptions options)
    : Peer(start.game(), std::move(transport), std::move(options)),
      seating_(lobby_.seats, std::min(max_match_players, game_.settings.max_players)),
      identity_watch_(game_),
      identity_{.game = game_.name, .game_version = game_.version} {
  require(options_.local_players > 0, "the host needs a player of its own");
  require(options_.players <= lobby_.seats.size(), "players is more than the game or a match can take");
  require(options_.most_spectators <= 128, "most_spectators may be at most 128");
  require(stop_tick_ >= start.tick(), "last_tick is before the world's tick");
  book_ = InputBook{start.tick()};
  worlds_.emplace(std::move(start), recording_, watcher_);
  players_ = *seating_.take(options_.local_players, {}, 0, worlds_->confirmed());
  self_ = {.name = options_.name, .players = players_, .has_world = true};
  lobby_.mode = options_.mode;
  lobby_.players_wanted = options_.players;
  note_identity(identity_of(game_).parts);
  note_identity(options_.content);
  share_news();
}

void Host::receive(const TransportEvent& event) {
  using enum TransportEvent::Kind;
  if (event.kind == opened) return greet(event.connection);
  const auto from = std::ranges::find_if(visitors_, [&](const Visitor& visitor) {
    return visitor.link.connection() == event.connection && visitor.stage != Stage::gone;
  });
  if (from == visitors_.end()) {
    // Connection 0 is the transport's own way to the world, such as a relay.
    const std::string reason = archive::printable(event.reason);
    if (event.kind == refused && event.connection != 0)
      tell(MatchEvent::Kind::turned_away, "someone was turned away: " + reason);
    if (event.kind == message || event.connection != 0) return;
    if (event.kind == closed || lobby_.has_started) return tell(MatchEvent::Kind::warning, reason);
    visitors_.clear();
    return end(reason, {{.message = reason}});
  }
  if (event.kind != message) return drop(*from, "lost the connection");

  Visitor& visitor = *from;
  try {
    visitor.link.receive(
        event, now_,
        {[this, &visitor](Player player, const PlayerInput& input) { take_input(visitor, player, input); },
         [this, &visitor](Message& taken) { take_message(visitor, taken); }});
  } catch (const Fault& fault) {
    expel(visitor, "it sent what no sound game would: " + archive::printable(fault.what()));
  }
}

void Host::take_input(Visitor& from, Player player, const PlayerInput& input) {
  if (from.stage >= Stage::leaving) return;
  const Player* own = std::ranges::find(from.peer.players, player);
  require(from.is_seated && own != from.peer.players.end(), "an input is for another's player");
  require(book_.next_tick(player) <= next_tick() + furthest_ahead, "an input is for the far future");

  CommandAllowance& allowance = from.allowances[static_cast<std::size_t>(own - from.peer.players.begin())];
  allowance.begin_tick();
  std::size_t cost = CommandAllowance::cost_of(input.brings);
  for (const Any& command : input.commands) cost += CommandAllowance::cost_of(command);
  require(allowance.spend(cost), "there are too many commands");

  // So a guest is dropped only if it holds the match to under a tenth of its speed.
  from.hold_up_seconds = math::max(from.hold_up_seconds - 10 * worlds_->confirmed().dt(), 0.0F);
  pass_on(player, input, &from);
}

void Host::take_message(Visitor& from, Message& message) {
  if (from.stage == Stage::gone) return;
  if (const auto* goodbye = std::get_if<Goodbye>(&message)) {
    if (goodbye->faults.empty()) return unseat(from, "left", false);
    std::string faults;
    for (const Text& fault : goodbye->faults) faults += (faults.empty() ? "" : "; ") + archive::printable(fault);
    faults = archive::printable(faults, 2000);
    if (from.stage == Stage::greeted) tell(MatchEvent::Kind::turned_away, "someone could not join: " + faults);
    return drop(from, "left: " + faults, false);
  }
  if (const auto* hello = std::get_if<Hello>(&message)) return take_hello(from, *hello);
  if (const auto* wish = std::get_if<PauseWish>(&message)) {
    if (from.is_seated) wish_for(wish->is_paused, from.peer);
    return;
  }
  if (const auto* ready = std::get_if<Ready>(&message)) {
    // Telling of it once the match is under way would only take room from the inputs.
    from.peer.is_ready = ready->is_ready;
    has_lobby_changed_ = has_lobby_changed_ || (from.is_member() && !is_live_);
    return;
  }

  require(from.stage != Stage::greeted, "it did not say hello");
  if (std::holds_alternative<CaughtUp>(message)) return let_in(from);
  if (auto* checksums = std::get_if<Checksums>(&message)) return take_checksums(from, std::move(*checksums));
  const auto* evidence = std::get_if<Evidence>(&message);
  require(evidence != nullptr, "a message is out of place");
  if (from.desync) from.desync->guest_save.assign(view_of(evidence->save).begin(), view_of(evidence->save).end());
  from.link.most_bulk_bytes = Link::usual_bulk_bytes;
  conclude_desync(from);
}

void Host::pass_on(Player player, const PlayerInput& input, const Visitor* from) {
  book_.add(player, input);
  for (Visitor& visitor : visitors_) {
    if (visitor.is_member() && &visitor != from) visitor.link.send_input(player, input);
  }
}

void Host::broadcast(const Message& message, const Visitor* except) {
  for (Visitor& visitor : visitors_) {
    if (visitor.is_member() && &visitor != except) visitor.link.send_quick(message);
  }
}

void Host::set_ready(bool is_ready) {
  self_.is_ready = is_ready;
  has_lobby_changed_ = true;
}

void Host::start() {
  if (has_ended_ || std::exchange(lobby_.has_started, true)) return;
  const std::uint64_t tick = confirmed_tick();
  open_seats(players_, tick, nullptr);
  inputs_.emplace(worlds_->confirmed(), players_, tick, options_);
  for (Visitor& visitor : visitors_) {
    if (visitor.stage == Stage::in) seat(visitor, tick);
  }
  told_lobby_at_ = -1;
  // The clock stands back for as long as the word takes to get round.
  go_live(static_cast<double>(tick) - ticks_in(reach_seconds_));
  tell(MatchEvent::Kind::started, "the match has started");
}

void Host::wish_for(bool is_paused, const MatchPeer& by) {
  if (!is_leaving_) wish_ = {is_paused, title_of(by)};
}

void Host::grant_wish() {
  constexpr double shortest_gap = 0.1;
  if (!wish_ || now_ - granted_wish_at_ < shortest_gap) return;
  const Wish wish = *std::exchange(wish_, std::nullopt);
  if (!is_live_ || wish.is_paused == (pause_tick_ != no_tick)) return;
  granted_wish_at_ = now_;
  const double reach = ticks_in(reach_seconds_);
  if (shown_tick() >= pause_tick_) go_live(clock_ - reach);
  pause_tick_ = wish.is_paused ? std::max(next_tick(), shown_tick() + static_cast<std::uint64_t>(reach) + 2) : no_tick;
  broadcast(pause_ = {pause_tick_, wish.by});
  tell_of(pause_);
}

void Host::leave() {
  // The inputs that have been given must still be run.
  wish_for(false, self_);
  if (has_ended_ || std::exchange(is_leaving_, true) || (is_live_ && next_tick() >= stop_tick_)) return;
  stop_tick_ = next_tick();
  is_end_planned_ = false;
  if (is_live_) broadcast(Ending{stop_tick_, false});
}

void Host::measure_reach(float seconds) {
  // The two furthest players, since the furthest from the first is the second.
  const Visitor *furthest = nullptr, *second = nullptr;
  for (Visitor& visitor : visitors_) {
    constexpr float seconds_to_fall = 2;
    const float reach = visitor.link.reach();
    const bool follows = reach > visitor.reach || !visitor.is_seated;
    visitor.reach += (reach - visitor.reach) * (follows ? 1 : seconds / seconds_to_fall);
    if (visitor.stage != Stage::in || visitor.peer.players.empty()) continue;
    if (!second || visitor.reach > second->reach) second = &visitor;
    if (!furthest || visitor.reach > furthest->reach) std::swap(furthest, second);
  }
  reach_seconds_ = furthest ? furthest->reach : 0;

  const auto margin_of = [](const Visitor& visitor) {
    return math::max(visitor.reach - visitor.link.path().round_trip() / 2, 0.0F);
  };
  for (Visitor& visitor : visitors_) {
    // Both legs of the way from one guest to another are seldom at their worst together.
    const Visitor* other = &visitor == furthest ? second : furthest;
    const float reach =
        visitor.reach + (other ? other->reach - 0.6F * math::min(margin_of(visitor), margin_of(*other)) : 0);
    const bool is_due = math::abs(reach - visitor.told_reach) > 0.008F || now_ - visitor.told_pace_at > 2;
    if (!visitor.is_member() || !is_due) continue;
    Pace pace{visitor.told_reach = reach};
    // They go by places in the lobby that the guest has been told of.
    for (std::size_t i = 0; i < lobby_.peers.size() && !has_lobby_changed_; ++i)
      pace.pings_ms.push_back(lobby_.peers[i].ping_ms);
    visitor.link.send_quick(pace);
    visitor.told_pace_at = now_;
  }
}

void Host::share_news() {
  constexpr double shortest_gap = 0.1;
  for (Visitor& visitor : visitors_) {
    visitor.peer.ping_ms = static_cast<std::uint32_t>(math::to_int(visitor.link.path().round_trip() * 1000));
    MatchPeer* listed = std::ranges::find(lobby_.peers, visitor.peer.id, &MatchPeer::id);
    if (visitor.is_member() && listed != lobby_.peers.end()) listed->ping_ms = visitor.peer.ping_ms;
  }
  if (has_lobby_changed_) {
    lobby_.peers = {self_};
    for (const Visitor& visitor : visitors_) {
      if (visitor.is_member()) lobby_.peers.push_back(visitor.peer);
    }
  }
  if (has_lobby_changed_ && now_ - told_lobby_at_ >= shortest_gap) {
    broadcast(lobby_);
    has_lobby_changed_ = false;
    told_lobby_at_ = now_;
  }
  note_identity(identity_watch_.take());
}

void Host::before_ticks(float seconds) {
  measure_reach(seconds);
  grant_wish();
  if (seating_.expire(now_)) has_lobby_changed_ = true;
  if (lobby_.has_started || options_.players == 0 || !is_end_planned_) return;

  std::size_t players = players_.size();
  bool are_ready = self_.is_ready;
  for (const Visitor& visitor : visitors_) {
    if (visitor.stage != Stage::in || visitor.peer.players.empty()) continue;
    players += visitor.peer.players.size();
    constexpr double doubtful_silence = 1;
    are_ready = are_ready && visitor.peer.is_ready && now_ - visitor.link.answered_at() < doubtful_silence;
  }
  if (are_ready && players >= options_.players) start();
}

void Host::after_ticks(float seconds) {
  book_.forget_before(confirmed_tick());
  for (Visitor& visitor : visitors_) {
    compare_checksums(visitor);
    watch(visitor, seconds);
  }
  visitors_.remove_if([](const Visitor& visitor) { return visitor.stage == Stage::gone; });
  share_news();
  const std::uint32_t players = lobby_.player_count();
  for (Visitor& visitor : visitors_) {
    visitor.link.transmit(now_, players - std::min<std::uint32_t>(players, visitor.peer.players.size()), clock_);
    if (visitor.is_member()) note_path(visitor.link.path());
  }
  end_if_over();
}

void Host::end_if_over() {
  if (confirmed_tick() < stop_tick_ || (!is_live_ && is_end_planned_)) return;
  if (!over_since_) over_since_ = now_;
  // The guests still need its inputs, and their last checksums are still to be compared.
  const bool is_needed =
      std::ranges::any_of(visitors_, [](const Visitor& visitor) { return visitor.stage != Stage::greeted; });
  if (is_live_ && is_needed && now_ - *over_since_ < 2 * options_.timeout_seconds) return;
  for (Visitor& visitor : visitors_) {
    conclude_desync(visitor);
    visitor.link.send_bulk(Goodbye{});
    visitor.link.close();
  }
  visitors_.clear();
  end(concat("the match ended at tick ", confirmed_tick()));
}

}  // namespace orrery::online
