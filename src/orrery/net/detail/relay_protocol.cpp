#include "orrery/net/detail/relay_protocol.hpp"

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/net/detail/sodium.hpp"

namespace orrery::net {

std::optional<RelayMessage> RelayMessage::read(ByteView message) {
  if (message.size() < header_bytes) return std::nullopt;
  archive::ByteReader reader{message};
  return RelayMessage{RelayWord{reader.fixed<std::uint8_t>()}, reader.fixed<std::uint32_t>(),
                      message.subspan(header_bytes)};
}

void RelayMessage::send(Transport& transport, ConnectionId connection) const {
  Bytes message;
  message.reserve(header_bytes + bytes.size());
  archive::put_fixed(message, static_cast<std::uint8_t>(word));
  archive::put_fixed(message, number);
  archive::put_bytes(message, bytes);
  transport.send(connection, message, Delivery::reliable);
}

std::string reason_for(const RelayMessage& denied) {
  switch (static_cast<Denial>(denied.number)) {
    case Denial::version: return "the relay has another version of its protocol; one of the two needs updating";
    case Denial::not_understood: return "the relay did not understand what it was sent";
    case Denial::no_room: return "the relay has no such match; it may have ended, or its host lost the relay";
    case Denial::room_full: return "the relay takes no more guests for this match";
    case Denial::relay_full: return "the relay is full";
    case Denial::host_gone: return "the host has left the relay";
    case Denial::too_fast: return "more was sent than the relay carries";
    case Denial::idle: return "the relay heard nothing for too long";
  }
  return "the relay said no";
}

void send_tagged(Transport& transport, ConnectionId connection, std::uint32_t guest_number, ByteView bytes) {
  Bytes message(1 + bytes.size(), tag_of(guest_number));
  std::copy(bytes.begin(), bytes.end(), message.begin() + 1);
  transport.send(connection, message, Delivery::unreliable);
}

RoomId room_of(ByteView secret) {
  start_sodium();
  RoomId room;
  crypto_generichash(raw(room.data()), room.size(), raw(secret.data()), secret.size(), nullptr, 0);
  return room;
}

}  // namespace orrery::net
