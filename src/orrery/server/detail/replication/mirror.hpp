#pragma once

#include <deque>

#include "orrery/server/detail/replication/stream.hpp"
#include "orrery/server/detail/replication/values.hpp"

namespace orrery::replication {

class Scenery;

/// Reads a server's packets, and keeps the latest of what they say. Whatever is impossible is a Fault.
class Mirror final : ValueReader {
 public:
  struct Entry {
    const Shape* shape = nullptr;  ///< Null while the slot is free.
    Entity entity;                 ///< The scenery's, or else the slot and its generation.
    std::uint32_t generation = 0;
    Standing standing;
    std::int64_t round = 0;             ///< Of its numbers.
    std::vector<std::uint64_t> values;  ///< Of its flat parts.
    std::vector<std::pair<const Layout*, Any>> bulky;
  };

  /// It passes each change on to the scenery, if there is one.
  Mirror(std::uint8_t visit, std::uint32_t tick_rate, Scenery* scenery);

  /// Returns whether it is the newest so far.
  bool receive(ByteView bytes);

  const Heading& heading() const { return heading_; }
  std::optional<Receipt> receipt() const { return receipt_.latest > 0 ? std::optional{receipt_} : std::nullopt; }
  std::span<const Entry> entries() const { return entries_; }
  bool has_scene() const { return has_scene_; }
  /// No entity is older than this round.
  std::int64_t complete_round() const { return complete_round_; }
  /// The world's tick at the end of a round.
  std::uint64_t tick_at(double round) const;
  /// The round that the player's body is as of, and the latest frame that it has been through.
  std::int64_t body_round() const { return body_round_; }
  std::int64_t body_frame() const { return body_frame_; }

  /// Puts in the ids that `Replicator::translate` takes.
  void translate(Any& command) const;
  static void fill_in(const Entry& entry, std::size_t part, void* value);

 private:
  void take_message(ByteView bytes, bool is_pieced = false);
  void take_layout_definition(BitReader& in);
  void take_shape_definition(BitReader& in);
  void take_round(BitReader& in);
  void take_entity(BitReader& in);
  void take_flat_parts(BitReader& in, Slot slot);
  void reshape(Slot slot, const Shape& shape);
  void take_fill(BitReader& in, Slot slot);
  void take_cue(BitReader& in);
  void take_piece(BitReader& in);
  void forget(Slot slot);
  void take_records(BitReader& in, const Heading& heading, bool has_stream);
  /// Reads what `Packed::put_changes` wrote, and notes in `changed_` which parts that was of.
  void take_changes(BitReader& in, Entry* entry, bool only_numbers);
  void pass_on(Slot slot, std::int64_t round, std::int64_t frame);
  void drop_bulky(Entry& entry, const Shape& staying);

  std::uint64_t from_wire(const Leaf& leaf, std::uint64_t number) const override;
  const Layout& take_layout(BitReader& in) const override;

  std::uint8_t visit_;
  std::uint32_t ticks_a_round_;
  Scenery* scenery_;
  Heading heading_;
  Receipt receipt_;
  InStream stream_;
  std::int64_t complete_round_ = 0, body_round_ = 0, body_frame_ = 0;
  Slot body_ = 0;
  bool has_scene_ = false;

  std::int64_t stream_round_ = 0, stream_frame_ = 0;
  std::uint64_t tick_offset_ = 0;
  std::vector<Name> names_{Name{}};
  std::vector<const Layout*> layouts_;
  std::deque<Shape> shapes_;
  std::vector<Entry> entries_;
  std::size_t bytes_held_ = 0;
  Bytes pieces_, text_;
  std::vector<std::uint8_t> changed_;
  std::vector<std::uint64_t> values_;
};

}  // namespace orrery::replication
