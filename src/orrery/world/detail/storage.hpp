#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "orrery/core/any.hpp"
#include "orrery/core/list.hpp"
#include "orrery/world/detail/table.hpp"
#include "orrery/world/detail/terms.hpp"

namespace orrery::detail {

class Checker;

struct Row {
  Block* block = nullptr;
  std::size_t row = 0;

  void* at(std::size_t column) const { return block->spans[column].at(row); }
  template <class T>
  void* at(std::size_t column) const {
    return block->spans[column].values + (std::is_empty_v<T> ? 0 : row * sizeof(T));
  }
  Entity& entity() const { return block->entities()[row]; }
};

/// What a world has worked out about a TermList.
struct Plan {
  /// For spawning: the table in the main level, each term's column, and the columns that no term fills.
  Table* table = nullptr;
  std::vector<std::uint32_t> columns;
  std::vector<std::uint32_t> unfilled;

  /// For a query: the tables that match, in order, with `columns` holding each one's terms in turn.
  struct Match {
    Table* table;
    ColumnSet written;
  };
  std::vector<Match> matches;
  std::size_t tables_seen = 0;
};

constexpr bool writes(Access access) { return access == Access::write || access == Access::write_if_present; }
/// Whether the table's entities have the components that a query asks for.
bool matches(const Table& table, const TermList& list);

/// A world's tables. They hold all of its state; the rest of this class can be derived from them.
///
/// While a loop runs, no row moves. A destroyed entity leaves a hole, and one that gains or loses a component or
/// changes level gets a Detour that lookups follow. Both are settled when the outermost loop ends.
class Storage {
 public:
  Storage();
  Storage(Storage&&) noexcept;
  ~Storage();
  /// Becomes equal to `other`, keeping the addresses of its blocks.
  void assign(const Storage& other);

  bool is_moved_from() const { return !catalog_; }

  bool alive(Entity entity) const {
    return entity && entity.index < slots_.size() && slots_[entity.index].generation == entity.generation;
  }
  /// The living entity with this index, if any.
  Entity entity_at(std::uint32_t index) const { return {index, index < slots_.size() ? slots_[index].generation : 0}; }
  std::uint32_t id_count() const { return static_cast<std::uint32_t>(slots_.size()); }
  std::size_t entity_count() const { return slots_.size() - free_->count; }
  /// For a living entity.
  Row row_of(Entity entity) const;
  std::uint32_t level_of(Entity entity) const;
  std::vector<const TypeInfo*> components_of(Entity entity) const;
  /// False if no entity or single of this world has ever had the component.
  bool has_seen(std::uint32_t type) const { return type < cells_.size() && cells_[type] != cells_[0]; }

  /// Null if the entity is dead or lacks the component.
  template <bool writing>
  void* find(Entity entity, std::uint32_t type, std::size_t stride) const {
    if (entity.index >= slots_.size() || type >= cells_.size()) [[unlikely]]
      return nullptr;
    const Slot slot = slots_[entity.index];
    if (slot.generation != entity.generation) [[unlikely]]
      return nullptr;
    const Cell& cell = cells_[type][slot.place / block_rows];
    if (!cell.values) {
      if (slot.place != 0) return nullptr;
      return writing ? edit_detoured(entity, type) : find_detoured(entity, type);
    }
    if constexpr (writing) blocks_[slot.place / block_rows]->fresh.mark_row(slot.place % block_rows, cell.column);
    return cell.values + slot.place % block_rows * stride;
  }

  const Plan& spawn_plan(const TermList& list) {
    if (list.index >= plans_.size() || !plans_[list.index]) [[unlikely]]
      return make_spawn_plan(list);
    return *plans_[list.index];
  }
  /// The table for those components and all that they need.
  Table& table_for_spawning(std::uint32_t level, std::span<const TypeInfo* const> types);
  Table& in_level(Table& table, std::uint32_t level);

