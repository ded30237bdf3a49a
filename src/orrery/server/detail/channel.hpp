#pragma once

#include <optional>

#include "orrery/core/any.hpp"
#include "orrery/timeline/detail/wire.hpp"
#include "orrery/timeline/transport.hpp"

// What a connection carries. Unreliable packets are all replication's. A reliable one ends with a byte that says
// whether it is too, or is a piece of one of the messages in messages.hpp.

namespace orrery::serving {

/// The reliable packets that a message goes in.
std::vector<Bytes> packets_of(const Any& message);
/// Returns the bytes that it takes on the wire.
std::size_t send_replication(Transport& transport, ConnectionId connection, ByteView bytes, Delivery delivery);

/// Takes one sender's packets apart.
class Inbox {
 public:
  struct Arrival {
    std::optional<ByteView> replication{};  ///< Part of the packet.
    Any message{};                          ///< Empty until its last piece has come.
  };

  /// As a ValueReader's.
  explicit Inbox(std::size_t most_names) : values_(most_names) {}

  /// What is impossible, or makes a message longer than `most_bytes`, is a Fault.
  Arrival take(ByteView packet, Delivery delivery, std::size_t most_bytes);
  /// Whether the pieces that have come so far are of a message of that type.
  bool is_taking(const TypeInfo& type) const;

 private:
  Bytes pieces_;
  online::ValueReader values_;
};

}  // namespace orrery::serving
