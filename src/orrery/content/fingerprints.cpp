#include <set>

#include "orrery/content/detail/aseprite/pieces.hpp"
#include "orrery/content/detail/components.hpp"
#include "orrery/content/detail/file_kind.hpp"
#include "orrery/content/detail/ldtk/pieces.hpp"
#include "orrery/content/detail/library.hpp"
#include "orrery/content/project.hpp"
#include "orrery/logic/detail/trees/tree.hpp"
#include "orrery/logic/detail/yarn/program.hpp"
#include "orrery/scene/prefab.hpp"
#include "orrery/scene/tile_map.hpp"
#include "orrery/world/game.hpp"

namespace orrery {
namespace content {
namespace {

class Fingerprinter {
 public:
  explicit Fingerprinter(const Game& game) : content_(game.content), folder_(Library::of(game.content).folder) {}

  void add_folder() {
    // What cannot be read here is reported if the game ever asks for it.
    (void)errors_of({}, [&] {
      for (const Name file : folder_.walk()) add_file(file);
    });
  }

  void add_file(Name file) {
    (void)errors_of(file, [&] {
      switch (kind_of(folder_, file)) {
        case FileKind::map: return add_map(file);
        case FileKind::world: return add_world(file);
        case FileKind::ldtk: return add_ldtk(file);
        case FileKind::aseprite: return add_sheet(file);
        case FileKind::tileset: return add_tileset(file);
        case FileKind::tree: return add_tree(file);
        case FileKind::toml: return add_toml(file);
        default: return;
      }
    });
  }

  /// The variables, the rules and the scripts of a folder are one piece each, which any map may lead to.
  void add_logic() {
    for (const char* kind : {"variables", "rules"}) {
      if (const auto hashes = content_.fingerprints(kind, {}); !hashes.empty()) prints.push_back({kind, "", hashes[0]});
    }
    if (!yarn::Setup::of(content_).has_feature) return;
    const auto* program = add<yarn::Program>("script", yarn::piece_name());
    if (program && program->files.empty()) prints.pop_back();
  }

  List<Fingerprint> prints;

 private:
  /// Null if it does not load, or has been seen before. `Content::load` would count as a read.
  template <class T>
  const T* add(std::string_view kind, Name name) {
    if (name.empty() || !seen_.emplace(kind, name).second) return nullptr;
    const std::vector<std::uint64_t> hashes = content_.fingerprints(kind, name);
    if (hashes.empty() || hashes[0] == 0) return nullptr;
    prints.push_back({kind, name.view(), hashes[0]});
    return content_.find<T>(name);
  }

  void add_world(Name name) {
    if (const auto* atlas = add<Atlas>("map list", name)) {
      for (const Atlas::Entry& entry : atlas->maps) add_map(entry.map);
    }
  }

  void add_ldtk(Name name) {
    for (const Name atlas : ldtk::atlases_in(content_, name)) add_world(atlas);
  }

  void add_map(Name name) {
    if (const auto* map = add<TileMap>("map", name)) {
      for (const TilesetUse& use : map->tilesets) add_tileset(use.tileset);
      add_used_by(map->objects);
    }
  }

  void add_tree(Name name) { add<trees::Tree>("behaviour tree", name); }
  void add_tileset(Name name) { add<Tileset>("tileset", name); }

  void add_toml(Name file) {
    constexpr std::string_view prefabs = "prefabs/", ending = ".toml";
    std::string_view name = file.view();
    if (concat('/', name).find(concat('/', prefabs)) == std::string::npos) return add_sheet(file);
    // Those of the root folder go by their plain names.
    if (name.starts_with(prefabs)) name = name.substr(prefabs.size(), name.size() - prefabs.size() - ending.size());
    if (const auto* prefab = add<Prefab>("prefab", name)) add_used_by(prefab->bundle);
  }

  /// A sheet with no clips and no marks is only art.
  void add_sheet(Name name) {
    if (!sheets_seen_.insert(name).second || !folder_.has(file_of(name))) return;
    if (!aseprite::owns(name) && !(extension_of(name) == ".toml" && is_sheet(read_toml(folder_, name)))) return;
    const auto* sheet = add<SpriteSheet>("sprite sheet", name);
    if (sheet && sheet->clips.empty() && sheet->marks.empty()) prints.pop_back();
  }

  void add_used_by(const Bundle& bundle) {
    for (const BundledEntity& entity : bundle.entities) {
      if (const auto* tile = find<TileSprite>(entity)) add_tileset(tile->tileset);
      if (const auto* brain = find<parts::Brain>(entity)) add_tree(brain->tree);
      if (const auto* sprite = find<Sprite>(entity)) add_sheet(sprite->sheet);
    }
  }

  const Content& content_;
  const Folder& folder_;
  std::set<std::pair<std::string_view, Name>> seen_;
  std::set<Name> sheets_seen_;
};

}  // namespace
}  // namespace content

List<Fingerprint> fingerprints_of_folder(const Game& game) {
  content::Fingerprinter fingerprinter{game};
  fingerprinter.add_folder();
  fingerprinter.add_logic();
  return std::move(fingerprinter.prints);
}

List<Fingerprint> fingerprints_of_file(const Game& game, Name file) {
  content::Fingerprinter fingerprinter{game};
  fingerprinter.add_file(file);
  fingerprinter.add_logic();
  return std::move(fingerprinter.prints);
}

}  // namespace orrery
