#pragma once

#include "orrery/archive/detail/recording.hpp"

// A replay's bytes: a header, then records. docs/replay-format.md describes them.

namespace orrery::archive {

enum class Record : std::uint8_t { tick, start, parts, keyframe, lanes, messages, checksums, cut };

inline constexpr int record_kind_bits = 3;
/// The signature, the size of a closed file, and a check of both.
inline constexpr std::size_t replay_header_size = 32;

/// Each record's check covers all the records before it too.
std::uint64_t next_check(std::uint64_t check, ByteView record);
/// Ticks are many and tiny, so only a part of theirs is written.
constexpr std::size_t check_size(Record kind) { return kind == Record::tick ? 2 : 8; }

/// Refuses, with the cause, what is no sound replay.
Recording read_replay(ByteView bytes, const ReadOptions& options);

class ReplayWriter {
 public:
  /// It starts with the header and all that the recording has. More may be added only if that is not `closed`.
  ReplayWriter(const Recording& recording, bool closed, bool compresses);

  void add_parts(std::span<const Fingerprint> parts);
  void add_keyframe(const Keyframe& keyframe);
  /// They go before the tick that they are of.
  void add_messages(const MessageBatch& batch);
  void add_tick(ByteView row);
  void add_checksums(std::span<const TickChecksum> checksums);
  void add_cut(std::uint64_t tick);

  /// What has been added since the caller last emptied it.
  Bytes& bytes() { return out_; }

 private:
  void put_packed(ByteView raw, ByteView like = {});
  void end_record(Record kind);

  bool compresses_;
  Effort effort_ = Effort::thorough;
  Bytes out_, body_, last_messages_;
  std::uint64_t check_ = 0;
};

}  // namespace orrery::archive
