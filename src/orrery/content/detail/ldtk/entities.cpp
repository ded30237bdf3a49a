#include "orrery/content/detail/ldtk/entities.hpp"

#include <algorithm>
#include <unordered_set>

#include "orrery/content/detail/engine_properties.hpp"
#include "orrery/content/detail/ldtk/entity_look.hpp"
#include "orrery/content/detail/object_builder.hpp"
#include "orrery/core/ascii.hpp"
#include "orrery/physics/body.hpp"

namespace orrery::content::ldtk {
namespace {

/// An entity keeps its iid through any edit, and so its id.
std::uint32_t id_of(std::string_view iid) { return static_cast<std::uint32_t>(hash_text(iid) % INT32_MAX) + 1; }

/// LDtk allows no dots in a name, so "Collider_size_x" is written for "Collider.size.x". A name that is nowhere near a
/// field of a component stays as it is.
std::string with_dots(const Game& game, std::string_view name) {
  const std::size_t end = name.find('_');
  const TypeInfo* type = end == name.npos ? nullptr : settable_component(game, name.substr(0, end));
  if (!type) return std::string{name};
  std::string path{name.substr(0, end)};
  for (std::string_view rest = name.substr(end + 1); !type->member(rest);) {
    std::vector<std::string_view> fields;
    const MemberInfo* outer = nullptr;
    for (const MemberInfo& member : type->members) {
      if (rest.starts_with(concat(fields.emplace_back(member.name), '_')) && member.type) outer = &member;
    }
    if (!outer) return did_you_mean(rest, fields).empty() ? std::string{name} : concat(path, '.', rest);
    path += concat('.', outer->name);
    rest = name.substr(path.size() + 1);
    type = outer->type;
  }
  return concat(path, '.', name.substr(path.size() + 1));
}

class EntityCompiler {
 public:
  EntityCompiler(const Content& content, const Document& document, Name name, TileMap& map, Report& report)
      : game_(*Library::of(content).game),
        document_(document),
        name_(name),
        map_(map),
        report_(report),
        expansion_(Budget::for_expansion(document.file)),
        builder_(content, name, map, expansion_, report, [this](std::uint32_t id) { return taken_.contains(id); }) {}

  /// Two iids of one hash are parted in their own order, so no other edit changes which is which.
  void number(std::span<const EntityLayer> layers) {
    for (const EntityLayer& layer : layers) {
      for (const Value& item : layer.node["entityInstances"].items()) {
        const Node iid = layer.node.child(item)["iid"];
        if (iid.text().empty() || !ids_.emplace(iid.text(), 0).second) iid.expected("an iid that no other entity has");
      }
    }
    for (auto& [iid, id] : ids_) {
      for (id = id_of(iid); !taken_.insert(id).second;) id = id % INT32_MAX + 1;
    }
  }

  void add(const EntityLayer& layer) {
    for (const Value& item : layer.node["entityInstances"].items()) {
      report_.attempt([&] { add_entity(layer.node.child(item), layer); });
    }
    builder_.end_layer(false);
  }

  void finish() {
    if (report_.errors().empty()) builder_.finish();
  }

  /// How the cells of a Point field become pixels.
  struct Cells {
    float size = 1;
    Vec2 origin;
  };

  Value fields_of(const Node& owner, const Cells& cells) const {
    Value table = Value::of_table();
    for (const Value& item : owner["fieldInstances"].items()) {
      const Node field = owner.child(item);
      const std::string_view name = field["__identifier"].text(), type = field["__type"].text();
      const Node given = field["__value"].keyed(name);
      Value value;
      if (type.starts_with("Array<")) {
        value = Value::of_list();
        const std::string_view inner = type.substr(6, type.size() - 7);
        for (const Value& part : given.items()) value.items.push_back(value_of(given.child(part), inner, cells));
      } else if (given) {
        value = value_of(given, type, cells);
      }
      value.key = with_dots(game_, name);
      // An unset field adds no component.
      if (value.kind != Value::Kind::none) table.items.push_back(std::move(value));
    }
    return table;
  }

 private:
  Value value_of(const Node& node, std::string_view type, const Cells& cells) const {
    if (node.is(Value::Kind::none)) return {};
    if (type == "Int") return Value::of_integer(node.integer(INT32_MIN, INT32_MAX));
    if (type == "Float") return Value::of_real(node.number(-1e30, 1e30));
    if (type == "Bool") return Value::of_boolean(node.boolean());
    if (type == "Color") return Value::of_text(read_color(node).to_hex());
    if (type == "EntityRef") return reference_to(node);
    if (type == "Tile") return tile_of(node);
    if (type == "FilePath") return node.text().empty() ? Value{} : file_at(node);
    if (type != "Point") return Value::of_text(std::string{node.text()});
    const Vec2 point = Vec2{node["cx"].pixels() + 0.5F, node["cy"].pixels() + 0.5F} * cells.size - cells.origin;
    return Value::of_list({Value::of_real(point.x), Value::of_real(point.y)});
  }

