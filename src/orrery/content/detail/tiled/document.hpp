#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "orrery/content/detail/library.hpp"

// Tiled's XML and JSON both become one tree, in the shape of the JSON, so that the rest is written once. In that tree a
// list of tile ids is one comma-separated text, and a table's "type" says what it is.
namespace orrery::content::tiled {

Value parse_json(std::string_view text, Name file);
Value parse_xml(std::string_view text, Name file);
/// Parses a file as whichever of the two it holds.
Value read_document(const Folder& folder, Name file);

/// "map", "tileset", "template" or whatever else the document holds; empty if that is unclear.
std::string_view type_of_document(const Value& root);

/// Refuses a document of another type. While the result is held, the file is not parsed again.
std::shared_ptr<const Value> open_document(const Content& content, Name file, std::string_view type = {});

/// Holds a parser to the limits on size and depth.
class TreeLimits {
 public:
  explicit TreeLimits(Name file);
  void add_values(std::int64_t count, std::size_t depth, int line);

 private:
  Name file_;
  Budget values_;
};

/// Finds the lines of places in a text, which are asked for in rising order.
class LineCounter {
 public:
  explicit LineCounter(std::string_view text) : text_(text) {}
  int line_at(std::size_t offset);

 private:
  std::string_view text_;
  std::size_t counted_ = 0;
  int line_ = 1;
};

}  // namespace orrery::content::tiled
