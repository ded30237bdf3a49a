#include "orrery/world/history.hpp"

#include <algorithm>

#include "orrery/core/detail/layout.hpp"
#include "orrery/world/detail/checker.hpp"
#include "orrery/world/detail/undo_log.hpp"

namespace orrery {

using detail::Block;
using detail::MarkedRuns;
using detail::Storage;
using detail::Table;
using detail::UndoLog;

namespace {

/// Copies a block's marked values over those of its twin in another world, whose own must be gone.
void overwrite(Storage& storage, Block& to, const Block& from, const detail::Marks& marks, const MarkedRuns& runs,
               std::uint64_t stamp) {
  const std::uint32_t rows = from.rows_of(from.table->count);
  copy_marked(from, to, runs, rows);
  index_marked(storage, to, runs, rows);
  to.invalidate(marks.columns(), stamp);
}

/// Calls `visit(marks)` with parts of the marks that between them cover all that differs in two twins.
///
/// A row's mark stands for every column that any row of its block has had edited. That costs little for plain values,
/// but copying lists is dear, so their columns are narrowed to the rows that do differ.
template <class Visit>
void each_difference(const Block& a, const Block& b, detail::Marks marks, Visit visit) {
  const Table& table = *a.table;
  const std::uint32_t a_rows = a.rows_of(table.count), b_rows = b.rows_of(b.table->count);
  for (std::size_t column = 0; table.owns_memory && column < std::min(table.data_columns, 63U); ++column) {
    const detail::ColumnSet bit = detail::column_bit(column);
    if (!table.columns[column]->copy || (marks.columns() & bit) == 0) continue;
    detail::Marks narrowed;
    for (std::uint32_t row = 0; row < std::max(a_rows, b_rows); ++row) {
      if ((marks.whole & bit) == 0 && (marks.rows[row / 64] >> row % 64 & 1) == 0) continue;
      if (row >= std::min(a_rows, b_rows) ||
          !detail::are_same(*table.columns[column], a.spans[column].at(row), b.spans[column].at(row)))
        narrowed.mark_row(row, bit);
    }
    marks.whole &= ~bit;
    marks.partial &= ~bit;
    if (narrowed.partial != 0) visit(narrowed);
  }
  if (marks.columns() != 0) visit(marks);
}

}  // namespace

struct History::Past {
  HistoryLimits limits;
  /// For each table of the world, its twin in the newest snapshot.
  std::vector<Table*> twins;
  /// A ring, whose logs lead back from the newest snapshot to each older one.
  std::vector<std::unique_ptr<UndoLog>> logs;
  std::size_t first = 0, count = 0;
  std::vector<std::unique_ptr<UndoLog>> spares;
  std::size_t bytes = 0;

  /// Counted from the oldest.
  std::unique_ptr<UndoLog>& log(std::size_t index) { return logs[(first + index) % logs.size()]; }

  UndoLog& add_log() {
    if (count == logs.size()) {
      std::rotate(logs.begin(), logs.begin() + static_cast<std::ptrdiff_t>(std::exchange(first, 0)), logs.end());
      logs.resize(2 * count + 1);
    }
    if (spares.empty()) spares.push_back(std::make_unique<UndoLog>());
    UndoLog& added = *(log(count++) = std::move(spares.back()));
    spares.pop_back();
    return added;
  }

  void retire(std::unique_ptr<UndoLog>& old) {
    bytes -= old->bytes();
    old->clear();
    spares.push_back(std::move(old));
    --count;
  }

  void drop_oldest() {
    retire(log(0));
    first = (first + 1) % logs.size();
  }

