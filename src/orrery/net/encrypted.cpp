#include "orrery/net/encrypted.hpp"

#include <array>
#include <map>

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/net/detail/session.hpp"
#include "orrery/net/detail/sodium.hpp"
#include "orrery/net/detail/wrapper.hpp"

// The guest proves itself first, so a stranger who connects to a host gets nothing to test guesses at the key against.

namespace orrery {
namespace {

using namespace net;

constexpr double handshake_seconds = 10;
constexpr std::size_t most_handshakes = 64;

/// A greeting is these, then a public key. The last is the protocol's version.
constexpr std::array greeting{std::byte{'O'}, std::byte{'R'}, std::byte{'E'}, std::byte{1}};
/// A host's answer to a proof that fails. It has no key to seal it with.
constexpr std::array wrong_key_answer{std::byte{0}};

/// The last byte of a reliable message, under its seal.
enum class Sealed : std::uint8_t { proof, message, milestone };

class Encrypted : public Wrapper {
 public:
  Encrypted(std::unique_ptr<Transport> inner, const Key& key) : Wrapper(std::move(inner)), key_(key) {}
  Encrypted(const Encrypted&) = delete;
  ~Encrypted() override { sodium_memzero(&key_, sizeof key_); }

  ConnectionId connect() override {
    const ConnectionId connection = inner_->connect();
    links_[connection].is_guest = true;
    return connection;
  }

  bool take(TransportEvent& event) override {
    if (event.kind == Kind::opened) return begin(event.connection), false;
    return event.kind == Kind::message ? take_message(event) : take_end(event);
  }

  void send(ConnectionId connection, ByteView bytes, Delivery delivery) override {
    const auto found = links_.find(connection);
    if (found == links_.end() || found->second.stage != Stage::open) return;
    Session& session = *found->second.session;
    if (delivery == Delivery::reliable) return send_reliably(connection, session, Sealed::message, bytes);
    outgoing_.assign(bytes.begin(), bytes.end());
    session.seal(outgoing_, delivery);
    inner_->send(connection, outgoing_, delivery);
    if (session.is_at_milestone()) send_reliably(connection, session, Sealed::milestone);
  }

  void close(ConnectionId connection) override {
    notices_.forget(connection);
    if (links_.erase(connection) != 0) inner_->close(connection);
  }

  void check_timers() override {
    for (auto next = links_.begin(); next != links_.end();) {
      const auto& [connection, link] = *next++;
      if (link.is_shaking_hands() && clock_.seconds() - link.since > handshake_seconds) {
        end(connection, Kind::closed, "the host did not finish the handshake");
      }
    }
  }

  std::size_t header_bytes() const override {
    return inner_->header_bytes() + Session::tag_bytes + Session::counter_bytes;
  }

 private:
  enum class Stage : std::uint8_t { dialling, awaiting_greeting, awaiting_proof, open };

  struct Link {
    bool is_guest = false;  ///< This end is.
    Stage stage = Stage::dialling;
    double since = 0;
    std::optional<Session> session;

    bool is_shaking_hands() const { return stage == Stage::awaiting_greeting || stage == Stage::awaiting_proof; }
    bool is_known_to_user() const { return is_guest || stage == Stage::open; }
  };

  void begin(ConnectionId connection) {
    make_room();
    Link& link = links_[connection];
    link.stage = Stage::awaiting_greeting;
    link.since = clock_.seconds();
    if (link.is_guest) greet(connection, link);
  }

  /// The oldest handshake gives way, so that idle strangers cannot keep a guest out.
  void make_room() {
    std::size_t count = 0;
    const std::pair<const ConnectionId, Link>* oldest = nullptr;
    for (const auto& each : links_) {
      if (!each.second.is_shaking_hands()) continue;
      ++count;
      if (oldest == nullptr || each.second.since < oldest->second.since) oldest = &each;
    }
    if (count >= most_handshakes) end(oldest->first, Kind::closed, "too many connections were being made at once");
  }

  void end(ConnectionId connection, Kind kind, std::string reason) {
    if (kind == Kind::refused || links_[connection].is_known_to_user()) {
      notices_.add(kind, connection, std::move(reason));
    }
    links_.erase(connection);
    inner_->close(connection);
  }

  /// Returns whether the user should hear of it.
  bool take_end(const TransportEvent& event) {
    const auto link = links_.extract(event.connection);
    return !link || event.kind == Kind::refused || link.mapped().is_known_to_user();
  }

