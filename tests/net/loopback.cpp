#include "loopback.hpp"

#include <algorithm>
#include <cmath>
#include <thread>

#include "orrery/core/error.hpp"

namespace orrery::test {

LoopbackCircle::LoopbackCircle() {
  others.emplace_back([this, time_ms = enet_time_get()]() mutable {
    time_ms = std::max(enet_time_get(), time_ms + static_cast<enet_uint32>(std::lround(step_seconds * 1000)));
    enet_time_set(time_ms);
    std::this_thread::sleep_for(std::chrono::microseconds{200});  // A busy kernel may put delivery off.
  });
}

std::uint16_t port_of(std::string_view address) {
  return static_cast<std::uint16_t>(std::stoi(std::string{address.substr(address.find(':') + 1)}));
}

ENetAddress on_loopback(std::uint16_t port) { return {ENET_HOST_TO_NET_32(INADDR_LOOPBACK), port}; }

Socket::Socket() : socket_(enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM)) {
  const ENetAddress address = on_loopback(0);
  require(enet_socket_bind(socket_, &address) == 0, "cannot bind a socket on loopback");
  enet_socket_set_option(socket_, ENET_SOCKOPT_NONBLOCK, 1);
}

Socket::~Socket() { enet_socket_destroy(socket_); }

std::string Socket::address() const {
  ENetAddress address{};
  enet_socket_get_address(socket_, &address);
  return concat("127.0.0.1:", address.port);
}

void Socket::send(std::uint16_t port, std::string_view datagram) const {
  const ENetAddress address = on_loopback(port);
  const ENetBuffer buffer{.data = const_cast<char*>(datagram.data()), .dataLength = datagram.size()};
  enet_socket_send(socket_, &address, &buffer, 1);
}

std::optional<std::pair<std::uint16_t, std::string>> Socket::receive() const {
  std::string datagram(2048, '\0');
  ENetBuffer buffer{.data = datagram.data(), .dataLength = datagram.size()};
  ENetAddress from{};
  const int size = enet_socket_receive(socket_, &from, &buffer, 1);
  if (size <= 0) return std::nullopt;
  return std::pair{from.port, datagram.substr(0, size)};
}

Proxy::Proxy(Circle& circle, std::string_view server) : server_port(port_of(server)) {
  circle.others.emplace_back([this] {
    while (const auto datagram = front.receive()) {
      const Socket& back = backs[client_port = datagram->first];
      up.push_back(datagram->second);
      if (!holds_up && !random.chance(loss)) back.send(server_port, datagram->second);
    }
    for (const auto& [port, back] : backs) {
      while (const auto datagram = back.receive()) {
        down.push_back(datagram->second);
        if (!random.chance(loss)) front.send(port, datagram->second);
      }
    }
  });
}

bool Proxy::has_seen(std::string_view text) const {
  const auto holds_it = [&](const std::string& datagram) { return datagram.find(text) != std::string::npos; };
  return std::ranges::any_of(up, holds_it) || std::ranges::any_of(down, holds_it);
}

std::size_t wire_bytes(const Talker::Texts& datagrams) {
  std::size_t bytes = 0;
  for (const std::string& datagram : datagrams) bytes += 28 + datagram.size();
  return bytes;
}

}  // namespace orrery::test
