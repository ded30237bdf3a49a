#pragma once

#include <deque>
#include <map>
#include <memory>

#include "orrery/net/detail/plumbing.hpp"
#include "orrery/net/detail/relay_protocol.hpp"
#include "orrery/net/relay.hpp"

namespace orrery::net {

/// A Relay's rooms, and the carrying of messages within them.
class Switchboard {
 public:
  /// Connections that are in no room yet. The oldest gives way to a new one.
  static constexpr std::size_t most_callers = 256;

  Switchboard(std::unique_ptr<Transport> transport, const RelayLimits& limits);

  void update(double now);
  const RelayStats& stats() const { return stats_; }

 private:
  struct Caller {
    double since = 0;
    std::optional<RoomId> wanted{};  ///< Its host may be a moment behind.
  };

  /// One direction of one guest's traffic.
  struct Lane {
    double allowance = 0;
    std::deque<Bytes> waiting{};  ///< Reliable messages.
    std::size_t waiting_cost = 0;
  };

  struct Guest {
    ConnectionId connection;
    std::uint32_t number;
    double heard_at;
    Lane to_host, to_guest;
    /// It keeps its place until what the end that closed had sent has gone on.
    bool has_left = false, is_dismissed = false;
  };

  struct Room {
    ConnectionId host = 0;
    double heard_at = 0;
    std::map<std::byte, Guest> guests;  ///< By tag.
    std::uint32_t last_number = 0;
    std::size_t untaken_cost = 0;
  };

  /// Where a connection is. A host's tag is that of the heartbeat.
  struct Place {
    RoomId room;
    std::byte tag;
  };

  void take(const TransportEvent& event);
  void take_from_caller(ConnectionId connection, ByteView bytes);
  void take_from_host(const RoomId& id, Room& room, const TransportEvent& event);
  void take_from_guest(Room& room, Guest& guest, const TransportEvent& event);

  void open_room(ConnectionId host, const RoomId& id);
  void close_room(RoomId id, std::optional<Denial> for_host);
  void seat(ConnectionId connection, const RoomId& id, Room& room);
  void unseat(Room& room, Guest& guest, std::optional<Denial> denial);
  void turn_away(ConnectionId caller, Denial denial);
  void hang_up(ConnectionId connection, std::optional<Denial> denial);
  bool is_full() const { return stats_.rooms + stats_.guests >= limits_.most_connections; }

  bool admit_unreliable(Lane& lane, ByteView bytes);
  void queue_reliable(Room& room, Guest& guest, Lane& lane, ByteView bytes);
  std::optional<Bytes> next_reliable(Lane& lane);
  void move_on(Room& room, Guest& guest);
  void charge(Lane& lane, ByteView bytes);

  void tend_callers();
  void tend_rooms(double seconds);

  std::unique_ptr<Transport> transport_;
  RelayLimits limits_;
  RelayStats stats_;
  Stopwatch clock_;
  std::map<ConnectionId, Caller> callers_;
  std::map<RoomId, Room> rooms_;
  std::map<ConnectionId, Place> places_;
};

}  // namespace orrery::net
