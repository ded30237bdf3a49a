#include <algorithm>

#include "orrery/content/detail/tiled/document.hpp"
#include "orrery/edit/detail/tiled/syntax.hpp"

namespace orrery::edit::tiled {
namespace {

using Form = Encoding::Form;

bool is_of(const Element& element, Part part) {
  const std::string_view name = element.name;
  switch (part) {
    case Part::layers: return name == "layer" || name == "objectgroup" || name == "imagelayer" || name == "group";
    case Part::tilesets: return name == "tileset";
    case Part::objects: return name == "object";
    case Part::properties: return name == "property";
    default: return name == "chunk";
  }
}

/// The element whose children those are; null if there is none.
const Element* holder_of(const Element& owner, Part part) {
  return part == Part::properties ? owner.child("properties") : part == Part::chunks ? owner.child("data") : &owner;
}

class XmlSyntax final : public Syntax {
 public:
  using Syntax::Syntax;

  bool is_map() const override { return root.name == "map"; }
  std::optional<std::string> get(const Element& element, std::string_view key) const override {
    return element.attribute(key);
  }
  bool has_shape(const Element& object, std::string_view shape) const override {
    return object.child(shape) != nullptr;
  }
  std::string type_of_layer(const Element& layer) const override {
    return std::string{layer.name == "layer" ? "tilelayer" : layer.name};
  }

  Elements items(const Element& owner, Part part) const override {
    Elements found;
    if (const Element* holder = holder_of(owner, part)) {
      for (const Element& child : holder->children) {
        if (is_of(child, part)) found.push_back(&child);
      }
    }
    return found;
  }

  Value read_properties(const Element& owner) const override {
    const Element* list = owner.child("properties");
    return content::tiled::parse_xml(concat("<object>", list ? text_of(*list) : "", "</object>"), file);
  }

  void set(Splices& out, const Element& element, const Fields& fields) const override {
    for (const auto& [key, value] : fields) out.push_back(xml::set_attribute(text, element, key, spelling(value)));
  }
  void clear_point(Splices& out, const Element& object) const override {
    out.push_back(erase_child(object, *object.child("point")));
  }

  std::string write(const Record& record, std::string_view line_start) const override {
    std::string head = concat('<', record.tag), inner;
    for (const auto& [key, value] : record.fields) {
      if (key == "value" && value.text.find('\n') != std::string::npos) {
        return concat(head, '>', xml::as_text(value.text, line_end), "</", record.tag, '>');
      }
      head += concat(' ', key, '=', xml::in_quotes(spelling(value)));
    }
    const std::string deeper = concat(line_start, step_);
    if (!record.properties.empty()) {
      const std::string deepest = concat(deeper, step_);
      inner = concat(deeper, "<properties>", deepest, write_all(record.properties, deepest), deeper, "</properties>");
    }
    if (record.is_point) inner += deeper + "<point/>";
    if (record.tiles && record.tag == "chunk") {
      return concat(head, '>', between_tags(*record.tiles, line_start), "</chunk>");
    }
    if (record.tiles) inner += deeper + data_element(*record.tiles, deeper);
    return inner.empty() ? head + "/>" : concat(head, '>', inner, line_start, "</", record.tag, '>');
  }

  Slot slot(const Element& owner, Part part, bool is_first) const override {
    const Element* holder = holder_of(owner, part);
    if (!holder) {
      const bool is_data = part == Part::chunks;
      const std::size_t first = owner.child("editorsettings") ? 1 : 0;
      Slot slot = xml::slot_for_child(text, owner, is_data ? owner.children.size() : first, step_);
      slot.after.insert(0, concat(slot.line_start, is_data ? "</data>" : "</properties>"));
      slot.line_start += step_;
      slot.before += concat(is_data ? R"(<data encoding="csv">)" : "<properties>", slot.line_start);
      return slot;
    }
    const std::vector<Element>& children = holder->children;
    auto next = is_first ? children.begin() : children.end();
    // Tiled must meet a tileset before the layers that use it.
    if (part == Part::tilesets) {
      next = std::ranges::find_if(children, [](const Element& child) { return is_of(child, Part::layers); });
    }
    return xml::slot_for_child(text, *holder, static_cast<std::size_t>(next - children.begin()), step_);
  }

