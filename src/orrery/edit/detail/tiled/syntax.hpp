#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "orrery/core/value.hpp"
#include "orrery/edit/detail/xml_text.hpp"

namespace orrery::edit::tiled {

/// In JSON it is an object or an array. Its attributes are the members that are neither, with their quotes, and its
/// children are the rest, named by their keys.
using Element = xml::Element;
using Elements = std::vector<const Element*>;

enum class Part : std::uint8_t { layers, tilesets, objects, properties, chunks };

struct Field {
  std::string_view key;
  Value value;  ///< A boolean, a number or text.
};
using Fields = std::vector<Field>;

struct Encoding {
  enum class Form : std::uint8_t { csv, base64, elements };

  Form form = Form::csv;
  std::string compression;
};

/// Tiles that are ready to be written.
struct TileLines {
  Encoding encoding;
  std::vector<std::string> lines;
};

/// Something new for a map.
struct Record {
  std::string_view tag;  ///< What XML calls it.
  Fields fields;
  std::vector<Record> properties{};
  bool is_point = false;
  std::optional<TileLines> tiles{};  ///< With no lines, for a layer that will have chunks.
};

/// All that differs between a map in XML and one in JSON. What cannot be read or done is a `content::Refusal`.
class Syntax {
 public:
  Syntax(std::string_view whole, Name name, Element top) : text(whole), file(name), root(std::move(top)) {}
  virtual ~Syntax() = default;

  virtual bool is_map() const = 0;
  /// An attribute, as text.
  virtual std::optional<std::string> get(const Element& element, std::string_view key) const = 0;
  /// Whether it is a "point", a "polygon" or the like.
  virtual bool has_shape(const Element& object, std::string_view shape) const = 0;
  /// As JSON calls it.
  virtual std::string type_of_layer(const Element& layer) const = 0;
  virtual Elements items(const Element& owner, Part part) const = 0;
  /// A table with the owner's "properties", as the importer parses them.
  virtual Value read_properties(const Element& owner) const = 0;

  /// Call it once for an element in one edit.
  virtual void set(Splices& out, const Element& element, const Fields& fields) const = 0;
  virtual void clear_point(Splices& out, const Element& object) const = 0;
  /// `line_start` leads each line of the result but the first.
  virtual std::string write(const Record& record, std::string_view line_start) const = 0;
  /// After the last of them, or else ahead of the first.
  virtual Slot slot(const Element& owner, Part part, bool is_first = false) const = 0;
  /// What comes between two items, ahead of the line's start.
  virtual std::string_view separator() const = 0;
  /// `gone` are in the file's order.
  virtual void erase(Splices& out, const Element& owner, Part part, const Elements& gone) const = 0;
  /// JSON from before Tiled 1.2 has a table of properties in place of a list. This sets an entry of that, or with no
  /// value erases it. It returns nothing if the owner has no such table.
  virtual std::optional<Splices> set_in_old_table(const Element& /*owner*/, std::string_view /*name*/,
                                                  const Value* /*value*/) const {
    return std::nullopt;
  }

  // A block is a tile layer, or one of its chunks.
  virtual Encoding encoding_of(const Element& layer) const = 0;
  /// Its tiles as they are written, with no brackets, quotes or tags around them.
  virtual std::string_view raw_tiles(const Element& block) const = 0;
  /// The same as the importer decodes them.
  virtual std::string plain_tiles(const Element& block) const = 0;
  /// For `Form::elements`.
  virtual Elements tile_elements(const Element& /*block*/) const { return {}; }
  virtual Splice replace_tiles(const Element& block, const TileLines& tiles) const = 0;

  std::string_view text_of(const Element& element) const {
    return text.substr(element.begin, element.end - element.begin);
  }
  /// A line end and its indent, or nothing if it shares its line.
  std::string line_start_of(std::size_t offset) const {
    const std::optional<std::string_view> indent = lone_indent(text, offset);
    return indent ? concat(line_end, *indent) : "";
  }
  Splice insert(const Element& owner, Part part, std::span<const Record> records, bool is_first = false) const {
    const Slot place = slot(owner, part, is_first);
    return place.filled(write_all(records, place.line_start));
  }
  std::string write_all(std::span<const Record> records, std::string_view line_start) const {
    std::string all;
    for (const Record& record : records) {
      if (!all.empty()) all.append(separator()).append(line_start);
      all += write(record, line_start);
    }
    return all;
  }

  std::string_view text;
  Name file;
  Element root;
  std::string_view line_end = line_end_of(text);
};

std::unique_ptr<Syntax> parse_xml(std::string_view text, Name file);
std::unique_ptr<Syntax> parse_json(std::string_view text, Name file);

/// As an attribute spells it, unescaped.
std::string spelling(const Value& scalar);

}  // namespace orrery::edit::tiled
