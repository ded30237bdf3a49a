#include "orrery/world/detail/undo_log.hpp"

#include <algorithm>
#include <bit>

#include "orrery/core/reflect.hpp"
#include "orrery/world/detail/move_bytes.hpp"

namespace orrery::detail {
namespace {

constexpr std::size_t value_alignment = 16;

constexpr std::size_t padded(std::size_t size) {
  return (size + value_alignment - 1) / value_alignment * value_alignment;
}

}  // namespace

MarkedRuns::MarkedRuns(const Marks& marks) : marks_(marks) {
  for (std::uint32_t word = 0; word < marks.rows.size(); ++word) {
    for (std::uint64_t bits = marks.rows[word]; bits != 0; bits &= bits + (bits & (0 - bits))) {
      const auto skipped = static_cast<std::uint32_t>(std::countr_zero(bits));
      const std::uint32_t first = 64 * word + skipped;
      runs_[count_++] = {first, first + static_cast<std::uint32_t>(std::countr_one(bits >> skipped))};
    }
  }
}

void index_marked(Storage& storage, const Block& block, const MarkedRuns& runs, std::uint32_t rows) {
  runs.each(1, rows,
            [&](std::size_t, std::uint32_t first, std::uint32_t count) { storage.index_rows(block, first, count); });
}

void destroy_marked(const Block& block, const MarkedRuns& runs, std::uint32_t rows) {
  if (!block.table->owns_memory) return;
  runs.each(block.table->data_columns, rows, [&](std::size_t column, std::uint32_t first, std::uint32_t count) {
    if (const auto destroy = block.table->columns[column]->destroy) destroy(block.spans[column].at(first), count);
  });
}

void copy_marked(const Block& from, const Block& to, const MarkedRuns& runs, std::uint32_t rows) {
  const Table& table = *from.table;
  runs.each(table.data_columns, rows, [&](std::size_t column, std::uint32_t first, std::uint32_t count) {
    const Span &source = from.spans[column], &target = to.spans[column];
    if (table.owns_memory && table.columns[column]->copy) {
      table.columns[column]->copy(target.at(first), source.at(first), count);
    } else {
      move_bytes(target.at(first), source.at(first), count * source.stride);
    }
  });
}

/// Calls `visit(column, place in the block, place in the log, count, bytes)` for each run, and returns where the record
/// ends.
template <class Visit>
std::byte* UndoLog::each_value(const Record& record, const MarkedRuns& runs, std::byte* cursor, Visit visit) {
  const Span* spans = record.block->spans.data();
  runs.each(record.block->table->data_columns, record.block->rows_of(record.table_count),
            [&](std::size_t column, std::uint32_t first, std::uint32_t count) {
              const std::size_t size = count * spans[column].stride;
              visit(column, spans[column].at(first), cursor, count, size);
              cursor += padded(size);
            });
  return cursor;
}

void UndoLog::take(Block& block, const Marks& marks, const MarkedRuns& runs) {
  const Record& record = records_.emplace_back(Record{&block, marks, block.table->count});
  owns_memory_ = owns_memory_ || block.table->owns_memory;

  std::size_t marked_rows = 0, needed = size_;
  for (const std::uint64_t bits : marks.rows) marked_rows += static_cast<std::size_t>(std::popcount(bits));
  for (std::size_t column = 0; column < block.table->data_columns; ++column) {
    const std::size_t stride = block.spans[column].stride;
    if (marks.whole & column_bit(column)) {
      needed += padded(block.rows_of(record.table_count) * stride);
    } else if (marks.partial & column_bit(column)) {
      needed += marked_rows * padded(stride);
    }
  }
  if (needed > capacity_) {
    capacity_ = needed + needed / 2;
    auto grown = std::make_unique_for_overwrite<std::byte[]>(capacity_);
    std::copy_n(values_.get(), size_, grown.get());
    values_ = std::move(grown);
  }

  const Table& table = *block.table;
  // Asking for the scattered rows first lets them arrive while whole spans are being copied.
  runs.each(table.data_columns, block.rows_of(record.table_count),
            [&block](std::size_t column, std::uint32_t first, std::uint32_t) {
              __builtin_prefetch(block.spans[column].at(first));
            });
  const std::byte* end = each_value(
      record, runs, values_.get() + size_,
      [&](std::size_t column, std::byte* in_block, std::byte* in_log, std::uint32_t count, std::size_t size) {
        if (table.owns_memory) owned_bytes_ += owned_bytes(*table.columns[column], in_block, count);
        move_bytes(in_log, in_block, size);
      });
  size_ = static_cast<std::size_t>(end - values_.get());
}

void UndoLog::announce() {
  for (Record& record : records_) {
    record.superseded = record.block->table->owns_memory ? 0 : record.block->unsaved.whole;
    record.block->unsaved.add(record.marks);
  }
}

void UndoLog::put_back() {
  std::byte* cursor = values_.get();
  for (const Record& record : records_) {
    const MarkedRuns runs{record.marks};
    destroy_marked(*record.block, runs, record.block->rows_of(record.block->table->count));
    cursor = each_value(
        record, runs, cursor,
        [&record](std::size_t column, std::byte* in_block, std::byte* in_log, std::uint32_t, std::size_t size) {
          if (!(record.superseded & column_bit(column))) move_bytes(in_block, in_log, size);
        });
  }
  for (const Record& record : records_) record.block->table->set_collected_count(record.table_count);
  owns_memory_ = false;  // Nothing is left for `clear` to destroy.
}

void UndoLog::clear() {
  std::byte* cursor = values_.get();
  for (std::size_t i = 0; owns_memory_ && i < records_.size(); ++i) {
    const std::vector<const TypeInfo*>& columns = records_[i].block->table->columns;
    cursor = each_value(records_[i], MarkedRuns{records_[i].marks}, cursor,
                        [&](std::size_t column, std::byte*, std::byte* in_log, std::uint32_t count, std::size_t) {
                          if (columns[column]->destroy) columns[column]->destroy(in_log, count);
                        });
  }
  records_.clear();
  size_ = owned_bytes_ = 0;
  owns_memory_ = false;
}

}  // namespace orrery::detail