  Value file_at(const Node& path) const {
    return Value::of_text(std::string{resolve(document_.file, path.text()).view()});
  }

  Value tile_of(const Node& node) const {
    const Node path = definition(document_.tilesets, node["tilesetUid"], "tileset")["relPath"];
    const IntBox area = read_tile_area(node);
    Value tile;
    tile.set("image", path.text().empty() ? Value{} : file_at(path));
    tile.set("x", Value::of_integer(area.min.x));
    tile.set("y", Value::of_integer(area.min.y));
    tile.set("width", Value::of_integer(area.size().x));
    tile.set("height", Value::of_integer(area.size().y));
    return tile;
  }

  Value reference_to(const Node& node) const {
    const std::string_view iid = node["entityIid"].text();
    if (const auto own = ids_.find(iid); own != ids_.end()) return Value::of_reference(own->second);
    const auto level = document_.level_by_iid.find(node["levelIid"].text());
    if (level == document_.level_by_iid.end() || document_.levels[level->second].map == name_) {
      node.refuse(concat("it refers to the entity ", in_quotes(iid), ", which is gone; choose another, or clear it"));
    }
    Value reference = Value::of_reference(id_of(iid));
    reference.text = document_.levels[level->second].map.view();
    return reference;
  }

  void add_entity(const Node& unnamed, const EntityLayer& layer) {
    const Int2 at = pair_of(unnamed["px"]);
    const std::string_view class_name = unnamed["__identifier"].text();
    const std::string place = concat("level ", in_quotes(split_suffix(name_, "level").value), ", entity ",
                                     in_quotes(class_name), " at ", at.x, ", ", at.y);
    const Node node = unnamed.called(place), pivots = node["__pivot"];
    const Node defined = definition(document_.entities, node["defUid"], "entity");
    if (pivots.items().size() != 2) pivots.expected("[x, y]");
    const Vec2 pivot{static_cast<float>(pivots.child(pivots.items()[0]).number(-16, 16)),
                     static_cast<float>(pivots.child(pivots.items()[1]).number(-16, 16))};
    const Int2 size{node["width"].int32(0, limits::pixel_coordinate),
                    node["height"].int32(0, limits::pixel_coordinate)};

    PlacedObject object{
        .node = node,
        .id = ids_.at(node["iid"].text()),
        .class_name = class_name,
        .properties = fields_of(node, {layer.node["__gridSize"].pixels(1), to_vec2(at)}),
        .at = {to_vec2(at)},
        .outline = outline_of(Box::at(-pivot * to_vec2(size), to_vec2(size)),
                              defined["renderMode"].text() == "Ellipse" ? Outline::Form::ellipse : Outline::Form::box),
        .tiles = pieces_of(document_, node, defined, size, pivot)};
    for (TileSprite& piece : object.tiles) piece.parallax = layer.style.parallax;
    // Tags are the artist's own words, so one that happens to name a field sets nothing.
    Value other_tags = Value::of_table();
    for (const Value& tag : node["__tags"].items()) {
      const std::string key{node.child(tag).text()};
      expansion_.spend(std::ssize(object.properties.items) + std::ssize(other_tags.items), node.line());
      const TypeInfo* component = settable_component(game_, key);
      const bool counts = component ? component->members.empty() || component == &type_of<Body>()
                                    : key != "layer" && is_engine_property(key);
      if (!object.properties.find(key)) (counts ? object.properties : other_tags).set(key, Value::of_boolean(true));
    }
    std::string name;
    for (const Value& field : object.properties.items) {
      if (field.kind == Value::Kind::text && ascii::lower_case(field.key) == "name") name = field.text;
    }
    object.name = name;
    const std::uint32_t id = object.id;
    builder_.add(std::move(object), layer.style);
    if (!other_tags.items.empty()) map_.object_properties[id].merge(other_tags);
  }

  const Game& game_;
  const Document& document_;
  Name name_;
  TileMap& map_;
  Report& report_;
  Budget expansion_;
  std::map<std::string_view, std::uint32_t> ids_;
  std::unordered_set<std::uint32_t> taken_;
  ObjectBuilder builder_;
};

}  // namespace

void compile_entities(const Content& content, const Document& document, Name name, const Node& level,
                      std::span<const EntityLayer> layers, TileMap& map, Report& report) {
  EntityCompiler compiler{content, document, name, map, report};
  compiler.number(layers);
  const float grid = Node{*document.root, document.file}["defaultGridSize"].pixels(16);
  report.attempt([&] { map.properties = compiler.fields_of(level, {grid}); });
  for (const EntityLayer& layer : layers) compiler.add(layer);
  compiler.finish();
}

}  // namespace orrery::content::ldtk
