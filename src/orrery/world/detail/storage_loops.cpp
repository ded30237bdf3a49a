// The part of Storage that keeps loops safe while entities come, go and change shape.

#include <algorithm>
#include <tuple>

#include "orrery/core/reflect.hpp"
#include "orrery/world/detail/catalog.hpp"

namespace orrery::detail {
namespace {

bool satisfies(Access access, bool present) {
  if (access == Access::read_if_present || access == Access::write_if_present) return true;
  return present == (access != Access::absent);
}

template <class Changes>
auto* find_change(Changes& changes, std::uint32_t type) {
  const auto found = std::ranges::find_if(changes, [type](const auto& change) { return change.type->index == type; });
  return found != changes.end() ? found : nullptr;
}

}  // namespace

bool matches(const Table& table, const TermList& list) {
  return table.role == Role::entities && std::ranges::all_of(list.terms, [&table](const Term& term) {
           return term.type == &type_of<Entity>() || satisfies(term.access, table.column_of(*term.type) != 0);
         });
}

std::uint32_t Storage::begin_loop() {
  while (loops_ == 0 && ordered_.size() < tables_.size()) {
    Table* table = tables_[ordered_.size()].get();
    const auto order = [](const Table* a, const Table* b) { return comes_before(*a, *b); };
    ordered_.insert(std::ranges::upper_bound(ordered_, table, order), table);
  }
  ++loops_;
  open_loops_.emplace_back();
  return static_cast<std::uint32_t>(open_loops_.size() - 1);
}

void Storage::end_loop(std::uint32_t ticket) noexcept {
  open_loops_[ticket].ended = true;
  while (!open_loops_.empty() && open_loops_.back().ended) open_loops_.pop_back();
  if (--loops_ == 0 && !(grown_.empty() && disturbed_.empty())) settle();
}

void Storage::require_no_loop(const char* what) const {
  if (loops_ != 0) fail(concat(what, " is not possible inside a loop over a query"));
}

void Storage::collect(Table& table) {
  table.collect();
  for (const OpenLoop& loop : open_loops_) {
    if (loop.block && !loop.ended) loop.block->fresh.whole |= loop.written;
  }
}

std::uint64_t Storage::single_version(std::uint32_t type, std::uint32_t level) {
  if (!find_single<false>(type, level)) return 0;
  Table& table = in_level(*singles_[type], level);
  table.collect();
  return table.blocks[0]->spans[1].stamp;
}

const Plan& Storage::query_plan(const TermList& list) {
  Plan& plan = plan_of(list);
  if (plan.tables_seen == ordered_.size()) return plan;
  plan.tables_seen = ordered_.size();
  plan.matches.clear();
  plan.columns.clear();
  for (Table* table : ordered_) {
    if (!detail::matches(*table, list)) continue;
    ColumnSet written = 0;
    for (const Term& term : list.terms) {
      const std::uint32_t column = plan.columns.emplace_back(table->column_of(*term.type));
      if (writes(term.access) && column != 0) written |= column_bit(column);
    }
    plan.matches.push_back({table, written});
  }
  return plan;
}

bool Storage::still_matches(Row row, const TermList& list, bool level_matters) const {
  const Entity entity = row.entity();
  const Detour* changed = find_detour(entity);
  if (!changed) return static_cast<bool>(entity);
  if (level_matters && changed->level != row.block->table->level) return false;
  return std::ranges::all_of(list.terms, [changed](const Term& term) {
    const Change* change = find_change(changed->changes, term.type->index);
    return !change || satisfies(term.access, change->present);
  });
}

bool Storage::matches(Entity entity, const TermList& list) const {
  return std::ranges::all_of(list.terms, [&](const Term& term) {
    return term.type == &type_of<Entity>() ||
           satisfies(term.access, find<false>(entity, term.type->index, 0) != nullptr);
  });
}

bool Storage::is_reshaped(Entity entity, const TermList& list) const {
  const Detour* changed = find_detour(entity);
  if (!changed) return false;
  const auto is_listed = [&list](const Change& change) {
    return std::ranges::find(list.terms, change.type, &Term::type) != list.terms.end();
  };
  return changed->level != row_at(changed->place).block->table->level ||
         std::ranges::any_of(changed->changes, is_listed);
}

List<Entity> Storage::reshaped(const TermList& list) const {
  List<Entity> found;
  const auto is_listed = [&list](const TypeInfo* type) {
    return std::ranges::count(list.terms, type, &Term::type) > 0;
  };
  if (!catalog_->has_detoured_levels && std::ranges::none_of(catalog_->detoured_types, is_listed)) return found;
  for (const Detour& changed : detours_) {
    if (is_reshaped(changed.entity, list)) found.push_back(changed.entity);
  }
  return found;
}

void Storage::hide_new_rows(Table& table) {
  if (table.visible != Table::no_limit) return;
  table.visible = table.count;
  grown_.push_back(&table);
}

void Storage::disturb(Block& block) {
  if (!block.disturbed) disturbed_.push_back(&block);
  block.disturbed = true;
  block.limit = {};
  block.spans[0].stamp = next_stamp();
}

const Storage::Detour* Storage::find_detour(Entity entity) const {
  return alive(entity) && slots_[entity.index].place == 0 ? &detours_[detour_of_[entity.index]] : nullptr;
}

Storage::Detour& Storage::detour(Entity entity) {
  const Row row = row_of(entity);
  disturb(*row.block);
  if (!find_detour(entity)) {
    if (entity.index >= detour_of_.size()) detour_of_.resize(slots_.capacity());
    detour_of_[entity.index] = static_cast<std::uint32_t>(detours_.size());
    detours_.push_back({entity, std::exchange(slots_[entity.index].place, 0), row.block->table->level});
  }
  return detours_[detour_of_[entity.index]];
}

Row Storage::row_of(Entity entity) const {
  const Detour* changed = find_detour(entity);
  return row_at(changed ? changed->place : slots_[entity.index].place);
}

std::uint32_t Storage::level_of(Entity entity) const {
  const Detour* changed = find_detour(entity);
  return changed ? changed->level : row_of(entity).block->table->level;
}

std::vector<const TypeInfo*> Storage::components_of(Entity entity) const {
  const std::vector<const TypeInfo*>& columns = row_of(entity).block->table->columns;
  std::vector<const TypeInfo*> types{columns.begin() + 1, columns.end()};
  if (const Detour* changed = find_detour(entity)) {
    for (const Change& change : changed->changes) {
      std::erase(types, change.type);
      if (change.present) types.push_back(change.type);
    }
  }
  std::ranges::sort(types, {}, &TypeInfo::name);
  return types;
}

void* Storage::find_detoured(Entity entity, std::uint32_t type) const {
  const Detour* changed = find_detour(entity);
  if (!changed) return nullptr;
  if (const Change* change = find_change(changed->changes, type)) {
    if (!change->present) return nullptr;
    if (!change->added.empty()) return const_cast<void*>(change->added.data());
  }
  const Cell& cell = cells_[type][changed->place / block_rows];
  const Row row = row_at(changed->place);
  const auto span = std::ranges::find(row.block->spans, cell.values, &Span::values);
  return cell.values ? span->at(row.row) : nullptr;
}

void* Storage::edit_detoured(Entity entity, std::uint32_t type) const {
  void* value = find_detoured(entity, type);
  if (!value) return nullptr;
  // One that has been added is in no span yet, and its row will move when the loop ends.
  const Row row = row_of(entity);
  const std::vector<const TypeInfo*>& columns = row.block->table->columns;
  if (const auto found = std::ranges::find(columns, type, &TypeInfo::index); found != columns.end())
    row.block->fresh.mark_row(row.row, column_bit(static_cast<std::size_t>(found - columns.begin())));
  return value;
}

void* Storage::add_later(Entity entity, const TypeInfo& type) {
  admit(type);
  catalog_->note_detour(type);
  List<Change>& changes = detour(entity).changes;
  if (Change* change = find_change(changes, type.index)) {
    change->present = true;
  } else {
    changes.push_back({&type, true, Any{type}});
  }
  return edit_detoured(entity, type.index);
}

void Storage::remove_later(Entity entity, const TypeInfo& type) {
  catalog_->note_detour(type);
  List<Change>& changes = detour(entity).changes;
  Change* change = find_change(changes, type.index);
  (change ? *change : changes.push_back({&type})).present = false;
}

void Storage::destroy_later(Entity entity) {
  const Row row = holes_.emplace_back(row_of(entity));
  disturb(*row.block);
  if (find_detour(entity)) detours_[detour_of_[entity.index]].entity = {};
  row.entity() = {};
}

void Storage::settle() {
  for (Table* table : grown_) table->visible = Table::no_limit;
  for (Block* block : disturbed_) block->disturbed = false;
  for (const Detour& changed : detours_) {
    if (changed.entity) slots_[changed.entity.index].place = changed.place;
  }

  // From the end of each table, so that the row that fills a hole is never a hole itself.
  std::ranges::sort(holes_, std::greater{}, [](Row hole) { return hole.block->place + hole.row; });
  for (const Row hole : holes_) erase_row(hole);

  for (const Detour& changed : detours_) {
    if (!changed.entity) continue;
    for (const Change& change : changed.changes) {
      if (!change.present) {
        remove(changed.entity, *change.type);
      } else if (!change.added.empty()) {
        copy_construct(*change.type, add(changed.entity, *change.type).value, change.added.data());
      }
    }
    move_to_level(changed.entity, changed.level);
  }
  grown_.clear();
  catalog_->detoured_types.clear();
  catalog_->has_detoured_levels = false;
  disturbed_.clear();
  holes_.clear();
  detours_.clear();
}

}  // namespace orrery::detail
