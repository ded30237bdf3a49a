// A guest's connection: getting in, what the host says, losing it and coming back, and leaving.

#include "orrery/timeline/detail/guest.hpp"

#include <algorithm>

#include "orrery/archive/detail/identity_watch.hpp"
#include "orrery/archive/detail/printable.hpp"
#include "orrery/world/game.hpp"

namespace orrery::online {
namespace {

/// The seconds until the next attempt to connect: after one that failed, and after one that has had no answer.
constexpr double after_failure = 0.5, after_silence = 4;
/// How far a guest may lag behind the inputs that it has been sent.
constexpr std::uint64_t most_ticks_behind = 1 << 15;

}  // namespace

std::unique_ptr<Peer> make_guest(const Game& game, std::unique_ptr<Transport> transport, MatchOptions options) {
  return std::make_unique<Guest>(game, std::move(transport), std::move(options));
}

Guest::Guest(const Game& game, std::unique_ptr<Transport> transport, MatchOptions options)
    : Peer(game, std::move(transport), std::move(options)), give_up_at_(2 * options_.timeout_seconds) {}

Guest::Visit::Visit(Guest& guest, ConnectionId connection)
    : link(*guest.transport_, connection, guest.game_, false, guest.traffic_, guest.now_) {
  link.most_bulk_bytes = default_most_bytes;
}

MatchStatus Guest::status() const {
  if (has_ended_ || (visit_ && visit_->welcome && !lobby_.peers.empty() && !is_reconnecting_)) return Peer::status();
  return is_reconnecting_ ? MatchStatus::reconnecting : MatchStatus::connecting;
}

void Guest::set_ready(bool is_ready) {
  if (std::exchange(is_ready_, is_ready) != is_ready && visit_ && visit_->has_said_hello)
    visit_->link.send_bulk(Ready{is_ready});
}

void Guest::set_paused(bool is_paused) {
  if (is_live_ && !has_ended_) visit_->link.send_quick(PauseWish{is_paused});
}

void Guest::leave() {
  if (has_ended_ || leaving_since_) return;
  leaving_since_ = now_;
  if (worlds_) stop_tick_ = std::min(stop_tick_, confirmed_tick());
}

void Guest::receive(const TransportEvent& event) {
  using enum TransportEvent::Kind;
  if (attempt_ == event.connection && event.kind != message) {
    attempt_.reset();
    dial_at_ = now_ + after_failure;
    if (!event.reason.empty()) last_reason_ = archive::printable(event.reason);
    if (event.kind == opened) visit_ = std::make_unique<Visit>(*this, event.connection);
    if (event.kind == refused && !is_reconnecting_) part("the host cannot be joined", {{.message = last_reason_}});
    return;
  }
  if (!visit_ || visit_->link.connection() != event.connection || is_connection_lost_ || !visit_->faults.empty())
    return;
  if (event.kind != message) {
    is_connection_lost_ = true;
    last_reason_ = archive::printable(event.reason);
    return;
  }
  const auto take_any = [this](auto& taken) {
    if constexpr (requires { this->take(taken); }) return this->take(taken);
    fail("a message is out of place");
  };
  try {
    visit_->link.receive(event, now_,
                         {[this](Player player, const PlayerInput& input) { take_input(player, input); },
                          [this, &take_any](Message& taken) {
                            if (visit_->faults.empty()) std::visit(take_any, taken);
                          }});
  } catch (const Fault& fault) {
    if (visit_->faults.empty())
      visit_->faults = {{.message = "the host sent what no sound game would: " + archive::printable(fault.what())}};
  }
}

void Guest::take(const Protocol& protocol) {
  if (protocol.version == protocol_version) return;
  visit_->faults = {{.message = concat("the engine's protocol is version ", protocol.version, " for the host, and ",
                                       protocol_version, " for the guest")}};
}

void Guest::take(const Greeting& greeting) {
  constexpr std::size_t most_faults = 12;
  Errors& faults = visit_->faults = archive::check_host_identity(greeting.identity, game_);
  if (faults.size() > most_faults) {
    faults[most_faults - 1].message = concat("and ", faults.size() - most_faults + 1, " more things differ");
    faults.resize(most_faults);
  }
  for (Error& fault : faults) fault.message = archive::printable(fault.message);
  if (!faults.empty() || leaving_since_ || std::exchange(visit_->has_said_hello, true)) return;
  visit_->link.send_bulk(Hello{options_.name, options_.local_players, is_ready_, token_, hash_text(options_.ticket),
                               worlds_ ? confirmed_tick() : no_tick});
}

void Guest::take(const Welcome& welcome) {
  require(!visit_->welcome && welcome.players.size() == options_.local_players && welcome.tick < no_tick / 2,
          "its welcome is wrong");
  visit_->welcome = welcome;
  id_ = welcome.id;
  token_ = welcome.token;
  lobby_.mode = welcome.mode;
  if (!options_.delay_ticks && welcome.fixes_delay) fixed_delay_ = welcome.delay_ticks;
  stop_tick_ = options_.last_tick.value_or(no_tick);
  pause_tick_ = delivered_ticks_ = no_tick;
  book_ = InputBook{welcome.tick};
  for (const Player player : welcome.open) book_.open(player, welcome.tick);
  for (const Player player : welcome.players) require(player.index < max_match_players, "its welcome is wrong");
  players_ = welcome.players;
  if (stop_tick_ < welcome.tick)
    visit_->faults = {{.message = concat("the match is past tick ", stop_tick_, " already, at ", welcome.tick)}};
}

void Guest::take_input(Player player, const PlayerInput& input) {
  require(visit_->welcome && book_.is_open(player) && !(inputs_ && players_.contains(player)),
          "an input is out of place");
  if (book_.next_tick(player) - book_.first_tick() > most_ticks_behind) {
    visit_->faults = {{.message = "this machine cannot keep up with the match"}};
    fail("it is too far behind");
  }
  book_.add(player, input);
}

void Guest::take(const SeatsOpened& opened) {
  require(visit_->welcome && opened.tick <= book_.first_tick() + most_ticks_behind, "a player joins in the far future");
  for (const Player player : opened.players) book_.open(player, opened.tick);
  if (!opened.are_yours) return;
  require(visit_->has_caught_up && !inputs_ && opened.players == players_ && !players_.empty(),
          "it gives the wrong seats");
  inputs_.emplace(worlds_->confirmed(), players_, opened.tick, options_);
  delivered_ticks_ = opened.tick;
}

void Guest::take(const SeatClosed& closed) {
  require(visit_->welcome && !(inputs_ && players_.contains(closed.player)), "it closes the wrong seat");
  book_.close(closed.player);
}

void Guest::take(const MatchLobby& lobby) {
  require(visit_->welcome && !lobby.peers.empty() && lobby.seats.size() <= max_match_players, "its lobby is wrong");
  if (lobby.has_started && !lobby_.has_started && !lobby_.peers.empty())
    tell(MatchEvent::Kind::started, "the match has started");
  lobby_ = lobby;
  lobby_.mode = visit_->welcome->mode;
  for (MatchPeer& peer : lobby_.peers) {
    peer.name = archive::printable(peer.name, 64);
    peer.players.erase_if([this](Player player) { return player.index >= lobby_.seats.size(); });
  }
}

void Guest::take(const Pace& pace) {
  reach_seconds_ = pace.reach_seconds;
  for (std::size_t i = 0; i < std::min(pace.pings_ms.size(), lobby_.peers.size()); ++i)
    lobby_.peers[i].ping_ms = pace.pings_ms[i];
}

void Guest::take(const Pause& pause) {
  if (is_live_ && shown_tick() >= pause_tick_) visit_->is_clock_set = false;
  pause_tick_ = pause.tick;
  tell_of(pause);
}

void Guest::take(const Ending& ending) {
  visit_->ending = ending;
  stop_tick_ = std::min(stop_tick_, ending.tick);
}

void Guest::take(const Notice& notice) {
  tell(notice.is_arrival ? MatchEvent::Kind::arrived : MatchEvent::Kind::departed, archive::printable(notice.text));
}

void Guest::share(Player player, const PlayerInput& input) {
  book_.add(player, input);
  visit_->link.send_input(player, input);
}

std::uint64_t Guest::final_ticks() const { return std::min(book_.complete_ticks(), delivered_ticks_); }

void Guest::dial() {
  if (leaving_since_) return part("left the match");
  if (now_ >= give_up_at_) {
    const std::string what = is_reconnecting_ ? "the host is gone" : "the host does not answer";
    return part(what, {{.message = last_reason_.empty() ? what : concat(what, ": ", last_reason_)}});
  }
  if (now_ < dial_at_) return;
  if (attempt_) transport_->close(*attempt_);
  attempt_ = transport_->connect();
  dial_at_ = now_ + after_silence;
}

void Guest::before_ticks(float seconds) {
  if (!visit_) return dial();
  Visit& visit = *visit_;
  if (inputs_) delivered_ticks_ = inputs_->first_tick() + visit.link.inputs_delivered() / players_.size();
  if (visit.faults.empty()) answer_mismatch();
  if (visit.faults.empty()) take_up_snapshot();

  if (!visit.faults.empty()) {
    Goodbye goodbye;
    for (const Error& fault : visit.faults) goodbye.faults.push_back(fault.message);
    visit.link.send_bulk(goodbye);
    return part("this guest cannot play in that match", visit.faults);
  }
  if (visit.hosts_goodbye) {
    Errors errors;
    for (const Text& fault : visit.hosts_goodbye->faults) errors.push_back({.message = archive::printable(fault)});
    if (errors.empty() && !leaving_since_ && !lobby_.has_started)
      errors.push_back({.message = "the host closed the lobby"});
    const std::string why = errors.empty() ? "left the match" : errors.front().message;
    return part(why, std::move(errors));
  }
  const bool is_silent = now_ - visit.link.answered_at() > options_.timeout_seconds;
  if (leaving_since_ && (is_connection_lost_ || is_silent || now_ - *leaving_since_ > 3 * options_.timeout_seconds))
    return part("left the match");
  if (is_connection_lost_ || is_silent) return lose_host(last_reason_);

  if (visit.has_world && !is_live_) catch_up();
  if (is_live_) follow_clock(seconds);
}

void Guest::after_ticks(float /*seconds*/) {
  if (!visit_) return;
  if (visit_->has_world) {
    // A snapshot that mends a desync is of a tick a little way back.
    const auto kept = static_cast<std::uint64_t>(ticks_in(2 * options_.timeout_seconds));
    if (!visit_->is_astray)
      book_.forget_before(confirmed_tick() - std::min({confirmed_tick(), kept, most_ticks_behind / 2}));
    send_checksums(false);
    if (confirmed_tick() >= stop_tick_ && lobby_.has_started) leave();
  }
  if (leaving_since_) say_goodbye();
  visit_->link.transmit(now_, static_cast<std::uint32_t>(players_.size()));
  note_path(visit_->link.path());
}

void Guest::say_goodbye() {
  // Once the host has all its inputs, it leaves on the tick after the last.
  const bool is_patient = now_ - *leaving_since_ < options_.timeout_seconds / 2;
  if ((is_patient && !visit_->link.has_delivered_inputs()) || std::exchange(visit_->has_said_goodbye, true)) return;
  if (visit_->has_world) send_checksums(true);
  visit_->link.send_bulk(Goodbye{});
}

void Guest::lose_host(const std::string& reason) {
  const double heard_at = visit_->link.answered_at();
  conclude_desync();
  visit_->link.close();
  const bool was_in = visit_->welcome.has_value();
  if (visit_->has_world) worlds_->withdraw_to(std::max(final_ticks(), book_.first_tick()));
  visit_.reset();
  inputs_.reset();
  is_live_ = is_connection_lost_ = false;
  dial_at_ = now_ + (was_in ? 0 : after_failure);
  if (!was_in || std::exchange(is_reconnecting_, true)) return;

  // A machine that was asleep gets a try too.
  give_up_at_ = std::max(heard_at + options_.rejoin_seconds,
                         now_ + std::min(options_.rejoin_seconds, 5.0F) - options_.timeout_seconds / 2);
  tell(MatchEvent::Kind::host_lost, concat("the connection to the host is lost", reason.empty() ? "" : ": ", reason));
  keep_world();
}

void Guest::keep_world() {
  if (!worlds_ || !lobby_.has_started || options_.folder.empty()) return;
  const Result<std::string> path = keep_save(worlds_->confirmed(), id_, options_);
  if (!path) return tell(MatchEvent::Kind::warning, "the match could not be saved: " + to_string(path.errors()));
  kept_save_ = *path;
  tell(
      {MatchEvent::Kind::saved, concat("tick ", confirmed_tick(), ", the last confirmed, is saved in ", *path), *path});
}

void Guest::part(std::string why, Errors errors) {
  if (attempt_) transport_->close(*attempt_);
  if (visit_) {
    conclude_desync();
    visit_->link.close();
    const std::optional<Ending>& ending = visit_->ending;
    const bool is_hosts_end = ending && visit_->has_world && (confirmed_tick() >= ending->tick || !leaving_since_);
    if (is_hosts_end && errors.empty())
      why = concat(ending->is_planned ? "the match ended" : "the host ended the match", " at tick ", confirmed_tick());
    if (visit_->has_world)
      worlds_->withdraw_to(is_hosts_end && errors.empty() ? confirmed_tick()
                                                          : std::max(final_ticks(), book_.first_tick()));
    if (is_hosts_end ? !ending->is_planned : !errors.empty() && is_live_) keep_world();
    visit_.reset();
  }
  is_live_ = false;
  end(std::move(why), std::move(errors));
}

}  // namespace orrery::online
