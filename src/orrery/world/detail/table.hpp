#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "orrery/world/entity.hpp"

namespace orrery::detail {

/// Rows are kept in blocks that never move. One column of one block is a span: 4 KiB, for a 16-byte component.
inline constexpr std::uint32_t block_rows = 256;

/// The size of an Entity and a Vec2, and so of very many components.
inline constexpr std::size_t word_size = 8;

/// A set of columns. Those from the 64th on share the top bit.
using ColumnSet = std::uint64_t;
inline constexpr ColumnSet all_columns = ~ColumnSet{0};
constexpr ColumnSet column_bit(std::size_t column) { return ColumnSet{1} << (column < 63 ? column : 63); }

/// What may have changed in a block. Loops mark whole spans, which costs them nothing per row. Changes to single
/// entities mark rows, so that a scattered few do not make a snapshot copy everything.
struct Marks {
  ColumnSet whole = 0;
  ColumnSet partial = 0;  ///< Columns that changed only in `rows`.
  std::array<std::uint64_t, block_rows / 64> rows{};

  ColumnSet columns() const { return whole | partial; }
  void mark_row(std::size_t row, ColumnSet changed) {
    partial |= changed;
    rows[row / 64] |= std::uint64_t{1} << (row % 64);
  }
  /// In every column.
  void mark_rows(std::uint32_t first, std::uint32_t end);
  void add(const Marks& more);
};

struct Span {
  std::byte* values = nullptr;
  std::size_t stride = 0;  ///< 0 for a tag, which has no data.
  std::uint64_t hash = 0;
  std::uint64_t stamp = 0;  ///< Raised by every change, and never used twice.

  std::byte* at(std::size_t row) const { return values + row * stride; }
};

/// A type of its own, so that the compiler knows that writing to a component cannot change it.
enum class RowLimit : std::uint32_t {};

struct Table;

struct Block {
  Table* table = nullptr;
  std::span<Span> spans;
  std::uint32_t place = 0;      ///< Of its first row. A place is a block's number times `block_rows`, plus a row.
  std::uint32_t first_row = 0;  ///< Within the table.
  /// How far a loop may go without checking rows. It drops to 0 when one of them is destroyed or changes shape.
  RowLimit limit{};
  bool disturbed = false;

  Marks fresh;    ///< Since `Table::collect`.
  Marks unsaved;  ///< Since the last snapshot.
  ColumnSet unhashed = 0;
  std::uint64_t hash = 0;

  Entity* entities() const { return reinterpret_cast<Entity*>(spans[0].values); }
  /// How many of a table's first `count` rows are in this block.
  std::uint32_t rows_of(std::uint32_t count) const {
    return count <= first_row ? 0 : count - first_row < block_rows ? count - first_row : block_rows;
  }
  /// Makes the hashes and stamps of those spans stale.
  void invalidate(ColumnSet columns, std::uint64_t stamp);
};

enum class Role : std::uint8_t {
  entities,
  single,    ///< No row or one, with no entity.
  free_ids,  ///< The ids to be issued next, last first.
};

/// The entities of one level that have one set of components.
struct Table {
  /// Where a row goes when a component is added or removed, and that component's column in the wider of the two tables.
  struct alignas(32) Edge {
    Table* wider = nullptr;
    Table* narrower = nullptr;
    std::size_t column = 0;
  };
  static constexpr std::uint32_t no_limit = UINT32_MAX;

  std::uint32_t count = 0;
  std::uint32_t capacity = 0;
  /// The least that `count` has been since `collect`. Rows from here on count as changed, so appending needs no mark.
  std::uint32_t low_water = 0;
  std::uint32_t collected_count = 0;
  /// Rows from here on were added during the running loop, which does not see them.
  std::uint32_t visible = no_limit;
  std::uint32_t word_columns = 0;  ///< Those of `word_size`, which come first.
  std::uint32_t data_columns = 0;  ///< Those that are not tags.
  std::uint32_t level = 0;
  Role role = Role::entities;
  bool owns_memory = false;  ///< Whether some component holds a List, Text or Any.
  bool is_simple = true;     ///< Whether an entity can go without destroying values or telling its family.
  std::uint64_t key = 0;     ///< A hash of the role, level and component names.

  /// Entity and the other words, then the rest, then tags.
  std::vector<const TypeInfo*> columns;
  std::vector<std::string_view> names;  ///< Of the components, in order.
  std::vector<Block*> blocks;
  std::vector<Edge> edges;        ///< By TypeInfo::index.
  std::vector<Table*> in_levels;  ///< The same components in other levels.
  /// By block: the marks that the Checker has yet to see. It is empty unless the world has one.
  std::vector<Marks> unchecked;

  Table() = default;
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;
  ~Table() { clear(); }

  Block& block_of(std::uint32_t row) const { return *blocks[row / block_rows]; }
  void* at(std::size_t column, std::uint32_t row) const { return block_of(row).spans[column].at(row % block_rows); }
  Entity entity(std::uint32_t row) const { return block_of(row).entities()[row % block_rows]; }
  std::uint32_t visible_count() const { return count < visible ? count : visible; }
  /// 0 if there is no such component.
  std::uint32_t column_of(const TypeInfo& type) const;

  /// Drops the last row, whose values must have been moved or destroyed, and returns its number.
  std::uint32_t pop() {
    if (--count < low_water) low_water = count;
    return count;
  }
  /// Adds blocks, which the caller must give their places.
  void grow();
  void clear();
  /// Sets the count after the rows were written directly, with the marks that this calls for.
  void set_collected_count(std::uint32_t rows) { count = low_water = collected_count = rows; }

  /// Hands the fresh marks on to the snapshot, the checksum and the stamps.
  void collect();
  /// Tells the Checker, if there is one, that these values may have changed.
  void note_unchecked(const Block& block, const Marks& marks) {
    if (block.first_row / block_rows < unchecked.size()) [[unlikely]]
      unchecked[block.first_row / block_rows].add(marks);
  }
  /// 0 when empty. Call `collect` first.
  std::uint64_t checksum();

 private:
  /// Blocks come many at a time, so that they and each of their columns are one long run of memory.
  struct Slab {
    std::vector<Block> blocks;
    std::vector<Span> spans;
    std::unique_ptr<std::byte[]> values;
  };

  std::vector<Slab> slabs_;
};

/// The order of tables, which depends only on what they hold.
bool comes_before(const Table& a, const Table& b);

inline bool is_tag(const TypeInfo& type) { return type.kind == TypeKind::structure && type.members.empty(); }
inline std::size_t stride_of(const TypeInfo& type) { return is_tag(type) ? 0 : type.size; }

std::uint64_t next_stamp();

}  // namespace orrery::detail
