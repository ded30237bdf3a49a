#include <algorithm>

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/archive/detail/refusal.hpp"
#include "orrery/archive/detail/replay_records.hpp"
#include "orrery/archive/detail/signature.hpp"

namespace orrery::archive {
namespace {

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
constexpr bool heeds_checks = false;
#else
constexpr bool heeds_checks = true;
#endif

bool matches(ByteView written, std::uint64_t check) {
  return !heeds_checks || std::ranges::equal(written, std::as_bytes(std::span{&check, 1}).first(written.size()));
}

/// Returns whether the file is closed.
bool read_header(ByteView bytes) {
  check_signature(bytes, FileFormat::replay);
  if (bytes.size() < replay_header_size) fail(concat("it is cut short, after ", bytes.size(), " bytes"));
  ByteReader reader{bytes.subspan(signature_size)};
  const auto size = reader.fixed<std::uint64_t>();
  require(matches(reader.bytes(8), next_check(0, bytes.first(signature_size + sizeof size))),
          "it is damaged: its header fails its checksum");
  if (size == 0 || !heeds_checks) return size != 0;
  if (bytes.size() < size) fail(concat("it is cut short: it has ", bytes.size(), " of its ", size, " bytes"));
  if (bytes.size() > size) fail(concat("it is damaged: it has ", bytes.size() - size, " bytes past its end"));
  return true;
}

/// Splits the bytes after the header into records.
class Records {
 public:
  struct Found {
    Record kind;
    ByteView body;
  };

  explicit Records(ByteView bytes) : rest_(bytes) {}

  std::size_t left() const { return rest_.size(); }

  /// Nothing if no whole record with a right check comes next.
  std::optional<Found> next() {
    const ByteView longest_head = rest_.first(std::min<std::size_t>(left(), 9));
    if (std::ranges::all_of(longest_head, [](std::byte part) { return part >= std::byte{0x80}; })) return {};
    ByteReader reader{rest_};
    const std::uint64_t head = reader.varint(), size = head >> record_kind_bits;
    const auto kind = static_cast<Record>(head % (1 << record_kind_bits));
    // A power cut can leave zeros, and no tick is empty.
    if (head == 0 || size + check_size(kind) > reader.left()) return {};
    const ByteView body = reader.bytes(size);
    check_ = next_check(check_, rest_.first(left() - reader.left()));
    if (!matches(reader.bytes(check_size(kind)), check_)) return {};
    rest_ = rest_.last(reader.left());
    return Found{kind, body};
  }

 private:
  ByteView rest_;
  std::uint64_t check_ = 0;
};

class Reader {
 public:
  explicit Reader(Recording& into) : into_(into), bytes_left_(into.options.most_bytes) {}

  void read(Record kind, ByteView bytes) {
    if ((kind == Record::start) == std::exchange(has_started_, true)) impossible("its start is out of place");
    if (into_.closed && (kind == Record::tick || kind == Record::cut)) impossible("it is closed, yet still recording");
    ByteReader body{bytes};
    switch (kind) {
      case Record::tick: into_.inputs.append(body.bytes(body.left())); break;
      case Record::start: read_start(body); break;
      case Record::parts: read_parts(body); break;
      case Record::keyframe: read_keyframe(body); break;
      case Record::lanes: read_lanes(body); break;
      case Record::messages: read_messages(body); break;
      case Record::checksums: read_checksums(body); break;
      case Record::cut: cut(tick_within(body.varint(), "a cut")); break;
    }
    if (body.left() > 0) impossible("a record has ", body.left(), " bytes left over");
  }

  /// The messages of a tick that was never written go too.
  void cut(std::uint64_t tick) {
    into_.cut(tick);
    if (!into_.batches.empty() && into_.batches.back().last_tick >= tick) impossible("it has commands past its end");
  }

 private:
  std::uint64_t tick_within(std::uint64_t tick, const char* what) const {
    if (tick < into_.first_tick || tick > into_.last_tick()) impossible(what, " is of tick ", tick, ", outside it");
    return tick;
  }

  void spend(std::uint64_t bytes) {
    if (bytes > bytes_left_) fail(concat("it unpacks to more than the limit of ", into_.options.most_bytes, " bytes"));
    bytes_left_ -= static_cast<std::size_t>(bytes);
  }

