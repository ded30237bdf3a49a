#include "wire.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/net/detail/address.hpp"
#include "orrery/net/detail/enet_filter.hpp"
#include "orrery/net/detail/invite.hpp"
#include "orrery/net/detail/plumbing.hpp"
#include "orrery/net/detail/relay_protocol.hpp"
#include "orrery/net/encrypted.hpp"
#include "orrery/net/relay.hpp"
#include "orrery/timeline/memory_network.hpp"

namespace orrery::fuzz {
namespace {

using net::Kind;
using net::RelayWord;

enum class Reader : std::uint8_t { text, datagram, encrypted_host, encrypted_guest, relay, relay_ends, count };

/// A step of a script is a byte of these bits, a byte of length and a message. The low two bits pick a connection.
enum Flags : std::uint8_t { reliable = 4, padded = 8, closes = 16, waits = 32 };

void check(bool holds, const char* otherwise) {
  if (holds) return;
  std::fprintf(stderr, "%s\n", otherwise);
  std::abort();
}

struct End {
  std::unique_ptr<Transport> transport;
  std::vector<ConnectionId> opened{};
  std::size_t messages = 0, endings = 0;
  bool echoes = false;
};

struct Scene {
  End& add(std::unique_ptr<Transport> transport, bool echoes = false) {
    return ends.emplace_back(End{.transport = std::move(transport), .echoes = echoes});
  }

  void run(int rounds, double seconds = 0.01) {
    for (int round = 0; round < rounds; ++round) {
      now += seconds;
      for (End& end : ends) update(end);
      if (relay) relay->update_at(now);
    }
  }

  void update(End& end) const {
    while (const std::optional<TransportEvent> event = end.transport->receive()) {
      if (event->kind == Kind::opened) end.opened.push_back(event->connection);
      if (event->kind == Kind::closed || event->kind == Kind::refused) ++end.endings;
      if (event->kind != Kind::message) continue;
      ++end.messages;
      if (end.echoes) end.transport->send(event->connection, event->bytes, event->delivery);
    }
    end.transport->flush(now);
  }

  /// `connections` may grow meanwhile.
  void play(ByteView script, Transport& from, const std::vector<ConnectionId>& connections) {
    archive::ByteReader reader{script};
    for (int step = 0; step < 64 && reader.left() >= 2; ++step) {
      const auto flags = reader.fixed<std::uint8_t>(), size = reader.fixed<std::uint8_t>();
      Bytes message;
      archive::put_bytes(message, reader.bytes(std::min<std::size_t>(size, reader.left())));
      if ((flags & padded) != 0) message.resize(net::most_carried_bytes);
      const ConnectionId connection = connections[connections.size() - 1 - (flags & 3) % connections.size()];
      from.send(connection, message, (flags & reliable) != 0 ? Delivery::reliable : Delivery::unreliable);
      if ((flags & closes) != 0) from.close(connection);
      run(3, (flags & waits) != 0 ? 1 : 0.01);
    }
  }

  End& add_stranger() {
    End& stranger = add(network.guest());
    for (int count = 0; count < 4; ++count) stranger.transport->connect();
    run(2);
    return stranger;
  }

  void check_echo(End& guest) {
    guest.transport->send(guest.opened.at(0), {}, Delivery::reliable);
    run(6);
    check(guest.messages == 1 && guest.endings == 0, "an honest guest was disturbed");
  }

