#include "edits.hpp"

#include <algorithm>
#include <array>
#include <regex>

#include "orrery/content/project.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/edit/map_file.hpp"
#include "orrery/edit/workspace.hpp"
#include "orrery/world/game.hpp"
#include "process.hpp"

namespace orrery::corpus {
namespace {

namespace fs = std::filesystem;
using namespace edit;

constexpr std::string_view added_name = "added by an edit", added_notes = "one & <two>\n\"é\"";

void expect(bool holds, const std::string& otherwise) {
  if (!holds) fail(otherwise);
}

/// A map as the importer loads it from the disk now.
struct Loaded {
  explicit Loaded(const fs::path& path) : project(*open_project(path)) {
    use_folder(game, project.folder);
    map = *game.content.load<TileMap>(project.start);
  }

  Project project;
  Game game{"corpus"};
  const TileMap* map;
};

/// The first tile of the map's tilesets, if they have any.
Tile any_tile(const Loaded& loaded) {
  for (const auto& [name, first_id] : loaded.map->tilesets) {
    const std::vector<TileInfo>& tiles = loaded.game.content.get<Tileset>(name).tiles;
    const auto found = std::ranges::find_if(tiles, [](const TileInfo& tile) { return !tile.picture.image.empty(); });
    if (found != tiles.end()) return {first_id + static_cast<std::uint32_t>(found - tiles.begin())};
  }
  return {};
}

/// The last cell that has a tile, or else the origin.
Int2 cell_to_change(const MapLayer& layer) {
  if (layer.chunks.empty()) return {};
  const auto& [place, tiles] = *layer.chunks.rbegin();
  auto index = static_cast<std::int32_t>(tiles.size()) - 1;
  while (!tiles[static_cast<std::size_t>(index)]) --index;
  return cells_of({place.second, place.first}).min + Int2{index % chunk_side, index / chunk_side};
}

std::string text_of(const Value& value) {
  std::string text = concat(value.key, '=', value.integer, ',', value.real, ',', value.text, '(');
  for (const Value& item : value.items) text += text_of(item);
  return text + ')';
}

/// All but its tiles, and the box around those.
std::string frame_of(const TileMap& map) {
  std::string text = concat(hash_value(map.grid), ' ', hash_value(map.objects), text_of(map.properties));
  for (const TilesetUse& use : map.tilesets) text += concat(' ', hash_value(use));
  for (const MapLayer& layer : map.layers)
    text += concat(hash_value(layer.style), layer.image.image, text_of(layer.properties));
  for (const auto& [id, properties] : map.object_properties) text += concat(id, text_of(properties));
  return text;
}

/// Whether the bytes that differ are one number, one `gid`, part of one run of Base64, or a first chunk.
bool differs_in_one_tile(std::string_view before, std::string_view after, bool may_add_chunk) {
  const Splices changes = difference(before, after);
  if (changes.empty()) return false;
  const auto& [at, count, text] = changes[0];
  const auto is_data = [](const std::string& part) {
    return part.find_first_of(",<>{}[]:\"") == std::string::npos ||
           std::regex_match(part, std::regex{" ?gid=\"[0-9]+\" ?"});
  };
  if (may_add_chunk && text.find_first_of("<{") != std::string::npos) return count < 400;
  return is_data(std::string{before.substr(at, count)}) && is_data(text);
}

Outcome export_with_tiled(const fs::path& map, const fs::path& to) {
  return run_program({"env", "QT_QPA_PLATFORM=offscreen", "tiled", "--export-map", "tmx", map, to});
}

/// The steps of one map's edits, which are undone and saved at the end.
class Edits {
 public:
  explicit Edits(const Project& project) : files_(project.folder), file_(project.start) {}
  Edits(const Edits&) = delete;
  Edits& operator=(const Edits&) = delete;

  SharedText text() { return *files_.read(file_); }
  MapFile map() { return *MapFile::parse(*text(), file_); }
  void apply(const Result<Splices>& edit) { files_.change("Edit", file_, *edit); }
  void save() {
    const Errors errors = files_.save();
    expect(errors.empty(), to_string(errors));
  }
  void undo_all() {
    while (files_.undo()) continue;
    save();
  }