  Packed read_packed(ByteReader& body) const {
    const std::uint64_t raw_size = body.varint();
    if (raw_size > into_.options.most_bytes) {
      fail(concat("a part of it unpacks to ", raw_size, " bytes, and the limit is ", into_.options.most_bytes));
    }
    const ByteView stored = body.bytes(body.varint());
    return {static_cast<std::size_t>(raw_size), {stored.begin(), stored.end()}};
  }

  Bytes unpack(ByteReader& body, ByteView like = {}) {
    const Packed packed = read_packed(body);
    spend(packed.raw_size);
    return packed.unpack(like);
  }

  void read_start(ByteReader& body) {
    into_.identity.engine = static_cast<std::uint32_t>(body.up_to(UINT32_MAX, "the engine's version"));
    into_.identity.game = body.text();
    into_.identity.game_version = body.text();
    into_.tick_rate = static_cast<std::uint32_t>(body.up_to(1000, "the tick rate"));
    into_.first_tick = body.varint();
    if (into_.tick_rate == 0) impossible("the tick rate is 0");
    if (into_.first_tick > INT64_MAX) impossible("it starts at tick ", into_.first_tick);
  }

  void read_parts(ByteReader& body) {
    constexpr std::size_t most_parts = 1 << 20;
    const Bytes listed = unpack(body);
    for (ByteReader parts{listed}; parts.left() > 0;) {
      if (into_.identity.parts.size() == most_parts) impossible("its identity has more than ", most_parts, " parts");
      // The order of a braced list is fixed.
      into_.identity.parts.push_back({parts.text(), parts.text(), parts.fixed<std::uint64_t>()});
    }
  }

  void read_keyframe(ByteReader& body) {
    Keyframe keyframe{tick_within(body.varint(), "a keyframe"), body.up_to(1, "a keyframe's kind") == 1,
                      read_packed(body)};
    const bool is_in_place = into_.keyframes.empty() ? keyframe.is_base && keyframe.tick == into_.first_tick
                                                     : keyframe.tick > into_.keyframes.back().tick;
    if (!is_in_place) impossible("the keyframe of tick ", keyframe.tick, " is out of place");
    into_.keyframes.push_back(std::move(keyframe));
  }

  void read_lanes(ByteReader& body) {
    if (into_.inputs.size() > 0) impossible("it has its inputs twice");
    InputLog::Lanes lanes;
    for (Bytes& lane : lanes) lane = unpack(body);
    into_.inputs = InputLog{std::move(lanes)};
  }

  void read_messages(ByteReader& body) {
    MessageBatch batch{tick_within(body.varint(), "a command"), tick_within(body.varint(), "a command"),
                       unpack(body, last_messages_)};
    const bool follows = into_.batches.empty() || batch.first_tick > into_.batches.back().last_tick;
    if (!follows || batch.last_tick < batch.first_tick) {
      impossible("the commands of tick ", batch.first_tick, " are out of place");
    }
    last_messages_ = batch.data;
    into_.batches.push_back(std::move(batch));
  }

  void read_checksums(ByteReader& body) {
    for (std::uint64_t tick = 0; body.left() > 0;) {
      tick = tick_within(tick + body.varint(), "a checksum");
      if (!into_.checksums.empty() && tick <= into_.checksums.back().tick) {
        impossible("the checksum of tick ", tick, " is out of place");
      }
      into_.checksums.push_back({tick, body.fixed<std::uint64_t>()});
    }
  }

  Recording& into_;
  std::size_t bytes_left_;
  bool has_started_ = false;
  Bytes last_messages_;
};

}  // namespace

Recording read_replay(ByteView bytes, const ReadOptions& options) {
  require(!options.key, "it is not encrypted, since no replay is; open it without a key");
  Recording recording{.options = options, .closed = read_header(bytes)};
  Records records{bytes.subspan(replay_header_size)};
  Reader reader{recording};
  while (const std::optional<Records::Found> record = records.next()) reader.read(record->kind, record->body);

  recording.unread_bytes = records.left();
  const std::size_t end = bytes.size() - records.left();
  if (recording.closed && records.left() > 0) {
    fail(concat("it is damaged: the record at byte ", end, " fails its checksum"));
  }
  if (recording.keyframes.empty()) {
    if (recording.closed) impossible("it has no start state");
    fail(concat("it is cut short or damaged at byte ", end, ", before its start state is whole"));
  }
  reader.cut(recording.last_tick());
  return recording;
}

}  // namespace orrery::archive