  /// Collects the world's marks, and gives each of its tables a twin with as much room.
  void pair_tables(Storage& live, Storage& kept) {
    live.require_no_loop("saving or restoring a snapshot");
    kept.require_no_loop("saving or restoring a snapshot");
    if (live.checker) live.checker->use_up_marks(live);
    for (std::size_t i = 0; i < live.tables().size(); ++i) {
      Table& table = *live.tables()[i];
      table.collect();
      if (i == twins.size()) twins.push_back(&kept.table_like(table));
      if (twins[i]->capacity < table.capacity) kept.reserve(*twins[i], table.capacity);
    }
  }
};

History::History(World& world, HistoryLimits limits)
    : world_(world), newest_(world), past_(std::make_unique<Past>(Past{limits})) {
  require(limits.snapshots >= 1, "a History keeps at least one snapshot");
  Storage& live = detail::storage_of(world_);
  require(!live.has_history, "a world can have only one History at a time");
  live.has_history = true;
  past_->pair_tables(live, detail::storage_of(newest_));
  for (const auto& table : detail::storage_of(newest_).tables()) {
    table->collect();
    for (const auto& block : table->blocks) block->unsaved = {};
  }
  for (const auto& table : live.tables()) {
    for (const auto& block : table->blocks) block->unsaved = {};
  }
}

History::~History() { detail::storage_of(world_).has_history = false; }

void History::save() {
  Storage &live = detail::storage_of(world_), &kept = detail::storage_of(newest_);
  past_->pair_tables(live, kept);
  UndoLog& log = past_->add_log();
  log.tick = newest_tick();
  log.id_count = kept.id_count();
  kept.set_id_count(live.id_count());

  const std::uint64_t stamp = detail::next_stamp();
  for (std::size_t i = 0; i < past_->twins.size(); ++i) {
    Table &table = *live.tables()[i], &twin = *past_->twins[i];
    for (const auto& block : table.blocks) {
      if (block->unsaved.columns() == 0) continue;
      Block& old = twin.block_of(block->first_row);
      each_difference(*block, old, std::exchange(block->unsaved, {}), [&](const detail::Marks& marks) {
        const MarkedRuns runs{marks};
        log.take(old, marks, runs);
        overwrite(kept, old, *block, marks, runs, stamp);
      });
    }
    twin.set_collected_count(table.count);
  }

  past_->bytes += log.bytes();
  if (log.empty()) past_->retire(past_->log(past_->count - 1));
  while (past_->count >= past_->limits.snapshots || past_->bytes > past_->limits.bytes) past_->drop_oldest();
}

bool History::restore(std::uint64_t tick) {
  std::size_t staying = past_->count;
  for (std::uint64_t reached = newest_tick(); reached != tick; reached = past_->log(--staying)->tick) {
    if (staying == 0) return false;
  }
  go_back(staying);
  return true;
}

bool History::restore_previous() {
  if (past_->count == 0) return false;
  go_back(past_->count - 1);
  return true;
}

void History::go_back(std::size_t staying) {
  Storage &live = detail::storage_of(world_), &kept = detail::storage_of(newest_);
  past_->pair_tables(live, kept);
  for (std::size_t i = staying; i < past_->count; ++i) past_->log(i)->announce();
  while (past_->count > staying) {
    std::unique_ptr<UndoLog>& log = past_->log(past_->count - 1);
    log->put_back();
    kept.set_id_count(log->id_count);
    past_->retire(log);
  }

  live.set_id_count(kept.id_count());
  const std::uint64_t stamp = detail::next_stamp();
  for (std::size_t i = 0; i < past_->twins.size(); ++i) {
    Table &table = *live.tables()[i], &twin = *past_->twins[i];
    for (const auto& block : table.blocks) {
      Block& old = twin.block_of(block->first_row);
      if ((block->unsaved.columns() | old.unsaved.columns()) == 0) continue;
      detail::Marks marks = std::exchange(block->unsaved, {});
      marks.add(std::exchange(old.unsaved, {}));
      each_difference(*block, old, marks, [&](const detail::Marks& part) {
        const MarkedRuns runs{part};
        destroy_marked(*block, runs, block->rows_of(table.count));
        overwrite(live, *block, old, part, runs, stamp);
        index_marked(kept, old, runs, old.rows_of(twin.count));
      });
      table.note_unchecked(*block, marks);
      old.invalidate(marks.columns(), stamp);
    }
    table.set_collected_count(twin.count);
  }
}

void History::forget_before(std::uint64_t tick) {
  while (past_->count > 0 && oldest_tick() < tick) past_->drop_oldest();
}

std::uint64_t History::oldest_tick() const { return past_->count > 0 ? past_->log(0)->tick : newest_tick(); }

std::size_t History::bytes() const { return past_->bytes; }

}  // namespace orrery
