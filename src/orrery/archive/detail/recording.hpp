#pragma once

#include <optional>

#include "orrery/archive/detail/compression.hpp"
#include "orrery/archive/detail/input_log.hpp"
#include "orrery/archive/replay.hpp"

namespace orrery::archive {

/// What one player sent in one tick, besides their frame.
struct ReplayMessage {
  std::uint64_t tick = 0;
  std::uint32_t player = 0;
  Any brings;
  List<Any> commands;
};
ORRERY_DESCRIBE(ReplayMessage, tick, player, brings, commands);

/// A serialized List<ReplayMessage>, by tick and player.
struct MessageBatch {
  std::uint64_t first_tick = 0, last_tick = 0;
  Bytes data;
};

struct Packed {
  static Packed of(ByteView raw, Effort effort, ByteView like = {});
  Bytes unpack(ByteView like = {}) const;

  std::size_t raw_size = 0;
  Bytes stored;
};

/// An uncompressed save, packed either alone, as a *base*, or to resemble the latest base before it.
struct Keyframe {
  std::uint64_t tick = 0;
  bool is_base = true;
  Packed save;
};

/// All that a replay holds. Every list rises by tick.
struct Recording {
  std::uint64_t last_tick() const { return first_tick + inputs.size(); }
  /// Forgets all that came after the world reached this tick, which must not be before the first.
  void cut(std::uint64_t tick);
  /// The index of the latest at or before the tick, or else 0.
  std::size_t keyframe_before(std::uint64_t tick) const;
  Bytes unpack_keyframe(std::size_t index) const;
  /// Refuses messages that are out of order or outside the batch's ticks.
  Result<List<ReplayMessage>> messages_of(const MessageBatch& batch, const Game* game) const;

  Identity identity;
  std::uint64_t first_tick = 0;
  std::uint32_t tick_rate = 60;
  InputLog inputs;
  std::vector<MessageBatch> batches;
  std::vector<TickChecksum> checksums;
  std::vector<Keyframe> keyframes;

  // Of one that was read.
  ReadOptions options;
  bool closed = false;
  std::size_t unread_bytes = 0;
};

}  // namespace orrery::archive
