#pragma once

#include <map>

#include "orrery/net/detail/allowance.hpp"
#include "orrery/server/detail/channel.hpp"
#include "orrery/server/detail/hub.hpp"

namespace orrery::serving {

/// A server's connections. It hands each message to whichever part listens for it, and dismisses a client that says
/// what is impossible, too much, or nothing.
class Reception final : public Hub {
 public:
  using Hub::Hub;

  /// Call it once the world has started, with a transport that is already encrypted.
  void open(std::unique_ptr<Transport> transport);
  void receive();
  /// Once a tick.
  void check_timers();
  void flush();

  Caller* find(ConnectionId connection) override;
  std::vector<Caller*> callers() override;
  void send(ConnectionId connection, const Any& message) override;
  void answer(ConnectionId connection, const Any& message) override;
  void dismiss(ConnectionId connection, std::string_view why) override;
  void send_replication(ConnectionId connection, ByteView bytes, Delivery delivery);
  std::size_t header_bytes() const { return transport_->header_bytes(); }

  /// A Fault from it dismisses the caller.
  std::function<void(Caller&, ByteView)> on_replication;
  /// With the bytes that a message to the caller has taken.
  std::function<void(const Caller&, std::size_t)> on_sent;
  std::function<void(const Caller&)> on_gone;

 private:
  struct Line {
    Caller caller;
    double heard_at = 0, spoke_at = 0;
    double asked_at = 0;  ///< When it connected, or last made a request.
    net::Allowance packets{400, 800}, requests{5, 50};
    Inbox inbox{0};
    bool has_greeted = false, is_waiting = false, has_gone = false;
  };

  struct Listener {
    bool is_request = false;
    std::function<void(Caller&, const Any&)> handle;
  };

  void listen(const TypeInfo& type, bool is_request, std::function<void(Caller&, const Any&)> handle) override;
  Line* line_of(ConnectionId connection);
  void take_in(ConnectionId connection);
  void take(Line& line, const TransportEvent& event);
  void take_greeting(Line& line, const Any& message);
  void say(Line& line, const Any& message);
  void drop(Line& line);
  void forget_the_gone();

  std::unique_ptr<Transport> transport_;
  std::map<ConnectionId, Line> lines_;
  std::vector<ConnectionId> gone_;  ///< Their lines are kept until no handler can be using them.
  std::map<const TypeInfo*, Listener> listeners_;
  Greet greeting_;
  List<Fingerprint> maps_;
};

}  // namespace orrery::serving
