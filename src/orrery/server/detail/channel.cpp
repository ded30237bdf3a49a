#include "orrery/server/detail/channel.hpp"

#include <algorithm>

#include "orrery/core/error.hpp"

namespace orrery::serving {
namespace {

enum class Piece : std::uint8_t { replication, more_follow, last };

Bytes packet_of(ByteView bytes, Piece piece) {
  Bytes packet{bytes.begin(), bytes.end()};
  packet.push_back(static_cast<std::byte>(piece));
  return packet;
}

}  // namespace

std::vector<Bytes> packets_of(const Any& message) {
  Bytes whole;
  online::put_value(whole, message);
  std::vector<Bytes> packets;
  for (ByteView rest = whole; !rest.empty();) {
    const std::size_t size = std::min(rest.size(), Transport::most_bytes);
    packets.push_back(packet_of(rest.first(size), size == rest.size() ? Piece::last : Piece::more_follow));
    rest = rest.subspan(size);
  }
  return packets;
}

std::size_t send_replication(Transport& transport, ConnectionId connection, ByteView bytes, Delivery delivery) {
  if (delivery == Delivery::reliable) {
    transport.send(connection, packet_of(bytes, Piece::replication), delivery);
  } else {
    transport.send(connection, bytes, delivery);
  }
  return bytes.size() + transport.header_bytes();
}

bool Inbox::is_taking(const TypeInfo& type) const {
  if (pieces_.empty()) return false;
  Bytes start;
  archive::put_text(start, type.name);
  return pieces_.size() >= start.size() && std::ranges::equal(start, ByteView{pieces_}.first(start.size()));
}

Inbox::Arrival Inbox::take(ByteView packet, Delivery delivery, std::size_t most_bytes) {
  if (delivery == Delivery::unreliable) return {.replication = packet};
  require(!packet.empty() && packet.back() <= static_cast<std::byte>(Piece::last), "a packet is of no known kind");
  const auto piece = static_cast<Piece>(packet.back());
  packet = packet.first(packet.size() - 1);
  if (piece == Piece::replication) return {.replication = packet};

  if (pieces_.size() + packet.size() > most_bytes) fail(concat("a message is longer than ", most_bytes, " bytes"));
  archive::put_bytes(pieces_, packet);
  if (piece == Piece::more_follow) return {};
  const Bytes whole = std::exchange(pieces_, {});
  archive::ByteReader in{whole};
  Any message = values_.take<Any>(in);
  require(!message.empty() && in.left() == 0, "a message is malformed");
  return {.message = std::move(message)};
}

}  // namespace orrery::serving
