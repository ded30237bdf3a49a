#pragma once

#include <map>
#include <optional>
#include <vector>

#include "orrery/archive/detail/cell.hpp"
#include "orrery/archive/detail/column_reader.hpp"
#include "orrery/archive/detail/save_layout.hpp"
#include "orrery/archive/save.hpp"

namespace orrery::archive {

/// A save's tables and ids, checked against each other and against its columns.
struct SaveIndex {
  struct Table : SavedTable {
    std::size_t first_id = 0;
    /// For each of `components`, the row of that column at which this table's values begin.
    std::vector<std::size_t> first_values;
  };

  struct Place {
    std::uint32_t table = UINT32_MAX, row = 0;
  };

  SavedLayout layout;
  std::vector<Table> tables;
  std::vector<Entity> ids;
  std::vector<Place> places;  ///< By Entity::index, for free ids too.
};

/// A save as its file has it, apart from any game.
class SavedWorld {
 public:
  SavedWorld(Source source, const ReadOptions& options);

  Document& document() { return document_; }
  const std::string& name() const { return document_.options().name; }
  const SaveInfo& info() const { return info_; }
  Image thumbnail();
  /// The first call reads and checks it.
  const SaveIndex& index();

  /// By name.
  std::span<Column> components() { return document_.roots().subspan(first_component_root); }
  /// Null if it is a free id, or was never issued.
  const SaveIndex::Table* table_of(std::uint32_t entity_index);
  /// In the order in which they will be issued.
  std::vector<Entity> free_ids();
  /// The values of one row of a table, by component.
  std::map<std::string_view, Cell> cells_of(const SaveIndex::Table& table, std::size_t row);

  /// From the latest unpacking.
  std::optional<ColumnReader> reader;

 private:
  template <class T>
  T read_root(SaveRoot root);

  Document document_;
  SaveInfo info_;
  std::optional<SaveIndex> index_;
};

/// A world with the save's entities, and those of its components for which `type_for` gives a type.
World unpack_world(SavedWorld& saved, ColumnReader& reader, const Game& game,
                   Delegate<const TypeInfo*(const StoredType&)> type_for);

}  // namespace orrery::archive
