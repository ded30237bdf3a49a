#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "orrery/world/detail/storage.hpp"

namespace orrery::detail {

/// The marked rows of a block, as runs of neighbours.
class MarkedRuns {
 public:
  explicit MarkedRuns(const Marks& marks);

  /// Calls `visit(column, first, count)` for what is marked in the first so many columns and rows. It goes run by run
  /// rather than column by column, which lets the processor wait for a row's scattered values all at once.
  template <class Visit>
  [[gnu::always_inline]] void each(std::size_t columns, std::uint32_t rows, Visit visit) const {
    const ColumnSet whole = rows > 0 ? marks_.whole : 0, partial = marks_.partial & ~whole;
    for (std::size_t column = 0; whole != 0 && column < columns; ++column) {
      if (whole & column_bit(column)) visit(column, 0, rows);
    }
    for (std::size_t i = 0; i < count_ && runs_[i].first < rows; ++i) {
      const std::uint32_t first = runs_[i].first, count = (runs_[i].end < rows ? runs_[i].end : rows) - first;
      for (std::size_t column = 0; column < columns; ++column) {
        if (partial & column_bit(column)) visit(column, first, count);
      }
    }
  }

 private:
  struct RowRange {
    std::uint32_t first, end;
  };

  const Marks& marks_;
  std::array<RowRange, block_rows / 2> runs_;
  std::size_t count_ = 0;
};

/// Brings the index of entities up to date with the marked rows among the first `rows`.
void index_marked(Storage& storage, const Block& block, const MarkedRuns& runs, std::uint32_t rows);
/// Destroys the marked values among a block's first `rows`.
void destroy_marked(const Block& block, const MarkedRuns& runs, std::uint32_t rows);
/// Copies the marked values among the first `rows` into places whose values are gone.
void copy_marked(const Block& from, const Block& to, const MarkedRuns& runs, std::uint32_t rows);

/// The values that one snapshot replaced in the one before.
class UndoLog {
 public:
  struct Record {
    Block* block;
    Marks marks;
    std::uint32_t table_count;  ///< Before the snapshot.
    ColumnSet superseded = 0;   ///< Spans that an older log will put back whole.
  };

  UndoLog() = default;
  UndoLog(const UndoLog&) = delete;
  UndoLog& operator=(const UndoLog&) = delete;
  ~UndoLog() { clear(); }

  /// Moves the marked values out of a block, whose table still has its old count.
  void take(Block& block, const Marks& marks, const MarkedRuns& runs);
  /// Gives the blocks `unsaved` marks for what `put_back` will change. Call it on the logs to be undone, oldest first.
  void announce();
  /// Moves the values back in place of those that are there now. Call it newest first, then `clear`.
  void put_back();
  /// Destroys the values, and keeps the memory.
  void clear();

  bool empty() const { return records_.empty(); }
  std::size_t bytes() const { return capacity_ + owned_bytes_ + records_.capacity() * sizeof(Record); }

  std::uint64_t tick = 0;
  std::uint32_t id_count = 0;

 private:
  template <class Visit>
  static std::byte* each_value(const Record& record, const MarkedRuns& runs, std::byte* cursor, Visit visit);

  std::vector<Record> records_;
  std::unique_ptr<std::byte[]> values_;
  std::size_t size_ = 0, capacity_ = 0, owned_bytes_ = 0;
  bool owns_memory_ = false;
};

}  // namespace orrery::detail
