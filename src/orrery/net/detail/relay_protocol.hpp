#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "orrery/net/relayed.hpp"

namespace orrery::net {

inline constexpr std::uint32_t relay_version = 1;

/// The first byte of a reliable message to or from a relay. A 32-bit number follows, then any bytes.
enum class RelayWord : std::uint8_t {
  host = 0xB0,  ///< The version, and the room's secret.
  join,         ///< The version, and the room.
  welcome,
  denied,   ///< A Denial.
  arrived,  ///< A guest's number, to the host.
  left,     ///< A guest's number, to or from the host.
  carry,    ///< A message. On the host's link the number is its guest's.
  taken,    ///< From the host: the cost of the `carry`s that it has read since it last said.
};

enum class Denial : std::uint8_t { version, not_understood, no_room, room_full, relay_full, host_gone, too_fast, idle };

struct RelayMessage {
  RelayWord word;
  std::uint32_t number = 0;
  ByteView bytes{};

  static constexpr std::size_t header_bytes = 5;

  static std::optional<RelayMessage> read(ByteView message);
  void send(Transport& transport, ConnectionId connection) const;
};

/// For the user.
std::string reason_for(const RelayMessage& denied);

/// An unreliable message on a host's link begins with the low byte of its guest's number, which no other guest in the
/// room shares. No guest's is this: alone, it is a heartbeat, which the relay echoes.
inline constexpr std::array heartbeat{std::byte{0}};
inline std::byte tag_of(std::uint32_t guest_number) { return static_cast<std::byte>(guest_number); }
void send_tagged(Transport& transport, ConnectionId connection, std::uint32_t guest_number, ByteView bytes);

/// What a message counts for against limits, so that short ones are not free.
inline std::size_t cost_of(ByteView message) { return message.size() + 128; }
/// A relay sends a host no more than this before it hears that some was taken.
inline constexpr std::size_t host_window = 256 << 10;

/// Only the host knows it, and the room's id is its hash. So even a relay that has restarted can tell whose the room
/// is.
using RoomSecret = std::array<std::byte, 32>;
RoomId room_of(ByteView secret);

}  // namespace orrery::net
