#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include "orrery/net/detail/session.hpp"
#include "orrery/net/detail/throttle.hpp"
#include "orrery/net/detail/wrapper.hpp"

namespace orrery::net {

/// What tells one handshake from another.
struct Protocol {
  /// What each end says first, before its keys. The last is the version.
  std::array<std::byte, 4> greeting;
  const char* name;
  const char* host;
  const char* guest;
  /// Why the other protocol's guest is refused by this one's host.
  const char* mistaken;
  std::size_t most_handshakes;
  /// By origin, since each costs the host a tenth of a millisecond or more.
  bool rations_handshakes = false;
};

extern const Protocol match_protocol, server_protocol;

/// Greets, waits for a proof from the other end, and then encrypts. What is proved is for a subclass to say.
class SealedTransport : public Wrapper {
 public:
  SealedTransport(std::unique_ptr<Transport> inner, const Protocol& protocol)
      : Wrapper(std::move(inner)), protocol_(protocol) {}

  ConnectionId connect() final;
  void send(ConnectionId connection, ByteView bytes, Delivery delivery) final;
  void close(ConnectionId connection) final;
  std::size_t header_bytes() const final;

 protected:
  enum class Stage : std::uint8_t { dialling, awaiting_greeting, awaiting_proof, open };

  struct Link {
    ConnectionId connection = 0;
    bool is_guest = false;  ///< This end is.
    Stage stage = Stage::dialling;
    double since = 0;
    std::optional<Session> session;
    std::array<std::byte, Session::public_key_bytes> claimed_key{};  ///< A server's lasting one.

    bool is_known_to_user() const { return is_guest || stage == Stage::open; }
  };

  /// What this end's greeting has after the connection's own public key.
  virtual ByteView credentials() const { return {}; }
  /// Gives the session its keys from what followed the other end's greeting, and returns whether that was sound.
  virtual bool agree(Link& link, ByteView keys) = 0;
  /// Must `open` or `end` the link.
  virtual void take_proof(Link& link, bool is_proved) = 0;

  void prove(Link& link) { send_reliably(link, Sealed::proof); }
  void open(Link& link);
  /// It destroys the link.
  void end(const Link& link, Kind kind, std::string reason);

 private:
  /// The last byte of a reliable message, under its seal.
  enum class Sealed : std::uint8_t { proof, message, milestone };

  bool take(TransportEvent& event) final;
  void check_timers() final;

  void begin(ConnectionId connection);
  void forget(ConnectionId connection);
  bool take_end(const TransportEvent& event);
  bool take_message(TransportEvent& event);
  bool take_reliable(Link& link, ByteView bytes);
  void greet(Link& link);
  void take_greeting(Link& link, ByteView bytes);
  void refuse_stranger(const Link& link, ByteView bytes);
  void send_reliably(Link& link, Sealed kind, ByteView bytes = {});
  std::optional<Sealed> unseal_reliable(Link& link, ByteView bytes);

  const Protocol& protocol_;
  std::unordered_map<ConnectionId, Link> links_;
  std::vector<ConnectionId> handshakes_;  ///< From the oldest.
  Throttle arrivals_{32, 0.5};
  Bytes incoming_, outgoing_;
};

}  // namespace orrery::net
