// The part of Storage that moves and removes rows.

#include "orrery/world/detail/move_bytes.hpp"
#include "orrery/world/detail/storage.hpp"

namespace orrery::detail {
namespace {

void destroy_value(Row row, std::size_t column) {
  if (const auto destroy = row.block->table->columns[column]->destroy) destroy(row.at(column), 1);
}

}  // namespace

inline const Table::Edge& Storage::edge(Table& table, const TypeInfo& type) {
  if (type.index >= table.edges.size() || !table.edges[type.index].to) [[unlikely]]
    return make_edge(table, type);
  return table.edges[type.index];
}

/// Fills a row whose values are gone with the table's last.
inline void Storage::close_gap(Row gap) {
  Table& table = *gap.block->table;
  const std::uint32_t last = table.pop();
  if (last == gap.block->first_row + gap.row) return;
  const Span* from = table.block_of(last).spans.data();
  const Span* to = gap.block->spans.data();
  const Entity moved = gap.entity() = table.entity(last);
  slots_[moved.index].place = gap.block->place + gap.row;
  gap.block->fresh.mark_row(gap.row, all_columns);
  for (std::size_t column = 1, end = table.data_columns; column < end; ++column) {
    move_bytes(to[column].at(gap.row), from[column].at(last % block_rows), to[column].stride);
  }
}

/// Moves an entity to a table that has one column more, one fewer or the same, as `widening` is 1, -1 or 0.
template <int widening>
inline Row Storage::move_row(Row from, Table& to, std::uint32_t column) {
  const Row row = append(to);
  const Entity entity = row.entity() = from.entity();
  slots_[entity.index].place = row.block->place + row.row;
  const Span* sources = from.block->spans.data();
  const Span* targets = row.block->spans.data();
  for (std::size_t i = 1, end = (widening > 0 ? *from.block->table : to).data_columns; i < end; ++i) {
    const std::size_t wide = i < column ? i : i + 1;
    const Span& source = sources[widening < 0 ? wide : i];
    move_bytes(targets[widening > 0 ? wide : i].at(row.row), source.at(from.row), source.stride);
  }
  close_gap(from);
  return row;
}

void Storage::erase_row(Row row) {
  if (row.block->table->owns_memory) [[unlikely]] {
    for (std::size_t column = 1; column < row.block->table->data_columns; ++column) destroy_value(row, column);
  }
  close_gap(row);
}

bool Storage::destroy(Entity entity) {
  if (!alive(entity)) [[unlikely]]
    return false;
  if (loops_ == 0) [[likely]] {
    erase_row(row_at(slots_[entity.index].place));
  } else {
    destroy_later(entity);
  }
  slots_[entity.index] = {};
  append(*free_).entity() = {entity.index, entity.generation == UINT32_MAX ? 1 : entity.generation + 1};
  return true;
}

Storage::Added Storage::add(Entity entity, const TypeInfo& type) {
  if (!alive(entity)) [[unlikely]]
    fail_on_dead(entity, type);
  if (loops_ != 0) [[unlikely]]
    return {add_later(entity, type), false};
  const Row row = row_at(slots_[entity.index].place);
  const Table::Edge way = edge(*row.block->table, type);
  if (!way.adds) {
    row.block->fresh.mark_row(row.row, column_bit(way.column));
    return {row.at(way.column), false};
  }
  return {move_row<1>(row, *way.to, way.column).at(way.column), true};
}

bool Storage::remove(Entity entity, const TypeInfo& type) {
  if (!alive(entity)) [[unlikely]]
    return false;
  if (loops_ != 0) [[unlikely]]
    return remove_later(entity, type);
  const Row row = row_at(slots_[entity.index].place);
  const Table::Edge way = edge(*row.block->table, type);
  if (way.adds) return false;
  if (type.destroy) [[unlikely]]
    destroy_value(row, way.column);
  move_row<-1>(row, *way.to, way.column);
  return true;
}

void Storage::move_to_level(Entity entity, std::uint32_t level) {
  if (level == level_of(entity)) return;
  if (loops_ != 0) {
    detour(entity).level = level;
  } else {
    const Row row = row_of(entity);
    move_row<0>(row, in_level(*row.block->table, level), 0);
  }
}

void Storage::fail_on_dead(Entity entity, const TypeInfo& type) {
  fail(concat("cannot add ", type.name, " to ", to_string(entity), ", which does not exist; check world.alive first"));
}

}  // namespace orrery::detail