  std::string_view separator() const override { return {}; }

  void erase(Splices& out, const Element& owner, Part part, const Elements& gone) const override {
    const Element& holder = *holder_of(owner, part);
    if (&holder != &owner && gone.size() == 1 && is_alone(holder, *gone[0])) {
      return out.push_back(erase_child(owner, holder));
    }
    for (const Element* element : gone) out.push_back(xml::erase(text, *element));
  }

  Encoding encoding_of(const Element& layer) const override {
    const Element* data = layer.child("data");
    if (!data) return {};
    const std::string encoding = data->attribute("encoding").value_or("");
    if (encoding == "base64") return {Form::base64, data->attribute("compression").value_or("")};
    const Element& first = data->child("chunk") ? *data->child("chunk") : *data;
    const bool has_numbers = xml::text_within(text, first).find_first_not_of(" \t\r\n") != std::string::npos;
    return {first.child("tile") || (encoding.empty() && !has_numbers) ? Form::elements : Form::csv};
  }

  std::string_view raw_tiles(const Element& block) const override {
    const Element* data = data_of(block);
    return data ? text.substr(data->inner_begin, data->inner_end - data->inner_begin) : "";
  }

  std::string plain_tiles(const Element& block) const override {
    const Element* data = data_of(block);
    std::string plain = data ? xml::text_within(text, *data) : "";
    for (const Element* tile : tile_elements(block)) (plain += tile->attribute("gid").value_or("0")) += ',';
    return plain;
  }

  Elements tile_elements(const Element& block) const override {
    Elements tiles;
    if (const Element* data = data_of(block)) {
      for (const Element& child : data->children) {
        if (child.name == "tile") tiles.push_back(&child);
      }
    }
    return tiles;
  }

  Splice replace_tiles(const Element& block, const TileLines& tiles) const override {
    const Element* data = data_of(block);
    if (!data) return xml::insert_child(text, block, block.children.size(), data_element(tiles, "\n"));
    Splice splice = xml::set_text(text, *data, "");
    splice.text.insert(splice.text.find('>') + 1, between_tags(tiles, line_start_of(data->begin)));
    return splice;
  }

 private:
  static const Element* data_of(const Element& block) { return block.name == "chunk" ? &block : block.child("data"); }

  bool is_alone(const Element& parent, const Element& child) const {
    return text.find_first_not_of(" \t\r\n", parent.inner_begin) == child.begin &&
           text.find_first_not_of(" \t\r\n", child.end) == parent.inner_end;
  }

  /// A parent that is left empty closes itself.
  Splice erase_child(const Element& parent, const Element& child) const {
    if (!is_alone(parent, child)) return xml::erase(text, child);
    return {parent.inner_begin - 1, parent.end - parent.inner_begin + 1, "/>"};
  }

  /// Tiled gives rows of CSV no indent.
  std::string between_tags(const TileLines& tiles, std::string_view line_start) const {
    const bool is_csv = tiles.encoding.form == Form::csv;
    const std::string start = is_csv ? std::string{line_end} : concat(line_start, step_);
    std::string inner;
    for (const std::string& line : tiles.lines) inner.append(start).append(line);
    return inner.append(is_csv ? line_end : line_start);
  }

  std::string data_element(const TileLines& tiles, std::string_view line_start) const {
    const auto& [form, compression] = tiles.encoding;
    std::string head = "<data";
    if (form != Form::elements) head += form == Form::csv ? R"( encoding="csv")" : R"( encoding="base64")";
    if (!compression.empty()) head += " compression=" + xml::in_quotes(compression);
    return tiles.lines.empty() ? head + "/>" : concat(head, '>', between_tags(tiles, line_start), "</data>");
  }

  std::string_view step_ = root.children.empty() ? " " : indent_step(text);
};

}  // namespace

std::unique_ptr<Syntax> parse_xml(std::string_view text, Name file) {
  Result<Element> root = xml::parse(text, file);
  if (!root) throw content::Refusal{root.errors()};
  return std::make_unique<XmlSyntax>(text, file, *std::move(root));
}

}  // namespace orrery::edit::tiled
