#include "orrery/content/detail/tiled/map_objects.hpp"

#include <array>

#include "orrery/content/detail/tiled/object.hpp"

namespace orrery::content::tiled {
namespace {

Label read_label(const Node& text, Vec2 box) {
  constexpr std::array aligns{Align::start, Align::center, Align::end, Align::start};
  return {.text = text["text"].text(),
          .size = static_cast<float>(text["pixelsize"].number(1, limits::image_side, 16)),
          .color = read_color(text["color"]).value_or(Color::rgb(0)),
          .box = box,
          .horizontal = aligns[text["halign"].choice({"left", "center", "right", "justify"})],
          .vertical = aligns[text["valign"].choice({"top", "center", "bottom"})],
          .wraps = text["wrap"].boolean()};
}

class ObjectCompiler {
 public:
  ObjectCompiler(MapReading& reading, std::span<const ObjectLayer> layers)
      : reading_(reading),
        projection_(object_projection(reading.map.grid)),
        builder_(reading.content, reading.name, reading.map, reading.budget, reading.report,
                 [this](std::uint32_t id) { return ids_.contains(id); }) {
    for (const ObjectLayer& layer : layers) {
      for (const Value& object : layer.node["objects"].items()) {
        reading.report.attempt([&] { ids_.emplace(given_id(layer.node.child(object)), false); });
      }
    }
    for (const auto& [id, is_taken] : ids_) last_id_ = math::max(last_id_, id);
  }

  void add_layer(const ObjectLayer& layer) {
    const Node objects = layer.node["objects"];
    for (const Value& item : objects.items()) {
      reading_.report.attempt([&] { add_object(objects.child(item), reading_.map.layers[layer.index].style); });
    }
    builder_.end_layer(layer.node["draworder"].choice({"topdown", "index"}) == 0);
  }

  void finish() { builder_.finish(); }

 private:
  static std::uint32_t given_id(const Node& object) {
    return static_cast<std::uint32_t>(object["id"].integer(0, INT32_MAX, 0));
  }

  /// Merges and old maps leave objects with a shared id, or none. The first keeps it, and the rest get new ones.
  std::uint32_t unique_id(std::uint32_t given) {
    return given == 0 || std::exchange(ids_[given], true) ? ++last_id_ : given;
  }

  Value properties_of(const Object& object, std::string_view class_name, const TileInfo* tile) const {
    Value properties = reading_.properties.defaults_of(class_name);
    if (tile && !tile->properties.items.empty()) {
      reading_.budget.spend(bytes_of(tile->properties));
      properties.merge(tile->properties);
    }
    for (std::size_t i = object.sources().size(); i-- > 0;) {
      reading_.properties.apply(properties, object.sources()[i]["properties"]);
    }
    return properties;
  }

  /// What a tile object's picture fills, in its own coordinates.
  Box area_of(const Object& object, const PlacedTile& tile) const {
    const Vec2 natural = to_vec2(tile.info->picture.area.size());
    Vec2 size{object["width"].pixels(), object["height"].pixels()};
    size = {size.x == 0 ? natural.x : size.x, size.y == 0 ? natural.y : size.y};
    const Vec2 anchor = tile.tileset->object_anchor.value_or(
        Vec2{reading_.map.grid.orientation == Orientation::isometric ? 0.5F : 0, 1});
    Vec2 scale = size / natural;
    if (tile.tileset->keeps_aspect) scale.x = scale.y = math::min(scale.x, scale.y);
    const Vec2 fitted = tile.tileset->keeps_aspect ? natural * scale : size;
    return Box::at((size - fitted) / 2 - size * anchor + tile.tileset->offset * scale, fitted);
  }

  void add_look(PlacedObject& placed, const Object& object, const PlacedTile& tile, Vec2 parallax) const {
    const Vec2 size{object["width"].pixels(), object["height"].pixels()};
    placed.has_negative_size = math::min(size.x, size.y) < 0;
    if (tile.info) {
      const Box area = area_of(object, tile);
      placed.tiles = {{.tileset = tile.tileset_name, .tile = tile.tile, .area = area, .parallax = parallax}};
      placed.outline = outline_of(area);
      placed.has_tile_shapes = !tile.info->shapes.empty();
    } else if (const Node text = object["text"]) {
      placed.label = read_label(text, size);
      placed.outline = outline_of({{}, size});
    } else {
      placed.outline = object.outline(projection_);
    }
  }

  void add_object(const Node& unnamed, const LayerStyle& style) {
    const std::uint32_t given = given_id(unnamed), id = unique_id(given);
    const std::string_view own_name = unnamed["name"].text();
    const std::string place = concat("object ", given, own_name.empty() ? "" : ' ' + in_quotes(own_name));
    const Node node = unnamed.called(place);

    const Object object{reading_.content, node, reading_.budget};
    PlacedTile tile = object.tile(reading_.tilesets);
    tile.tile = on_grid(tile.tile, reading_.map.grid);
    const std::string_view class_name =
        object.class_name().empty() && tile.info ? tile.info->class_name.view() : object.class_name();
    PlacedObject placed{node,
                        id,
                        class_name,
                        object["name"].text(),
                        properties_of(object, class_name, tile.info),
                        object.transform(projection_)};
    add_look(placed, object, tile, style.parallax);
    placed.opacity = object["visible"].boolean(true) ? static_cast<float>(object["opacity"].number(0, 1, 1)) : 0;
    builder_.add(std::move(placed), style);
  }

  MapReading& reading_;
  Affine projection_;
  ObjectBuilder builder_;
  /// Every id in the file, and whether an object has taken it.
  std::unordered_map<std::uint32_t, bool> ids_;
  std::uint32_t last_id_ = 0;
};

}  // namespace

void compile_objects(MapReading& reading, std::span<const ObjectLayer> layers) {
  ObjectCompiler compiler{reading, layers};
  for (const ObjectLayer& layer : layers) reading.report.attempt([&] { compiler.add_layer(layer); });
  if (reading.report.errors().empty()) compiler.finish();
}

}  // namespace orrery::content::tiled
