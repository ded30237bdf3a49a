#include "orrery/net/udp.hpp"

#include <array>
#include <cerrno>
#include <chrono>
#include <cstring>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "orrery/net/detail/address.hpp"
#include "orrery/net/detail/enet_filter.hpp"
#include "orrery/net/detail/plumbing.hpp"

namespace orrery {
namespace {

using namespace net;

constexpr double connect_seconds = 3.5, half_open_seconds = 3, closing_seconds = 3;
constexpr enet_uint32 timeout_ms = 10 * 60 * 1000, ping_ms = 2000, longest_resend_ms = 1000;
constexpr std::size_t most_from_one_address = 256, most_unsettled = 128, dialling_peers = 16;
/// One round of `receive` ends after so many datagrams and events.
constexpr std::size_t most_work = 4096;
/// About what ENet allocates beside a queued message's bytes.
constexpr std::size_t packet_bookkeeping_bytes = 128;

/// The first byte of a reliable packet. ENet's own disconnection makes the other end throw away what it has received
/// and not yet read, so a goodbye travels in line with the messages.
enum class Mark : enet_uint8 { message, goodbye };

template <auto destroy>
struct Destroyer {
  void operator()(auto* thing) const { destroy(thing); }
};
using Host = std::unique_ptr<ENetHost, Destroyer<enet_host_destroy>>;
using Packet = std::unique_ptr<ENetPacket, Destroyer<enet_packet_destroy>>;

std::string host_of(const ENetAddress& address) {
  std::array<char, 16> host{};
  enet_address_get_host_ip(&address, host.data(), host.size());
  return host.data();
}

std::string text_of(const ENetAddress& address) { return concat(host_of(address), ':', address.port); }

/// A listener's ENetInterceptCallback. Loopback may have any number of connections, as a swarm of bots needs.
int ENET_CALLBACK filter_for_listener(ENetHost* host, ENetEvent* event) {
  const bool is_loopback = ENET_NET_TO_HOST_32(host->receivedAddress.host) >> 24 == 127;
  host->duplicatePeers = is_loopback ? std::size_t{ENET_PROTOCOL_MAXIMUM_PEER_ID} : most_from_one_address;
  return filter_datagram(host, event);
}

/// ENet doubles the wait after each loss without end, which would stall a connection for as long again as an outage.
void limit_backoff(ENetPeer& peer) {
  const enet_uint32 longest =
      peer.state == ENET_PEER_STATE_CONNECTING ? peer.roundTripTime : longest_resend_ms + 2 * peer.roundTripTime;
  ENetList* const sent = &peer.sentReliableCommands;
  for (ENetListIterator node = enet_list_begin(sent); node != enet_list_end(sent); node = enet_list_next(node)) {
    auto& command = *reinterpret_cast<ENetOutgoingCommand*>(node);
    if (command.roundTripTimeout <= longest) continue;
    command.roundTripTimeout = longest;
    peer.nextTimeout = command.sentTime;
  }
}

class EnetTransport : public UdpTransport {
 public:
  EnetTransport(Host host, AddressUse use, const ENetAddress& address, const UdpOptions& options)
      : slots_(host->peerCount), host_(std::move(host)), use_(use), address_(address), options_(options) {
    host_->intercept = use == AddressUse::listen ? filter_for_listener : filter_datagram;
    host_->mtu = datagram_bytes;
    host_->maximumPacketSize = sizeof(Mark) + most_carried_bytes;
    // ENet takes nothing past this, not even the message that the others wait for, so the filter's limit comes first.
    host_->maximumWaitingData = 2 * most_early_messages * datagram_bytes;
    host_->duplicatePeers = 0;
    // A whole tick's datagrams of a server wait there. The system may grant less.
    const auto bytes = static_cast<int>(std::max<std::size_t>(4096 * slots_.size(), ENET_HOST_RECEIVE_BUFFER_SIZE));
    for (const ENetSocketOption buffer : {ENET_SOCKOPT_RCVBUF, ENET_SOCKOPT_SNDBUF})
      enet_socket_set_option(host_->socket, buffer, bytes);
    for (ENetPeer& peer : peers()) enet_peer_reset(&peer);
  }
  EnetTransport(const EnetTransport&) = delete;

