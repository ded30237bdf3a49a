#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "orrery/timeline/transport.hpp"

namespace orrery::test {

inline ByteView view_of(std::string_view text) { return std::as_bytes(std::span{text}); }
inline std::string text_of(ByteView bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

/// Uses a Transport, with text for messages, and keeps all that it tells.
struct Talker {
  using Texts = std::vector<std::string>;

  std::unique_ptr<Transport> transport;
  std::vector<ConnectionId> opened{};
  std::vector<TransportEvent> closed{}, refused{};
  Texts reliable{}, unreliable{};
  ConnectionId last_speaker = 0;

  /// On the connection that opened last.
  void say(std::string_view text, Delivery delivery = Delivery::reliable) {
    transport->send(opened.at(opened.size() - 1), view_of(text), delivery);
  }

  /// One round. It does nothing once the transport is gone.
  void update(double now) {
    if (!transport) return;
    while (const std::optional<TransportEvent> event = transport->receive()) {
      switch (event->kind) {
        case TransportEvent::Kind::opened: opened.push_back(event->connection); break;
        case TransportEvent::Kind::closed: closed.push_back(*event); break;
        case TransportEvent::Kind::refused: refused.push_back(*event); break;
        case TransportEvent::Kind::message:
          (event->delivery == Delivery::reliable ? reliable : unreliable).push_back(text_of(event->bytes));
          last_speaker = event->connection;
      }
    }
    transport->flush(now);
  }

  /// Says "0", "1" and so on, and returns them.
  Texts count_to(int count, Delivery delivery) {
    Texts texts;
    for (int number = 0; number < count; ++number) say(texts.emplace_back(std::to_string(number)), delivery);
    return texts;
  }
};

/// Talkers, and anything else that takes turns with them, on a clock of their own.
struct Circle {
  Talker& add(std::unique_ptr<Transport> transport) { return talkers.emplace_back(Talker{std::move(transport)}); }

  void step() {
    now += step_seconds;
    for (Talker& talker : talkers) talker.update(now);
    for (const auto& other : others) other();
  }

  void run(double seconds) {
    for (const double end = now + seconds; now < end;) step();
  }

  /// Returns whether it came to hold within two minutes of its clock.
  [[nodiscard]] bool until(const std::function<bool()>& holds) {
    for (const double end = now + 120; now < end && !holds();) step();
    return holds();
  }

  /// Returns whether a new connection opened at both ends.
  [[nodiscard]] bool connect(Talker& guest, const Talker& host) {
    const std::size_t at_guest = guest.opened.size(), at_host = host.opened.size();
    guest.transport->connect();
    return until([&] { return guest.opened.size() > at_guest && host.opened.size() > at_host; });
  }

  double now = 1000, step_seconds = 0.01;
  std::deque<Talker> talkers;
  std::vector<std::function<void()>> others;
};

}  // namespace orrery::test
