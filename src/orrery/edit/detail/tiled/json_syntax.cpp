#include <algorithm>
#include <array>

#include "orrery/content/detail/json.hpp"
#include "orrery/content/detail/report.hpp"
#include "orrery/edit/detail/literals.hpp"
#include "orrery/edit/detail/tiled/syntax.hpp"

namespace orrery::edit::tiled {
namespace {

using Form = Encoding::Form;

constexpr std::string_view blanks = " \t\r\n";

std::string_view key_of(Part part) {
  constexpr auto keys = std::to_array<std::string_view>({"layers", "tilesets", "objects", "properties", "chunks"});
  return keys[static_cast<std::size_t>(part)];
}

/// Finds the places in JSON that is known to be valid, and not too deep.
struct Scanner {
  std::string_view text;
  std::size_t at = 0;

  static bool is_between(char c) { return c == ',' || c == ':' || static_cast<unsigned char>(c) <= ' '; }
  char peek() {
    while (is_between(text[at])) ++at;
    return text[at];
  }

  std::string_view scalar() {
    const std::size_t start = at;
    if (text[at] == '"') {
      for (++at; text[at] != '"';) at += text[at] == '\\' ? 2 : 1;
      ++at;
    } else {
      while (!is_between(text[at]) && text[at] != '}' && text[at] != ']') ++at;
    }
    return text.substr(start, at - start);
  }

  void container(Element& element) {
    const bool has_keys = text[at] == '{';
    element.begin = at;
    element.inner_begin = ++at;
    while (peek() != '}' && text[at] != ']') {
      const std::string_view quoted = has_keys ? scalar() : "\"\"", key = quoted.substr(1, quoted.size() - 2);
      if (peek() == '{' || text[at] == '[') {
        container(element.children.emplace_back(Element{key}));
      } else if (const std::string_view raw = scalar(); has_keys) {
        element.attributes.push_back({key, raw});
      }
    }
    element.inner_end = at;
    element.end = ++at;
  }
};

std::string literal(const Value& scalar) {
  return scalar.kind == Value::Kind::text ? string_literal(scalar.text) : spelling(scalar);
}

/// What Tiled's JSON reader takes to be false, zero or nothing if it is left out.
Fields implied_by(const Record& record) {
  const Value zero = Value::of_integer(0), yes = Value::of_boolean(true);
  if (record.tag == "object") {
    return {{"name", Value::of_text({})}, {"width", zero}, {"height", zero}, {"rotation", zero}, {"visible", yes}};
  }
  if (record.tag == "property") return {{"type", Value::of_text("string")}};
  if (record.tag != "layer" && record.tag != "objectgroup") return {};
  Fields fields{{"type", Value::of_text(record.tiles ? "tilelayer" : "objectgroup")},
                {"x", zero},
                {"y", zero},
                {"opacity", Value::of_integer(1)},
                {"visible", yes}};
  if (!record.tiles) fields.push_back({"draworder", Value::of_text("topdown")});
  if (record.tiles && record.tiles->encoding.form == Form::base64) {
    fields.push_back({"encoding", Value::of_text("base64")});
    fields.push_back({"compression", Value::of_text(record.tiles->encoding.compression)});
  }
  return fields;
}

class JsonSyntax final : public Syntax {
 public:
  JsonSyntax(std::string_view whole, Name name, Element top) : Syntax(whole, name, std::move(top)) {
    if (!root.attributes.empty() && *(root.attributes[0].raw.data() - 1) == ' ') colon_ = ": ";
  }

  bool is_map() const override {
    return get(root, "type").value_or(root.child("layers") && root.find("tilewidth") ? "map" : "") == "map";
  }

  std::optional<std::string> get(const Element& element, std::string_view key) const override {
    const Element::Attribute* found = element.find(key);
    if (!found || found->raw == "null") return std::nullopt;
    return found->raw[0] == '"' ? unquoted(found->raw) : std::string{found->raw};
  }
  bool has_shape(const Element& object, std::string_view shape) const override {
    return object.child(shape) || get(object, shape) == "true";
  }
  std::string type_of_layer(const Element& layer) const override { return get(layer, "type").value_or(""); }

