#include "orrery/world/detail/table.hpp"

#include <algorithm>
#include <atomic>
#include <tuple>

#include "orrery/core/hash.hpp"
#include "orrery/core/reflect.hpp"

namespace orrery::detail {

void Marks::mark_rows(std::uint32_t first, std::uint32_t end) {
  if (end - first == block_rows) {
    whole = all_columns;
    return;
  }
  for (std::uint32_t row = first; row < end; ++row) mark_row(row, all_columns);
}

void Marks::add(const Marks& more) {
  whole |= more.whole;
  partial |= more.partial;
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] |= more.rows[i];
}

void Block::invalidate(ColumnSet columns, std::uint64_t stamp) {
  unhashed |= columns;
  for (std::size_t column = 0; column < spans.size(); ++column) {
    if (columns & column_bit(column)) spans[column].stamp = stamp;
  }
}

std::uint32_t Table::column_of(const TypeInfo& type) const {
  const auto found = std::find(columns.begin() + 1, columns.end(), &type);
  return found == columns.end() ? 0 : static_cast<std::uint32_t>(found - columns.begin());
}

void Table::grow() {
  constexpr std::size_t most_blocks = 2048;
  // Without it, columns of round sizes would compete for the same cache sets.
  constexpr std::size_t stagger = 192;
  const std::size_t added = std::clamp<std::size_t>(blocks.size(), 1, most_blocks);

  const std::size_t rows = role == Role::single ? 1 : added * block_rows;
  std::size_t size = 0;
  for (const TypeInfo* type : columns) size += rows * stride_of(*type) + stagger;
  Slab& slab = slabs_.emplace_back(Slab{std::vector<Block>(added), std::vector<Span>(added * columns.size()),
                                        std::make_unique_for_overwrite<std::byte[]>(size)});
  void* values = slab.values.get();
  std::align(64, 1, values, size);

  for (std::size_t i = 0; i < added; ++i, capacity += block_rows) {
    Block& block = *blocks.emplace_back(&slab.blocks[i]);
    block.table = this;
    block.first_row = capacity;
    block.spans = std::span{slab.spans}.subspan(i * columns.size(), columns.size());
    auto* column_start = static_cast<std::byte*>(values);
    for (std::size_t column = 0; column < columns.size(); ++column) {
      const std::size_t stride = stride_of(*columns[column]);
      block.spans[column] = {column_start + i * block_rows * stride, stride};
      column_start += rows * stride + stagger;
    }
  }
}

void Table::clear() {
  for (std::size_t column = 0; column < data_columns; ++column) {
    if (!columns[column]->destroy) continue;
    for (const auto& block : blocks) columns[column]->destroy(block->spans[column].values, block->rows_of(count));
  }
  count = low_water = 0;
}

void Table::collect() {
  const std::uint32_t high_water = std::max(count, collected_count);
  std::uint64_t stamp = 0;
  for (const auto& block : blocks) {
    if (block->first_row >= high_water) break;
    if (block->first_row + block_rows > low_water)
      block->fresh.mark_rows(block->rows_of(low_water), block->rows_of(high_water));
    if (block->fresh.columns() == 0) continue;
    if (stamp == 0) stamp = next_stamp();
    block->invalidate(block->fresh.columns(), stamp);
    block->unsaved.add(block->fresh);
    note_unchecked(*block, block->fresh);
    block->fresh = {};
  }
  set_collected_count(count);
}

std::uint64_t Table::checksum() {
  // Each span's hash is tied to its position, so the sum does not depend on the order in which tables were made.
  std::uint64_t sum = 0;
  for (const auto& block : blocks) {
    if (block->first_row >= count) break;
    if (block->unhashed) {
      block->hash = mix(key, block->first_row);
      for (std::size_t column = 0; column < data_columns; ++column) {
        Span& span = block->spans[column];
        if (block->unhashed & column_bit(column)) {
          span.hash = hash_values(*columns[column], span.values, block->rows_of(count));
        }
        block->hash = mix(block->hash ^ span.hash);
      }
      block->unhashed = 0;
    }
    sum += block->hash;
  }
  return sum;
}

bool comes_before(const Table& a, const Table& b) {
  return std::tie(a.role, a.level, a.names) < std::tie(b.role, b.level, b.names);
}

std::uint64_t next_stamp() {
  static constinit std::atomic<std::uint64_t> last{0};
  return ++last;
}

}  // namespace orrery::detail