  ~EnetTransport() override {
    while (!peers_by_id_.empty()) EnetTransport::close(peers_by_id_.begin()->first);
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>{options_.parting_seconds};
    const auto is_unheard = [](const Slot& slot) { return slot.stage == Stage::closing && slot.queued_bytes > 0; };
    for (;; EnetTransport::wait(0.005)) {
      while (EnetTransport::receive()) continue;
      if (std::ranges::none_of(slots_, is_unheard) || std::chrono::steady_clock::now() >= deadline) break;
    }
    for (ENetPeer& peer : peers()) {
      // Its goodbye is stuck behind more than can be sent at once.
      if (slot_of(peer).queued_bytes > ENET_PROTOCOL_MAXIMUM_WINDOW_SIZE) drop(peer);
    }
  }

  ConnectionId connect() override {
    require(use_ == AddressUse::dial, "a host's transport cannot connect");
    ENetPeer* const peer = enet_host_connect(host_.get(), &address_, channel_count, 0);
    if (peer == nullptr) {
      notices_.add(Kind::closed, ++last_id_, "too many connections are open at once");
      return last_id_;
    }
    enter(*peer, Stage::dialling);
    return name(*peer);
  }

  std::optional<TransportEvent> receive() override {
    latest_.reset();
    for (bool is_drained = false; work_ < most_work; ++work_) {
      if (std::optional<TransportEvent> notice = notices_.take()) return notice;
      ENetEvent event{};
      if (enet_host_check_events(host_.get(), &event) <= 0) {
        if (is_drained) break;
        // It gives up early, with 0 or -1, at an empty or oversized datagram, or one that could not be sent.
        const int result = enet_host_service(host_.get(), &event, 0);
        work_ += std::exchange(host_->totalReceivedPackets, 0);
        is_drained = result == 0 && !is_readable(0);
      }
      if (std::optional<TransportEvent> message = take(event)) return ++work_, message;
    }
    work_ = 0;
    return std::nullopt;
  }

  void send(ConnectionId connection, ByteView bytes, Delivery delivery) override {
    require(bytes.size() <= most_carried_bytes, "a message is longer than a Transport carries");
    const auto found = peers_by_id_.find(connection);
    if (found == peers_by_id_.end() || slot_of(*found->second).stage != Stage::open) return;
    ENetPeer& peer = *found->second;
    if (delivery == Delivery::unreliable) {
      return hand_over(peer, unreliable_channel,
                       Packet{enet_packet_create(bytes.data(), bytes.size(), ENET_PACKET_FLAG_UNSEQUENCED)});
    }
    send_reliably(peer, Mark::message, bytes);
    if (slot_of(peer).queued_bytes > options_.most_queued_bytes) {
      lose(peer, "the other end does not keep up with what is sent to it");
    }
  }

  void close(ConnectionId connection) override {
    notices_.forget(connection);
    const auto found = peers_by_id_.extract(connection);
    if (!found) return;
    ENetPeer& peer = *found.mapped();
    slot_of(peer).id = 0;
    if (slot_of(peer).stage != Stage::open) return drop(peer);
    send_reliably(peer, Mark::goodbye, {});
    enter(peer, Stage::closing);
  }

  void flush(double now) override {
    clock_.tell(now);
    std::vector<ENetPeer*> unsettled;
    for (ENetPeer& peer : peers()) {
      Slot& slot = slot_of(peer);
      if (peer.state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT &&
          (slot.stage != Stage::half_open || slot.attempt != peer.connectID)) {
        enter(peer, Stage::half_open);
      }
      if (slot.stage == Stage::free) continue;
      limit_backoff(peer);
      const double age = clock_.seconds() - slot.since;
      if (slot.stage == Stage::dialling && age > connect_seconds) {
        lose(peer, no_answer());
      } else if (slot.stage == Stage::half_open || slot.stage == Stage::closing) {
        if (age > (slot.stage == Stage::closing ? closing_seconds : half_open_seconds)) {
          drop(peer);
        } else {
          unsettled.push_back(&peer);
        }
      }
    }
    make_room(unsettled);
    enet_host_flush(host_.get());
  }

