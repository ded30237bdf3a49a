#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace orrery {

/// Data as a file gave it, before it meets a type. Importers make these, and `read_value` turns them into structs.
struct Value {
  enum class Kind : std::uint8_t {
    none,
    boolean,
    integer,
    real,
    text,
    /// Another object of the same map; `integer` is its id, or 0 for none.
    reference,
    list,
    table,
  };

  Kind kind = Kind::none;
  std::int64_t integer = 0;  ///< Also a boolean, as 0 or 1.
  double real = 0;
  std::string text;          ///< A colour is text, as #rrggbb or #rrggbbaa.
  std::vector<Value> items;  ///< Of a list or a table, in the file's order.
  std::string key;           ///< Its name within a table.
  int line = 0;              ///< From 1; 0 when unknown.

  static Value of_boolean(bool value) { return {.kind = Kind::boolean, .integer = value ? 1 : 0}; }
  static Value of_integer(std::int64_t value) { return {.kind = Kind::integer, .integer = value}; }
  static Value of_real(double value) { return {.kind = Kind::real, .real = value}; }
  static Value of_text(std::string value) { return {.kind = Kind::text, .text = std::move(value)}; }
  static Value of_reference(std::int64_t id) { return {.kind = Kind::reference, .integer = id}; }
  static Value of_list(std::vector<Value> values = {}) { return {.kind = Kind::list, .items = std::move(values)}; }
  static Value of_table() { return {.kind = Kind::table}; }

  /// A table's entry, or null.
  const Value* find(std::string_view wanted) const;
  /// Makes this a table if it is not one, and adds or replaces an entry.
  Value& set(std::string name, Value value);
  /// Lays `over` on top of this: tables merge entry by entry, at every depth, and anything else is replaced.
  void merge(const Value& over);
};

}  // namespace orrery
