#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "orrery/core/error.hpp"
#include "orrery/timeline/transport.hpp"

namespace orrery {

struct RelayLimits {
  std::size_t most_rooms = 512;
  std::size_t most_guests_per_room = 48;  ///< Up to 255.
  std::size_t most_connections = 1024;    ///< Hosts and guests in all rooms, up to 3500.
  /// For each guest, each way, counting 128 more for each message. Past it, reliable messages wait and unreliable ones
  /// are dropped. A guest for whom, or from whom, more than 512 KiB wait is closed.
  double bytes_per_second = 1 << 20;
  /// Silence that closes a connection. A host's transport speaks every second or so by itself.
  double host_idle_seconds = 60, guest_idle_seconds = 600;
};

struct RelayStats {
  std::size_t rooms = 0, guests = 0;

  // Since the start.
  std::uint64_t rooms_opened = 0, guests_joined = 0, turned_away = 0;
  std::uint64_t messages_carried = 0, bytes_carried = 0, messages_dropped = 0;
};

/// Carries many matches between hosts and guests that can only dial out. It is never told their keys.
///
///     Relay relay = *Relay::open(":7000");
///     while (!should_stop) relay.update(0.1);
class Relay {
 public:
  /// Listens on UDP at ADDRESS:PORT. Port 0 picks a free one.
  static Result<Relay> open(std::string_view address, const RelayLimits& limits = {});
  /// Over any host's transport.
  explicit Relay(std::unique_ptr<Transport> transport, const RelayLimits& limits = {});

  Relay(Relay&&) noexcept;
  Relay& operator=(Relay&&) noexcept;
  ~Relay();

  /// With the port that was picked. It is empty unless `open` made it.
  const std::string& address() const;
  /// Does one round by the real clock. One that `open` made first waits up to so long for a datagram.
  void update(double wait_seconds = 0);
  /// Does one round, given the seconds since some fixed time.
  void update_at(double now);
  const RelayStats& stats() const;

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace orrery
