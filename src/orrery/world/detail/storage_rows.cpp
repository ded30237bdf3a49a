// The part of Storage that moves and removes rows. The `try_` functions are the whole of the usual case, with no calls
// in them; everything unusual goes through the general functions, which prepare the ground and then use them.

#include "orrery/world/detail/catalog.hpp"
#include "orrery/world/detail/move_bytes.hpp"

namespace orrery::detail {

namespace {

/// A row leaving `gap` for `target`, if it has one, and the table's last row taking its place.
struct Move {
  const Span *gap, *last, *target;
  std::size_t gap_row, last_row, target_row;
};

/// Does a Move column by column up to `end`. The target has one column more or fewer at `odd_one`, as `widening` is 1
/// or -1. A `known_size` spares the loop its multiplications and its choice of how to copy.
template <bool has_target, int widening, std::size_t known_size>
[[gnu::always_inline]] inline void move_columns(Move& move, const Span* end, const Span* odd_one) {
  for (; move.gap != end; ++move.gap, ++move.last, move.target += has_target ? 1 : 0) {
    const std::size_t size = known_size != 0 ? known_size : move.gap->stride;
    std::byte* const value = move.gap->values + move.gap_row * size;
    const std::byte* const replacement = move.last->values + move.last_row * size;
    const bool is_odd_one = widening != 0 && move.gap == odd_one;
    if (is_odd_one) [[unlikely]]
      move.target += widening;
    std::byte* const destination = has_target ? move.target->values + move.target_row * size : nullptr;
    with_mover(size, [=](auto move_value) {
      if (has_target && (widening >= 0 || !is_odd_one)) move_value(destination, value);
      move_value(value, replacement);
    });
  }
}

/// The same for a few columns of words. It finds all their addresses first: where the processor may not guess that a
/// load misses an earlier store, each column would wait for the one before.
template <bool has_target, int widening, std::size_t count>
[[gnu::always_inline]] inline void move_words(Move& move, std::size_t odd_column) {
  std::byte *values[count], *destinations[count];
  const std::byte* replacements[count];
#pragma GCC unroll 8
  for (std::size_t i = 0; i < count; ++i) {
    values[i] = move.gap[i].values + move.gap_row * word_size;
    replacements[i] = move.last[i].values + move.last_row * word_size;
    // Column 0 holds the ids. A column that goes is moved onto itself.
    const std::size_t column = i + (i != 0 && i >= odd_column ? widening : 0);
    const bool stays = !has_target || (widening < 0 && i != 0 && i == odd_column);
    destinations[i] = stays ? values[i] : move.target[column].values + move.target_row * word_size;
  }
#pragma GCC unroll 8
  for (std::size_t i = 0; i < count; ++i) {
    if (has_target) std::memmove(destinations[i], values[i], word_size);
    std::memmove(values[i], replacements[i], word_size);
  }
  move.gap += count;
  move.last += count;
  if (has_target) move.target += count + (odd_column < count ? widening : 0);
}

template <bool has_target, int widening>
[[gnu::noinline]] void move_other_columns(Move move, const Span* end, const Span* odd_one) {
  move_columns<has_target, widening, 0>(move, end, odd_one);
}

}  // namespace

/// Takes a row out of its table, to `target` if it has one, and fills the gap with the table's last row.
template <bool has_target, int widening>
[[gnu::always_inline]] inline void Storage::take_out(std::uint32_t place, Row target, std::size_t odd_column) {
  const Row gap = row_at(place);
  Table& table = *gap.block->table;
  const std::uint32_t last_number = table.pop();
  const Row last{&table.block_of(last_number), last_number % block_rows};
  if (last_number != gap.block->first_row + gap.row) {
    slots_[last.entity().index].place = place;
  } else if (!has_target) {
    return;
  }
  gap.block->fresh.mark_row(gap.row, all_columns);

  const Span* spans = gap.block->spans.data();
  Move move{spans,     last.block->spans.data(), has_target ? target.block->spans.data() : nullptr, gap.row, last.row,
            target.row};
  switch (table.word_columns) {
    case 2: move_words<has_target, widening, 2>(move, odd_column); break;
    case 3: move_words<has_target, widening, 3>(move, odd_column); break;
    case 4: move_words<has_target, widening, 4>(move, odd_column); break;
    case 5: move_words<has_target, widening, 5>(move, odd_column); break;
    default: move_columns<has_target, widening, word_size>(move, spans + table.word_columns, spans + odd_column);
  }
  if (table.word_columns != table.data_columns) {
    move_other_columns<has_target, widening>(move, spans + table.data_columns, spans + odd_column);
  }
}

/// Moves an entity to a table that has room, and one column more, one fewer or the same as `widening` is 1, -1 or 0.
template <int widening>
[[gnu::always_inline]] inline Row Storage::move_row(Slot& slot, Table& to, std::size_t odd_column) {
  const Row row = append_within_capacity(to);
  take_out<true, widening>(slot.place, row, odd_column);
  slot.place = row.block->place + static_cast<std::uint32_t>(row.row);
  return row;
}

[[gnu::always_inline]] inline Storage::Slot* Storage::movable_slot(Entity entity) {
  if (entity.index >= slots_.size() || loops_ != 0) [[unlikely]]
    return nullptr;
  Slot& slot = slots_[entity.index];
  if (slot.generation != entity.generation || slot.place == 0) [[unlikely]]
    return nullptr;
  return &slot;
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
  if (!to || to->count == to->capacity) [[unlikely]]
    return nullptr;
  return &edge;
}

void* Storage::try_add(Entity entity, std::uint32_t type) {
  Slot* slot = movable_slot(entity);
  const Table::Edge* edge = open_edge<true>(slot, type);
  if (!edge) [[unlikely]]
    return nullptr;
  const std::size_t column = edge->column;
  return move_row<1>(*slot, *edge->wider, column).at(column);
}

bool Storage::try_remove(Entity entity, std::uint32_t type) {
  Slot* slot = movable_slot(entity);
  const Table::Edge* edge = open_edge<false>(slot, type);
  if (!edge) [[unlikely]]
    return false;
  move_row<-1>(*slot, *edge->narrower, edge->column);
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
  const std::uint32_t place = slot->place;
  free_id(entity, *slot);
  take_out<false, 0>(place);
  return true;
}

void Storage::erase_row(Row row) {
  const Table& table = *row.block->table;
  for (std::size_t column = 1; table.owns_memory && column < table.data_columns; ++column) {
    if (const auto destroy_values = table.columns[column]->destroy) destroy_values(row.at(column), 1);
  }
  take_out<false, 0>(row.block->place + static_cast<std::uint32_t>(row.row));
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
    catalog_->has_detoured_levels = true;
    return;
  }
  Table& to = in_level(*row_of(entity).block->table, level);
  reserve(to, to.count + 1);
  move_row<0>(slots_[entity.index], to, 0);
}

}  // namespace orrery::detail
