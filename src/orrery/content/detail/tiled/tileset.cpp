#include "orrery/content/detail/tiled/tileset.hpp"

#include "orrery/content/detail/broken_images.hpp"
#include "orrery/content/detail/slices.hpp"
#include "orrery/content/detail/tiled/document.hpp"
#include "orrery/content/detail/tiled/object.hpp"
#include "orrery/content/detail/tiled/property_values.hpp"
#include "orrery/content/detail/tiled/tile_data.hpp"
#include "orrery/physics/detail/pieces.hpp"

namespace orrery::content::tiled {
namespace {

/// The item of a list that a name's suffix gives the index of.
Node item_at(const Node& list, std::string_view index) {
  const Value number = Value::of_text(std::string{index});
  return list.child(list.items()[list.child(number).integer(0, std::ssize(list.items()) - 1)]);
}

/// Old JSON keeps tiles in tables, by id.
std::span<const Value> members_of(const Node& tiles) {
  return tiles.is(Value::Kind::table) ? tiles.entries() : tiles.items();
}

class TilesetReader {
 public:
  TilesetReader(const Content& content, const Node& root)
      : content_(content),
        root_(root),
        budget_(Budget::for_expansion(root.file())),
        properties_{types_for(content, root.file()), budget_} {}

  Tileset read() {
    tileset_.offset = {root_["tileoffset"]["x"].pixels(), root_["tileoffset"]["y"].pixels()};
    tileset_.fits_grid = root_["tilerendersize"].choice({"tile", "grid"}) == 1;
    tileset_.keeps_aspect = root_["fillmode"].choice({"stretch", "preserve-aspect-fit"}) == 1;
    report_.attempt([&] { tileset_.properties = properties_.of(root_, root_["class"].text()); });
    const bool has_image = report_.attempt([&] { slice_image(); });
    for_each_tile(root_["tiles"], [&](const Node& node, TileInfo& tile) { read_tile(node, tile); });
    for_each_tile(root_["tileproperties"], [&](const Node& node, TileInfo& tile) {
      tile.properties.kind = Value::Kind::table;
      properties_.apply(tile.properties, node);
      read_surface(node, tile);
    });
    // A frame may be a later tile of a collection, so these come once all have their pictures.
    if (has_image && report_.errors().empty()) {
      for_each_tile(root_["tiles"], [&](const Node& node, TileInfo& tile) { read_animation(node["animation"], tile); });
    }
    report_.finish();
    return std::move(tileset_);
  }

 private:
  void slice_image() {
    const Picture whole = read_picture(content_, root_);
    if (whole.image.empty()) return;
    const Int2 size{root_["tilewidth"].int32(1, limits::image_side), root_["tileheight"].int32(1, limits::image_side)};
    const std::vector<IntBox> areas = slice_grid(root_, whole.area.max, size, limits::tileset_tiles);
    tileset_.tiles.reserve(areas.size());
    for (const IntBox area : areas) tileset_.tiles.push_back({.picture = {whole.image, area}});
  }

  template <class Visit>
  void for_each_tile(const Node& tiles, Visit visit) {
    for (const Value& item : members_of(tiles)) {
      report_.attempt([&] {
        const Node node = tiles.child(item);
        const Value key = Value::of_text(item.key);
        const Node id = item.key.empty() ? node["id"] : node.child(key);
        const auto index = static_cast<std::size_t>(id.integer(0, limits::tileset_tiles - 1));
        if (index >= tileset_.tiles.size()) tileset_.tiles.resize(index + 1);
        const std::string place = concat(root_.place(), root_.place().empty() ? "" : ", ", "tile ", index);
        visit(node.called(place), tileset_.tiles[index]);
      });
    }
  }

  void read_tile(const Node& node, TileInfo& tile) {
    if (const Picture whole = read_picture(content_, node); !whole.image.empty()) {
      const Int2 corner{node["x"].int32(0, limits::image_side, 0), node["y"].int32(0, limits::image_side, 0)};
      const Int2 size{node["width"].int32(0, limits::image_side, 0), node["height"].int32(0, limits::image_side, 0)};
      tile.picture = {whole.image, {corner, size == Int2{} ? whole.area.max : corner + size}};
      check_within(node, tile.picture.area, whole.area.max);
    }
    tile.class_name = class_of(node);
    tile.properties = properties_.of(node, class_of(node));
    read_surface(node, tile);
    read_shapes(node["objectgroup"], tile);
  }

  /// An isometric tileset's shapes are drawn on one cell of its own grid, at the foot of the picture.
  Affine shape_projection(const TileInfo& tile) const {
    const Node grid = root_["grid"];
    if (grid["orientation"].choice({"orthogonal", "isometric"}) == 0) return {};
    const Int2 cell{grid["width"].int32(1, limits::image_side), grid["height"].int32(1, limits::image_side)};
    Affine projection = object_projection({.tile_size = cell, .orientation = Orientation::isometric, .rows = 1});
    projection.origin.y += static_cast<float>(tile.picture.area.size().y - cell.y);
    return projection;
  }