  std::size_t header_bytes() const override {
    return Transport::header_bytes() + offsetof(ENetProtocolHeader, sentTime) + sizeof(ENetProtocolSendUnsequenced);
  }

  std::string origin_of(ConnectionId connection) const override {
    const auto found = peers_by_id_.find(connection);
    return found != peers_by_id_.end() ? host_of(found->second->address) : "";
  }

  std::string address() const override { return text_of(address_); }

  void wait(double seconds) override { is_readable(static_cast<enet_uint32>(std::clamp(seconds, 0.0, 3600.0) * 1000)); }

 private:
  enum class Stage : std::uint8_t { free, dialling, half_open, open, closing };

  /// What is known of the ENetPeer with the same index.
  struct Slot {
    Stage stage = Stage::free;
    double since = 0;
    enet_uint32 attempt = 0;  ///< ENet's random number for the connection.
    ConnectionId id = 0;      ///< 0 while the user does not know of it.
    std::size_t queued_bytes = 0;
  };

  std::span<ENetPeer> peers() { return {host_->peers, host_->peerCount}; }
  Slot& slot_of(const ENetPeer& peer) { return slots_[peer.incomingPeerID]; }
  std::string no_answer() const { return "no answer from " + text_of(address_); }

  bool is_readable(enet_uint32 wait_ms) {
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
    return enet_socket_wait(host_->socket, &condition, wait_ms) == 0 && condition != ENET_SOCKET_WAIT_NONE;
  }

  void enter(ENetPeer& peer, Stage stage) {
    Slot& slot = slot_of(peer);
    slot.stage = stage;
    slot.since = clock_.seconds();
    slot.attempt = peer.connectID;
  }

  ConnectionId name(ENetPeer& peer) {
    peers_by_id_[++last_id_] = &peer;
    return slot_of(peer).id = last_id_;
  }

  void drop(ENetPeer& peer) {
    if (peer.state == ENET_PEER_STATE_CONNECTED) {
      enet_peer_disconnect_now(&peer, 0);
    } else {
      enet_peer_reset(&peer);
    }
    peers_by_id_.erase(slot_of(peer).id);
    slot_of(peer) = {};
  }

  void lose(ENetPeer& peer, std::string reason) {
    if (slot_of(peer).id != 0) notices_.add(Kind::closed, slot_of(peer).id, std::move(reason));
    drop(peer);
  }

  /// Drops the oldest of the peers that are only coming or going, so that a flood of them keeps no one out.
  void make_room(std::vector<ENetPeer*>& unsettled) {
    const std::size_t most = std::clamp<std::size_t>(slots_.size() / 2, 1, most_unsettled);
    if (unsettled.size() <= most) return;
    std::ranges::sort(unsettled, {}, [&](const ENetPeer* peer) { return slot_of(*peer).since; });
    for (ENetPeer* peer : std::span{unsettled}.first(unsettled.size() - most)) drop(*peer);
  }

  static void hand_over(ENetPeer& peer, enet_uint8 channel, Packet packet) {
    if (packet && enet_peer_send(&peer, channel, packet.get()) == 0) std::ignore = packet.release();
  }

  void send_reliably(ENetPeer& peer, Mark mark, ByteView bytes) {
    Packet packet{enet_packet_create(nullptr, sizeof mark + bytes.size(), ENET_PACKET_FLAG_RELIABLE)};
    if (!packet) throw std::bad_alloc{};
    packet->data[0] = static_cast<enet_uint8>(mark);
    std::copy_n(bytes.data(), bytes.size(), reinterpret_cast<std::byte*>(packet->data) + sizeof mark);
    slot_of(peer).queued_bytes += packet->dataLength + packet_bookkeeping_bytes;
    packet->userData = &slot_of(peer);
    packet->freeCallback = [](ENetPacket* freed) {
      static_cast<Slot*>(freed->userData)->queued_bytes -= freed->dataLength + packet_bookkeeping_bytes;
    };
    hand_over(peer, reliable_channel, std::move(packet));
  }

