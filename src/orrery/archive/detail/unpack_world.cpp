#include <algorithm>

#include "orrery/archive/detail/refusal.hpp"
#include "orrery/archive/detail/saved_world.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/world/detail/loaded_world.hpp"

namespace orrery::archive {
namespace {

using detail::block_rows;
using detail::Table;

/// What becomes of one of the save's components.
struct Target {
  const TypeInfo* type = nullptr;
  /// Those that it needs now and did not then. One that it needed then and lacked was removed on purpose.
  std::vector<const TypeInfo*> new_needs;
  std::vector<Run> runs;
};

std::vector<const TypeInfo*> new_needs_of(const TypeInfo& type, const List<Text>& old_needs) {
  std::vector<const TypeInfo*> needs = type.needs;
  std::erase_if(needs, [&](const TypeInfo* needed) {
    return old_needs.contains(needed->name) ||
           std::ranges::any_of(needed->old_names, [&](const std::string& name) { return old_needs.contains(name); });
  });
  return needs;
}

std::vector<Target> find_targets(SavedWorld& saved, ColumnReader& reader,
                                 Delegate<const TypeInfo*(const StoredType&)> type_for) {
  const std::span<Column> columns = saved.components();
  std::vector<Target> targets(columns.size());
  // A save from the middle of a renaming may have a type under both names. Its present name wins.
  std::map<const TypeInfo*, std::size_t> sources;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const TypeInfo* type = type_for(*columns[i].type);
    if (type && (!sources.contains(type) || type->name == columns[i].type->name)) sources[type] = i;
  }
  for (const auto& [type, i] : sources) targets[i] = {type, new_needs_of(*type, saved.index().layout.needs[i])};
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (targets[i].type) continue;
    reader.drop(&columns[i], {columns[i].type->name}, "there is no such component any more", columns[i].count);
  }
  return targets;
}

std::vector<const TypeInfo*> types_of(const SavedTable& table, const std::vector<Target>& targets) {
  std::vector<const TypeInfo*> types;
  const auto add = [&types](const TypeInfo* type) {
    if (type && std::ranges::count(types, type) == 0) types.push_back(type);
  };
  for (const std::uint32_t component : table.components) {
    add(targets[component].type);
    if (table.role == SavedRole::entities) std::ranges::for_each(targets[component].new_needs, add);
  }
  return types;
}

/// Adds a stored table's rows with default values, and notes where each component's belong. Tables that differed only
/// in a dropped component become one.
void append_rows(detail::Storage& storage, Table& table, const SaveIndex::Table& stored, const SaveIndex& index,
                 std::vector<Target>& targets) {
  storage.reserve(table, table.count + stored.rows);
  for (std::uint32_t done = 0; done < stored.rows;) {
    const std::uint32_t row = table.count, count = std::min(stored.rows - done, block_rows - row % block_rows);
    for (std::size_t column = 1; column < table.data_columns; ++column) {
      construct_defaults(*table.columns[column], table.at(column, row), count);
    }
    static constexpr Entity none;
    std::copy_n(stored.role == SavedRole::single ? &none : &index.ids[stored.first_id + done], count,
                static_cast<Entity*>(table.at(0, row)));
    storage.index_rows(table.block_of(row), row % block_rows, count);
    table.count += count;
    done += count;
    for (const std::uint32_t component : stored.components) {
      Target& target = targets[component];
      if (target.type) target.runs.emplace_back(table.at(table.column_of(*target.type), row), count);
    }
  }
}

}  // namespace

World unpack_world(SavedWorld& saved, ColumnReader& reader, const Game& game,
                   Delegate<const TypeInfo*(const StoredType&)> type_for) {
  const SaveIndex& index = saved.index();
  std::vector<Target> targets = find_targets(saved, reader, type_for);
  spend_on_levels(reader.budget(), index.layout);

  World world{game, {.tick_rate = 1}};
  detail::Storage& storage = detail::storage_of(world);
  for (const auto& table : storage.tables()) table->clear();
  storage.set_id_count(static_cast<std::uint32_t>(index.ids.size()));
  for (const SaveIndex::Table& stored : index.tables) {
    const std::vector<const TypeInfo*> types = types_of(stored, targets);
    if (stored.role == SavedRole::single && types.empty()) continue;
    Table& table = storage.table_of(static_cast<detail::Role>(stored.role), stored.level, types);
    spend_on_table(reader.budget(), table);
    if (stored.role != SavedRole::single) reader.budget().spend(stored.rows, sizeof(Entity));
    for (const TypeInfo* type : types) reader.budget().spend(stored.rows, type->size);
    append_rows(storage, table, stored, index, targets);
  }

  for (std::size_t i = 0; i < targets.size(); ++i) {
    const Target& target = targets[i];
    Column& column = saved.components()[i];
    if (!target.type) continue;
    reader.read(column, 0, *target.type, Values{target.runs, detail::stride_of(*target.type)}, {column.type->name});
  }
  saved.document().check_pages();
  if (const std::string flaw = detail::find_flaw(world); !flaw.empty()) impossible(flaw);
  return world;
}

}  // namespace orrery::archive
