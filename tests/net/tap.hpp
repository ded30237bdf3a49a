#pragma once

#include "support/talker.hpp"

namespace orrery::test {

/// Goes under a wrapper, to keep what that sends, and to hold it back.
struct Tap : Transport {
  explicit Tap(std::unique_ptr<Transport> transport) : inner(std::move(transport)) {}

  ConnectionId connect() override { return inner->connect(); }
  std::optional<TransportEvent> receive() override { return inner->receive(); }
  void send(ConnectionId connection, ByteView bytes, Delivery delivery) override {
    (delivery == Delivery::reliable ? reliable : unreliable).push_back(text_of(bytes));
    if (!holds) inner->send(connection, bytes, delivery);
  }
  void close(ConnectionId connection) override { inner->close(connection); }
  void flush(double now) override { inner->flush(now); }

  std::unique_ptr<Transport> inner;
  Talker::Texts reliable, unreliable;
  bool holds = false;
};

inline std::unique_ptr<Transport> tapped(std::unique_ptr<Transport> transport, Tap*& tap) {
  auto made = std::make_unique<Tap>(std::move(transport));
  tap = made.get();
  return made;
}

}  // namespace orrery::test
