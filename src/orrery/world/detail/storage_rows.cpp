// The part of Storage that moves and removes rows. The `try_` functions are the whole of the usual case, with no calls
// in them; everything unusual goes through the general functions, which prepare the ground and then use them.

#include "orrery/world/detail/move_bytes.hpp"
#include "orrery/world/detail/storage.hpp"

namespace orrery::detail {

/// Takes the last row off a table, and gives its entity the place of `gap`. The caller moves its values there.
[[gnu::always_inline]] inline Row Storage::pull_last(Table& table, Row gap, std::uint32_t place) {
  const std::uint32_t number = table.pop();
  const Row last{&table.block_of(number), number % block_rows};
  const Entity moved = gap.entity() = last.entity();
  slots_[moved.index].place = place;
  gap.block->fresh.mark_row(gap.row, all_columns);
  return last;
}

/// Removes a row whose values need no destroying.
[[gnu::always_inline]] inline void Storage::close_gap(Row gap, std::uint32_t place) {
  Table& table = *gap.block->table;
  const Row last = pull_last(table, gap, place);
  const Span *to = gap.block->spans.data(), *from = last.block->spans.data(), *end = to + table.data_columns;
  while (++from, ++to != end) {
    const std::size_t size = to->stride;
    move_bytes(to->values + gap.row * size, from->values + last.row * size, size);
  }
}

/// Moves an entity to a table that has room, and one column more, one fewer or the same as `widening` is 1, -1 or 0.
template <int widening>
[[gnu::always_inline]] inline Row Storage::move_row(Entity entity, Slot& slot, Table& to, std::size_t column) {
  const Row gap = row_at(slot.place);
  Table& from = *gap.block->table;
  const Span *source = gap.block->spans.data(), *end = source + from.data_columns, *odd_one = source + column;
  const Row last = pull_last(from, gap, slot.place);
  const Row row = append_within_capacity(to);
  row.entity() = entity;
  slot.place = row.block->place + row.row;

  const Span *filler = last.block->spans.data(), *target = row.block->spans.data();
  while (++filler, ++target, ++source != end) {
    const std::size_t size = source->stride;
    std::byte* const value = source->values + gap.row * size;
    const std::byte* const replacement = filler->values + last.row * size;
    if (widening != 0 && source == odd_one) [[unlikely]] {
      target += widening;
      if constexpr (widening < 0) {
        move_bytes(value, replacement, size);
        continue;
      }
    }
    std::byte* const destination = target->values + row.row * size;
    with_mover(size, [=](auto move) {
      move(destination, value);
      move(value, replacement);
    });
  }
  return row;
}

[[gnu::always_inline]] inline Storage::Slot* Storage::movable_slot(Entity entity) {
  if (entity.index >= slots_.size() || loops_ != 0) [[unlikely]]
    return nullptr;
  Slot& slot = slots_[entity.index];
  return slot.generation == entity.generation && entity ? &slot : nullptr;
}

template <bool adding>
[[gnu::always_inline]] inline const Table::Edge* Storage::open_edge(const Slot* slot, std::uint32_t type) const {
  if (!slot) [[unlikely]]
    return nullptr;
  const Table& table = *row_at(slot->place).block->table;
  if (type >= table.edges.size()) [[unlikely]]
    return nullptr;
  const Table::Edge& edge = table.edges[type];
  const Table* to = adding ? edge.wider : edge.narrower;
  return to && to->count != to->capacity ? &edge : nullptr;
}

void* Storage::try_add(Entity entity, std::uint32_t type) {
  Slot* slot = movable_slot(entity);
  const Table::Edge* edge = open_edge<true>(slot, type);
  if (!edge) [[unlikely]]
    return nullptr;
  const std::size_t column = edge->column;
  return move_row<1>(entity, *slot, *edge->wider, column).at(column);
}

bool Storage::try_remove(Entity entity, std::uint32_t type) {
  Slot* slot = movable_slot(entity);
  const Table::Edge* edge = open_edge<false>(slot, type);
  if (!edge) [[unlikely]]
    return false;
  move_row<-1>(entity, *slot, *edge->narrower, edge->column);
  return true;
}

[[gnu::always_inline]] inline void Storage::free_id(Entity entity, Slot& slot) {
  slot = {};
  append_within_capacity(*free_).entity() = {entity.index, entity.generation == UINT32_MAX ? 1 : entity.generation + 1};
}

bool Storage::try_destroy(Entity entity) {
  Slot* slot = movable_slot(entity);
  if (!slot) [[unlikely]]
    return false;
  const Row row = row_at(slot->place);
  if (!row.block->table->is_simple || free_->count == free_->capacity) [[unlikely]]
    return false;
  close_gap(row, slot->place);
  free_id(entity, *slot);
  return true;
}

void Storage::erase_row(Row row) {
  const Table& table = *row.block->table;
  for (std::size_t column = 1; table.owns_memory && column < table.data_columns; ++column) {
    if (const auto destroy_values = table.columns[column]->destroy) destroy_values(row.at(column), 1);
  }
  // A hole holds no entity, so it must not be pulled into itself.
  if (row.block->first_row + row.row + 1 == table.count) {
    row.block->table->pop();
  } else {
    close_gap(row, row.block->place + row.row);
  }
}

bool Storage::destroy(Entity entity) {
  if (!alive(entity)) return false;
  reserve(*free_, free_->count + 1);
  loops_ == 0 ? erase_row(row_of(entity)) : destroy_later(entity);
  free_id(entity, slots_[entity.index]);
  return true;
}

Storage::Added Storage::add(Entity entity, const TypeInfo& type) {
  if (!alive(entity)) {
    fail(
        concat("cannot add ", type.name, " to ", to_string(entity), ", which does not exist; check world.alive first"));
  }
  if (void* present = find<true>(entity, type.index, stride_of(type))) return {present, false};
  if (loops_ != 0) return {add_later(entity, type), false};
  prepare_edge(*row_of(entity).block->table, type);
  return {try_add(entity, type.index), true};
}

bool Storage::remove(Entity entity, const TypeInfo& type) {
  void* value = find<false>(entity, type.index, stride_of(type));
  if (!value) return false;
  if (loops_ != 0) {
    remove_later(entity, type);
    return true;
  }
  prepare_edge(*row_of(entity).block->table, type);
  if (type.destroy) type.destroy(value, 1);
  return try_remove(entity, type.index);
}

void Storage::move_to_level(Entity entity, std::uint32_t level) {
  if (level == level_of(entity)) return;
  if (loops_ != 0) {
    detour(entity).level = level;
    return;
  }
  Table& to = in_level(*row_of(entity).block->table, level);
  reserve(to, to.count + 1);
  move_row<0>(entity, slots_[entity.index], to, 0);
}

}  // namespace orrery::detail
