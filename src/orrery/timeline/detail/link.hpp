#pragma once

#include <optional>
#include <vector>

#include "orrery/core/delegate.hpp"
#include "orrery/timeline/detail/input_coder.hpp"
#include "orrery/timeline/detail/messages.hpp"
#include "orrery/timeline/detail/path_meter.hpp"
#include "orrery/timeline/detail/repeated_stream.hpp"
#include "orrery/timeline/transport.hpp"

namespace orrery::online {

/// With headers.
struct Traffic {
  std::uint64_t sent = 0, received = 0;
};

/// One end of the connection between a host and a guest. It carries two streams, each whole and in order: a *quick* one
/// of inputs and short messages, which every packet repeats until it is acknowledged, and a *bulk* one, which the
/// transport makes reliable. Nothing orders one against the other.
class Link {
 public:
  static constexpr std::size_t usual_bulk_bytes = 8 << 10;

  struct Listener {
    Delegate<void(Player, const PlayerInput&)> on_input;
    Delegate<void(Message&)> on_message;
  };

  /// The host's clock in ticks, and when that reading came.
  struct ClockReading {
    double ticks = 0, came_at = 0;
  };

  Link(Transport& transport, ConnectionId connection, const Game& game, bool is_host, Traffic& traffic, double now);
  Link(const Link&) = delete;

  void send_input(Player player, const PlayerInput& input);
  void send_quick(const Message& message);
  void send_bulk(const Message& message);
  /// Sends what is due. `players` is how many players' inputs go this way, which decides the bytes that it may spend.
  void transmit(double now, std::uint32_t players, double clock = 0);
  /// Sends what it can of the bulk first.
  void close();

  /// Whatever no sound peer would send is a Fault, after which the link is of no more use.
  void receive(const TransportEvent& event, double now, const Listener& listener);
  /// The largest message that the bulk may bring.
  std::size_t most_bulk_bytes = usual_bulk_bytes;

  ConnectionId connection() const { return connection_; }
  const PathMeter& path() const { return path_; }
  /// When the other end last showed that it hears this one.
  double answered_at() const { return answered_at_; }
  /// The time within which nearly every input gets across.
  float reach() const { return path_.reach(packet_seconds_); }
  /// How many inputs have been acknowledged, and whether that is all of them.
  std::uint64_t inputs_delivered() const { return inputs_delivered_; }
  bool has_delivered_inputs() const { return inputs_delivered_ == inputs_sent_; }
  std::size_t quick_bytes_waiting() const { return quick_.size() + batch_.size(); }
  std::size_t bulk_bytes_waiting() const { return bulk_.size() - bulk_start_; }
  /// Of a guest's link: the newest, which `has_new_clock` says once.
  const ClockReading& clock() const { return clock_; }
  bool has_new_clock() { return std::exchange(is_clock_new_, false); }

 private:
  struct Mark {
    std::uint64_t offset, inputs;
  };

  void end_batch();
  void send(ByteView bytes, Delivery delivery);
  void send_packets(double now, double clock);
  void send_waiting_bulk();
  void take_packet(ByteView bytes, double now);
  void take_records(Bytes& stream, bool is_quick, const Listener& listener);
  void take_message(archive::ByteReader& record, const Listener& listener);
  void count_against_flood();

  Transport& transport_;
  ConnectionId connection_;
  bool is_host_;
  Traffic& traffic_;
  PathMeter path_;
  Bytes packet_;

  InputCoder writer_;
  Bytes batch_;  ///< Inputs that will make one record.
  Bytes quick_;  ///< From `acknowledged_` on.
  std::uint64_t acknowledged_ = 0, quick_sent_ = 0;
  std::uint64_t inputs_sent_ = 0, inputs_delivered_ = 0;
  std::vector<Mark> marks_;
  double budget_ = 0, transmitted_at_, sent_at_ = -1;
  float packet_seconds_ = 0.02F;
  bool owes_acknowledgement_ = false;
  Bytes bulk_;
  std::size_t bulk_start_ = 0;
  std::uint64_t bulk_sent_ = 0, bulk_delivered_ = 0;

  InputCoder reader_;
  ValueReader values_;
  RepeatedStream stream_;
  Bytes quick_in_, bulk_in_;  ///< Records that are not whole yet.
  std::uint64_t bulk_received_ = 0, bulk_reported_ = 0;
  double heard_at_, answered_at_, flood_ = 0;
  ClockReading clock_;
  bool is_clock_new_ = false;
};

}  // namespace orrery::online
