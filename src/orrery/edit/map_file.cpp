#include "orrery/edit/map_file.hpp"

#include <algorithm>

#include "orrery/edit/detail/tiled/document.hpp"

namespace orrery::edit {
namespace {

using tiled::Document;
using tiled::Element;
using tiled::Part;
using tiled::Record;

/// Runs an edit, and turns what it refuses into errors.
template <class Edit, class... Arguments>
auto attempt(const Document& map, Edit edit, const Arguments&... arguments) {
  return content::guarded(map.syntax->file, [&] { return edit(map, arguments...); });
}

const Element& element_of(const Document& map, Owner owner) {
  if (owner.kind == Owner::Kind::map) return map.syntax->root;
  return owner.kind == Owner::Kind::layer ? *map.layer(owner.which).element : *map.object(owner.which).element;
}

Splices layer_added(const Document& map, MapLayer::Kind kind, std::string_view name, const Value& properties) {
  if (kind == MapLayer::Kind::image) map.refuse("only tile and object layers can be added");
  if (std::ssize(map.layers) >= content::limits::map_layers) {
    map.refuse(concat("a map can have at most ", content::limits::map_layers, " layers"));
  }
  Record layer{"objectgroup",
               {{"id", Value::of_integer(map.next_layer_id)}, {"name", map.checked_text(name)}},
               property_records(map, properties)};
  if (kind == MapLayer::Kind::tiles) {
    layer.tag = "layer";
    layer.fields.push_back({"width", Value::of_integer(map.size.x)});
    layer.fields.push_back({"height", Value::of_integer(map.size.y)});
    layer.tiles = empty_tiles(map);
  }
  Splices out;
  map.syntax->set(out, map.syntax->root, {{"nextlayerid", Value::of_integer(map.next_layer_id + 1)}});
  out.push_back(map.syntax->insert(map.syntax->root, Part::layers, {&layer, 1}));
  return out;
}

Splices tileset_added(const Document& map, TilesetUse tileset) {
  const tiled::Syntax& syntax = *map.syntax;
  if (tileset.tileset.empty() || tileset.tileset.view().find("#tileset=") != std::string_view::npos) {
    map.refuse("only a tileset with a file of its own can be added; export it from its map in Tiled");
  }
  double highest = 0;
  for (const Element* use : syntax.items(syntax.root, Part::tilesets)) {
    highest = std::max({highest, 1.0, map.number(*use, "firstgid")});
  }
  if (tileset.first_id <= highest || tileset.first_id > Tile::id_mask) {
    map.refuse(concat("the first id of ", tileset.tileset, " must be from ", highest + 1, " to ", Tile::id_mask));
  }
  const Record use{"tileset",
                   {{"firstgid", Value::of_integer(tileset.first_id)},
                    {"source", map.checked_text(path_to(map, tileset.tileset.view()))}}};
  return {syntax.insert(syntax.root, Part::tilesets, {&use, 1})};
}

Splices object_renamed(const Document& map, std::uint32_t id, std::string_view name) {
  Splices out;
  map.syntax->set(out, *map.object(id).element, {{"name", map.checked_text(name)}});
  return out;
}

}  // namespace

Result<MapFile> MapFile::parse(std::string_view text, Name file, const Content* content) {
  return content::guarded(file, [&] { return MapFile{std::make_shared<const Document>(text, file, content)}; });
}

std::string MapFile::blank(Int2 cells, Int2 tile_size) {
  return concat(R"(<?xml version="1.0" encoding="UTF-8"?>)", '\n',
                R"(<map version="1.10" orientation="orthogonal" renderorder="right-down" width=")", cells.x,
                R"(" height=")", cells.y, R"(" tilewidth=")", tile_size.x, R"(" tileheight=")", tile_size.y,
                R"(" infinite="0" nextlayerid="1" nextobjectid="1">)", "\n</map>\n");
}

const std::vector<MapFile::Layer>& MapFile::layers() const { return map_->summaries; }
Int2 MapFile::size() const { return map_->size; }
bool MapFile::is_infinite() const { return map_->is_infinite; }

Result<Splices> MapFile::set_tiles(std::size_t layer, std::span<const TileAt> tiles) const {
  return attempt(*map_, tiled::set_tiles, layer, tiles);
}
Result<Splices> MapFile::grow(Int2 cells) const { return attempt(*map_, tiled::grow, cells); }
Result<Splices> MapFile::add_layer(MapLayer::Kind kind, std::string_view name, const Value& properties) const {
  return attempt(*map_, layer_added, kind, name, properties);
}
Result<Splices> MapFile::add_tileset(TilesetUse tileset) const { return attempt(*map_, tileset_added, tileset); }

Result<MapFile::Added> MapFile::add_objects(std::size_t layer, std::span<const NewObject> objects) const {
  return attempt(*map_, tiled::add_objects, layer, objects);
}
Result<MapFile::Added> MapFile::copy_objects(std::span<const std::uint32_t> ids, Vec2 by) const {
  return attempt(*map_, tiled::copy_objects, ids, by);
}
Result<Splices> MapFile::remove_objects(std::span<const std::uint32_t> ids) const {
  return attempt(*map_, tiled::remove_objects, ids);
}
Result<Splices> MapFile::move_objects(std::span<const ObjectMove> moves) const {
  return attempt(*map_, tiled::move_objects, moves);
}
Result<Splices> MapFile::resize_object(std::uint32_t id, Vec2 size) const {
  return attempt(*map_, tiled::resize_object, id, size);
}
Result<Splices> MapFile::rename_object(std::uint32_t id, std::string_view name) const {
  return attempt(*map_, object_renamed, id, name);
}

Result<Value> MapFile::properties(Owner owner) const {
  return attempt(*map_, [&](const Document& map) { return properties_of(map, element_of(map, owner)); });
}
Result<Splices> MapFile::set_property(Owner owner, std::string_view name, const Value& value) const {
  return attempt(*map_,
                 [&](const Document& map) { return tiled::set_property(map, element_of(map, owner), name, value); });
}
Result<Splices> MapFile::erase_property(Owner owner, std::string_view name) const {
  return attempt(*map_, [&](const Document& map) { return tiled::erase_property(map, element_of(map, owner), name); });
}

std::optional<std::uint32_t> MapFile::object_on_line(int line) const {
  const std::string_view text = map_->syntax->text;
  std::size_t start = 0;
  for (int at = 1; at < line && start != text.npos; ++at) {
    start = text.find('\n', start);
    start += start == text.npos ? 0 : 1;
  }
  if (line < 1 || start == text.npos) return std::nullopt;
  // One that starts on the line comes before one that ends there.
  const std::vector<Document::Object>& objects = map_->objects;
  const auto next =
      std::ranges::lower_bound(objects, start, {}, [](const auto& object) { return object.element->begin; });
  if (next != objects.end() && next->element->begin < text.find('\n', start)) return next->id;
  if (next != objects.begin() && (next - 1)->element->end > start) return (next - 1)->id;
  return std::nullopt;
}

}  // namespace orrery::edit