  Elements items(const Element& owner, Part part) const override {
    Elements found;
    if (const Element* list = owner.child(key_of(part)); list && !is_object(*list)) {
      for (const Element& item : list->children) {
        if (!is_object(item)) refuse(item, concat(list->name, ": expected a table but found a list"));
        found.push_back(&item);
      }
    }
    return found;
  }

  Value read_properties(const Element& owner) const override {
    const Element* list = owner.child("properties");
    return content::parse_json(concat(R"({"properties":)", list ? text_of(*list) : "[]", '}'), file);
  }

  void set(Splices& out, const Element& element, const Fields& fields) const override {
    bool follows = false;
    for (const auto& [key, value] : fields) {
      Slot place = slot_for_member(element, key);
      if (place.count == 0 && std::exchange(follows, true) && is_empty(element)) place.before.insert(0, ",");
      out.push_back(place.filled(literal(value)));
    }
  }
  void clear_point(Splices& out, const Element& object) const override {
    const Element::Attribute* point = object.find("point");
    if (point) out.push_back(erase_member(object, point->name, offset_in(text, point->raw) + point->raw.size()));
  }

  std::string write(const Record& record, std::string_view line_start) const override {
    const std::string deeper = indented(line_start);
    std::vector<std::pair<std::string_view, std::string>> members;
    for (const Fields& fields : {record.fields, implied_by(record)}) {
      for (const auto& [key, value] : fields) {
        const auto is_same = [wanted = key](const auto& member) { return member.first == wanted; };
        if (std::ranges::none_of(members, is_same)) members.emplace_back(key, literal(value));
      }
    }
    if (record.is_point) members.emplace_back("point", "true");
    if (record.tag == "objectgroup") members.emplace_back("objects", "[]");
    if (record.tiles && record.tiles->lines.empty()) members.emplace_back("chunks", "[]");
    if (record.tiles && !record.tiles->lines.empty()) members.emplace_back("data", data_value(*record.tiles, deeper));
    if (!record.properties.empty()) {
      const std::string deepest = indented(deeper);
      members.emplace_back("properties", concat('[', deepest, write_all(record.properties, deepest), deeper, ']'));
    }
    std::ranges::sort(members);  // As Tiled has them.
    std::string result = "{";
    for (const auto& [key, value] : members) result += concat(deeper, '"', key, '"', colon_, value, ',');
    result.pop_back();
    return concat(result, line_start, '}');
  }

  Slot slot(const Element& owner, Part part, bool is_first) const override {
    const Element* list = owner.child(key_of(part));
    if (!list || is_empty(*list)) {
      Slot place = slot_for_member(owner, key_of(part));
      place.after = place.line_start + ']';
      place.line_start = indented(place.line_start);
      place.before += '[' + place.line_start;
      return place;
    }
    if (is_object(*list) || list->children.empty()) refuse(*list, concat(list->name, ": expected a list of tables"));
    const Element& model = is_first ? list->children.front() : list->children.back();
    const std::string start = line_start_of(model.begin);
    return is_first ? Slot{model.begin, 0, {}, ',' + start, start} : Slot{model.end, 0, ',' + start, {}, start};
  }

  std::string_view separator() const override { return ","; }

  void erase(Splices& out, const Element& owner, Part part, const Elements& gone) const override {
    const Element& list = *owner.child(key_of(part));
    if (gone.size() == list.children.size()) return out.push_back({list.inner_begin, inside(list).size(), {}});
    // Each takes the comma before it, but for those at the start, which take the one after.
    for (std::size_t i = 0; i < gone.size(); ++i) {
      const Element* item = gone[i];
      const bool leads = item == &list.children[i];
      const std::size_t at = leads ? item->begin : (item - 1)->end;
      out.push_back({at, (leads ? (item + 1)->begin : item->end) - at, {}});
    }
  }

  std::optional<Splices> set_in_old_table(const Element& owner, std::string_view name,
                                          const Value* value) const override {
    const Element* table = owner.child("properties");
    if (!table || !is_object(*table) || is_empty(*table)) return std::nullopt;
    const Slot place = slot_for_member(*table, name);
    if (value) return Splices{place.filled(literal(*value))};
    if (place.count == 0) return Splices{};
    return Splices{erase_member(*table, member(*table, name)->name, place.at + place.count)};
  }

  Encoding encoding_of(const Element& layer) const override {
    if (get(layer, "encoding") != "base64") return {};
    return {Form::base64, get(layer, "compression").value_or("")};
  }

