#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "orrery/archive/bytes.hpp"

namespace orrery {

/// Names one connection of one Transport. A number is never used for a second one.
using ConnectionId = std::uint64_t;

enum class Delivery : std::uint8_t {
  unreliable,  ///< It may be lost, repeated or overtaken.
  reliable,    ///< It comes once, and after the earlier reliable ones, unless the connection closes first.
};

struct TransportEvent {
  enum class Kind : std::uint8_t {
    opened,
    message,
    closed,   ///< By the other end or the network; or an attempt to connect got no answer.
    refused,  ///< The same, but trying again would not help. A host's gives it for someone whom it turned away.
  };

  Kind kind = Kind::message;
  ConnectionId connection = 0;
  Delivery delivery = Delivery::unreliable;
  ByteView bytes{};      ///< They last until the next call of `receive`.
  std::string reason{};  ///< For the user, with `closed` or `refused`. It may be empty.
};

/// Carries whole messages between a host and its guests. A host's takes in connections; a guest's knows where its host
/// is. No call may block. A connection that has closed, or never was, is no error: nothing happens.
class Transport {
 public:
  /// What an OnlineMatch sends at most. A transport must carry `wrapping_bytes` more, for those that are wrapped around
  /// it.
  static constexpr std::size_t most_bytes = 1100, wrapping_bytes = 100;

  virtual ~Transport() = default;

  /// A guest's begins a new connection to its host. An event tells how that went.
  virtual ConnectionId connect() = 0;
  /// The next thing that has happened, if anything has.
  virtual std::optional<TransportEvent> receive() = 0;
  virtual void send(ConnectionId connection, ByteView bytes, Delivery delivery) = 0;
  /// The reliable messages that have been sent go first, if they can. This end gets no more events for it.
  virtual void close(ConnectionId connection) = 0;
  /// Called after each round of receiving and sending, with the seconds since some fixed time.
  virtual void flush(double now) = 0;
  /// What it adds to an unreliable message on the wire, IP's and UDP's headers included.
  virtual std::size_t header_bytes() const { return 28; }
  /// The machine at the other end, such as an IP address with no port, or empty if that cannot be told.
  virtual std::string origin_of(ConnectionId /*connection*/) const { return {}; }
};

}  // namespace orrery
