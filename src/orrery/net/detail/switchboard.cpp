#include "orrery/net/detail/switchboard.hpp"

#include "orrery/core/error.hpp"

namespace orrery::net {
namespace {

constexpr double caller_seconds = 10, room_wait_seconds = 2;
constexpr std::size_t most_waiting_cost = 512 << 10;
/// What can still be carried once the relay's header is on it.
constexpr std::size_t most_message_bytes = most_carried_bytes - RelayMessage::header_bytes;

}  // namespace

Switchboard::Switchboard(std::unique_ptr<Transport> transport, const RelayLimits& limits)
    : transport_(std::move(transport)), limits_(limits) {
  require(limits.most_guests_per_room <= 255, "RelayLimits::most_guests_per_room must be at most 255");
}

void Switchboard::update(double now) {
  const double seconds = clock_.tell(now);
  while (const std::optional<TransportEvent> event = transport_->receive()) take(*event);
  tend_callers();
  tend_rooms(seconds);
  transport_->flush(now);
}

void Switchboard::take(const TransportEvent& event) {
  if (event.kind == Kind::opened) {
    if (callers_.size() >= most_callers) {
      const auto oldest = std::ranges::min_element(callers_, {}, [](const auto& each) { return each.second.since; });
      turn_away(oldest->first, Denial::relay_full);
    }
    callers_[event.connection] = {clock_.seconds()};
  } else if (const auto place = places_.find(event.connection); place != places_.end()) {
    const auto [id, tag] = place->second;
    Room& room = rooms_.at(id);
    if (event.connection == room.host) return take_from_host(id, room, event);
    take_from_guest(room, room.guests.at(tag), event);
  } else if (event.kind != Kind::message) {
    callers_.erase(event.connection);
  } else if (event.delivery == Delivery::reliable && callers_.contains(event.connection)) {
    take_from_caller(event.connection, event.bytes);
  }
}

void Switchboard::take_from_caller(ConnectionId connection, ByteView bytes) {
  const std::optional<RelayMessage> message = RelayMessage::read(bytes);
  if (!message || (message->word != RelayWord::host && message->word != RelayWord::join)) {
    return turn_away(connection, Denial::not_understood);
  }
  if (message->number != relay_version) return turn_away(connection, Denial::version);
  const bool is_host = message->word == RelayWord::host;
  if (message->bytes.size() != (is_host ? sizeof(RoomSecret) : sizeof(RoomId)) || callers_[connection].wanted) {
    return turn_away(connection, Denial::not_understood);
  }
  if (is_host) return open_room(connection, room_of(message->bytes));
  Caller& caller = callers_[connection] = {clock_.seconds(), RoomId{}};
  std::ranges::copy(message->bytes, caller.wanted->begin());
}

void Switchboard::take_from_host(const RoomId& id, Room& room, const TransportEvent& event) {
  if (event.kind != Kind::message) return close_room(id, std::nullopt);
  room.heard_at = clock_.seconds();
  const auto guest_with = [&](std::byte tag) {
    const auto found = room.guests.find(tag);
    return found == room.guests.end() || found->second.is_dismissed ? nullptr : &found->second;
  };

  if (event.delivery == Delivery::unreliable) {
    if (event.bytes.empty()) return;
    if (event.bytes[0] == heartbeat[0]) return transport_->send(room.host, heartbeat, Delivery::unreliable);
    Guest* const guest = guest_with(event.bytes[0]);
    if (guest != nullptr && admit_unreliable(guest->to_guest, event.bytes.subspan(1))) {
      transport_->send(guest->connection, event.bytes.subspan(1), Delivery::unreliable);
    }
    return;
  }

  const std::optional<RelayMessage> message = RelayMessage::read(event.bytes);
  if (message && message->word == RelayWord::taken) {
    room.untaken_cost -= std::min<std::size_t>(room.untaken_cost, message->number);
    return;
  }
  if (!message || (message->word != RelayWord::carry && message->word != RelayWord::left)) {
    return close_room(id, Denial::not_understood);
  }
  Guest* const guest = guest_with(tag_of(message->number));
  if (guest == nullptr || guest->number != message->number) return;
  if (message->word == RelayWord::carry) return queue_reliable(room, *guest, guest->to_guest, message->bytes);
  guest->is_dismissed = true;
  move_on(room, *guest);
}

void Switchboard::take_from_guest(Room& room, Guest& guest, const TransportEvent& event) {
  guest.heard_at = clock_.seconds();
  if (event.kind != Kind::message) {
    guest.has_left = true;
    return move_on(room, guest);
  }
  if (guest.is_dismissed) return;
  if (event.delivery == Delivery::unreliable) {
    if (admit_unreliable(guest.to_host, event.bytes)) send_tagged(*transport_, room.host, guest.number, event.bytes);
    return;
  }
  const std::optional<RelayMessage> message = RelayMessage::read(event.bytes);
  if (!message || message->word != RelayWord::carry) return unseat(room, guest, Denial::not_understood);
  queue_reliable(room, guest, guest.to_host, message->bytes);
}

void Switchboard::open_room(ConnectionId host, const RoomId& id) {
  // Whoever knows the secret is the host, back before the loss of its link was noticed here.
  if (rooms_.contains(id)) close_room(id, std::nullopt);
  if (rooms_.size() >= limits_.most_rooms || is_full()) return turn_away(host, Denial::relay_full);
  callers_.erase(host);
  rooms_[id] = {host, clock_.seconds()};
  places_[host] = {id, heartbeat[0]};
  ++stats_.rooms;
  ++stats_.rooms_opened;
  RelayMessage{RelayWord::welcome}.send(*transport_, host);
}

void Switchboard::close_room(RoomId id, std::optional<Denial> for_host) {
  const Room& room = rooms_.at(id);
  for (const auto& [tag, guest] : room.guests) hang_up(guest.connection, Denial::host_gone);
  hang_up(room.host, for_host);
  stats_.guests -= room.guests.size();
  --stats_.rooms;
  rooms_.erase(id);
}

void Switchboard::seat(ConnectionId connection, const RoomId& id, Room& room) {
  if (room.guests.size() >= limits_.most_guests_per_room) return turn_away(connection, Denial::room_full);
  if (is_full()) return turn_away(connection, Denial::relay_full);
  std::byte tag = heartbeat[0];
  while (tag == heartbeat[0] || room.guests.contains(tag)) tag = tag_of(++room.last_number);
  const Lane lane{limits_.bytes_per_second};
  room.guests.emplace(tag, Guest{connection, room.last_number, clock_.seconds(), lane, lane});
  places_[connection] = {id, tag};
  ++stats_.guests;
  ++stats_.guests_joined;
  RelayMessage{RelayWord::arrived, room.last_number}.send(*transport_, room.host);
  RelayMessage{RelayWord::welcome}.send(*transport_, connection);
  callers_.erase(connection);
}

void Switchboard::unseat(Room& room, Guest& guest, std::optional<Denial> denial) {
  RelayMessage{RelayWord::left, guest.number}.send(*transport_, guest.is_dismissed ? guest.connection : room.host);
  hang_up(guest.connection, denial);
  --stats_.guests;
  room.guests.erase(tag_of(guest.number));
}

void Switchboard::turn_away(ConnectionId caller, Denial denial) {
  ++stats_.turned_away;
  hang_up(caller, denial);
  callers_.erase(caller);
}

void Switchboard::hang_up(ConnectionId connection, std::optional<Denial> denial) {
  if (denial) RelayMessage{RelayWord::denied, static_cast<std::uint32_t>(*denial)}.send(*transport_, connection);
  transport_->close(connection);
  places_.erase(connection);
}

bool Switchboard::admit_unreliable(Lane& lane, ByteView bytes) {
  if (lane.allowance <= 0 || bytes.size() > most_message_bytes) return ++stats_.messages_dropped, false;
  charge(lane, bytes);
  return true;
}

void Switchboard::queue_reliable(Room& room, Guest& guest, Lane& lane, ByteView bytes) {
  lane.waiting_cost += cost_of(bytes);
  if (lane.waiting_cost > most_waiting_cost || bytes.size() > most_message_bytes) {
    return unseat(room, guest, Denial::too_fast);
  }
  lane.waiting.emplace_back(bytes.begin(), bytes.end());
  move_on(room, guest);
}

std::optional<Bytes> Switchboard::next_reliable(Lane& lane) {
  // Half of the allowance is kept back, so that a snapshot does not crowd out inputs.
  if (lane.waiting.empty() || lane.allowance <= limits_.bytes_per_second / 2) return std::nullopt;
  Bytes bytes = std::move(lane.waiting.front());
  lane.waiting.pop_front();
  lane.waiting_cost -= cost_of(bytes);
  charge(lane, bytes);
  return bytes;
}

void Switchboard::move_on(Room& room, Guest& guest) {
  while (const std::optional<Bytes> bytes = next_reliable(guest.to_guest)) {
    RelayMessage{RelayWord::carry, 0, *bytes}.send(*transport_, guest.connection);
  }
  // All guests share the host's link. With the window, a flood from one waits here and costs only its own connection.
  while (room.untaken_cost < host_window) {
    const std::optional<Bytes> bytes = next_reliable(guest.to_host);
    if (!bytes) break;
    room.untaken_cost += cost_of(*bytes);
    RelayMessage{RelayWord::carry, guest.number, *bytes}.send(*transport_, room.host);
  }
  if ((guest.has_left && guest.to_host.waiting.empty()) || (guest.is_dismissed && guest.to_guest.waiting.empty())) {
    unseat(room, guest, std::nullopt);
  }
}

void Switchboard::charge(Lane& lane, ByteView bytes) {
  lane.allowance -= static_cast<double>(cost_of(bytes));
  ++stats_.messages_carried;
  stats_.bytes_carried += bytes.size();
}

void Switchboard::tend_callers() {
  for (auto next = callers_.begin(); next != callers_.end();) {
    const auto [connection, caller] = *next++;
    const auto room = caller.wanted ? rooms_.find(*caller.wanted) : rooms_.end();
    if (room != rooms_.end()) {
      seat(connection, room->first, room->second);
    } else if (clock_.seconds() - caller.since > (caller.wanted ? room_wait_seconds : caller_seconds)) {
      turn_away(connection, caller.wanted ? Denial::no_room : Denial::idle);
    }
  }
}

void Switchboard::tend_rooms(double seconds) {
  for (auto next_room = rooms_.begin(); next_room != rooms_.end();) {
    auto& [id, room] = *next_room++;
    if (clock_.seconds() - room.heard_at > limits_.host_idle_seconds) {
      close_room(id, Denial::idle);
      continue;
    }
    for (auto next = room.guests.begin(); next != room.guests.end();) {
      Guest& guest = (next++)->second;
      for (Lane* lane : {&guest.to_host, &guest.to_guest}) {
        lane->allowance = std::min(lane->allowance + seconds * limits_.bytes_per_second, limits_.bytes_per_second);
      }
      if (clock_.seconds() - guest.heard_at > limits_.guest_idle_seconds) {
        unseat(room, guest, Denial::idle);
      } else {
        move_on(room, guest);
      }
    }
  }
}

}  // namespace orrery::net
