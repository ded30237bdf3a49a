#pragma once

#include <array>

#include "orrery/server/detail/replication/values.hpp"
#include "orrery/world/detail/table.hpp"

namespace orrery::replication {

/// Some of a table's columns. Those from the 32nd on share the top bit.
using Columns = std::uint32_t;
inline constexpr Columns every_column = ~Columns{0};
constexpr Columns bit_of(std::uint32_t column) { return Columns{1} << std::min(column, 31U); }

/// A column to look for changes in. With a bulky layout, its lists and texts are looked into as well.
struct Watched {
  std::uint32_t column = 0;
  const Layout* bulky = nullptr;
};

/// What a block held a round ago. A stamp tells only that some row of a span may have changed, which in a busy world is
/// nearly always so; comparing with this tells which, and reads memory in order.
class BlockCopy {
 public:
  using Changes = std::array<Columns, detail::block_rows>;

  /// Of the spans stamped after `stamp`. A row that has another entity has changed in every column.
  void compare(const detail::Block& block, std::span<const Watched> watched, std::uint64_t stamp, Changes& changes);
  /// The bytes of a value before its change, until `catch_up`. Null if they are not kept.
  const void* before(std::uint32_t column, std::uint32_t row) const {
    const Copy& copy = copies_[column];
    return copy.stride != 0 ? &copy.bytes[row * copy.stride] : nullptr;
  }
  void catch_up(const detail::Block& block, std::span<const Watched> watched);

 private:
  struct Copy {
    std::vector<std::byte> bytes;  ///< The values, or else a hash of each.
    std::size_t stride = 0;        ///< 0 for hashes.
    bool is_behind = false;
  };

  std::uint64_t hash_of(const Layout& layout, const void* value);

  std::vector<Entity> entities_;
  std::vector<Copy> copies_;  ///< By column.
  std::vector<Reference> references_;
};

}  // namespace orrery::replication
