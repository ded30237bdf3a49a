#include "orrery/net/relayed.hpp"

#include <map>

#include "orrery/net/detail/relay_protocol.hpp"
#include "orrery/net/detail/sodium.hpp"
#include "orrery/net/detail/wrapper.hpp"

namespace orrery {
namespace {

using namespace net;

constexpr double silence_seconds = 10, heartbeat_seconds = 1, retry_seconds = 1;
constexpr const char* not_a_relay = "what answers at the relay's address is not a relay";

std::string because(const char* what, const std::string& why) { return why.empty() ? what : concat(what, ": ", why); }

class HostEnd : public Wrapper {
 public:
  explicit HostEnd(std::unique_ptr<Transport> inner) : Wrapper(std::move(inner)) {
    start_sodium();
    randombytes_buf(secret_.data(), secret_.size());
    dial();
  }
  HostEnd(const HostEnd&) = delete;
  ~HostEnd() override { sodium_memzero(secret_.data(), secret_.size()); }

  RoomId room() const { return room_of(secret_); }

  ConnectionId connect() override { fail("a host's transport cannot connect"); }

  bool take(TransportEvent& event) override {
    if (event.connection != link_) return false;
    heard_at_ = clock_.seconds();
    if (event.kind == Kind::message) {
      return event.delivery == Delivery::reliable ? take_reliable(event) : take_unreliable(event);
    }
    if (event.kind == Kind::opened) {
      RelayMessage{RelayWord::host, relay_version, secret_}.send(*inner_, *link_);
    } else {
      lose_link(event.reason);
    }
    return false;
  }

  void send(ConnectionId connection, ByteView bytes, Delivery delivery) override {
    const auto guest = find(connection);
    if (guest == guests_.end()) return;
    if (delivery == Delivery::reliable) {
      RelayMessage{RelayWord::carry, guest->second.number, bytes}.send(*inner_, *link_);
    } else {
      send_tagged(*inner_, *link_, guest->second.number, bytes);
      sent_at_ = clock_.seconds();
    }
  }

  void close(ConnectionId connection) override {
    notices_.forget(connection);
    const auto guest = find(connection);
    if (guest == guests_.end()) return;
    RelayMessage{RelayWord::left, guest->second.number}.send(*inner_, *link_);
    guests_.erase(guest);
  }

  void check_timers() override {
    const auto since = [&](double time) { return clock_.seconds() - time; };
    if (stage_ == Stage::resting) {
      if (since(heard_at_) > retry_seconds) dial();
    } else if (link_ && since(heard_at_) > silence_seconds) {
      lose_link("it does not answer");
    } else if (stage_ == Stage::registered && since(beat_at_) > heartbeat_seconds &&
               since(std::min(heard_at_, sent_at_)) > heartbeat_seconds) {
      inner_->send(*link_, heartbeat, Delivery::unreliable);
      beat_at_ = sent_at_ = clock_.seconds();
    }
  }

  std::size_t header_bytes() const override { return inner_->header_bytes() + 1; }

 private:
  enum class Stage : std::uint8_t { registering, registered, resting, given_up };

  struct Guest {
    std::uint32_t number;
    ConnectionId connection;
  };
  using Guests = std::map<std::byte, Guest>;

  Guests::iterator find(ConnectionId connection) {
    return std::ranges::find(guests_, connection, [](const auto& guest) { return guest.second.connection; });
  }

  void dial() {
    link_ = inner_->connect();
    stage_ = Stage::registering;
    heard_at_ = clock_.seconds();
    untold_cost_ = 0;
  }

  void end_link(Stage next, Kind kind, const std::string& reason) {
    if (kind == Kind::refused || stage_ == Stage::registered) notices_.add(kind, 0, reason);
    for (const auto& [tag, guest] : guests_) notices_.add(Kind::closed, guest.connection, reason);
    guests_.clear();
    inner_->close(*link_);
    link_.reset();
    stage_ = next;
    heard_at_ = clock_.seconds();
  }

  void give_up(const std::string& reason) { end_link(Stage::given_up, Kind::refused, reason); }

  void lose_link(const std::string& why) {
    if (!was_registered_) return give_up(because("cannot reach the relay", why));
    end_link(Stage::resting, Kind::closed, because("lost the relay", why));
  }

  bool take_unreliable(TransportEvent& event) {
    const auto guest = event.bytes.empty() ? guests_.end() : guests_.find(event.bytes[0]);
    if (guest == guests_.end()) return false;
    event.connection = guest->second.connection;
    event.bytes = event.bytes.subspan(1);
    return true;
  }

  bool take_reliable(TransportEvent& event) {
    const std::optional<RelayMessage> message = RelayMessage::read(event.bytes);
    if (stage_ == Stage::registering) return take_answer(message), false;
    if (!message) return false;
    if (message->word == RelayWord::denied) return lose_link(reason_for(*message)), false;
    if (message->word == RelayWord::carry) count_as_taken(message->bytes);

    const std::byte tag = tag_of(message->number);
    const auto guest = guests_.find(tag);
    if (guest == guests_.end()) {
      if (message->word != RelayWord::arrived) return false;
      guests_[tag] = {message->number, ++last_id_};
      notices_.add(Kind::opened, last_id_);
    } else if (message->word == RelayWord::left) {
      notices_.add(Kind::closed, guest->second.connection, "its connection to the relay closed");
      guests_.erase(guest);
    } else if (message->word == RelayWord::carry) {
      event.connection = guest->second.connection;
      event.bytes = message->bytes;
      return true;
    }
    return false;
  }

