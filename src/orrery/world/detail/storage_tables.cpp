// The part of Storage that makes tables and keeps the lookups into them.

#include <algorithm>

#include "orrery/core/hash.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/world/detail/catalog.hpp"
#include "orrery/world/detail/checker.hpp"
#include "orrery/world/family.hpp"

namespace orrery::detail {

namespace {

template <class T>
T& grown_to_hold(std::vector<T>& items, std::size_t index) {
  if (index >= items.size()) items.resize(index + 1);
  return items[index];
}

std::vector<const TypeInfo*> components_in(const Table& table) {
  return {table.columns.begin() + 1, table.columns.end()};
}

}  // namespace

Storage::Storage() : blocks_{nullptr}, cell_rows_{std::vector<Cell>(16)}, catalog_(std::make_unique<Catalog>()) {
  point_cells_at_rows();
  free_ = &table_of(Role::free_ids, 0, {});
}

Storage::Storage(Storage&&) noexcept = default;
Storage::~Storage() = default;

void Storage::assign(const Storage& other) {
  require_no_loop("copying a world");
  other.require_no_loop("copying a world");
  for (const auto& table : tables_) table->clear();
  set_id_count(other.id_count());
  for (const auto& from : other.tables_) {
    if (from->count == 0) continue;
    Table& to = table_like(*from);
    reserve(to, from->count);
    for (std::uint32_t row = 0; row < from->count; row += block_rows) {
      const std::uint32_t rows = from->block_of(row).rows_of(from->count);
      for (std::size_t column = 0; column < to.data_columns; ++column) {
        copy_construct(*to.columns[column], to.at(column, row), from->at(column, row), rows);
      }
      index_rows(to.block_of(row), 0, rows);
    }
    to.count = from->count;
  }
}

void Storage::index_rows(const Block& block, std::uint32_t first, std::uint32_t count) {
  if (block.table->role == Role::single) return;
  const bool is_free = block.table->role == Role::free_ids;
  for (std::uint32_t row = first; row < first + count; ++row) {
    const Entity entity = block.entities()[row];
    slots_[entity.index] = is_free ? Slot{} : Slot{entity.generation, block.place + row};
  }
}

std::uint64_t Storage::checksum() {
  require_no_loop("a checksum");
  if (checker) checker->use_up_marks(*this);
  std::uint64_t sum = 0;
  for (const auto& table : tables_) {
    table->collect();
    sum += table->checksum();
  }
  return mix(sum);
}

void Storage::point_cells_at_rows() {
  cells_.clear();
  for (const std::vector<Cell>& row : cell_rows_) cells_.push_back((row.empty() ? cell_rows_[0] : row).data());
}

void Storage::admit(const TypeInfo& type) {
  if (has_seen(type.index)) return;
  require(type.kind == TypeKind::structure && &type != &type_of<Entity>(), "a component is a described struct");
  if (!catalog_->types_by_name.emplace(type.name, &type).second) {
    fail(concat("two different components are called ", type.name, "; saves go by name, so rename one"));
  }
  const std::size_t width = cell_rows_[0].size();
  grown_to_hold(cell_rows_, type.index).resize(width);
  point_cells_at_rows();
}

Table& Storage::table_of(Role role, std::uint32_t level, std::vector<const TypeInfo*> types) {
  for (const TypeInfo* type : types) admit(*type);
  std::ranges::sort(types, {}, &TypeInfo::name);
  std::uint64_t key = mix(static_cast<std::uint64_t>(role), level);
  for (const TypeInfo* type : types) key = mix(key, hash_text(type->name));
  Table*& known = catalog_->tables_by_key[key];
  if (known) return *known;

  Table& table = *(known = tables_.emplace_back(std::make_unique<Table>()).get());
  table.role = role;
  table.level = level;
  table.key = key;
  table.columns = {&type_of<Entity>()};
  const auto add_columns = [&](auto belongs) {
    for (const TypeInfo* type : types) {
      if (belongs(*type) && table.column_of(*type) == 0) table.columns.push_back(type);
    }
    return static_cast<std::uint32_t>(table.columns.size());
  };
  table.word_columns = add_columns([](const TypeInfo& type) { return type.is_plain && type.size == word_size; });
  table.data_columns = add_columns([](const TypeInfo& type) { return !is_tag(type); });
  add_columns(is_tag);
  for (const TypeInfo* type : types) table.names.emplace_back(type->name);
  table.owns_memory = std::ranges::any_of(types, [](const TypeInfo* type) { return type->destroy != nullptr; });
  table.is_simple = !table.owns_memory && table.column_of(type_of<Family>()) == 0;
  if (role == Role::single) {
    Table& of_no_level = table_of(role, 0, types);
    grown_to_hold(singles_, types[0]->index) = &of_no_level;
    grown_to_hold(of_no_level.in_levels, level) = &table;
  }
  return table;
}

Table& Storage::table_like(const Table& other) { return table_of(other.role, other.level, components_in(other)); }

Table& Storage::in_level(Table& table, std::uint32_t level) {
  Table*& known = grown_to_hold(table.in_levels, level);
  if (!known) known = &table_of(table.role, level, components_in(table));
  return *known;
}

Table& Storage::table_for_spawning(std::uint32_t level, std::span<const TypeInfo* const> types) {
  std::uint64_t memo_key = mix(level);
  for (const TypeInfo* type : types) memo_key = mix(memo_key, type->index);
  Table*& known = catalog_->tables_by_spawn[memo_key];
  if (known) return *known;

  std::vector<const TypeInfo*> all;
  for (const TypeInfo* type : types) {
    if (std::ranges::count(all, type) > 0) fail(concat("spawn was given two ", type->name, " components"));
    all.push_back(type);
  }
  for (const TypeInfo* type : types) {
    for (const TypeInfo* needed : type->needs) {
      if (std::ranges::count(all, needed) == 0) all.push_back(needed);
    }
  }
  return *(known = &table_of(Role::entities, level, all));
}

void Storage::reserve(Table& table, std::uint32_t rows) {
  const std::size_t had = table.blocks.size();
  while (table.capacity < rows) table.grow();
  for (std::size_t i = had; i < table.blocks.size(); ++i) {
    const std::size_t number = blocks_.size();
    require(number < UINT32_MAX / block_rows, "the world has too many entities");
    if (number == cell_rows_[0].size()) {
      for (std::vector<Cell>& row : cell_rows_) row.resize(2 * row.size());
      point_cells_at_rows();
    }
    Block& block = *blocks_.emplace_back(table.blocks[i]);
    block.place = static_cast<std::uint32_t>(number) * block_rows;
    for (std::size_t column = 1; column < table.columns.size(); ++column) {
      cell_rows_[table.columns[column]->index][number] = {block.spans[column].values, column_bit(column)};
    }
  }
}

void Storage::prepare_edge(Table& table, const TypeInfo& type) {
  Table::Edge& edge = grown_to_hold(table.edges, type.index);
  if (!edge.wider && !edge.narrower) {
    std::vector<const TypeInfo*> types = components_in(table);
    const bool removing = std::erase(types, &type) > 0;
    if (!removing) types.push_back(&type);
    Table& other = table_of(Role::entities, table.level, types);
    (removing ? edge.narrower : edge.wider) = &other;
    edge.column = (removing ? table : other).column_of(type);
  }
  Table& to = *(edge.wider ? edge.wider : edge.narrower);
  reserve(to, to.count + 1);
}

Plan& Storage::plan_of(const TermList& list) {
  std::unique_ptr<Plan>& plan = grown_to_hold(plans_, list.index);
  if (!plan) plan = std::make_unique<Plan>();
  return *plan;
}

const Plan& Storage::make_spawn_plan(const TermList& list) {
  std::vector<const TypeInfo*> types;
  types.reserve(list.terms.size());
  for (const Term& term : list.terms) types.push_back(term.type);
  Table& table = table_for_spawning(main_level.index, types);

  Plan& plan = plan_of(list);
  plan.table = &table;
  for (const TypeInfo* type : types) plan.columns.push_back(table.column_of(*type));
  for (std::uint32_t column = 1; column < table.data_columns; ++column) {
    if (std::ranges::count(plan.columns, column) == 0) plan.unfilled.push_back(column);
  }
  return plan;
}

void* Storage::add_single(const TypeInfo& type, std::uint32_t level) {
  const bool has_table = type.index < singles_.size() && singles_[type.index];
  const Row row = append(has_table ? in_level(*singles_[type.index], level) : table_of(Role::single, level, {&type}));
  row.entity() = {};
  type.construct(row.at(1));
  return row.at(1);
}

void Storage::remove_single(const TypeInfo& type, std::uint32_t level) {
  if (find_single<false>(type.index, level)) in_level(*singles_[type.index], level).clear();
}

}  // namespace orrery::detail