  void open(ENetPeer& peer) {
    if (peer.channelCount != channel_count || peer.mtu != datagram_bytes) {
      return lose(peer, "the other end is some other program");
    }
    enet_peer_timeout(&peer, 0, timeout_ms, timeout_ms);
    enet_peer_ping_interval(&peer, ping_ms);
    // With no deceleration, ENet never discards unreliable messages when the round trip varies.
    enet_peer_throttle_configure(&peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    enter(peer, Stage::open);
    notices_.add(Kind::opened, slot_of(peer).id != 0 ? slot_of(peer).id : name(peer));
  }

  std::optional<TransportEvent> take(const ENetEvent& event) {
    if (event.type == ENET_EVENT_TYPE_CONNECT) open(*event.peer);
    if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
      lose(*event.peer, slot_of(*event.peer).stage == Stage::dialling ? no_answer() : "the connection was lost");
    }
    if (event.type != ENET_EVENT_TYPE_RECEIVE) return std::nullopt;

    latest_.reset(event.packet);
    ByteView bytes = std::as_bytes(std::span{latest_->data, latest_->dataLength});
    const bool is_reliable = event.channelID == reliable_channel;
    if (is_reliable) {
      if (bytes.empty() || static_cast<Mark>(bytes[0]) != Mark::message) {
        lose(*event.peer, "the other end closed the connection");
        return std::nullopt;
      }
      bytes = bytes.subspan(sizeof(Mark));
    }
    const ConnectionId id = slot_of(*event.peer).id;
    if (id == 0 || bytes.size() > most_carried_bytes) return std::nullopt;
    return TransportEvent{Kind::message, id, is_reliable ? Delivery::reliable : Delivery::unreliable, bytes};
  }

  std::vector<Slot> slots_;  ///< The host's packets point into it, so it goes last.
  Host host_;
  AddressUse use_;
  ENetAddress address_;
  UdpOptions options_;
  std::map<ConnectionId, ENetPeer*> peers_by_id_;
  ConnectionId last_id_ = 0;
  Notices notices_;
  Stopwatch clock_;
  Packet latest_;
  std::size_t work_ = 0;
};

const char* why_not_bound(int error) {
  switch (error) {
    case EADDRINUSE: return "the port is in use; pick another, or 0 for any free one";
    case EADDRNOTAVAIL: return "it is not an address of this machine; leave it out, as in :7000, to use all of them";
    case EACCES: return "it is not allowed; ports below 1024 need special rights";
    default: return std::strerror(error);
  }
}

Result<std::unique_ptr<UdpTransport>> open_udp(std::string_view text, AddressUse use, const UdpOptions& options) {
  static const bool is_started = enet_initialize() == 0;
  require(is_started, "ENet could not start");
  require(options.most_connections >= 1 && options.most_connections <= ENET_PROTOCOL_MAXIMUM_PEER_ID,
          "UdpOptions::most_connections must be from 1 to 4095");
  const Result<Address> typed = parse_address(text, use);
  if (!typed) return typed.errors();
  ENetAddress address{ENET_HOST_ANY, typed->port};
  if (enet_address_set_host_ip(&address, typed->host.c_str()) != 0 &&
      enet_address_set_host(&address, typed->host.c_str()) != 0) {
    return Error{.message = concat("no IPv4 address was found for the name \"", typed->host, "\"")};
  }

  const bool listens = use == AddressUse::listen;
  Host host{enet_host_create(nullptr, listens ? options.most_connections : dialling_peers, channel_count, 0, 0)};
  if (!host) return Error{.message = concat("cannot open a UDP socket: ", std::strerror(errno))};
  if (listens &&
      (enet_socket_bind(host->socket, &address) != 0 || enet_socket_get_address(host->socket, &address) != 0)) {
    const char* const why = why_not_bound(errno);
    return Error{.message = concat("cannot listen at ", typed->text(), ": ", why)};
  }
  return {std::make_unique<EnetTransport>(std::move(host), use, address, options)};
}

}  // namespace

Result<std::unique_ptr<UdpTransport>> UdpTransport::listen(std::string_view address, const UdpOptions& options) {
  return open_udp(address, AddressUse::listen, options);
}

Result<std::unique_ptr<UdpTransport>> UdpTransport::dial(std::string_view address, const UdpOptions& options) {
  return open_udp(address, AddressUse::dial, options);
}

}  // namespace orrery
