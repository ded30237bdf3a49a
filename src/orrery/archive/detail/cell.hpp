#pragma once

#include <iosfwd>
#include <string>
#include <string_view>

#include "orrery/archive/detail/document.hpp"

namespace orrery::archive {

/// One stored value, as the file describes it. No type of the program's is needed to read it.
struct Cell {
  Document* document;
  Column* column;
  std::size_t row;

  const StoredType& type() const { return *column->type; }
  std::uint64_t bits() const { return document->number(*column, row); }
  /// Of a Name or a Text.
  std::string_view text() const;
  /// Of a struct.
  Cell field(std::size_t index) const { return {document, &column->parts[index], row}; }
  /// The items of a list or an array, the bytes of a text, or the value in an Any.
  std::size_t size() const { return document->held(*column, row).count; }
  Cell item(std::size_t index) const;

  /// Follows a path such as "rooms[2].chests", looking inside any Any on the way. It fails if there is no such place.
  Cell at(std::string_view path) const;
};

/// On one line, as it goes. An enum's value is its name, an Any is an object with its type's name as the only key, and
/// floats that are not finite are the strings "nan", "inf" and "-inf".
void write_json(std::ostream& out, const Cell& cell);
/// The same for a message, cut short if it is long.
std::string short_json(const Cell& cell);
/// Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);
std::string json_real(float real);

}  // namespace orrery::archive
