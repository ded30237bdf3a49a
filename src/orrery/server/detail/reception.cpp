#include "orrery/server/detail/reception.hpp"

#include <algorithm>

#include "orrery/server/detail/build.hpp"

namespace orrery::serving {
namespace {

constexpr std::size_t most_message_bytes = 4096;
constexpr std::size_t most_strangers = 256;
constexpr double seconds_to_log_in = 300, seconds_to_choose = 1800, keep_alive_seconds = 1;

}  // namespace

void Reception::open(std::unique_ptr<Transport> transport) {
  transport_ = std::move(transport);
  greeting_ = greeting_of(game);
  maps_ = shared_maps(game);
  on_message<StillHere>([](Caller&, const StillHere&) {});
}

void Reception::listen(const TypeInfo& type, bool is_request, std::function<void(Caller&, const Any&)> handle) {
  listeners_[&type] = {is_request, std::move(handle)};
}

Reception::Line* Reception::line_of(ConnectionId connection) {
  const auto found = lines_.find(connection);
  return found != lines_.end() && !found->second.has_gone ? &found->second : nullptr;
}

Caller* Reception::find(ConnectionId connection) {
  Line* line = line_of(connection);
  return line && line->has_greeted ? &line->caller : nullptr;
}

std::vector<Caller*> Reception::callers() {
  std::vector<Caller*> all;
  for (auto& [connection, line] : lines_) {
    if (line.has_greeted && !line.has_gone) all.push_back(&line.caller);
  }
  return all;
}

void Reception::receive() {
  while (const std::optional<TransportEvent> event = transport_->receive()) {
    if (event->kind == TransportEvent::Kind::opened) {
      take_in(event->connection);
      continue;
    }
    Line* line = line_of(event->connection);
    if (!line) continue;
    if (event->kind != TransportEvent::Kind::message) {
      drop(*line);
      continue;
    }
    try {
      take(*line, *event);
    } catch (const Fault& fault) {
      dismiss(event->connection, fault.what());
    }
  }
  forget_the_gone();
}

/// When too many have not logged in, the origin that has most of them loses its idlest.
void Reception::take_in(ConnectionId connection) {
  lines_.emplace(connection, Line{{connection, transport_->origin_of(connection)}, now, now, now});
  if (is_stopping) return dismiss(connection, "the server is shutting down");
  std::map<std::string_view, std::size_t> by_origin;
  std::vector<const Line*> strangers;
  for (const auto& [id, line] : lines_) {
    if (line.has_gone || line.caller.account != 0) continue;
    strangers.push_back(&line);
    ++by_origin[line.caller.origin];
  }
  if (strangers.size() <= most_strangers) return;
  const Line* idlest = std::ranges::max(strangers, {}, [&](const Line* line) {
    return std::tuple{by_origin[line->caller.origin], !line->is_waiting, -line->asked_at};
  });
  dismiss(idlest->caller.connection, "too many are logging in; try again");
}

void Reception::take(Line& line, const TransportEvent& event) {
  metrics.bytes_received += event.bytes.size() + header_bytes();
  line.heard_at = now;
  require(line.packets.spend(now), "you sent too many packets");
  const bool may_submit =
      line.caller.account != 0 && line.caller.character.empty() && line.inbox.is_taking(type_of<SubmitReplay>());
  const Inbox::Arrival arrival =
      line.inbox.take(event.bytes, event.delivery, most_message_bytes + (may_submit ? options.replays.most_bytes : 0));
  if (arrival.replication) return on_replication(line.caller, *arrival.replication);
  if (arrival.message.empty()) return;
  if (!line.has_greeted) return take_greeting(line, arrival.message);

  const auto listener = listeners_.find(arrival.message.type());
  if (listener == listeners_.end()) fail(concat("a client may not send ", arrival.message.type()->name));
  if (listener->second.is_request) {
    require(!line.is_waiting, "you made a request before the last was answered");
    if (!line.requests.spend(now)) return say(line, Any{Denied{"you are asking too much; wait a moment"}});
    line.is_waiting = true;
    line.asked_at = now;
  }
  listener->second.handle(line.caller, arrival.message);
}

void Reception::take_greeting(Line& line, const Any& message) {
  require(message.as<Greet>() != nullptr, "a client must greet the server first");
  if (const std::string why = why_incompatible(*message.as<Greet>(), greeting_); !why.empty()) fail(why);
  line.has_greeted = true;
  say(line, Any{Greeted{maps_}});
}

void Reception::check_timers() {
  for (auto& [connection, line] : lines_) {
    if (line.has_gone) continue;
    const double patience = !line.has_greeted          ? options.silence_seconds
                            : line.caller.account == 0 ? seconds_to_log_in
                                                       : seconds_to_choose;
    if (!line.caller.character.empty()) line.asked_at = now;
    if (now - line.heard_at > options.silence_seconds) {
      dismiss(connection, "nothing has been heard from you");
    } else if (!line.is_waiting && now - line.asked_at > patience) {
      dismiss(connection, "you have been idle for too long");
    } else if (now - line.spoke_at > keep_alive_seconds) {
      say(line, Any{StillHere{}});
    }
  }
  metrics.connections = lines_.size() - gone_.size();
}

void Reception::flush() {
  forget_the_gone();
  transport_->flush(now);
}

void Reception::say(Line& line, const Any& message) {
  std::size_t bytes = 0;
  for (const Bytes& packet : packets_of(message)) {
    transport_->send(line.caller.connection, packet, Delivery::reliable);
    bytes += packet.size() + header_bytes();
  }
  line.spoke_at = now;
  metrics.bytes_sent += bytes;
  on_sent(line.caller, bytes);
}

void Reception::send(ConnectionId connection, const Any& message) {
  if (Line* line = line_of(connection)) say(*line, message);
}

void Reception::answer(ConnectionId connection, const Any& message) {
  if (Line* line = line_of(connection)) line->is_waiting = false;
  send(connection, message);
}

void Reception::send_replication(ConnectionId connection, ByteView bytes, Delivery delivery) {
  Line* line = line_of(connection);
  if (!line) return;
  line->spoke_at = now;
  metrics.bytes_sent += serving::send_replication(*transport_, connection, bytes, delivery);
}

void Reception::dismiss(ConnectionId connection, std::string_view why) {
  Line* line = line_of(connection);
  if (!line) return;
  log.info("dismissed", {{"origin", line->caller.origin}, {"account", line->caller.account_name}, {"why", why}});
  ++metrics.clients_dismissed;
  say(*line, Any{Dismissed{why}});
  transport_->close(connection);
  drop(*line);
}

void Reception::drop(Line& line) {
  line.has_gone = true;
  gone_.push_back(line.caller.connection);
}

void Reception::forget_the_gone() {
  for (const ConnectionId connection : std::exchange(gone_, {})) on_gone(lines_.extract(connection).mapped().caller);
}

}  // namespace orrery::serving
