#pragma once

#include <array>
#include <cstddef>
#include <memory>

#include "orrery/timeline/transport.hpp"

// The two ends of a match that goes through a Relay. Each takes a transport that dials the relay. Wrap `encrypted`
// around them, or the relay can read everything.

namespace orrery {

/// Names a match at a relay. It cannot be guessed, and knowing it is not enough to host there.
using RoomId = std::array<std::byte, 16>;

struct RelayedHost {
  std::unique_ptr<Transport> transport;
  RoomId room;
};

/// Opens a room, and opens it again whenever the link to the relay is lost. Events for connection 0 are about that
/// link: `closed` when it is lost, and `refused`, for good, when the relay never answered or said no.
RelayedHost host_through_relay(std::unique_ptr<Transport> to_relay);

/// A room that is unknown or full is `refused`; but once this transport has been in it, that is only `closed`, since
/// its host may be on the way back.
std::unique_ptr<Transport> join_through_relay(std::unique_ptr<Transport> to_relay, const RoomId& room);

}  // namespace orrery
