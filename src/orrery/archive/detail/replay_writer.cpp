#include <algorithm>

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/archive/detail/replay_records.hpp"
#include "orrery/archive/detail/signature.hpp"
#include "orrery/core/hash.hpp"

namespace orrery::archive {

std::uint64_t next_check(std::uint64_t check, ByteView record) {
  return mix(check, hash_bytes(record.data(), record.size()));
}

ReplayWriter::ReplayWriter(const Recording& recording, bool closed, bool compresses)
    : compresses_(compresses), out_(replay_header_size) {
  put_varint(body_, recording.identity.engine);
  put_text(body_, recording.identity.game);
  put_text(body_, recording.identity.game_version);
  put_varint(body_, recording.tick_rate);
  put_varint(body_, recording.first_tick);
  end_record(Record::start);
  add_parts(recording.identity.parts);
  for (const Bytes& lane : recording.inputs.lanes()) put_packed(lane);
  end_record(Record::lanes);
  for (const MessageBatch& batch : recording.batches) add_messages(batch);
  add_checksums(recording.checksums);
  for (const Keyframe& keyframe : recording.keyframes) add_keyframe(keyframe);
  effort_ = Effort::quick;

  Bytes header;
  write_signature(header, FileFormat::replay);
  put_fixed<std::uint64_t>(header, closed ? out_.size() : 0);
  put_fixed(header, next_check(0, header));
  std::ranges::copy(header, out_.begin());
}

void ReplayWriter::add_parts(std::span<const Fingerprint> parts) {
  Bytes listed;
  for (const Fingerprint& part : parts) {
    put_text(listed, part.kind);
    put_text(listed, part.name);
    put_fixed(listed, part.hash);
  }
  put_packed(listed);
  end_record(Record::parts);
}

void ReplayWriter::add_keyframe(const Keyframe& keyframe) {
  put_varint(body_, keyframe.tick);
  put_varint(body_, keyframe.is_base ? 1 : 0);
  put_varint(body_, keyframe.save.raw_size);
  put_varint(body_, keyframe.save.stored.size());
  put_bytes(body_, keyframe.save.stored);
  end_record(Record::keyframe);
}

void ReplayWriter::add_messages(const MessageBatch& batch) {
  put_varint(body_, batch.first_tick);
  put_varint(body_, batch.last_tick);
  put_packed(batch.data, last_messages_);
  last_messages_ = batch.data;
  end_record(Record::messages);
}

void ReplayWriter::add_tick(ByteView row) {
  put_bytes(body_, row);
  end_record(Record::tick);
}

void ReplayWriter::add_checksums(std::span<const TickChecksum> checksums) {
  for (std::uint64_t tick = 0; const TickChecksum& noted : checksums) {
    put_varint(body_, noted.tick - std::exchange(tick, noted.tick));
    put_fixed(body_, noted.checksum);
  }
  end_record(Record::checksums);
}

void ReplayWriter::add_cut(std::uint64_t tick) {
  put_varint(body_, tick);
  end_record(Record::cut);
}

void ReplayWriter::put_packed(ByteView raw, ByteView like) {
  const Bytes stored = compresses_ ? Packed::of(raw, effort_, like).stored : Bytes{raw.begin(), raw.end()};
  put_varint(body_, raw.size());
  put_varint(body_, stored.size());
  put_bytes(body_, stored);
}

void ReplayWriter::end_record(Record kind) {
  const std::size_t start = out_.size();
  put_varint(out_, std::uint64_t{body_.size()} << record_kind_bits | static_cast<std::uint64_t>(kind));
  put_bytes(out_, body_);
  body_.clear();
  check_ = next_check(check_, ByteView{out_}.subspan(start));
  put_bytes(out_, std::as_bytes(std::span{&check_, 1}).first(check_size(kind)));
}

}  // namespace orrery::archive