  /// Makes an entity whose components the caller must construct.
  Row spawn(Table& table) {
    if (loops_ != 0) [[unlikely]]
      hide_new_rows(table);
    const Row row = append(table);
    const std::uint32_t place = row.block->place + static_cast<std::uint32_t>(row.row);
    if (free_->count == 0) {
      row.entity() = {id_count(), 1};
      slots_.push_back({1, place});
    } else {
      const Entity entity = row.entity() = free_->entity(free_->pop());
      slots_[entity.index] = {entity.generation, place};
    }
    return row;
  }

  /// Quick ways for the usual case. Where one gives null or false it has done nothing, and the general way is needed.
  /// `try_add` gives raw memory for the component, and `try_remove` is for components that need no destroying.
  void* try_add(Entity entity, std::uint32_t type);
  bool try_remove(Entity entity, std::uint32_t type);
  bool try_destroy(Entity entity);

  struct Added {
    void* value;
    bool is_raw;  ///< Whether the caller must construct the value, rather than assign to it.
  };
  Added add(Entity entity, const TypeInfo& type);
  bool remove(Entity entity, const TypeInfo& type);
  bool destroy(Entity entity);
  void move_to_level(Entity entity, std::uint32_t level);

  /// Null if there is none.
  template <bool writing>
  void* find_single(std::uint32_t type, std::uint32_t level) const {
    const Table* table = type < singles_.size() ? singles_[type] : nullptr;
    if (table && level != 0) table = level < table->in_levels.size() ? table->in_levels[level] : nullptr;
    if (!table || table->count == 0) return nullptr;
    if constexpr (writing) table->blocks[0]->fresh.whole = all_columns;
    return table->blocks[0]->spans[1].values;
  }
  /// A key for caches, which changes with every edit or restore of a single. 0 if there is none.
  std::uint64_t single_version(std::uint32_t type, std::uint32_t level);
  /// For a single that does not exist.
  void* add_single(const TypeInfo& type, std::uint32_t level);
  void remove_single(const TypeInfo& type, std::uint32_t level);

  /// Returns a ticket for the other two calls.
  std::uint32_t begin_loop();
  /// Notes that a loop is about to write to those spans.
  void enter_block(std::uint32_t ticket, Block& block, ColumnSet written) {
    block.fresh.whole |= written;
    open_loops_[ticket] = {&block, written};
  }
  void end_loop(std::uint32_t ticket) noexcept;
  /// Call it within a loop.
  const Plan& query_plan(const TermList& list);
  /// Whether a row of a disturbed block still holds an entity that matches.
  bool still_matches(Row row, const TermList& list, bool level_matters) const;
  /// Whether a living entity now has the components that a query asks for.
  bool matches(Entity entity, const TermList& list) const;
  /// Whether the running loop has changed the entity's level, or added or removed one of the listed components.
  bool is_reshaped(Entity entity, const TermList& list) const;
  List<Entity> reshaped(const TermList& list) const;
  /// Those that hide rows from the running loop.
  std::span<Table* const> grown_tables() const { return grown_; }
  /// Those made since the outermost loop began, which no plan has yet.
  std::span<const std::unique_ptr<Table>> new_tables() const { return tables().subspan(ordered_.size()); }
  /// `Table::collect`, which leaves the spans that a loop is in the middle of marked.
  void collect(Table& table);
  /// Throws a Fault that names `what` if a loop is running.
  void require_no_loop(const char* what) const;

  std::uint64_t checksum();

  /// In the order of their making, which is not part of the state.
  std::span<const std::unique_ptr<Table>> tables() const { return tables_; }
  Table& table_of(Role role, std::uint32_t level, std::vector<const TypeInfo*> types);
  /// The table that matches one of another world.
  Table& table_like(const Table& other);
  void reserve(Table& table, std::uint32_t rows);
  /// With these two, whoever writes rows directly brings the index of entities up to date.
  void set_id_count(std::uint32_t count) { slots_.resize(count); }
  void index_rows(const Block& block, std::uint32_t first, std::uint32_t count);

