#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "orrery/content/detail/library.hpp"
#include "orrery/content/detail/tree_limits.hpp"

// Tiled's XML and JSON both become one tree, in the shape of the JSON, so that the rest is written once. In that tree a
// list of tile ids is one comma-separated text, and a table's "type" says what it is.
namespace orrery::content::tiled {

/// Counts tags and attributes, since the parser would take memory for any number of them.
void check_xml_size(std::string_view text, Name file);
Value parse_xml(std::string_view text, Name file);
/// Parses a file as whichever of the two it holds.
Value read_document(const Folder& folder, Name file);

/// "map", "tileset", "template" or whatever else the document holds; empty if that is unclear.
std::string_view type_of_document(const Value& root);

/// Refuses a document of another type. While the result is held, the file is not parsed again.
std::shared_ptr<const Value> open_document(const Content& content, Name file, std::string_view type = {});

}  // namespace orrery::content::tiled
