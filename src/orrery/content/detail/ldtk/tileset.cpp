#include <algorithm>

#include "orrery/content/detail/broken_images.hpp"
#include "orrery/content/detail/engine_properties.hpp"
#include "orrery/content/detail/json.hpp"
#include "orrery/content/detail/ldtk/document.hpp"
#include "orrery/content/detail/ldtk/pieces.hpp"
#include "orrery/content/detail/slices.hpp"
#include "orrery/core/ascii.hpp"
#include "orrery/scene/image.hpp"

namespace orrery::content::ldtk {
namespace {

Node definition_called(const Document& document, const Document::Definitions& definitions, std::string_view kind,
                       std::string_view wanted) {
  std::vector<std::string_view> names;
  for (const auto& [uid, node] : definitions) {
    if (names.emplace_back(identifier_of(node)) == wanted) return node;
  }
  refuse(document.file, 0, concat("it has no ", kind, " called ", in_quotes(wanted), did_you_mean(wanted, names)));
}

/// It has no image for LDtk's own icons, which are not in the project.
Picture whole_picture(const Content& content, const Node& tileset) {
  const Node path = tileset["relPath"];
  if (path.text().empty() || tileset["embedAtlas"]) return {};
  const Name image = linked_file(content, path, "image");
  const Int2 noted{tileset["pxWid"].int32(0, limits::image_side), tileset["pxHei"].int32(0, limits::image_side)};
  return {image, {{}, linked_image_size_or(content, path, image, noted)}};
}

/// Unlike Tiled, LDtk counts a tile that the image's edge cuts short.
std::vector<TileInfo> slice(const Node& node, const Picture& whole) {
  const std::int32_t side = node["tileGridSize"].int32(1, limits::image_side);
  const std::int32_t padding = node["padding"].int32(0, limits::image_side, 0);
  const std::int32_t step = side + node["spacing"].int32(0, limits::image_side, 0);
  const auto count = [&](std::string_view cells, std::string_view pixels) {
    const std::int32_t inside = math::max(0, node[pixels].int32(0, limits::image_side) - 2 * padding);
    return node[cells].int32(0, limits::image_side, (inside + step - 1) / step);
  };
  const Int2 size{count("__cWid", "pxWid"), count("__cHei", "pxHei")};
  if (size.x * size.y > limits::tileset_tiles) {
    node.refuse(
        concat("it has ", size.x * size.y, " tiles, and the most is ", limits::tileset_tiles, "; check their size"));
  }
  std::vector<TileInfo> tiles;
  each_cell({{}, size}, [&](Int2 cell) {
    const Int2 corner{padding + cell.x * step, padding + cell.y * step};
    const IntBox area = IntBox{corner, corner + Int2{side, side}}.intersection(whole.area);
    tiles.push_back({.picture = area.empty() ? Picture{} : Picture{whole.image, area}});
  });
  return tiles;
}

void read_tile_data(const Node& node, std::vector<TileInfo>& tiles) {
  Budget budget = Budget::for_expansion(node.file());
  for (const Value& item : node["customData"].items()) {
    const Node entry = node.child(item);
    // Data outlives the tiles of an image that has shrunk.
    const auto index = static_cast<std::size_t>(entry["tileId"].integer(0, INT32_MAX));
    if (index >= tiles.size()) continue;
    const std::string_view text = entry["data"].text();
    const Result<Value> table =
        guarded(node.file(), [&] { return text.starts_with('{') ? parse_json(text, {}) : Value{}; });
    Value& properties = tiles[index].properties = table ? *table : Value{};
    budget.spend(bytes_of(properties), entry.line());
    for (Value& property : properties.items) property.line = entry.line();
    if (!properties.find("data")) properties.set("data", Value::of_text(std::string{text}));
  }
  for (const Value& item : node["enumTags"].items()) {
    const Node ids = node.child(item)["tileIds"];
    Value tag = Value::of_boolean(true);
    tag.key = node.child(item)["enumValueId"].text();
    for (const std::size_t index : numbers_of(ids, std::ranges::count(ids.text(), ','))) {
      if (index >= tiles.size()) continue;
      budget.spend(bytes_of(tag), ids.line());
      tiles[index].properties.kind = Value::Kind::table;
      tiles[index].properties.items.push_back(tag);
      if (tiles[index].class_name.empty()) tiles[index].class_name = tag.key;
    }
  }
  for (TileInfo& tile : tiles) read_surface(node, tile);
}

/// What the name of an IntGrid value, group or layer says of being solid.
std::optional<bool> name_says_solid(std::string_view name) {
  const std::string word = ascii::lower_case(name);
  if (word == "solid" || word == "wall" || word == "walls" || names_collisions(word)) return true;
  if (word == "ladder" || word == "ladders" || word == "water" || word == "passable") return false;
  return std::nullopt;
}

std::int32_t value_of(const Node& value) { return value["value"].int32(1, limits::image_side); }

/// Value N is the tile of index N - 1, and is pixel N - 1 of the image of the same name.
Tileset values_of(const Node& layer, Name name) {
  std::map<std::int64_t, std::string_view> groups;
  for (const Value& item : layer["intGridValuesGroups"].items()) {
    groups.emplace(layer.child(item)["uid"].integer(0, INT32_MAX), layer.child(item)["identifier"].text());
  }
  Budget budget = Budget::for_expansion(layer.file());
  Tileset tileset{.fits_grid = true};
  for (const Value& item : layer["intGridValues"].items()) {
    const Node node = layer.child(item);
    const std::int32_t value = value_of(node);
    const std::string_view own = node["identifier"].text(), group = groups[node["groupUid"].integer(0, INT32_MAX, 0)];
    budget.spend(std::ssize(group), node.line());
    tileset.tiles.resize(math::max<std::size_t>(tileset.tiles.size(), value));
    TileInfo& tile = tileset.tiles[value - 1] = {.picture = {name, {{value - 1, 0}, {value, 1}}}, .class_name = own};
    tile.properties.set("value", Value::of_integer(value));
    if (!group.empty()) tile.properties.set("group", Value::of_text(std::string{group}));
    tile.one_way = means_one_way(own) || means_one_way(group);
    for (const std::string_view word : {identifier_of(layer), group, own})
      tile.solid = name_says_solid(word).value_or(tile.solid);
    tile.solid |= tile.one_way;
  }
  return tileset;
}

Node values_layer(const Content& content, Name name) {
  const Document& document = need(content.load<Document>(file_of(name)));
  return definition_called(document, document.layers, "layer", split_suffix(name, "values").value);
}

}  // namespace

Tileset load_tileset(const Content& content, Name name) {
  if (!split_suffix(name, "values").value.empty()) return values_of(values_layer(content, name), name);
  const Document& document = need(content.load<Document>(file_of(name)));
  const auto [whole_name, area] = split_suffix(name, "area");
  const std::string_view wanted = split_suffix(whole_name, "tileset").value;
  const std::string place = "tileset " + in_quotes(wanted);
  const Node node = definition_called(document, document.tilesets, "tileset", wanted).called(place);
  Picture picture = whole_picture(content, node);
  if (area.empty()) {
    Tileset tileset{slice(node, picture)};
    read_tile_data(node, tileset.tiles);
    return tileset;
  }
  const Value list = Value::of_text(concat(area, ','));
  const std::vector<std::int32_t> box = numbers_of(node.child(list).keyed("area"), 4);
  picture.area = picture.area.intersection({{box[0], box[1]}, {box[0] + box[2], box[1] + box[3]}});
  return {{{picture.area.empty() ? Picture{} : picture}}};
}

Image load_image(const Content& content, Name name) {
  const Node layer = values_layer(content, name);
  Image image{{1, 1}, {{}}};
  for (const Value& item : layer["intGridValues"].items()) {
    const std::int32_t value = value_of(layer.child(item));
    image.size.x = math::max(image.size.x, value);
    image.pixels.resize(image.size.x);
    image.pixels[value - 1] = read_color(layer.child(item)["color"]);
  }
  return image;
}

}  // namespace orrery::content::ldtk
