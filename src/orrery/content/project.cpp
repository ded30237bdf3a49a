#include "orrery/content/project.hpp"

#include <algorithm>
#include <filesystem>

#include "orrery/content/detail/aseprite/pieces.hpp"
#include "orrery/content/detail/file_kind.hpp"
#include "orrery/content/detail/ldtk/document.hpp"
#include "orrery/content/detail/ldtk/pieces.hpp"
#include "orrery/content/detail/library.hpp"
#include "orrery/content/detail/logic_parts.hpp"
#include "orrery/content/detail/pack/packed_files.hpp"
#include "orrery/content/detail/rule_files.hpp"
#include "orrery/content/detail/tiled/custom_types.hpp"
#include "orrery/content/detail/tiled/map.hpp"
#include "orrery/content/detail/tiled/object.hpp"
#include "orrery/content/detail/tree_files.hpp"
#include "orrery/content/detail/yarn_sources.hpp"
#include "orrery/content/drafts.hpp"
#include "orrery/core/read_value.hpp"
#include "orrery/scene/file.hpp"
#include "orrery/scene/prefab.hpp"
#include "orrery/scene/tile_map.hpp"
#include "orrery/world/game.hpp"

namespace orrery {
namespace content {
namespace {

namespace fs = std::filesystem;

TomlFile load_toml(const Content& content, Name name) { return {read_toml(Library::of(content).folder, name)}; }

FileBytes load_bytes(const Content& content, Name name) { return {Library::of(content).folder.read(name)}; }
FileText load_text(const Content& content, Name name) { return {Library::of(content).folder.read_text(name)}; }

Tileset load_tileset(const Content& content, Name name) {
  return (ldtk::owns(name) ? ldtk::load_tileset : tiled::load_tileset)(content, name);
}
TileMap load_map(const Content& content, Name name) {
  TileMap map = (ldtk::owns(name) ? ldtk::load_map : tiled::load_map)(content, name);
  prepare_rule_layers(content, map, name);
  return map;
}
Atlas load_atlas(const Content& content, Name name) {
  return (ldtk::owns(name) ? ldtk::load_atlas : tiled::load_atlas)(content, name);
}

Errors load_table(const Content& content, Name name, const TypeInfo& type, void* into) {
  if (name.empty()) return {empty_name(concat("a table of ", type.name))};
  return errors_of(name, [&] {
    Report report;
    report.add(read_value(type, into, need(content.load<TomlFile>(name)).root, {.file = std::string{name.view()}}));
    report.finish();
  });
}

Name start_of(const Folder& folder, const std::string& path) {
  if (const Name start = read_settings(folder).start; !start.empty()) return start;
  std::vector<Name> maps, worlds;
  Report unreadable;
  for (const Name file : folder.walk()) {
    unreadable.attempt([&] {
      const FileKind kind = kind_of(folder, file);
      if (kind == FileKind::map) maps.push_back(file);
      if (kind == FileKind::world || (kind == FileKind::ldtk && extension_of(file) == ".ldtk")) worlds.push_back(file);
    });
  }
  const std::vector<Name>& choices = worlds.empty() ? maps : worlds;
  if (choices.size() == 1) return choices.front();
  if (choices.empty()) {
    unreadable.finish();
    refuse(path, 0, "the folder holds no map; save one there from Tiled or LDtk");
  }
  refuse(path, 0,
         concat("the folder holds ", choices.size(), worlds.empty() ? " maps" : " worlds",
                "; name one, or write start = ", in_quotes(choices.front().view()), " in its ", Settings::file));
}

fs::path project_around(const fs::path& file) {
  fs::path folder = file.parent_path(), found = folder;
  bool has_prefabs = false, has_types = false;
  const auto is_tiled_project = [](const std::string& name) { return name.ends_with(".tiled-project"); };
  for (int step = 0; step <= limits::folders_above; ++step, folder = folder.parent_path()) {
    const Folder here{folder.string()};
    if (here.has(Settings::file)) return folder;
    if (!has_prefabs && here.has("prefabs/")) {
      has_prefabs = true;
      found = folder;
    }
    if (!has_types && std::ranges::any_of(here.list({}), is_tiled_project)) {
      has_types = true;
      found = folder;
    }
  }
  return found;
}

Project open(const std::string& whole) {
  const std::string path{file_of(whole).view()};
  if (!Folder{}.has(path)) refuse(path, 0, Folder{}.why_missing(path));
  const fs::path given = fs::absolute(path);
  const std::string place = fs::canonical(given).string();
  if (fs::is_directory(given)) return {place, start_of(Folder{path}, path)};
  if (const auto packed = PackedFiles::shared(place)) return {place, packed->index().start, packed};
  const fs::path file = fs::weakly_canonical(given.parent_path()) / given.filename();
  const fs::path folder = project_around(file);
  return {folder.string(), file.lexically_relative(folder).generic_string() + whole.substr(path.size())};
}

}  // namespace
}  // namespace content

void use_folder(Game& game, const std::string& folder) {
  using namespace content;
  game.content.add({}, Library{&game, *guarded(folder, [&folder] { return Folder{folder}; })});
  game.content.set_table_loader(load_table);
  // These go by folder too, and the root folder's name is empty.
  game.content.set_loader<tiled::CustomTypes>([](const Content& from, Name name) {
    return guarded(name, [&] { return tiled::load_custom_types(from, name); });
  });
  install_loader(game.content, load_bytes, "a file");
  install_loader(game.content, load_text, "a file");
  install_loader(game.content, load_toml, "a TOML file");
  install_loader(game.content, load_image_size, "an image");
  install_loader(game.content, load_image, "an image");
  install_loader(game.content, load_sheet, "a sprite sheet");
  install_loader(game.content, load_prefab, "a prefab");
  install_loader(game.content, tiled::load_embedded, "a map or tileset");
  install_loader(game.content, tiled::load_template, "a template");
  install_loader(game.content, packed_or<Tileset, load_tileset>, "a tileset");
  install_loader(game.content, packed_or<TileMap, load_map>, "a map");
  install_loader(game.content, packed_or<Atlas, load_atlas>, "a map");
  install_loader(game.content, ldtk::load_document, "an LDtk project");
  aseprite::install(game.content);
  install_logic(game.content);
  install_trees(game.content);
  install_rules(game);
  offer_yarn_sources(game);
  game.content.set_releasable<ldtk::Document>();
  game.content.set_releasable<FileBytes>();
  game.content.set_releasable<FileText>();
  game.content.set_releasable<Image>();
}

void set_draft(const Game& game, Name file, std::shared_ptr<const std::string> bytes) {
  content::Library::of(game.content).folder.set_draft(file, std::move(bytes));
}

void drop_draft(const Game& game, Name file) { content::Library::of(game.content).folder.drop_draft(file); }

void note_other_files(const Game& game) { content::Library::of(game.content).folder.note_other_files(); }

void add_file_check(Game& game, FileCheck check) { content::Library::of(game.content).file_checks.push_back(check); }

Result<std::string> project_name(const Project& project) {
  return content::guarded(project.folder, [&] { return content::read_settings(content::Folder{project.folder}).name; });
}

Result<PlaySettings> play_settings(const Project& project) {
  return content::guarded(project.folder, [&] { return content::read_settings(content::Folder{project.folder}).play; });
}

Result<Project> open_project(const std::string& path) {
  return content::guarded(path, [&] { return content::open(path); });
}

}  // namespace orrery