  MemoryNetwork network;
  std::deque<End> ends;
  std::optional<Relay> relay;
  double now = 0;
};

void try_text(std::string_view text) {
  if (const Result<net::Address> address = net::parse_address(text, net::AddressUse::dial)) {
    const net::Invite invite{address->text(), std::nullopt, std::string{text}};
    check(net::parse_address(invite.address, net::AddressUse::dial)->text() == invite.address, "an address changed");
    check(*net::read_invite(net::write_invite(invite)) == invite, "an invite changed");
  }
  if (net::looks_like_invite(text)) (void)net::read_invite(text);
}

void try_datagram(ByteView bytes) {
  std::array<ENetChannel, net::channel_count> channels{};
  ENetPeer peer{.channels = channels.data(), .channelCount = channels.size()};
  Bytes datagram{bytes.begin(), bytes.end()};
  ENetHost host{.peers = &peer, .peerCount = 1};
  host.receivedData = reinterpret_cast<enet_uint8*>(datagram.data());
  host.receivedDataLength = datagram.size();
  net::filter_datagram(&host, nullptr);
  check(host.receivedDataLength <= datagram.size(), "the filter made a datagram longer");
}

void try_encrypted_host(ByteView script) {
  Scene scene;
  const End& host = scene.add(encrypted(scene.network.host(), Key{}), true);
  std::array<End*, 2> guests{};
  Transport* under_second = nullptr;
  for (End*& guest : guests) {
    std::unique_ptr<Transport> plain = scene.network.guest();
    under_second = plain.get();
    guest = &scene.add(encrypted(std::move(plain), Key{}));
    guest->transport->connect();
  }
  scene.run(6);
  scene.play(script, *under_second, guests[1]->opened);
  const End& stranger = scene.add_stranger();
  scene.play(script, *stranger.transport, stranger.opened);
  check(host.opened.size() == 2 && host.messages == 0, "a host believed someone without the key");
  scene.check_echo(*guests[0]);
}

void try_encrypted_guest(ByteView script) {
  Scene scene;
  const End &impostor = scene.add(scene.network.host()), &guest = scene.add(encrypted(scene.network.guest(), Key{}));
  guest.transport->connect();
  scene.run(2);
  scene.play(script, *impostor.transport, impostor.opened);
  check(guest.opened.empty() && guest.messages == 0, "a guest believed someone without the key");
}

void try_relay(ByteView script) {
  Scene scene;
  scene.relay.emplace(scene.network.host(), RelayLimits{3, 2, 5, 4000, 20});
  RelayedHost host = host_through_relay(scene.network.guest());
  scene.add(std::move(host.transport), true);
  End& guest = scene.add(join_through_relay(scene.network.guest(), host.room));
  guest.transport->connect();
  const End& stranger = scene.add_stranger();
  scene.run(2);
  scene.play(script, *stranger.transport, stranger.opened);
  scene.check_echo(guest);
}

void try_relay_ends(ByteView script) {
  Scene scene;
  const End& impostor = scene.add(scene.network.host());
  scene.add(host_through_relay(scene.network.guest()).transport, true);
  scene.add(join_through_relay(scene.network.guest(), {}), true).transport->connect();
  scene.run(2);
  scene.play(script, *impostor.transport, impostor.opened);
}

struct Seed {
  explicit Seed(Reader reader) : bytes{static_cast<std::byte>(reader)} {}

  Seed& raw(std::string_view text) { return archive::put_bytes(bytes, std::as_bytes(std::span{text})), *this; }
  Seed& step(int flags, std::string_view message) {
    return raw(std::string{static_cast<char>(flags), static_cast<char>(message.size())}).raw(message);
  }
  Seed& say(int connection, RelayWord word, char number, ByteView rest = {}) {
    std::string message{static_cast<char>(word), number, 0, 0, 0};
    for (const std::byte each : rest) message += static_cast<char>(each);
    return step(reliable | connection, message);
  }

  Bytes bytes;
};

}  // namespace

void try_wire(ByteView bytes) {
  if (bytes.empty()) return;
  const ByteView rest = bytes.subspan(1);
  switch (static_cast<Reader>(static_cast<int>(bytes[0]) % static_cast<int>(Reader::count))) {
    case Reader::text: return try_text({reinterpret_cast<const char*>(rest.data()), rest.size()});
    case Reader::datagram: return try_datagram(rest);
    case Reader::encrypted_host: return try_encrypted_host(rest);
    case Reader::encrypted_guest: return try_encrypted_guest(rest);
    case Reader::relay: return try_relay(rest);
    default: return try_relay_ends(rest);
  }
}

std::vector<Bytes> wire_seeds() {
  using enum RelayWord;
  using namespace std::string_view_literals;
  const std::string greeting = "ORE\1" + std::string(32, 'k'), sealed(24, 's');
  const net::RoomSecret secret{};
  const RoomId room = net::room_of(secret);
  Seed relay{Reader::relay}, ends{Reader::relay_ends};
  relay.say(0, host, 1, secret).say(1, join, 1, room).say(2, join, 1, room).say(0, carry, 1, room).say(1, carry, 0);
  relay.step(0, "\1hi").step(1, "hi").say(0, taken, 9).say(0, left, 1).step(2 | closes, "").say(3, host, 1, secret);
  ends.say(0, welcome, 0).say(1, welcome, 0).say(1, arrived, 1).say(1, carry, 1, room).say(0, carry, 0, room);
  ends.step(1, "\1hi").step(0, "hi").say(1, left, 1).say(0, left, 0).say(1, denied, 7).step(waits, "");
  return {Seed{Reader::text}.raw(" localhost:7000").bytes,
          Seed{Reader::text}.raw(net::write_invite({"127.0.0.1:7000", room, "key"})).bytes,
          Seed{Reader::datagram}.raw("\x80\0\0\0\x86\1\0\1\0\2\0m\x49\0\0\0\0\1\0\1m"sv).bytes,
          Seed{Reader::encrypted_host}.step(0, sealed).step(reliable, greeting).step(reliable, sealed).bytes,
          Seed{Reader::encrypted_guest}.step(reliable, greeting).step(0, sealed).step(reliable, sealed).bytes,
          relay.bytes,
          ends.bytes};
}

}  // namespace orrery::fuzz
