#include "level_file.hpp"

#include <algorithm>
#include <filesystem>

namespace crates {
namespace {

namespace fs = std::filesystem;

constexpr const char* tileset = "maps/ground.tsx";

Errors write_text(const fs::path& path, std::string_view text) {
  std::error_code ignored;  // The write says what is wrong.
  fs::create_directories(path.parent_path(), ignored);
  return write_file(path.string(), std::as_bytes(std::span{text}));
}

bool exists(const std::string& folder, Name file) {
  std::error_code ignored;
  return fs::exists(fs::path{folder} / file.view(), ignored);
}

/// With the tileset beside them, the maps open in Tiled.
Errors furnish(const Game& game, const std::string& folder) {
  for (const char* file : {tileset, "art/ground.png"}) {
    if (exists(folder, file)) continue;
    const Result<const FileBytes*> own = game.content.load<FileBytes>(file);
    if (Errors errors = own ? write_text(fs::path{folder} / file, (*own)->bytes) : own.errors(); !errors.empty())
      return errors;
  }
  return {};
}

edit::NewObject object_for(const Thing& thing) {
  const KindInfo& info = info_of(thing.kind);
  return {.class_name = std::string{info.name},
          .position = thing.place() * (info.size / -2),
          .size = info.size,
          .degrees = static_cast<float>(thing.turn) * turn_step};
}

std::vector<edit::TileAt> tiles_between(const Terrain& before, const Terrain& after, std::uint32_t first_tile) {
  std::vector<edit::TileAt> tiles;
  each_cell(Terrain::cells, [&](Int2 cell) {
    const std::optional<std::uint16_t> tile = after.tile_at(cell);
    if (tile != before.tile_at(cell)) tiles.push_back({cell, {tile ? first_tile + *tile : 0}});
  });
  return tiles;
}

std::string text_of(Name map, const Design& design, const std::string& code) {
  std::string text = edit::MapFile::blank(cell_count, {40, 40});
  const auto apply = [&](const auto& make) { text = edit::spliced(text, *make(*edit::MapFile::parse(text, map))); };
  const auto set = [&](const char* name, const Value& value) {
    apply([&](const edit::MapFile& file) { return file.set_property({}, name, value); });
  };
  std::vector<edit::NewObject> objects;
  for (const Thing& thing : design.things) objects.push_back(object_for(thing));
  const std::vector<edit::TileAt> tiles = tiles_between({}, Terrain{design.patches}, 1);
  apply([&](const edit::MapFile& file) { return file.add_tileset({tileset, 1}); });
  apply([&](const edit::MapFile& file) { return file.add_layer(MapLayer::Kind::tiles, "ground"); });
  apply([&](const edit::MapFile& file) { return file.add_layer(MapLayer::Kind::objects, "things"); });
  apply([&](const edit::MapFile& file) { return file.set_tiles(0, tiles); });
  apply([&](const edit::MapFile& file) { return std::optional{file.add_objects(1, objects)->splices}; });
  set("title", Value::of_text(std::string{design.title.view()}));
  if (design.par > 0) set("par", Value::of_integer(design.par));
  if (!code.empty()) set("code", Value::of_text(code));
  return text;
}

Result<Name> write_level(const Game& game, const std::string& folder, Name map, const Design& design,
                         const std::string& code) {
  Errors errors = furnish(game, folder);
  if (errors.empty() && !exists(folder, map))
    errors = write_text(fs::path{folder} / map.view(), text_of(map, design, code));
  return errors.empty() ? Result<Name>{map} : errors;
}

template <class T>
const T* find_in(const BundledEntity& entity) {
  for (const Any& component : entity.components) {
    if (component.as<T>()) return component.as<T>();
  }
  return nullptr;
}

std::optional<Kind> kind_called(Name name) {
  for (const MemberInfo& kind : type_of<Kind>().members) {
    if (kind.name == name.view()) return static_cast<Kind>(kind.value);
  }
  return std::nullopt;
}

float degrees_of(const Transform& at) { return at.rotation.radians() * 180 / math::pi; }

}  // namespace

std::vector<Name> LevelFile::all_in(const std::string& folder) {
  std::vector<std::pair<fs::file_time_type, std::string>> found;
  std::error_code error, ignored;
  for (fs::directory_iterator at{fs::path{folder} / "maps", error}, end; !error && at != end; at.increment(error)) {
    const std::string name = at->path().filename().string();
    if (name.ends_with(".tmx") && !name.starts_with('.')) found.emplace_back(at->last_write_time(ignored), name);
  }
  std::ranges::sort(found, std::greater{});
  std::vector<Name> maps;
  maps.reserve(found.size());
  for (const auto& [time, name] : found) maps.emplace_back("maps/" + name);
  return maps;
}

Result<Name> LevelFile::make(const Game& game, const std::string& folder) {
  int number = 1;
  while (exists(folder, concat("maps/mine-", number, ".tmx"))) ++number;
  return write_level(game, folder, concat("maps/mine-", number, ".tmx"), {concat("Level ", number)}, "");
}

Result<Name> LevelFile::keep(const Game& game, const std::string& folder, const Design& design,
                             const std::string& code) {
  return write_level(game, folder, concat("maps/imported-", hash_value(design), ".tmx"), design, code);
}

LevelFile::LevelFile(const std::string& folder, Name map) : folder_(folder), map_(map), files_(folder) { load(); }

/// The engine's importer reads it, into the content of a game that lasts no longer than this.
void LevelFile::load() {
  Game reader{"reader"};
  use_folder(reader, folder_);
  const Result<const TileMap*> loaded = reader.content.load<TileMap>(map_);
  is_readable_ = false;
  if (!loaded) return void(errors_ = loaded.errors());
  const TileMap& map = **loaded;
  const auto layer_of = [&map](MapLayer::Kind kind) {
    return static_cast<std::size_t>(std::ranges::find(map.layers, kind, &MapLayer::kind) - map.layers.begin());
  };
  ground_layer_ = layer_of(MapLayer::Kind::tiles);
  thing_layer_ = layer_of(MapLayer::Kind::objects);
  const auto use = std::ranges::find(map.tilesets, Name{tileset}, &TilesetUse::tileset);
  if (math::max(ground_layer_, thing_layer_) == map.layers.size() || use == map.tilesets.end()) {
    errors_ = {{.file = std::string{map_.view()}, .message = "it needs ground.tsx, a tile layer and an object layer"}};
    return;
  }
  is_readable_ = true;
  first_tile_ = use->first_id;

  Terrain terrain;
  for (const auto& [place, tiles] : map.layers[ground_layer_].chunks) {
    const ChunkTiles& chunk = tiles;
    each_cell(cells_of({place.second, place.first}),
              [&](Int2 cell) { terrain.set(cell, ground_of(chunk[index_in_chunk(cell)].id() - first_tile_)); });
  }
  const auto property = [&map](const char* name) {
    return map.properties.find(name) ? *map.properties.find(name) : Value{};
  };
  design_ = {.title = property("title").text,
             .patches = terrain.patches(),
             .par = static_cast<std::uint8_t>(std::clamp<std::int64_t>(property("par").integer, 0, most_shots))};
  code_ = property("code").text;
  objects_.clear();
  corners_.clear();
  for (const BundledEntity& entity : map.objects.entities) {
    const auto* object = find_in<MapObject>(entity);
    const std::optional<Kind> kind = object ? kind_called(object->class_name) : std::nullopt;
    if (!kind) continue;
    const List<Vec2>& points = object->outline.points;
    const Vec2 middle = points.size() == 4 ? (points[0] + points[2]) / 2 : Vec2{};
    const Transform at = *find_in<Transform>(entity) * Transform{middle};
    design_.things.push_back(Thing::near(*kind, at.position, degrees_of(at)));
    objects_.emplace_back(object->id, at);
    corners_.push_back(-middle);
  }
}

void LevelFile::save() {
  errors_ = files_.save();
  load();
}

void LevelFile::change(const std::string& label, Change make, bool joins) {
  poll();
  const Result<edit::SharedText> text = files_.read(map_);
  if (!text) return void(errors_ = text.errors());
  const Result<edit::MapFile> file = edit::MapFile::parse(**text, map_);
  const Result<edit::Splices> splices = file ? make(*file) : file.errors();
  if (!splices) return void(errors_ = splices.errors());
  if (splices->empty()) return;
  files_.change(label, map_, *splices, joins);
  save();
  // What is shown is what the disk has, so the history must not run ahead of that.
  if (!files_.unsaved().empty()) files_.discard();
}

void LevelFile::set_ground(const Terrain& terrain) {
  const std::vector<edit::TileAt> tiles = tiles_between(Terrain{design_.patches}, terrain, first_tile_);
  if (!tiles.empty()) change("Paint", [&](const edit::MapFile& file) { return file.set_tiles(ground_layer_, tiles); });
}

void LevelFile::add(const Thing& thing) {
  change("Place", [&](const edit::MapFile& file) -> Result<edit::Splices> {
    const Result<edit::MapFile::Added> added = file.add_objects(thing_layer_, std::array{object_for(thing)});
    return added ? Result{added->splices} : added.errors();
  });
}

void LevelFile::move(std::size_t index, const Thing& to) {
  if (to == design_.things[index]) return;
  const auto [id, from] = objects_[index];
  const edit::ObjectMove move{id, to.place() * corners_[index] - from * corners_[index],
                              degrees_of(to.place()) - degrees_of(from)};
  change("Move", [&](const edit::MapFile& file) { return file.move_objects(std::array{move}); });
}

void LevelFile::remove(std::size_t index) {
  const std::array ids{objects_.at(index).first};
  change("Erase", [&](const edit::MapFile& file) { return file.remove_objects(ids); });
}

void LevelFile::set_title(const std::string& title) {
  change(
      "Name", [&](const edit::MapFile& file) { return file.set_property({}, "title", Value::of_text(title)); },
      files_.undo_label() == "Name");
}

void LevelFile::set_code(const std::string& code) {
  change(
      "Solve", [&](const edit::MapFile& file) { return file.set_property({}, "code", Value::of_text(code)); },
      can_undo());
}

void LevelFile::undo() {
  if (files_.undo()) save();
}

void LevelFile::redo() {
  if (files_.redo()) save();
}

void LevelFile::poll() {
  const bool is_there = static_cast<bool>(files_.read(map_));
  const std::uint64_t before = files_.revision();
  files_.poll();
  if (!is_there || files_.revision() == before) return;
  errors_.clear();
  load();
}

void LevelFile::discard() {
  const fs::path bin = fs::path{folder_} / "deleted", from = fs::path{folder_} / map_.view();
  std::error_code error;
  fs::create_directories(bin, error);
  fs::path to = bin / from.filename();
  for (int number = 2; fs::exists(to, error); ++number) to = bin / concat(from.stem().string(), '-', number, ".tmx");
  fs::rename(from, to, error);
  errors_ = error ? Errors{{.file = from.string(), .message = error.message()}} : Errors{};
}

}  // namespace crates
