#include "orrery/world/detail/loop.hpp"

#include <algorithm>

namespace orrery::detail {

Pass Pass::begin(Scope scope, const TermList& list) {
  Pass pass;
  pass.scope_ = scope;
  pass.list_ = &list;
  pass.ticket_ = scope.storage->begin_loop();
  const Plan& plan = scope.storage->query_plan(list);
  std::span<const Plan::Match> matches = plan.matches;
  if (scope.reach == Scope::Reach::one_level) {
    matches =
        std::ranges::equal_range(matches, scope.level.index, {}, [](const auto& match) { return match.table->level; });
  }
  pass.matches_ = matches.data();
  pass.match_count_ = static_cast<std::uint32_t>(matches.size());
  pass.columns_ =
      plan.columns.data() + static_cast<std::size_t>(matches.data() - plan.matches.data()) * list.terms.size();
  return pass;
}

bool Pass::covers(const Table& table) const { return table.count != 0 && covers(table.level); }

bool Pass::covers(std::uint32_t level) const {
  const LevelEntry& entry = scope_.levels->entries[level];
  if (scope_.reach == Scope::Reach::one_level) return Level{level, entry.generation} == scope_.level;
  return scope_.reach == Scope::Reach::everywhere || !entry.frozen;
}

bool Pass::visits(Block& block, std::uint32_t row) const {
  return !block.disturbed ||
         scope_.storage->still_matches({&block, row}, *list_, scope_.reach == Scope::Reach::one_level);
}

Run Pass::seek(std::uint32_t match, std::uint32_t table_row) const {
  for (; match < match_count_; ++match, table_row = 0) {
    const auto [table, written] = matches_[match];
    if (!covers(*table)) continue;
    for (const std::uint32_t count = table->visible_count(); table_row < count; ++table_row) {
      Block& block = table->block_of(table_row);
      if (!visits(block, table_row % block_rows)) continue;
      block.limit = RowLimit{block.disturbed ? 0 : block.rows_of(count)};
      scope_.storage->enter_block(ticket_, block, written);
      return {&block, match, table_row % block_rows};
    }
  }
  return {};
}

void* Pass::locate(Run run, std::size_t term) const {
  const Entity entity = run.block->entities()[run.row];
  const auto [type, access] = list_->terms[term];
  if (type == &type_of<Entity>()) return &run.block->entities()[run.row];
  return writes(access) ? scope_.storage->find<true>(entity, type->index, stride_of(*type))
                        : scope_.storage->find<false>(entity, type->index, stride_of(*type));
}

std::size_t Pass::count() const {
  std::size_t total = 0;
  for (std::uint32_t match = 0; match < match_count_; ++match) {
    const Table& table = *matches_[match].table;
    if (!covers(table)) continue;
    for (const auto& block : table.blocks) {
      const std::uint32_t rows = block->rows_of(table.visible_count());
      total += rows;
      for (std::uint32_t row = 0; block->disturbed && row < rows; ++row) total -= visits(*block, row) ? 0 : 1;
    }
  }
  return total;
}

std::uint64_t Pass::version() const {
  std::uint64_t version = 0;
  for (std::uint32_t match = 0; match < match_count_; ++match) {
    Table& table = *matches_[match].table;
    if (!covers(table)) continue;
    scope_.storage->collect(table);
    for (const auto& block : table.blocks) {
      const std::uint32_t rows = block->rows_of(table.visible_count());
      if (rows == 0) break;
      std::uint64_t newest = block->spans[0].stamp;
      for (std::size_t term = 0; term < list_->terms.size(); ++term) {
        if (list_->terms[term].access == Access::present) continue;
        newest = std::max(newest, block->spans[columns_[match * list_->terms.size() + term]].stamp);
      }
      // One stamp serves all the tables that a restore touches.
      version = mix(mix(version + rows, table.key), newest);
    }
  }
  return version;
}

bool Pass::matches_now(Entity entity) const {
  return scope_.storage->matches(entity, *list_) && covers(scope_.storage->level_of(entity));
}

List<Entity> Pass::pending() const {
  const Storage& storage = *scope_.storage;
  List<Entity> found;
  for (const Table* table : storage.grown_tables()) {
    if (!covers(*table) || !matches(*table, *list_)) continue;
    for (std::uint32_t row = table->visible; row < table->count; ++row) {
      const Entity entity = table->entity(row);
      if (entity && !storage.is_reshaped(entity, *list_)) found.push_back(entity);
    }
  }
  for (const Entity entity : storage.reshaped(*list_)) {
    if (!matches_now(entity)) continue;
    const auto [block, row] = storage.row_of(entity);
    const Table& table = *block->table;
    const bool is_met = block->first_row + row < table.visible && covers(table) && matches(table, *list_) &&
                        visits(*block, static_cast<std::uint32_t>(row));
    if (!is_met) found.push_back(entity);
  }
  return found;
}

void Pass::survey(Survey& into) const {
  Storage& storage = *scope_.storage;
  const auto add = [&](Table& table) {
    if (!covers(table.level)) return;
    storage.collect(table);
    for (const Block* block : table.blocks) into.blocks.push_back({block, list_});
  };
  for (std::uint32_t match = 0; match < match_count_; ++match) add(*matches_[match].table);
  for (const auto& table : storage.new_tables()) {
    if (matches(*table, *list_)) add(*table);
  }
  for (const Entity entity : storage.reshaped(*list_)) {
    if (matches_now(entity)) into.reshaped.push_back(entity);
  }
}

}  // namespace orrery::detail