  std::string_view raw_tiles(const Element& block) const override {
    const std::optional<Element::Attribute> data = member(block, "data");
    return data && (data->raw[0] == '"' || data->raw[0] == '[') ? data->raw.substr(1, data->raw.size() - 2) : "";
  }

  std::string plain_tiles(const Element& block) const override {
    const Element* list = block.child("data");
    if (!list) return get(block, "data").value_or("");
    static constexpr std::array<std::string_view, 1> packed{"data"};
    return content::parse_json(concat(R"({"data":)", text_of(*list), '}'), file, {packed}).items[0].text;
  }

  Splice replace_tiles(const Element& block, const TileLines& tiles) const override {
    const Slot place = slot_for_member(block, "data");
    return place.filled(data_value(tiles, place.line_start));
  }

 private:
  [[noreturn]] void refuse(const Element& element, std::string message) const {
    content::refuse(file, line_at(text, element.begin), std::move(message));
  }
  bool is_object(const Element& element) const { return text[element.begin] == '{'; }
  bool is_empty(const Element& element) const { return inside(element).find_first_not_of(blanks) == text.npos; }
  std::string_view inside(const Element& element) const {
    return text.substr(element.inner_begin, element.inner_end - element.inner_begin);
  }
  std::string indented(std::string_view line_start) const {
    return concat(line_start, line_start.empty() ? "" : step_);
  }

  std::string unquoted(std::string_view raw) const {
    if (raw.find('\\') == raw.npos) return std::string{raw.substr(1, raw.size() - 2)};
    return content::parse_json(raw, file).text;
  }

  /// Of any kind.
  std::optional<Element::Attribute> member(const Element& object, std::string_view key) const {
    const auto matches = [&](std::string_view name) {
      return name.find('\\') == name.npos ? name == key
                                          : unquoted(text.substr(offset_in(text, name) - 1, name.size() + 2)) == key;
    };
    for (const Element::Attribute& attribute : object.attributes) {
      if (matches(attribute.name)) return attribute;
    }
    for (const Element& child : object.children) {
      if (matches(child.name)) return Element::Attribute{child.name, text_of(child)};
    }
    return std::nullopt;
  }

  /// For the value of a member, in place of the old one or else after the last.
  Slot slot_for_member(const Element& object, std::string_view key) const {
    if (const std::optional<Element::Attribute> old = member(object, key)) {
      return {offset_in(text, old->raw), old->raw.size(), {}, {}, line_start_of(offset_in(text, old->name) - 1)};
    }
    const std::string_view model = object.attributes.empty() ? "" : object.attributes.back().name;
    const std::string start =
        line_start_of(model.empty() ? text.find_first_not_of(blanks, object.inner_begin) : offset_in(text, model) - 1);
    return {text.find_last_not_of(blanks, object.inner_end - 1) + 1,
            0,
            concat(is_empty(object) ? "" : ",", start, string_literal(key), colon_),
            {},
            start};
  }

  Splice erase_member(const Element& object, std::string_view name, std::size_t end) const {
    std::size_t at = offset_in(text, name) - 1;
    if (const std::size_t before = text.find_last_not_of(blanks, at - 1); before != object.begin) {
      at = before;
    } else if (const std::size_t after = text.find_first_not_of(blanks, end); after != object.inner_end) {
      end = text.find_first_not_of(blanks, after + 1);
    }
    return {at, end - at, {}};
  }

  std::string data_value(const TileLines& tiles, std::string_view line_start) const {
    if (tiles.encoding.form == Form::base64) return concat('"', tiles.lines[0], '"');
    std::string list = "[";
    for (const std::string& row : tiles.lines) list.append(indented(line_start)).append(row);
    return concat(list, line_start, ']');
  }

  std::string_view colon_ = ":";
  std::string_view step_ = indent_step(text);
};

}  // namespace

std::unique_ptr<Syntax> parse_json(std::string_view text, Name file) {
  // This checks all of it, and builds nothing of the bulk.
  static constexpr auto bulk = std::to_array<std::string_view>({"layers", "tilesets"});
  content::parse_json(text, file, {.skipped = bulk});
  Element root;
  Scanner{text, text.find('{')}.container(root);
  return std::make_unique<JsonSyntax>(text, file, std::move(root));
}

}  // namespace orrery::edit::tiled
