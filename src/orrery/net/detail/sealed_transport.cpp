#include "orrery/net/detail/sealed_transport.hpp"

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/core/message.hpp"

namespace orrery::net {

const Protocol match_protocol{
    .greeting = {std::byte{'O'}, std::byte{'R'}, std::byte{'E'}, std::byte{1}},
    .name = "a match's protocol",
    .host = "the host",
    .guest = "a guest",
    .mistaken = "that is the host of a match, not a server; join it with its invite, or with its address and its key",
    .most_handshakes = 64};

const Protocol server_protocol{
    .greeting = {std::byte{'O'}, std::byte{'R'}, std::byte{'S'}, std::byte{1}},
    .name = "a server's protocol",
    .host = "the server",
    .guest = "a client",
    .mistaken = "that is a server, not the host of a match; join it by its address alone, with no key, and log in",
    .most_handshakes = 1024,
    .rations_handshakes = true};

namespace {

constexpr double handshake_seconds = 10;
constexpr std::size_t version_at = 3;

bool speaks(const Protocol& protocol, ByteView bytes) {
  return bytes.size() > version_at &&
         std::ranges::equal(bytes.first(version_at), ByteView{protocol.greeting}.first(version_at));
}

}  // namespace

ConnectionId SealedTransport::connect() {
  const ConnectionId connection = inner_->connect();
  Link& link = links_[connection];
  link.connection = connection;
  link.is_guest = true;
  return connection;
}

void SealedTransport::send(ConnectionId connection, ByteView bytes, Delivery delivery) {
  const auto found = links_.find(connection);
  if (found == links_.end() || found->second.stage != Stage::open) return;
  Link& link = found->second;
  if (delivery == Delivery::reliable) return send_reliably(link, Sealed::message, bytes);
  outgoing_.assign(bytes.begin(), bytes.end());
  link.session->seal(outgoing_, delivery);
  inner_->send(connection, outgoing_, delivery);
  if (link.session->is_at_milestone()) send_reliably(link, Sealed::milestone);
}

void SealedTransport::close(ConnectionId connection) {
  notices_.forget(connection);
  if (!links_.contains(connection)) return;
  forget(connection);
  inner_->close(connection);
}

std::size_t SealedTransport::header_bytes() const {
  return inner_->header_bytes() + Session::tag_bytes + Session::counter_bytes;
}

void SealedTransport::open(Link& link) {
  link.stage = Stage::open;
  std::erase(handshakes_, link.connection);
  notices_.add(Kind::opened, link.connection);
}

void SealedTransport::end(const Link& link, Kind kind, std::string reason) {
  const ConnectionId connection = link.connection;
  if (kind == Kind::refused || link.is_known_to_user()) notices_.add(kind, connection, std::move(reason));
  forget(connection);
  inner_->close(connection);
}

bool SealedTransport::take(TransportEvent& event) {
  if (event.kind == Kind::opened) return begin(event.connection), false;
  return event.kind == Kind::message ? take_message(event) : take_end(event);
}

void SealedTransport::check_timers() {
  while (!handshakes_.empty()) {
    const Link& oldest = links_.at(handshakes_.front());
    if (clock_.seconds() - oldest.since <= handshake_seconds) return;
    end(oldest, Kind::closed, concat(protocol_.host, " did not finish the handshake"));
  }
}

void SealedTransport::begin(ConnectionId connection) {
  const bool is_rationed = protocol_.rations_handshakes && !links_.contains(connection);
  if (const std::string origin = origin_of(connection); is_rationed && is_remote(origin)) {
    if (arrivals_.seconds_left(origin, clock_.seconds()) > 0) return inner_->close(connection);
    arrivals_.charge(origin, clock_.seconds());
  }
  // The oldest handshake gives way, so that idle strangers cannot keep a guest out.
  if (handshakes_.size() >= protocol_.most_handshakes) {
    end(links_.at(handshakes_.front()), Kind::closed, "too many connections were being made at once");
  }
  handshakes_.push_back(connection);
  Link& link = links_[connection];
  link.connection = connection;
  link.stage = Stage::awaiting_greeting;
  link.since = clock_.seconds();
  if (link.is_guest) greet(link);
}

void SealedTransport::forget(ConnectionId connection) {
  links_.erase(connection);
  std::erase(handshakes_, connection);
}

/// Returns whether the user should hear of it.
bool SealedTransport::take_end(const TransportEvent& event) {
  const auto found = links_.find(event.connection);
  const bool is_news = found == links_.end() || event.kind == Kind::refused || found->second.is_known_to_user();
  forget(event.connection);
  return is_news;
}

/// Returns whether it is a message for the user, which it then holds in the clear.
bool SealedTransport::take_message(TransportEvent& event) {
  const auto found = links_.find(event.connection);
  if (found == links_.end()) return false;
  Link& link = found->second;
  if (event.delivery == Delivery::unreliable) {
    if (link.stage != Stage::open || !link.session->unseal(event.bytes, event.delivery, incoming_)) return false;
  } else if (!take_reliable(link, event.bytes)) {
    return false;
  }
  event.bytes = incoming_;
  return true;
}

bool SealedTransport::take_reliable(Link& link, ByteView bytes) {
  if (link.stage == Stage::awaiting_greeting) {
    take_greeting(link, bytes);
  } else if (link.stage == Stage::awaiting_proof) {
    take_proof(link, unseal_reliable(link, bytes) == Sealed::proof);
  } else if (link.stage == Stage::open) {
    const std::optional<Sealed> kind = unseal_reliable(link, bytes);
    if (kind == Sealed::message) return true;
    if (kind == Sealed::milestone) {
      link.session->hear_of_milestone();
    } else {
      end(link, Kind::closed, "a message was damaged or forged on its way");
    }
  }
  return false;
}

void SealedTransport::greet(Link& link) {
  outgoing_.assign(protocol_.greeting.begin(), protocol_.greeting.end());
  archive::put_bytes(outgoing_, link.session.emplace().public_key());
  archive::put_bytes(outgoing_, credentials());
  inner_->send(link.connection, outgoing_, Delivery::reliable);
}

void SealedTransport::take_greeting(Link& link, ByteView bytes) {
  if (!speaks(protocol_, bytes)) return refuse_stranger(link, bytes);
  const char* const other = link.is_guest ? protocol_.host : protocol_.guest;
  if (!link.is_guest) greet(link);  // Even to another version, which learns of this one that way.
  if (bytes[version_at] != protocol_.greeting[version_at]) {
    return end(link, Kind::refused,
               concat(other, " has version ", static_cast<int>(bytes[version_at]), " of the network protocol, not ",
                      static_cast<int>(protocol_.greeting[version_at]), "; both need the same release of the game"));
  }
  if (!agree(link, bytes.subspan(protocol_.greeting.size()))) {
    return end(link, Kind::refused, concat(other, " sent a bad handshake"));
  }
  link.stage = Stage::awaiting_proof;
}

void SealedTransport::refuse_stranger(const Link& link, ByteView bytes) {
  const Protocol& other = &protocol_ == &match_protocol ? server_protocol : match_protocol;
  if (speaks(other, bytes)) {
    if (link.is_guest) return end(link, Kind::refused, other.mistaken);
    inner_->send(link.connection, protocol_.greeting, Delivery::reliable);
    return end(link, Kind::refused, concat(other.guest, " came who speaks ", other.name));
  }
  const char* const hint = link.is_guest ? "; if that is a relay's address, join with the host's invite" : "";
  end(link, Kind::refused,
      concat(link.is_guest ? protocol_.host : protocol_.guest, " does not speak ", protocol_.name, hint));
}

void SealedTransport::send_reliably(Link& link, Sealed kind, ByteView bytes) {
  outgoing_.assign(bytes.begin(), bytes.end());
  outgoing_.push_back(static_cast<std::byte>(kind));
  link.session->seal(outgoing_, Delivery::reliable);
  inner_->send(link.connection, outgoing_, Delivery::reliable);
}

std::optional<SealedTransport::Sealed> SealedTransport::unseal_reliable(Link& link, ByteView bytes) {
  if (!link.session->unseal(bytes, Delivery::reliable, incoming_) || incoming_.empty()) return std::nullopt;
  const auto kind = static_cast<Sealed>(incoming_.back());
  incoming_.pop_back();
  return kind;
}

}  // namespace orrery::net
