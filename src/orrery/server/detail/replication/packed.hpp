#pragma once

#include <array>

#include "orrery/server/detail/replication/protocol.hpp"
#include "orrery/server/detail/replication/values.hpp"
#include "orrery/world/entity.hpp"

namespace orrery::replication {

/// The bits that bring a client's numbers of an entity up to date.
struct Record {
  static constexpr unsigned most_kept_bits = 128;

  Round round = 0, base = 0;
  std::uint32_t size = 0;
  std::array<std::uint64_t, 2> words{};  ///< Unless there are more bits than these hold.
};

/// What can be seen of one entity, and when each bit of that last changed. All clients who see it alike share it.
///
/// A client that has had it as of some round, the *base*, may by now have it as of any later one. So it is sent the low
/// bits of each number, up to those that have not changed since, and needs no copies of the past.
class alignas(64) Packed {
 public:
  struct Part {
    const void* value = nullptr;  ///< The component, until the world changes.
    Round added = 0, changed = 0;
    std::uint32_t weight = 0;
    std::uint32_t lively = 0;  ///< A bit for each leaf that has changed since it was added. Later ones share the top.
    std::vector<Reference> references;
  };

  /// When it was last packed; and when a number changed, something else of a flat part, and a bulky part.
  Round round = 0, moved = 0, restructured = 0, filled = 0;
  bool has_references = false;
  Entity entity, parent;
  const Shape* shape = nullptr;

  /// For whoever fills it: what its shape was chosen by, where the parts are, and the storage's stamp at that time.
  std::uint64_t key = 0, stamp = 0;
  const std::uint32_t* columns = nullptr;

  /// New parts must then be packed.
  void reshape(const Shape& next);
  /// `before` may be the bytes that the value had when it was last packed.
  void pack(std::size_t part, const void* value, const void* before = nullptr);
  /// Call it after those two.
  void note_references();

  const Part& part(std::size_t index) const { return parts_[index]; }
  std::uint64_t value(std::size_t leaf) const { return cells_[leaf].value; }
  Round changed(std::size_t leaf) const { return cells_[leaf].since[0]; }
  /// Asks for the memory that a move touches.
  void prefetch() const {
    __builtin_prefetch(parts_.data());
    __builtin_prefetch(cells_.data());
  }

  /// For a base since which it has not been restructured.
  const Record& record(Round base, BitWriter& scratch) {
    Record& kept = records_[base % records_.size()];
    return kept.round == round && kept.base == base ? kept : make_record(kept, base, scratch);
  }
  /// The flat parts' leaves that have changed, or are not their defaults in a part that is new. A `writer` is needed
  /// unless those are all numbers.
  void put_changes(BitWriter& out, Round base, ValueWriter* writer = nullptr, bool with_references = false) const;

 private:
  struct Cell {
    std::uint64_t value = 0;
    /// By Width: when bits last changed that the width below does not hold.
    std::array<Round, whole + 1> since{};
  };
  /// A shape has what changes most in its first parts.
  static constexpr std::size_t busy_parts = 2;

  const Record& make_record(Record& kept, Round base, BitWriter& scratch) const;

  Round rest_changed_ = 0;  ///< Of the flat parts after the busy ones.
  std::vector<Part> parts_;
  std::vector<Cell> cells_;
  std::array<Record, 4> records_{};
};

}  // namespace orrery::replication
