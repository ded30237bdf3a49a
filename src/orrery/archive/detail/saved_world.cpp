#include "orrery/archive/detail/saved_world.hpp"

#include <algorithm>
#include <tuple>

#include "orrery/archive/detail/refusal.hpp"

namespace orrery::archive {
namespace {

bool is_in_order(const SavedTable& a, const SavedTable& b) {
  if (a.role != b.role || a.level != b.level) return std::tie(a.role, a.level) < std::tie(b.role, b.level);
  return std::ranges::lexicographical_compare(a.components, b.components);
}

void check_table(const SavedTable& table, std::size_t component_count) {
  const List<std::uint32_t>& components = table.components;
  if (std::ranges::adjacent_find(components, std::greater_equal{}) != components.end()) {
    impossible("a table lists its components out of order, or one twice");
  }
  if (!components.empty() && components.back() >= component_count) {
    impossible("a table has component ", components.back(), " of ", component_count);
  }
  const bool is_sound = table.role == SavedRole::entities ? table.rows > 0
                        : table.role == SavedRole::single
                            ? table.rows == 1 && components.size() == 1
                            : table.role == SavedRole::free_ids && table.level == 0 && components.empty();
  if (!is_sound) impossible("a table has ", table.rows, " rows of ", components.size(), " components");
}

/// Gives each table its ids and values, all of which must be used.
void share_out(SaveIndex& index, std::span<const Column> components, std::size_t id_count) {
  std::vector<std::uint64_t> used(components.size());
  std::uint64_t ids = 0;
  for (const SavedTable& saved : index.layout.tables) {
    check_table(saved, components.size());
    if (!index.tables.empty() && !is_in_order(index.tables.back(), saved))
      impossible("a table is out of order, or repeated");
    SaveIndex::Table& table = index.tables.emplace_back(SaveIndex::Table{saved, static_cast<std::size_t>(ids)});
    if (table.role != SavedRole::single) ids += table.rows;
    for (const std::uint32_t component : table.components) {
      table.first_values.push_back(static_cast<std::size_t>(used[component]));
      used[component] += table.rows;
    }
  }
  if (ids != id_count) impossible("its tables have ", ids, " rows, and it has ", id_count, " ids");
  for (std::size_t i = 0; i < components.size(); ++i) {
    const Column& column = components[i];
    if (column.type->kind != TypeKind::structure) impossible("the component ", column.type->name, " is no struct");
    if (i > 0 && components[i - 1].type->name >= column.type->name)
      impossible(column.type->name, " is out of order, or repeated");
    if (used[i] != column.count)
      impossible("its tables have ", used[i], " of ", column.type->name, ", and it has ", column.count);
  }
}

/// Every index below the number of ids is either in use or free, once.
void place_ids(SaveIndex& index) {
  index.places.resize(index.ids.size());
  for (std::uint32_t number = 0; number < index.tables.size(); ++number) {
    const SaveIndex::Table& table = index.tables[number];
    for (std::uint32_t row = 0; table.role != SavedRole::single && row < table.rows; ++row) {
      const Entity entity = index.ids[table.first_id + row];
      if (!entity || entity.index >= index.places.size()) {
        impossible("entity ", entity.index, "v", entity.generation, " in a world that has issued ", index.ids.size(),
                   " ids");
      }
      SaveIndex::Place& place = index.places[entity.index];
      if (place.table != UINT32_MAX) impossible("two entities have the index ", entity.index);
      place = {number, row};
    }
  }
}

}  // namespace

template <class T>
T SavedWorld::read_root(SaveRoot root) {
  Column& column = document_.roots()[root];
  T value;
  ColumnReader own{document_, nullptr};
  own.read(column, 0, type_of<T>(), &value, {column.type->name});
  if (!own.dropped().empty()) impossible(to_string(own.dropped()[0]));
  return value;
}

SavedWorld::SavedWorld(Source source, const ReadOptions& options)
    : document_(std::move(source), FileFormat::save, options) {
  const std::span<const Column> roots = document_.roots();
  const auto is_one = [](const Column& root) { return root.count == 1; };
  if (roots.size() < first_component_root || !std::ranges::all_of(roots.first(ids_root), is_one)) {
    impossible("it lacks a part that every save has");
  }
  info_ = read_root<SaveInfo>(info_root);
  if (info_.tick_rate == 0) impossible("its tick rate is 0");
}

Image SavedWorld::thumbnail() {
  const auto saved = read_root<SavedThumbnail>(thumbnail_root);
  if (!has_its_pixels(saved.size, saved.pixels.size())) impossible("the thumbnail's size does not match its pixels");
  return {saved.size, {saved.pixels.begin(), saved.pixels.end()}};
}

const SaveIndex& SavedWorld::index() {
  if (index_) return *index_;
  SaveIndex index{read_root<SavedLayout>(layout_root)};
  if (index.layout.needs.size() != components().size()) impossible("it lists other components than it holds");
  Column& ids = document_.roots()[ids_root];
  share_out(index, components(), ids.count);

  ColumnReader own{document_, nullptr};
  own.budget().spend(ids.count, sizeof(Entity));
  index.ids.resize(ids.count);
  const Run run{index.ids.data(), ids.count};
  own.read(ids, 0, type_of<Entity>(), Values{run, sizeof(Entity)}, {"ids"});
  place_ids(index);
  return index_.emplace(std::move(index));
}

const SaveIndex::Table* SavedWorld::table_of(std::uint32_t entity_index) {
  if (entity_index >= index().places.size()) return nullptr;
  const SaveIndex::Table& table = index_->tables[index_->places[entity_index].table];
  return table.role == SavedRole::entities ? &table : nullptr;
}

std::vector<Entity> SavedWorld::free_ids() {
  const std::vector<SaveIndex::Table>& tables = index().tables;
  const bool has_any = !tables.empty() && tables.back().role == SavedRole::free_ids;
  return {index_->ids.rbegin(), index_->ids.rbegin() + (has_any ? tables.back().rows : 0)};
}

std::map<std::string_view, Cell> SavedWorld::cells_of(const SaveIndex::Table& table, std::size_t row) {
  std::map<std::string_view, Cell> cells;
  for (std::size_t i = 0; i < table.components.size(); ++i) {
    Column& column = components()[table.components[i]];
    cells.emplace(column.type->name, Cell{&document_, &column, table.first_values[i] + row});
  }
  return cells;
}

}  // namespace orrery::archive
