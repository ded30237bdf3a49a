#pragma once

#include <enet/enet.h>

#include <map>
#include <optional>

#include "orrery/core/random.hpp"
#include "support/talker.hpp"

namespace orrery::test {

inline constexpr const char* any_port = "127.0.0.1:0";

/// A Circle on real sockets. ENet's clock is moved on with its own, so that no test waits for a timer.
struct LoopbackCircle : Circle {
  LoopbackCircle();
};

std::uint16_t port_of(std::string_view address);
ENetAddress on_loopback(std::uint16_t port);

/// A bare UDP socket that reaches only this machine.
class Socket {
 public:
  Socket();
  Socket(const Socket&) = delete;
  ~Socket();

  std::string address() const;
  void send(std::uint16_t port, std::string_view datagram) const;
  /// With the port that it came from.
  std::optional<std::pair<std::uint16_t, std::string>> receive() const;

 private:
  ENetSocket socket_;
};

/// Stands before a server, loses some of the datagrams each way, and keeps all of them.
struct Proxy {
  Proxy(Circle& circle, std::string_view server);

  std::string address() const { return front.address(); }
  /// As if from the client that spoke last, and from the server to it.
  void inject_up(std::string_view datagram) const { backs.at(client_port).send(server_port, datagram); }
  void inject_down(std::string_view datagram) const { front.send(client_port, datagram); }
  bool has_seen(std::string_view text) const;

  float loss = 0;
  /// While it is set, what goes to the server is only kept.
  bool holds_up = false;
  Talker::Texts up, down;

  Socket front;
  std::map<std::uint16_t, Socket> backs;  ///< By client's port.
  std::uint16_t server_port, client_port = 0;
  Random random = Random::seeded(1);
};

/// With IP's and UDP's headers.
std::size_t wire_bytes(const Talker::Texts& datagrams);

}  // namespace orrery::test