  void take_answer(const std::optional<RelayMessage>& answer) {
    if (answer && answer->word == RelayWord::denied)
      return was_registered_ ? lose_link(reason_for(*answer)) : give_up(reason_for(*answer));
    if (!answer || answer->word != RelayWord::welcome) return give_up(not_a_relay);
    stage_ = Stage::registered;
    was_registered_ = true;
  }

  void count_as_taken(ByteView bytes) {
    untold_cost_ += cost_of(bytes);
    if (untold_cost_ < host_window / 4) return;
    RelayMessage{RelayWord::taken, static_cast<std::uint32_t>(untold_cost_)}.send(*inner_, *link_);
    untold_cost_ = 0;
  }

  RoomSecret secret_{};
  std::optional<ConnectionId> link_;
  Stage stage_ = Stage::registering;
  bool was_registered_ = false;
  Guests guests_;  ///< By tag.
  ConnectionId last_id_ = 0;
  std::size_t untold_cost_ = 0;
  double heard_at_ = 0, sent_at_ = 0, beat_at_ = 0;
};

class GuestEnd : public Wrapper {
 public:
  GuestEnd(std::unique_ptr<Transport> inner, const RoomId& room) : Wrapper(std::move(inner)), room_(room) {}

  ConnectionId connect() override {
    const ConnectionId connection = inner_->connect();
    links_[connection] = {clock_.seconds()};
    return connection;
  }

  void send(ConnectionId connection, ByteView bytes, Delivery delivery) override {
    const auto link = links_.find(connection);
    if (link == links_.end() || !link->second.is_in_room) return;
    if (delivery == Delivery::unreliable) return inner_->send(connection, bytes, delivery);
    RelayMessage{RelayWord::carry, 0, bytes}.send(*inner_, connection);
  }

  void close(ConnectionId connection) override {
    notices_.forget(connection);
    if (links_.erase(connection) != 0) inner_->close(connection);
  }

  void check_timers() override {
    for (auto next = links_.begin(); next != links_.end();) {
      const auto& [connection, link] = *next++;
      if (!link.is_in_room && clock_.seconds() - link.since > silence_seconds) {
        end(connection, Kind::closed, "cannot reach the relay: it does not answer");
      }
    }
  }

  std::size_t header_bytes() const override { return inner_->header_bytes(); }

 private:
  struct Link {
    double since = 0;
    bool is_in_room = false;
  };

  void end(ConnectionId connection, Kind kind, std::string reason) {
    notices_.add(kind, connection, std::move(reason));
    links_.erase(connection);
    inner_->close(connection);
  }

  bool take(TransportEvent& event) override {
    const auto found = links_.find(event.connection);
    if (found == links_.end()) return false;
    Link& link = found->second;
    if (event.kind == Kind::opened) {
      RelayMessage{RelayWord::join, relay_version, room_}.send(*inner_, event.connection);
    } else if (event.kind != Kind::message) {
      end(event.connection, event.kind,
          because(link.is_in_room ? "lost the relay" : "cannot reach the relay", event.reason));
    } else {
      return event.delivery == Delivery::reliable ? take_reliable(event, link) : link.is_in_room;
    }
    return false;
  }

  bool take_reliable(TransportEvent& event, Link& link) {
    const std::optional<RelayMessage> message = RelayMessage::read(event.bytes);
    const auto is = [&](RelayWord word) { return message && message->word == word; };
    if (link.is_in_room && is(RelayWord::carry)) {
      event.bytes = message->bytes;
      return true;
    }
    if (!link.is_in_room && is(RelayWord::welcome)) {
      link.is_in_room = was_in_room_ = true;
      notices_.add(Kind::opened, event.connection);
    } else if (link.is_in_room && is(RelayWord::left)) {
      end(event.connection, Kind::closed, "the other end closed the connection");
    } else {
      end(event.connection, was_in_room_ ? Kind::closed : Kind::refused,
          is(RelayWord::denied) ? reason_for(*message) : not_a_relay);
    }
    return false;
  }

  RoomId room_;
  bool was_in_room_ = false;
  std::map<ConnectionId, Link> links_;
};

}  // namespace

RelayedHost host_through_relay(std::unique_ptr<Transport> to_relay) {
  auto end = std::make_unique<HostEnd>(std::move(to_relay));
  const RoomId room = end->room();
  return {std::move(end), room};
}

std::unique_ptr<Transport> join_through_relay(std::unique_ptr<Transport> to_relay, const RoomId& room) {
  return std::make_unique<GuestEnd>(std::move(to_relay), room);
}

}  // namespace orrery
