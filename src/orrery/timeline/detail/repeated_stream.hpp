#pragma once

#include <cstdint>
#include <vector>

#include "orrery/archive/bytes.hpp"

namespace orrery::online {

/// The receiving end of a stream of bytes whose sender repeats, in every packet, all that has not been acknowledged.
/// So a lost packet costs only the wait for the next, and not a round trip.
class RepeatedStream {
 public:
  /// How far past the acknowledged bytes a sender may go.
  static constexpr std::size_t window_bytes = 16 << 10;

  /// How many bytes have come without a gap.
  std::uint64_t received() const { return received_; }
  /// Takes the bytes from that offset on, and adds to `out` those that are new and next. Past the window is a Fault.
  void take(std::uint64_t offset, ByteView bytes, Bytes& out);

 private:
  std::uint64_t received_ = 0;
  /// What lies past a gap, from `received_` on, with -1 for each byte that is missing.
  std::vector<std::int16_t> early_;
};

}  // namespace orrery::online
