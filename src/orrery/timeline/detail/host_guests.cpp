// How guests come into a match and go from it.

#include <algorithm>
#include <bit>

#include "orrery/archive/detail/printable.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/timeline/detail/host.hpp"

namespace orrery::online {
namespace {

/// A guest may be busy loading content before it answers, and the world may be large.
constexpr double seconds_to_say_hello = 30, seconds_to_catch_up = 120;
constexpr std::size_t most_strangers = 32;

std::uint64_t new_token() { return std::bit_cast<std::array<std::uint64_t, 4>>(Key::random().bytes)[0] | 1; }

}  // namespace

Host::Visitor::Visitor(Host& host, ConnectionId connection)
    : link(*host.transport_, connection, host.game_, true, host.traffic_, host.now_), stage_since(host.now_) {}

std::string Host::title_of(const MatchPeer& peer) {
  if (!peer.name.empty()) return std::string{peer.name.view()};
  return peer.players.empty() ? "a spectator" : concat("player ", peer.players[0].index + 1);
}

void Host::announce(bool is_arrival, const std::string& text) {
  tell(is_arrival ? MatchEvent::Kind::arrived : MatchEvent::Kind::departed, text);
  broadcast(Notice{is_arrival, text});
}

void Host::greet(ConnectionId connection) {
  const auto strangers = static_cast<std::size_t>(
      std::ranges::count_if(visitors_, [](const Visitor& visitor) { return !visitor.is_member(); }));
  if (strangers >= most_strangers) return transport_->close(connection);
  Link& link = visitors_.emplace_back(*this, connection).link;
  link.send_bulk(Protocol{});
  link.send_bulk(Greeting{identity_});
}

void Host::note_identity(const List<Fingerprint>& parts) {
  if (parts.empty()) return;
  Greeting more{{.game = identity_.game, .game_version = identity_.game_version}};
  for (const Fingerprint& part : parts) {
    if (identity_parts_.insert(hash_value(part)).second) more.identity.parts.push_back(part);
  }
  if (more.identity.parts.empty()) return;
  identity_.parts.append(more.identity.parts);
  for (Visitor& visitor : visitors_) visitor.link.send_bulk(more);
}

void Host::take_hello(Visitor& visitor, const Hello& hello) {
  require(visitor.stage == Stage::greeted && !visitor.hello, "it said hello twice");
  visitor.hello = hello;
  visitor.stage_since = now_;
  visitor.peer = {.name = archive::printable(hello.name, 64), .is_ready = hello.is_ready};
}

bool Host::drop_former_self(const Visitor& visitor) {
  constexpr double surely_silent = 1.5;
  const Hello& hello = *visitor.hello;
  bool is_settled = true;
  for (Visitor& other : visitors_) {
    // One with the same ticket is a second program of the same player's if it is heard again, and else has crashed.
    const bool is_in_doubt = hello.ticket != 0 && other.claim.ticket == hello.ticket && hello.players > 0 &&
                             other.is_member() && other.link.answered_at() <= visitor.stage_since;
    if ((other.is_member() && other.claim.token == hello.token) ||
        (is_in_doubt && now_ - other.link.answered_at() > surely_silent)) {
      drop(other, "lost the connection");
    } else if (is_in_doubt) {
      is_settled = false;
    }
  }
  return is_settled;
}

void Host::admit(Visitor& visitor) {
  const Hello hello = *std::exchange(visitor.hello, std::nullopt);
  const auto spectators = static_cast<std::size_t>(std::ranges::count_if(
      visitors_, [](const Visitor& other) { return other.is_member() && other.peer.players.empty(); }));
  if (next_tick() >= stop_tick_ && (is_live_ || !is_end_planned_)) return expel(visitor, "the match is over");
  if (hello.players == 0 && spectators >= options_.most_spectators)
    return expel(visitor, "the match takes no more spectators");
  // A returning guest keeps its token, since it may be cut off again before it hears of a new one.
  const auto known = gone_.find(hello.token);
  if (known != gone_.end() && !known->second.empty()) return expel(visitor, known->second);
  visitor.is_return = known != gone_.end();
  visitor.claim = {visitor.is_return ? hello.token : new_token(), hello.ticket};
  const auto players =
      seating_.take(hello.players, {hello.token, hello.ticket}, visitor.claim.token, worlds_->confirmed());
  if (!players) return expel(visitor, concat("the match is full: it takes ", lobby_.seats.size(), " players"));

  visitor.peer.id = ++last_id_;
  visitor.peer.players = *players;
  gone_.erase(hello.token);
  visitor.stage = Stage::loading;
  visitor.stage_since = now_;
  has_lobby_changed_ = true;
  send_inputs_so_far(visitor, {.id = visitor.peer.id,
                               .token = visitor.claim.token,
                               .is_return = visitor.is_return,
                               .mode = options_.mode,
                               .fixes_delay = options_.delay_ticks.has_value(),
                               .delay_ticks = options_.delay_ticks.value_or(0),
                               .tick = confirmed_tick(),
                               .complete_ticks = book_.complete_ticks(),
                               .players = *players});
  if (visitor.is_return && !players->empty()) send_missed_cues(visitor, hello.confirmed_tick);
  send_snapshot(visitor);
}

void Host::send_missed_cues(Visitor& visitor, std::uint64_t from_tick) {
  const std::uint64_t left_tick = lobby_.seats[visitor.peer.players[0].index].left_tick;
  for (const Cue& cue : worlds_->released_cues()) {
    if (cue.tick < from_tick || cue.tick > left_tick) continue;
    Bytes value;
    put_value(value, cue.value);
    visitor.link.send_bulk(MissedCue{blob_of(value), cue.key, cue.tick});
  }
}

void Host::send_inputs_so_far(Visitor& visitor, Welcome welcome) {
  static const PlayerInput idle;
  std::uint64_t end = welcome.tick;
  for (Player player; player.index < lobby_.seats.size(); ++player.index) {
    if (book_.is_open(player) || book_.next_tick(player) > welcome.tick) welcome.open.push_back(player);
    end = std::max(end, book_.next_tick(player));
  }
  Link& link = visitor.link;
  link.send_quick(welcome);
  if (pause_tick_ != no_tick) link.send_quick(pause_);
  if (stop_tick_ != no_tick) link.send_quick(Ending{stop_tick_, is_end_planned_});
  for (std::uint64_t tick = welcome.tick; tick < end; ++tick) {
    const List<PlayerInput>& known = book_.known(tick).players;
    for (const Player player : welcome.open) {
      if (tick < book_.next_tick(player))
        link.send_input(player, player.index < known.size() ? known[player.index] : idle);
    }
  }
  for (const Player player : welcome.open) {
    if (!book_.is_open(player)) link.send_quick(SeatClosed{player});
  }
}

void Host::let_in(Visitor& visitor) {
  if (visitor.stage != Stage::loading) return;
  visitor.stage = Stage::in;
  visitor.peer.has_world = has_lobby_changed_ = true;
  const std::string title = title_of(visitor.peer);
  if (visitor.peer.players.empty()) return announce(true, title + " is watching");
  if (!is_live_) return announce(true, title + " is in");

  // There is time for the word to get there, and for the first input to come back.
  std::uint64_t tick = next_tick() + static_cast<std::uint64_t>(ticks_in(2 * visitor.link.reach())) + 1;
  for (const Player player : visitor.peer.players) tick = std::max(tick, book_.next_tick(player));
  if (tick > next_tick() + 2 * furthest_ahead) return expel(visitor, "its seat is not free yet");
  seat(visitor, tick);
  announce(true, concat(title, visitor.is_return ? " is back" : " joins", " on tick ", tick));
}

void Host::open_seats(const List<Player>& players, std::uint64_t tick, Visitor* owner) {
  for (const Player player : players) {
    book_.open(player, tick);
    lobby_.seats[player.index].joined_tick = tick;
  }
  broadcast(SeatsOpened{players, tick, false}, owner);
  if (owner) owner->link.send_quick(SeatsOpened{players, tick, true});
  has_lobby_changed_ = true;
}

void Host::seat(Visitor& visitor, std::uint64_t tick) {
  if (visitor.peer.players.empty()) return;
  visitor.is_seated = true;
  visitor.allowances.assign(visitor.peer.players.size(), CommandAllowance{worlds_->confirmed().tick_rate()});
  open_seats(visitor.peer.players, tick, &visitor);
}

void Host::watch(Visitor& visitor, float seconds) {
  // Each costs a save of the world.
  constexpr double seconds_between_admissions = 0.03;
  if (visitor.stage == Stage::greeted && visitor.hello && drop_former_self(visitor) &&
      now_ - admitted_at_ >= seconds_between_admissions) {
    admitted_at_ = now_;
    admit(visitor);
  }
  if (visitor.stage == Stage::gone) return;
  const auto is_awaited = [this](Player player) { return book_.next_tick(player) == book_.complete_ticks(); };
  const bool is_stuck =
      stats_.is_waiting || (is_live_ && shown_tick() >= stop_tick_ && book_.complete_ticks() < stop_tick_);
  if (is_stuck && visitor.is_seated && std::ranges::any_of(visitor.peer.players, is_awaited))
    visitor.hold_up_seconds += seconds;

  constexpr std::size_t most_bytes_behind = 1 << 20;
  const double timeout = options_.timeout_seconds, waited = now_ - visitor.stage_since;
  const double silence = visitor.stage < Stage::in ? std::max(timeout, seconds_to_say_hello) : timeout;
  if (now_ - visitor.link.answered_at() > silence) return drop(visitor, "lost the connection");
  if (visitor.hold_up_seconds > timeout + 0.5) return drop(visitor, "was holding the match up, and was dropped");
  if (visitor.link.quick_bytes_waiting() > most_bytes_behind || (visitor.stage == Stage::greeted && waited > silence) ||
      (visitor.stage == Stage::loading && waited > seconds_to_catch_up)) {
    return drop(visitor, "could not keep up, and was dropped");
  }
  if (visitor.stage == Stage::leaving && ((visitor.unchecked.empty() && !visitor.desync) || waited > timeout)) {
    visitor.link.send_bulk(Goodbye{});
    drop(visitor, "left");
  }
}

void Host::unseat(Visitor& visitor, const std::string& how, bool keeps_seats) {
  if (visitor.stage >= Stage::leaving) return;
  const Stage stage = std::exchange(visitor.stage, Stage::leaving);
  visitor.stage_since = now_;
  if (stage == Stage::greeted) return;

  std::uint64_t tick = no_tick;
  for (const Player player : visitor.is_seated ? visitor.peer.players : List<Player>{}) {
    tick = lobby_.seats[player.index].left_tick = book_.next_tick(player);
    pass_on(player, {.leave = true}, nullptr);
    book_.close(player);
    broadcast(SeatClosed{player});
  }
  keeps_seats = keeps_seats && is_live_ && (visitor.is_seated || visitor.is_return);
  visitor.is_seated = false;
  seating_.release(visitor.peer.players, keeps_seats ? std::optional{now_ + options_.rejoin_seconds} : std::nullopt);
  has_lobby_changed_ = true;
  // A guest that stops on the match's last tick has not left it.
  const bool is_over = is_live_ && (tick == no_tick ? next_tick() : tick) >= stop_tick_ && !keeps_seats;
  if (stage == Stage::in && !is_over) {
    announce(false, concat(title_of(visitor.peer), ' ', how, tick == no_tick ? "" : concat(" (tick ", tick, ')')));
  }
}

void Host::remember(const Visitor& visitor, std::string refusal) {
  constexpr std::size_t most = 1024;
  if (!visitor.is_member()) return;
  if (gone_.size() == most) gone_.erase(gone_.begin());
  gone_[visitor.claim.token] = std::move(refusal);
}

void Host::drop(Visitor& visitor, const std::string& how, bool keeps_seats) {
  if (visitor.stage == Stage::gone) return;
  if (keeps_seats) remember(visitor, {});
  conclude_desync(visitor);
  unseat(visitor, how, keeps_seats);
  visitor.stage = Stage::gone;
  visitor.link.close();
}

void Host::expel(Visitor& visitor, const std::string& why) {
  if (visitor.stage == Stage::gone) return;
  if (visitor.stage < Stage::in) {
    tell(MatchEvent::Kind::turned_away,
         concat(visitor.peer.name.empty() ? "someone" : visitor.peer.name.view(), " was turned away: ", why));
  }
  visitor.link.send_bulk(Goodbye{{concat(
      visitor.stage < Stage::in ? "the host turned this guest away: " : "the host removed this guest: ", why)}});
  remember(visitor, why);  // The goodbye may be stuck behind a snapshot.
  drop(visitor, "was removed: " + why, false);
}

void Host::remove(std::uint32_t peer_id) {
  for (Visitor& visitor : visitors_) {
    if (visitor.is_member() && visitor.peer.id == peer_id) expel(visitor, "the host chose to");
  }
}

}  // namespace orrery::online
