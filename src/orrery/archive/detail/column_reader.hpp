#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "orrery/archive/detail/conversion.hpp"
#include "orrery/archive/detail/document.hpp"
#include "orrery/core/name.hpp"
#include "orrery/world/save_rules.hpp"

namespace orrery {
class Game;
}

namespace orrery::archive {

/// The way to a value, such as Ship.cargo[].count, which becomes text only if there is something to report.
struct Trail {
  std::string_view step;  ///< Empty for an item of a list.
  const Trail* before = nullptr;
};

/// Reads a Document's columns into today's types, matching by name, and notes what has no place in them.
class ColumnReader {
 public:
  /// `game` may be null. It gives renamed content, and says which of two types with one name is meant.
  ColumnReader(Document& document, const Game* game);

  /// Whether values of the stored type can become values of the other.
  static bool fits(const StoredType& stored, const TypeInfo& type);
  /// Fills default values from the column's rows from `first` on.
  void read(Column& column, std::size_t first, const TypeInfo& type, const Values& into, const Trail& trail);
  /// The same for one value.
  void read(Column& column, std::size_t row, const TypeInfo& type, void* into, const Trail& trail);
  /// Null if the program has no such type any more.
  const TypeInfo* type_for(const StoredType& stored);
  const TypeInfo* component_for(const StoredType& stored) const;
  Budget& budget() { return budget_; }

  /// `column` is null for a loss that reading it again cannot make good.
  void drop(const Column* column, const Trail& trail, std::string why, std::size_t count);
  /// It leaves out the columns that have been read since, by this reader or another.
  std::vector<Dropped> dropped() const;

 private:
  struct Loss {
    const Column* column;
    std::uint32_t reads;
    Dropped dropped;
  };

  void read_numbers(Column& column, std::size_t first, const TypeInfo& type, const Values& into, const Trail& trail);
  void read_enums(Column& column, std::size_t first, const TypeInfo& type, const Values& into, const Trail& trail);
  void read_strings(Column& column, std::size_t first, const TypeInfo& type, const Values& into);
  void read_sequences(Column& column, std::size_t first, const TypeInfo& type, const Values& into, const Trail& trail);
  void read_fields(Column& column, std::size_t first, const TypeInfo& type, const Values& into, const Trail& trail);
  void read_anys(Column& column, std::size_t first, const Values& into, const Trail& trail);
  template <class Number>
  std::vector<Number> numbers_of(const Column& column, std::size_t first, std::size_t count);
  Name name_for(std::string_view text) const;

  Document& document_;
  const Game* game_;
  std::vector<const TypeInfo*> declared_;
  Budget budget_;
  std::vector<Name> names_;  ///< By number; empty until first used.
  std::map<const StoredType*, const TypeInfo*> types_;
  std::map<std::pair<const StoredType*, const TypeInfo*>, EnumMap> enums_;
  std::vector<Loss> losses_;
};

}  // namespace orrery::archive