  /// A History uses up the `unsaved` marks, so there cannot be two.
  bool has_history = false;
  /// Stands in for `GameSettings::checked` in this world alone.
  std::optional<bool> checked;
  /// Null unless the latest tick was checked.
  std::unique_ptr<Checker> checker;

 private:
  /// Where an entity is. A dead one has generation 0; both it and one with a Detour have place 0, which is in no table.
  struct Slot {
    std::uint32_t generation = 0;
    std::uint32_t place = 0;
  };

  /// A component's span in one block.
  struct Cell {
    std::byte* values = nullptr;
    ColumnSet column = 0;
  };

  struct Change {
    const TypeInfo* type = nullptr;
    bool present = false;
    Any added;  ///< Empty when the entity's row has the component.
  };

  struct Detour {
    Entity entity;
    std::uint32_t place = 0;
    std::uint32_t level = 0;
    List<Change> changes;
  };

  struct OpenLoop {
    Block* block = nullptr;
    ColumnSet written = 0;
    bool ended = false;
  };

  struct Catalog;

  Row row_at(std::uint32_t place) const { return {blocks_[place / block_rows], place % block_rows}; }
  Row append(Table& table) {
    if (table.count == table.capacity) [[unlikely]]
      reserve(table, table.count + 1);
    return append_within_capacity(table);
  }
  static Row append_within_capacity(Table& table) {
    const std::uint32_t row = table.count++;
    return {&table.block_of(row), row % block_rows};
  }

  void admit(const TypeInfo& type);
  void point_cells_at_rows();
  Plan& plan_of(const TermList& list);
  const Plan& make_spawn_plan(const TermList& list);
  /// Makes the way along which a row of the table gains or loses the component, and room at its end.
  void prepare_edge(Table& table, const TypeInfo& type);

  Slot* movable_slot(Entity entity);
  template <bool adding>
  const Table::Edge* open_edge(const Slot* slot, std::uint32_t type) const;
  template <bool has_target, int widening>
  void take_out(std::uint32_t place, Row target = {}, std::size_t odd_column = 0);
  template <int widening>
  Row move_row(Slot& slot, Table& to, std::size_t odd_column);
  void erase_row(Row row);
  void free_id(Entity entity, Slot& slot);

  void hide_new_rows(Table& table);
  void disturb(Block& block);
  Detour& detour(Entity entity);
  const Detour* find_detour(Entity entity) const;
  [[gnu::pure]] void* find_detoured(Entity entity, std::uint32_t type) const;
  void* edit_detoured(Entity entity, std::uint32_t type) const;
  void* add_later(Entity entity, const TypeInfo& type);
  void remove_later(Entity entity, const TypeInfo& type);
  void destroy_later(Entity entity);
  void settle();

  std::vector<Slot> slots_;
  /// By type, then by block number. Types that this world has not seen share the empty row of type 0.
  std::vector<const Cell*> cells_;
  std::vector<Block*> blocks_;
  std::vector<Table*> singles_;  ///< By type; those of no level.
  std::vector<std::unique_ptr<Plan>> plans_;
  Table* free_ = nullptr;
  std::uint32_t loops_ = 0;

  std::vector<std::unique_ptr<Table>> tables_;
  /// All but those made since the outermost loop began.
  std::vector<Table*> ordered_;
  std::vector<std::vector<Cell>> cell_rows_;
  std::unique_ptr<Catalog> catalog_;

  std::vector<OpenLoop> open_loops_;
  std::vector<Table*> grown_;
  std::vector<Block*> disturbed_;
  std::vector<Row> holes_;
  std::vector<Detour> detours_;
  std::vector<std::uint32_t> detour_of_;  ///< By entity index.
};

}  // namespace orrery::detail