  void read_shapes(const Node& group, TileInfo& tile) {
    const Node objects = group["objects"];
    for (const Value& item : objects.items()) {
      const Affine projection = shape_projection(tile);
      const Object object{content_, objects.child(item), budget_};
      Outline shape = object.outline(projection);
      if (shape.form == Outline::Form::point) continue;
      if (const std::string fault = detail::fault_of(shape); !fault.empty())
        objects.child(item).refuse("a collision shape " + fault);
      const Transform transform = object.transform(projection);
      for (Vec2& point : shape.points) point = transform * point;
      tile.shapes.push_back(std::move(shape));
    }
  }

  void read_animation(const Node& frames, TileInfo& tile) const {
    for (const Value& item : frames.items()) {
      const Node frame = frames.child(item), id = frame["tileid"];
      const auto index = static_cast<std::uint32_t>(id.integer(0, std::ssize(tileset_.tiles) - 1));
      if (tileset_.tiles[index].picture.image.empty()) {
        id.refuse(concat("its animation shows tile ", index, ", which the tileset lacks; remove that frame"));
      }
      tile.animation.push_back({index, static_cast<std::uint32_t>(frame["duration"].integer(0, INT32_MAX))});
    }
  }

  const Content& content_;
  Node root_;
  Budget budget_;
  PropertyValues properties_;
  Report report_;
  Tileset tileset_;
};

/// What Tiled noted of an image, to go by if that is broken. It may be out of date, which a single tile's could not
/// bear, since its size places its shapes and objects.
Int2 noted_size(const Node& owner) {
  if (!owner["tilewidth"] && owner["type"].text() != "imagelayer") return {};
  const Int2 noted{owner["imagewidth"].int32(0, INT32_MAX, 0), owner["imageheight"].int32(0, INT32_MAX, 0)};
  return noted.x <= limits::image_side && noted.y <= limits::image_side ? noted : Int2{};
}

Tileset read_tileset(const Content& content, const Node& root) {
  const std::size_t alignment = root["objectalignment"].choice(
      {"unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"});
  Tileset tileset = TilesetReader{content, root}.read();
  if (const auto cell = static_cast<std::int32_t>(alignment) - 1; cell >= 0)
    tileset.object_anchor = to_vec2({cell % 3, cell / 3}) / 2;
  return tileset;
}

Node embedded_tileset(const Content& content, const Node& tilesets, Name name) {
  const auto& places = need(content.load<Embedded>(tilesets.file())).tileset_places;
  const auto place = places.find(name);
  if (place == places.end() || place->second >= tilesets.items().size()) {
    tilesets.refuse(concat("it holds no tileset called ", in_quotes(split_suffix(name, "tileset").value)));
  }
  return tilesets.child(tilesets.items()[place->second]);
}

}  // namespace

std::vector<Name> embedded_names(const Node& tilesets) {
  std::vector<Name> names;
  std::unordered_set<std::string_view> taken;
  for (const Value& tileset : tilesets.items()) {
    const Value* own = tileset.find("name");
    const bool will_do =
        own && !own->text.empty() && own->text.find('#') == std::string::npos && taken.insert(own->text).second;
    names.emplace_back(concat(tilesets.file(), "#tileset=", will_do ? own->text : concat('#', names.size())));
  }
  return names;
}

Embedded load_embedded(const Content& content, Name file) {
  const std::shared_ptr<const Value> document = open_document(content, file);
  Embedded embedded;
  if (const Value* images = document->find("embedded images")) embedded.images = *images;
  const Node root{*document, file};
  if (!root["tilesets"]) return embedded;
  for (const Name name : embedded_names(root["tilesets"]))
    embedded.tileset_places.emplace(name, embedded.tileset_places.size());
  return embedded;
}

Tileset load_tileset(const Content& content, Name name) {
  const auto [file, index] = split_suffix(name, "tileset");
  const std::shared_ptr<const Value> document = open_document(content, file, index.empty() ? "tileset" : "");
  const Node root{*document, file};
  if (index.empty()) return read_tileset(content, root);
  const Node embedded = root["tileset"] ? root["tileset"] : embedded_tileset(content, root["tilesets"], name);
  const std::string place = "tileset " + in_quotes(embedded["name"].text());
  return read_tileset(content, embedded.called(place));
}

Picture read_picture(const Content& content, const Node& owner) {
  const Node path = owner["image"];
  if (path.text().empty()) return {};
  Name image =
      path.text().starts_with("#image=") ? Name{concat(path.file(), path.text())} : linked_file(content, path, "image");
  const Int2 size = content.load<ImageSize>(image) ? linked_image_size(content, path, image)
                                                   : linked_image_size_or(content, path, image, noted_size(owner));
  if (std::optional<Color> key = read_color(owner["transparentcolor"])) {
    key->a = 255;
    image = concat(image, "#trans=", key->to_hex().substr(1));
  }
  return {image, {{}, size}};
}

std::string embedded_image(const Content& content, Name file, std::string_view index) {
  return decode_base64(item_at(Node{need(content.load<Embedded>(file)).images, file}, index));
}

}  // namespace orrery::content::tiled
