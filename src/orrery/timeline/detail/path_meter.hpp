#pragma once

#include <cstdint>

#include "orrery/archive/detail/byte_stream.hpp"

namespace orrery::online {

/// Measures a connection, from a few bytes at the start of each packet. Times are in seconds.
class PathMeter {
 public:
  void put(Bytes& packet, double now);
  /// Returns whether no later packet has come before this one.
  bool take(archive::ByteReader& packet, double now);

  /// Smoothed. They leave out the time between a packet's arrival and the answer.
  float round_trip() const { return round_trip_; }
  float jitter() const { return jitter_; }
  /// In the worse direction.
  float loss() const;
  /// The time within which nearly every input gets across, given the time between packets.
  float reach(float packet_seconds) const;

 private:
  void note_round_trip(float seconds);

  std::uint16_t sent_ = 0, newest_ = UINT16_MAX;
  std::uint64_t seen_ = UINT64_MAX;  ///< A bit for each of the latest packets, lowest for the newest.
  float incoming_loss_ = 0, outgoing_loss_ = 0;
  std::uint32_t judged_ = 0, samples_ = 0;

  std::uint16_t their_stamp_ = 0;
  double stamp_came_at_ = -1;
  float round_trip_ = 0.1F, jitter_ = 0;
};

}  // namespace orrery::online
