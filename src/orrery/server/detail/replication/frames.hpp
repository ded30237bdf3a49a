#pragma once

#include <optional>

#include "orrery/server/detail/replication/protocol.hpp"
#include "orrery/world/input.hpp"

// A client's packets, and the frames of its controls that they carry.

namespace orrery::replication {

struct ClientPacket {
  static constexpr std::size_t most_frames = 32;

  /// It is whole until the client has had an answer, and only its lowest byte after that.
  std::uint32_t visit = 0;
  std::optional<Receipt> receipt;
  std::int64_t first_frame = 0;
  std::size_t frame_count = 0;
  std::array<InputFrame, most_frames> frames;

  void put(BitWriter& out) const;
  /// The numbers are those nearest to these.
  void take(BitReader& in, std::int64_t packet, std::int64_t frame);
};

/// With a pointer that nothing can overflow on.
InputFrame harmless(InputFrame frame);

/// Evens out the coming of a client's frames, to exactly one a tick.
class FrameBuffer {
 public:
  explicit FrameBuffer(std::uint32_t tick_rate) : patience_(std::max(tick_rate / 4, 4U)) {}

  void add(std::int64_t number, const InputFrame& frame);
  /// If the next is missing, the latest stands in for it for a moment, and after that nothing is held.
  InputFrame take();

  std::int64_t newest() const { return newest_; }
  Consumption consumed() const { return consumed_; }

 private:
  void hold(const InputFrame& frame);
  void hold_next();

  std::uint32_t patience_;  ///< In ticks: the most that may wait, and the most that are guessed in a row.
  std::vector<InputFrame> waiting_;
  std::int64_t newest_ = 0, next_ = 1;
  Consumption consumed_;
  std::uint32_t guesses_ = 0;
  InputFrame held_;
  std::uint32_t given_ = 0, presses_ = 0;  ///< The buttons of the latest tick, and those that no tick has had yet.
};

}  // namespace orrery::replication
