#include "orrery/edit/detail/tiled/document.hpp"

#include <algorithm>

#include "orrery/content/detail/json.hpp"
#include "orrery/content/detail/tiled/map.hpp"
#include "orrery/core/ascii.hpp"
#include "orrery/edit/detail/literals.hpp"

namespace orrery::edit::tiled {
namespace {

std::unique_ptr<Syntax> parse_either(std::string_view text, Name file) {
  const std::size_t first = text.find_first_not_of(" \t\r\n", text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  const char mark = first == text.npos ? ' ' : text[first];
  std::unique_ptr<Syntax> syntax = mark == '<' ? parse_xml(text, file) : mark == '{' ? parse_json(text, file) : nullptr;
  if (!syntax || !syntax->is_map()) {
    content::refuse(file, 0, "this is not a Tiled map in UTF-8, as XML or JSON; only those can be edited");
  }
  return syntax;
}

}  // namespace

std::string spelling(const Value& scalar) {
  switch (scalar.kind) {
    case Value::Kind::boolean: return concat(scalar.integer != 0);
    case Value::Kind::real: return number_literal(scalar.real);
    case Value::Kind::text: return scalar.text;
    default: return concat(scalar.integer);
  }
}

Document::Document(std::string_view text, Name file, const Content* project)
    : syntax(parse_either(text, file)), content(project) {
  const Value header = header_of(syntax->root);
  const content::Node root{header, file};
  grid = content::tiled::read_grid(root);
  const std::int64_t farthest = content::tiled::farthest_cell(grid);
  size = {root["width"].int32(0, farthest), root["height"].int32(0, farthest)};
  is_infinite = root["infinite"].boolean();
  read_layers(syntax->root, {}, false);
  number_objects();
  next_layer_id = std::max(next_layer_id, id_of(syntax->root, "nextlayerid"));
  next_object_id = std::max(next_object_id, id_of(syntax->root, "nextobjectid"));
}

void Document::read_layers(const Element& group, Vec2 offset, bool is_locked) {
  for (const Element* element : syntax->items(group, Part::layers)) {
    Value header = header_of(*element);
    header.set("type", Value::of_text(syntax->type_of_layer(*element)));
    const content::Node node{header, syntax->file};
    const Vec2 own_offset = offset + content::tiled::offset_of(node);
    const bool locks = is_locked || node["locked"].text() == "1" || node["locked"].text() == "true";
    next_layer_id = std::max(next_layer_id, id_of(*element, "id") + 1);
    const std::size_t type = node["type"].choice({"tilelayer", "imagelayer", "objectgroup", "group"});
    if (type == 3) {
      read_layers(*element, own_offset, locks);
      continue;
    }
    constexpr std::array kinds{MapLayer::Kind::tiles, MapLayer::Kind::image, MapLayer::Kind::objects};
    if (kinds[type] == MapLayer::Kind::objects) {
      for (const Element* item : syntax->items(*element, Part::objects)) {
        objects.push_back({item, layers.size(), static_cast<std::uint32_t>(id_of(*item, "id"))});
      }
    }
    summaries.push_back({kinds[type], std::string{node["name"].text()}, locks});
    layers.push_back({element, own_offset});
  }
}

void Document::number_objects() {
  for (const Object& each : objects) next_object_id = std::max(next_object_id, std::int64_t{each.id} + 1);
  object_places.reserve(objects.size());
  for (std::size_t place = 0; Object & each : objects) {
    each.has_id = each.id != 0 && !object_places.contains(each.id);
    if (!each.has_id) each.id = static_cast<std::uint32_t>(next_object_id++);
    object_places.emplace(each.id, place++);
  }
}

std::int64_t Document::id_of(const Element& element, std::string_view key) const {
  const double id = content::parse_number(syntax->get(element, key).value_or("")).value_or(0);
  return id >= 0 && id <= INT32_MAX ? static_cast<std::int64_t>(id) : 0;
}

Value Document::checked_text(std::string_view text) const {
  const auto is_control = [](unsigned char c) { return c < ' ' && c != '\n' && c != '\r' && c != '\t'; };
  if (std::ranges::any_of(text, is_control)) refuse("a map cannot hold text with control characters");
  if (std::ranges::any_of(text, [](unsigned char c) { return c > 127; })) {
    if (!content::errors_of(syntax->file, [&] { content::parse_json(string_literal(text), syntax->file); }).empty()) {
      refuse("a map cannot hold text that is not UTF-8");
    }
    const std::string prologue =
        ascii::lower_case(syntax->text.substr(0, std::min<std::size_t>(syntax->root.begin, 60)));
    if (prologue.find("iso-8859") != std::string::npos || prologue.find("latin1") != std::string::npos) {
      refuse("the map is saved as Latin-1, so only plain ASCII can be added; save it again from Tiled");
    }
  }
  return Value::of_text(std::string{text});
}

Value Document::header_of(const Element& element) const {
  Value header = Value::of_table();
  constexpr std::size_t most = 100;  // Each is searched for.
  for (const Element::Attribute& attribute :
       std::span{element.attributes}.first(std::min(most, element.attributes.size()))) {
    if (attribute.name == "data") continue;
    if (std::optional<std::string> text = syntax->get(element, attribute.name)) {
      header.items.emplace_back(Value::of_text(std::move(*text))).key = attribute.name;
    }
  }
  return header;
}

double Document::number(const Element& element, std::string_view key) const {
  const std::string text = syntax->get(element, key).value_or("0");
  const std::optional<double> found = content::parse_number(text);
  if (found && math::abs(*found) < 1e15) return *found;
  content::refuse(syntax->file, line_at(syntax->text, element.begin),
                  concat(key, ": expected a number but found ", content::in_quotes(text)));
}

const Document::Layer& Document::layer(std::size_t index, std::optional<MapLayer::Kind> kind) const {
  if (index >= layers.size()) refuse(concat("there is no layer ", index, "; the map has ", layers.size()));
  if (kind && summaries[index].kind != *kind) {
    refuse(concat("the layer ", content::in_quotes(summaries[index].name), " cannot hold ",
                  kind == MapLayer::Kind::tiles ? "tiles; choose a tile layer" : "objects; choose an object layer"));
  }
  return layers[index];
}

const Document::Object& Document::object(std::size_t id) const {
  const auto found = object_places.find(id);
  if (found == object_places.end()) refuse(concat("the map has no object ", id));
  return objects[found->second];
}

}  // namespace orrery::edit::tiled
