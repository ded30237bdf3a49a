#include <algorithm>
#include <pugixml.hpp>

#include "orrery/content/detail/tiled/document.hpp"
#include "orrery/core/ascii.hpp"

namespace orrery::content::tiled {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

/// Restates elements as Tiled's JSON would have them. It passes over those that it does not know.
class Translator {
 public:
  Translator(std::string_view text, Name file) : lines_(text), limits_(file) {}

  Value translate(pugi::xml_node root) {
    Value document = table_of(root);
    document.set("type", text_of(root.name()));
    if (!images_.empty()) document.set("embedded images", Value::of_list(std::move(images_)));
    return document;
  }

 private:
  Value counted(Value value) {
    limits_.add_values(1, depth_, line_);
    value.line = line_;
    return value;
  }
  Value text_of(std::string_view text) { return counted(Value::of_text(std::string{text})); }

  /// All of an element's text, which comments and CDATA may split.
  Value text_within(pugi::xml_node element) {
    Value value = text_of({});
    for (const pugi::xml_node part : element) value.text += part.value();
    return value;
  }

  static Value& put(Value& table, std::string_view key, Value value) {
    value.key = key;
    return table.items.emplace_back(std::move(value));
  }

  void enter(pugi::xml_node element) { line_ = lines_.line_at(static_cast<std::size_t>(element.offset_debug())); }

  /// An element that is being translated.
  struct Open {
    std::string_view name;
    Value table;
    std::size_t attribute_count;
  };

  void append(Open& parent, std::string_view list, Value item) {
    std::vector<Value>& entries = parent.table.items;
    const auto added = std::span{entries}.subspan(parent.attribute_count);
    const auto found = std::ranges::find(added, list, &Value::key);
    (found != added.end() ? *found : put(parent.table, list, counted(Value::of_list())))
        .items.push_back(std::move(item));
  }

  Value table_of(pugi::xml_node element) {
    enter(element);
    ++depth_;
    Open open{element.name(), counted(Value::of_table())};
    for (const pugi::xml_attribute attribute : element.attributes()) {
      put(open.table, attribute.name(), text_of(attribute.value()));
    }
    open.attribute_count = open.table.items.size();
    if (open.name == "text") put(open.table, "text", text_within(element));
    if (is_one_of(open.name, {"property", "item"}) && element.text() && !element.attribute("value")) {
      put(open.table, "value", text_within(element));
    }
    for (const pugi::xml_node child : element) {
      // Only lists grow without end; more of the rest are repeats, which would make each search slow.
      constexpr std::size_t most_kinds_of_child = 32;
      if (open.table.items.size() > open.attribute_count + most_kinds_of_child) break;
      if (child.type() == pugi::node_element) add_child(open, child);
    }
    --depth_;
    return std::move(open.table);
  }

  Value list_of(pugi::xml_node element, const char* item_name) {
    Value list = counted(Value::of_list());
    for (const pugi::xml_node item : element.children(item_name)) list.items.push_back(table_of(item));
    return list;
  }

  void add_child(Open& parent, pugi::xml_node child) {
    enter(child);
    const std::string_view name = child.name();
    if (is_one_of(name, {"layer", "objectgroup", "imagelayer", "group"}) && parent.name != "tile") {
      Value layer = table_of(child);
      layer.set("type", text_of(name == "layer" ? "tilelayer" : name));
      append(parent, "layers", std::move(layer));
    } else if (is_one_of(name, {"tileset", "tile", "object", "objecttype"}) && parent.name != "template") {
      append(parent, concat(name, 's'), table_of(child));
    } else if (is_one_of(name, {"tileset", "object", "objectgroup", "tileoffset", "grid", "text"})) {
      put(parent.table, name, table_of(child));
    } else if (name == "properties" || name == "animation") {
      put(parent.table, name, list_of(child, name == "animation" ? "frame" : "property"));
    } else if (name == "property" || name == "item") {
      append(parent, name == "item" ? "value" : "properties", table_of(child));
    } else if (is_one_of(name, {"ellipse", "capsule", "point"})) {
      put(parent.table, name, counted(Value::of_boolean(true)));
    } else if (name == "polygon" || name == "polyline") {
      put(parent.table, name, points_of(child.attribute("points").value()));
    } else if (name == "image") {
      add_image(parent.table, child);
    } else if (name == "data") {
      add_data(parent, child);
    }
  }

