#pragma once

#include <algorithm>
#include <deque>
#include <optional>
#include <string>

#include "orrery/timeline/transport.hpp"

namespace orrery::net {

using Kind = TransportEvent::Kind;

/// The longest message that any transport has to carry.
inline constexpr std::size_t most_carried_bytes = Transport::most_bytes + Transport::wrapping_bytes;

/// Counts from 0 by the times that `flush` is told. A stall of this program counts for little, since the other end's
/// silence during it says nothing.
class Stopwatch {
 public:
  /// Returns the seconds that it adds.
  double tell(double now) {
    const double step = std::clamp(now - told_.value_or(now), 0.0, 1.0);
    told_ = now;
    seconds_ += step;
    return step;
  }
  double seconds() const { return seconds_; }

 private:
  std::optional<double> told_;
  double seconds_ = 0;
};

/// Events without bytes that wait for a call of `receive`.
class Notices {
 public:
  void add(Kind kind, ConnectionId connection, std::string reason = {}) {
    events_.push_back({.kind = kind, .connection = connection, .reason = std::move(reason)});
  }
  void forget(ConnectionId connection) {
    std::erase_if(events_, [&](const TransportEvent& event) { return event.connection == connection; });
  }
  std::optional<TransportEvent> take() {
    if (events_.empty()) return std::nullopt;
    TransportEvent event = std::move(events_.front());
    events_.pop_front();
    return event;
  }

 private:
  std::deque<TransportEvent> events_;
};

}  // namespace orrery::net
