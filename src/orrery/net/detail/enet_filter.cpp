#include "orrery/net/detail/enet_filter.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace orrery::net {
namespace {

int kind_of(const ENetProtocol& command) { return command.header.command & ENET_PROTOCOL_COMMAND_MASK; }

/// With its message. It is 0 for one that this transport never sends.
std::size_t size_of(const ENetProtocol& command) {
  switch (kind_of(command)) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
      if (command.header.channelID != reliable_channel) return 0;
      return sizeof command.sendReliable + ENET_NET_TO_HOST_16(command.sendReliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
      if (command.header.channelID != unreliable_channel) return 0;
      return sizeof command.sendUnsequenced + ENET_NET_TO_HOST_16(command.sendUnsequenced.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT: return 0;
    default:
      return kind_of(command) < ENET_PROTOCOL_COMMAND_COUNT ? enet_protocol_command_size(command.header.command) : 0;
  }
}

bool is_too_early(const ENetProtocol& command, const ENetPeer* peer) {
  if (kind_of(command) != ENET_PROTOCOL_COMMAND_SEND_RELIABLE) return false;
  if (peer == nullptr || peer->channelCount != channel_count) return true;
  const auto ahead = static_cast<std::int16_t>(ENET_NET_TO_HOST_16(command.header.reliableSequenceNumber) -
                                               peer->channels[reliable_channel].incomingReliableSequenceNumber);
  return ahead > most_early_messages;
}

}  // namespace

int ENET_CALLBACK filter_datagram(ENetHost* host, ENetEvent* /*event*/) {
  constexpr int pass = 0, drop = 1;
  enet_uint8* const bytes = host->receivedData;
  const std::size_t length = host->receivedDataLength;
  if (length < sizeof(ENetProtocolHeader) || length > datagram_bytes) return drop;

  const unsigned header = bytes[0] << 8 | bytes[1], peer_index = header & ENET_PROTOCOL_MAXIMUM_PEER_ID;
  const ENetPeer* const peer = peer_index < host->peerCount ? &host->peers[peer_index] : nullptr;
  const bool has_time = (header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
  std::size_t kept = has_time ? sizeof(ENetProtocolHeader) : offsetof(ENetProtocolHeader, sentTime);
  for (std::size_t at = kept; at < length;) {
    ENetProtocol command;
    std::memset(&command, 0, sizeof command);
    std::memcpy(&command, bytes + at, std::min(sizeof command, length - at));
    const std::size_t size = size_of(command);
    if (size == 0 || size > length - at) return drop;
    // The rest of the datagram stays, since it may hold the very message that is missing.
    if (!is_too_early(command, peer)) {
      std::memmove(bytes + kept, bytes + at, size);
      kept += size;
    }
    at += size;
  }
  host->receivedDataLength = kept;
  return pass;
}

}  // namespace orrery::net