  Value points_of(std::string_view text) {
    Value list = counted(Value::of_list());
    for (std::size_t at = text.find_first_not_of(' '); at != text.npos; at = text.find_first_not_of(' ', at)) {
      const std::string_view pair = text.substr(at, text.find(' ', at) - at);
      const std::size_t comma = pair.find(',');
      Value& point = list.items.emplace_back(counted(Value::of_table()));
      put(point, "x", text_of(pair.substr(0, comma)));
      put(point, "y", text_of(comma == pair.npos ? "" : pair.substr(comma + 1)));
      at += pair.size();
    }
    return list;
  }

  void add_image(Value& table, pugi::xml_node image) {
    std::string source = image.attribute("source").value();
    if (source.empty() && image.child("data")) {
      source = concat("#image=", images_.size());
      images_.push_back(text_within(image.child("data")));
    }
    put(table, "image", text_of(source));
    put(table, "imagewidth", text_of(image.attribute("width").as_string("0")));
    put(table, "imageheight", text_of(image.attribute("height").as_string("0")));
    put(table, "transparentcolor", text_of(image.attribute("trans").value()));
  }

  void add_data(Open& layer, pugi::xml_node data) {
    for (const char* key : {"encoding", "compression"}) put(layer.table, key, text_of(data.attribute(key).value()));
    if (!data.child("chunk")) put(layer.table, "data", tiles_of(data));
    for (const pugi::xml_node element : data.children("chunk")) {
      enter(element);
      Value chunk = counted(Value::of_table());
      for (const char* key : {"x", "y", "width", "height"}) put(chunk, key, text_of(element.attribute(key).value()));
      put(chunk, "data", tiles_of(element));
      append(layer, "chunks", std::move(chunk));
    }
  }

  Value tiles_of(pugi::xml_node element) {
    Value tiles = text_within(element);
    for (const pugi::xml_node tile : element.children("tile"))
      (tiles.text += tile.attribute("gid").as_string("0")) += ',';
    return tiles;
  }

  LineCounter lines_;
  TreeLimits limits_;
  int line_ = 1;
  std::size_t depth_ = 0;
  std::vector<Value> images_;
};

}  // namespace

void check_xml_size(std::string_view text, Name file) {
  std::int64_t parts = 0, values = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '<' && text[at] != '=') continue;
    ++parts;
    const std::string_view before = text.substr(0, at), rest = text.substr(at);
    if (!rest.starts_with("</") && !rest.starts_with("<tile") && !before.ends_with("gid")) ++values;
  }
  if (parts > limits::xml_parts) {
    refuse(file, 0,
           concat("the file holds more than ", limits::xml_parts,
                  " tags and attributes; choose CSV or Base64 as the map's tile layer format, or split it"));
  }
  TreeLimits{file}.add_values(values, 0, 0);
}

Value parse_xml(std::string_view text, Name file) {
  check_xml_size(text, file);
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata_single);
  if (!result) {
    const auto offset = static_cast<std::size_t>(result.offset);
    const bool is_at_end = text.find('>', offset + 1) == text.npos;
    refuse(file, LineCounter{text}.line_at(offset),
           concat("this is not valid XML: ", ascii::lower_case(result.description()),
                  is_at_end ? "; the file is probably cut short" : "; mend it, or save it again from Tiled"));
  }
  return Translator{text, file}.translate(document.document_element());
}

}  // namespace orrery::content::tiled