 private:
  Workspace files_;
  Name file_;
};

/// Returns the id of an object that has `added_notes`, in the last layer.
std::uint32_t edit_in_every_way(Edits& edits, const TileMap& map) {
  std::vector<std::uint32_t> ids;
  for (const BundledEntity& entity : map.objects.entities) {
    for (const Any& any : entity.components) {
      if (const auto* object = any.as<MapObject>(); object && ids.size() < 3) ids.push_back(object->id);
    }
  }
  if (!ids.empty()) {
    const MapFile::Added copies = *edits.map().copy_objects(ids, {8, 8});
    edits.apply(copies.splices);
    edits.apply(edits.map().move_objects(std::array{ObjectMove{copies.ids[0], {1.5F, -2}, 30}}));
    edits.apply(edits.map().rename_object(copies.ids[0], "a copy"));
    edits.apply(edits.map().set_property({Owner::Kind::object, ids[0]}, "twin", Value::of_reference(copies.ids[0])));
    edits.apply(edits.map().remove_objects(std::span{ids}.last(1)));
  }
  if (!edits.map().is_infinite()) edits.apply(edits.map().grow(map.cells.max + Int2{2, 1}));
  edits.apply(edits.map().set_property({}, "mark", Value::of_real(0.5)));
  edits.apply(edits.map().set_property({}, "gone", Value::of_boolean(true)));
  edits.apply(edits.map().erase_property({}, "gone"));
  edits.apply(edits.map().add_layer(MapLayer::Kind::tiles, added_name));
  edits.apply(edits.map().add_layer(MapLayer::Kind::objects, added_name));
  const MapFile::Added added = *edits.map().add_objects(edits.map().layers().size() - 1,
                                                        std::array{NewObject{"Mark", std::string{added_name}, {4, 6}}});
  edits.apply(added.splices);
  edits.apply(edits.map().resize_object(added.ids[0], {8, 8}));
  edits.apply(
      edits.map().set_property({Owner::Kind::object, added.ids[0]}, "notes", Value::of_text(std::string{added_notes})));
  return added.ids[0];
}

void expect_every_edit(const TileMap& map, std::uint32_t object, TileAt painted, const std::string& reader) {
  const MapLayer& tiles = map.layers.at(map.layers.size() - 2);
  expect(tiles.style.name == added_name && tiles.style.visible && tiles.style.tint == Color{} &&
             static_cast<bool>(tiles.tile(painted.cell)),
         reader + " lacks the new tile layer");
  const auto found = map.object_properties.find(object);
  expect(found != map.object_properties.end() && found->second.find("notes") &&
             found->second.find("notes")->text == added_notes,
         reader + " lacks the new object");
  expect(map.properties.find("mark") && !map.properties.find("gone"), reader + " has the wrong properties");
}

}  // namespace

MapEdits::MapEdits(const fs::path& root, fs::path copy)
    : copy_(std::move(copy)),
      has_tiled_(run_program({"env", "QT_QPA_PLATFORM=offscreen", "tiled", "--version"}).status == 0) {
  // No link is kept, since a save would follow it, nor a folder's permissions, since it may be read-only.
  fs::create_directories(copy_);
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator{root, fs::directory_options::follow_directory_symlink}) {
    const fs::path to = copy_ / entry.path().lexically_relative(root);
    if (entry.is_directory()) fs::create_directory(to);
    if (!entry.is_regular_file()) continue;
    fs::copy_file(entry.path(), to);
    fs::permissions(to, fs::perms::owner_write, fs::perm_options::add);
  }
}

std::string MapEdits::fault(Name map) {
  try {
    check(map);
    return {};
  } catch (const std::exception& failure) {
    return failure.what();
  }
}