  /// Returns whether it is a message for the user, which it then holds in the clear.
  bool take_message(TransportEvent& event) {
    const auto found = links_.find(event.connection);
    if (found == links_.end()) return false;
    Link& link = found->second;
    if (event.delivery == Delivery::unreliable) {
      if (link.stage != Stage::open || !link.session->unseal(event.bytes, event.delivery, incoming_)) return false;
    } else if (!take_reliable(event.connection, link, event.bytes)) {
      return false;
    }
    event.bytes = incoming_;
    return true;
  }

  bool take_reliable(ConnectionId connection, Link& link, ByteView bytes) {
    if (link.stage == Stage::awaiting_greeting) {
      take_greeting(connection, link, bytes);
    } else if (link.stage == Stage::awaiting_proof) {
      take_proof(connection, link, bytes);
    } else if (link.stage == Stage::open) {
      const std::optional<Sealed> kind = unseal_reliable(*link.session, bytes);
      if (kind == Sealed::message) return true;
      if (kind == Sealed::milestone) {
        link.session->hear_of_milestone();
      } else {
        end(connection, Kind::closed, "a message was damaged or forged on its way");
      }
    }
    return false;
  }

  void greet(ConnectionId connection, Link& link) {
    outgoing_.assign(greeting.begin(), greeting.end());
    archive::put_bytes(outgoing_, link.session.emplace().public_key());
    inner_->send(connection, outgoing_, Delivery::reliable);
  }

  void take_greeting(ConnectionId connection, Link& link, ByteView bytes) {
    const char* const other = link.is_guest ? "the host" : "a guest";
    constexpr std::size_t version_at = greeting.size() - 1;
    if (bytes.size() < greeting.size() || !std::equal(greeting.begin(), &greeting[version_at], bytes.begin())) {
      const char* const hint = link.is_guest ? "; if that is a relay's address, join with the host's invite" : "";
      return end(connection, Kind::refused, concat(other, " does not speak a match's protocol", hint));
    }
    if (!link.is_guest) greet(connection, link);  // Even to another version, which learns of this one that way.
    if (bytes[version_at] != greeting[version_at]) {
      return end(connection, Kind::refused,
                 concat(other, " has version ", static_cast<int>(bytes[version_at]), " of the network protocol, not ",
                        static_cast<int>(greeting[version_at]), "; both need the same release of the game"));
    }
    if (!link.session->agree(bytes.subspan(greeting.size()), link.is_guest, key_, greeting)) {
      return end(connection, Kind::refused, concat(other, " sent a bad handshake"));
    }
    link.stage = Stage::awaiting_proof;
    if (link.is_guest) send_reliably(connection, *link.session, Sealed::proof);
  }

  void take_proof(ConnectionId connection, Link& link, ByteView bytes) {
    if (unseal_reliable(*link.session, bytes) != Sealed::proof) {
      if (link.is_guest) return end(connection, Kind::refused, "wrong key: the host's is another");
      inner_->send(connection, wrong_key_answer, Delivery::reliable);
      return end(connection, Kind::refused, "a guest gave the wrong key");
    }
    if (!link.is_guest) send_reliably(connection, *link.session, Sealed::proof);
    link.stage = Stage::open;
    notices_.add(Kind::opened, connection);
  }

  void send_reliably(ConnectionId connection, Session& session, Sealed kind, ByteView bytes = {}) {
    outgoing_.assign(bytes.begin(), bytes.end());
    outgoing_.push_back(static_cast<std::byte>(kind));
    session.seal(outgoing_, Delivery::reliable);
    inner_->send(connection, outgoing_, Delivery::reliable);
  }

  std::optional<Sealed> unseal_reliable(Session& session, ByteView bytes) {
    if (!session.unseal(bytes, Delivery::reliable, incoming_) || incoming_.empty()) return std::nullopt;
    const auto kind = static_cast<Sealed>(incoming_.back());
    incoming_.pop_back();
    return kind;
  }

  Key key_;
  std::map<ConnectionId, Link> links_;
  Bytes incoming_, outgoing_;
};

}  // namespace

std::unique_ptr<Transport> encrypted(std::unique_ptr<Transport> transport, const Key& key) {
  return std::make_unique<Encrypted>(std::move(transport), key);
}

}  // namespace orrery