void MapEdits::check(Name map) {
  ++maps_;
  const fs::path path = copy_ / map.view(), exported = fs::path{path} += ".exported.tmx";
  const Loaded original{path};
  const bool tiled_reads_it = has_tiled_ && export_with_tiled(path, exported).status == 0;
  Edits edits{original.project};
  const SharedText first_text = edits.text();

  // A map with nothing to paint with, or on, gets that first.
  const fs::path spare = path.parent_path() / "spare.tsx";
  const auto add_tileset = [&] {
    Workspace beside{path.parent_path()};
    (void)write_png({{1, 1}, {Color{}}}, fs::path{spare}.replace_extension("png"));
    (void)beside.create("New", "spare.tsx",
                        R"(<tileset name="spare" tilewidth="1" tileheight="1" tilecount="1" columns="1">
<image source="spare.png" width="1" height="1"/></tileset>)");
    (void)beside.save();
    const auto first_id = original.map->tilesets.empty() ? 1 : original.map->tilesets.back().first_id + (1 << 18);
    edits.apply(
        edits.map().add_tileset({spare.lexically_relative(original.project.folder).generic_string(), first_id}));
    return Tile{first_id};
  };
  const bool has_tile = static_cast<bool>(any_tile(original));
  const Tile brush = has_tile ? any_tile(original) : add_tileset();
  const auto layer = static_cast<std::size_t>(
      std::ranges::find(original.map->layers, MapLayer::Kind::tiles, &MapLayer::kind) - original.map->layers.begin());
  if (layer == original.map->layers.size()) edits.apply(edits.map().add_layer(MapLayer::Kind::tiles, "tiles"));
  without_tileset_ += has_tile ? 0 : 1;
  without_layer_ += layer == original.map->layers.size() ? 1 : 0;
  edits.save();

  const Loaded before{path};
  const SharedText text = edits.text();
  std::vector<MapLayer> wanted = before.map->layers;
  const Int2 cell = cell_to_change(wanted[layer]);
  const Tile tile{brush.bits | (wanted[layer].tile(cell) == brush ? Tile::flip_x : 0)};
  const bool may_add_chunk = edits.map().is_infinite() && wanted[layer].chunks.empty();
  wanted[layer].chunks[{chunk_of(cell).y, chunk_of(cell).x}][index_in_chunk(cell)] = tile;
  edits.apply(edits.map().set_tiles(layer, std::array{TileAt{cell, tile}}));
  edits.save();

  const Loaded after{path};
  expect(std::ranges::equal(after.map->layers, wanted, {}, &MapLayer::chunks, &MapLayer::chunks),
         "its tiles are wrong");
  expect(frame_of(*after.map) == frame_of(*before.map), "more than its tiles changed");
  expect(differs_in_one_tile(*text, **Workspace{original.project.folder}.read(original.project.start), may_add_chunk),
         "bytes changed outside the tile's data");

  const std::uint32_t object = edit_in_every_way(edits, *after.map);
  const TileAt painted{edits.map().is_infinite() ? Int2{-40, 70} : after.map->cells.max,
                       has_tile ? add_tileset() : brush};
  edits.apply(edits.map().set_tiles(edits.map().layers().size() - 2, {&painted, 1}));
  edits.save();
  expect_every_edit(*Loaded{path}.map, object, painted, "the edited map");
  if (tiled_reads_it) {
    const Outcome outcome = export_with_tiled(path, exported);
    expect(outcome.status == 0, "Tiled does not open the edited map: " + outcome.errors);
    expect_every_edit(*Loaded{exported}.map, object, painted, "what Tiled reads");
    ++read_by_tiled_;
  }
  edits.undo_all();
  expect(**Workspace{original.project.folder}.read(original.project.start) == *first_text,
         "undoing does not restore it");
}

std::string MapEdits::summary() const {
  return concat(maps_, " maps were edited. ", without_layer_, " had no tile layer and ", without_tileset_,
                " no tileset, and were given one first. ",
                has_tiled_ ? concat("Tiled read back ", read_by_tiled_,
                                    "; it does not open the originals of any others that passed.")
                           : "Tiled is not installed, so it read none back.");
}

}  // namespace orrery::corpus
