#include <algorithm>
#include <limits>
#include <set>

#include "orrery/content/detail/file_kind.hpp"
#include "orrery/content/detail/library.hpp"
#include "orrery/content/detail/tiled/custom_types.hpp"
#include "orrery/content/detail/tiled/object.hpp"
#include "orrery/content/project.hpp"
#include "orrery/scene/animation.hpp"
#include "orrery/scene/prefab.hpp"
#include "orrery/scene/tile_map.hpp"
#include "orrery/world/game.hpp"

namespace orrery {
namespace content {
namespace {

template <class T>
const T* component_of(const BundledEntity& entity) {
  for (const Any& component : entity.components) {
    if (const T* found = component.as<T>()) return found;
  }
  return nullptr;
}

/// Loads files and all that they use.
class Checker {
 public:
  explicit Checker(const Game& game) : game_(game), folder_(Library::of(game.content).folder) {}

  void check_file(Name file, bool must_be_known) {
    report_.add(errors_of(file, [&] {
      if (must_be_known && !folder_.has(file)) refuse(file, 0, folder_.why_missing(file));
      switch (kind_of(folder_, file)) {
        case FileKind::image: return check_image(file);
        case FileKind::toml: return check_toml(file);
        case FileKind::map: return check_map(file);
        case FileKind::tileset: return check_tileset(file);
        case FileKind::object_template: return check_template(file);
        case FileKind::world: return check_world(file);
        case FileKind::tiled_project: return void(load<tiled::CustomTypes>(file));
        case FileKind::unknown:
          if (must_be_known) refuse(file, 0, "this is no map, tileset, template, world, image or TOML file");
      }
    }));
  }

  void check_folder() {
    report_.add(errors_of({}, [&] {
      for (const Name file : folder_.walk()) check_file(file, false);
    }));
  }

  const Errors& errors() const { return report_.errors(); }

 private:
  template <class T>
  const T* load(Name name) {
    const Result<const T*> loaded = game_.content.load<T>(name);
    report_.add(loaded.errors());
    return loaded ? *loaded : nullptr;
  }

  /// Keeps no pixels, since a project's images may not fit in memory together.
  void check_image(Name image) {
    if (image.empty() || !images_.insert(image).second) return;
    if (game_.content.find<Image>(image)) return;
    report_.add(errors_of(image, [&] { load_image(game_.content, image); }));
  }

  void check_sheet(const SpriteSheet& sheet) {
    if (!sheets_.insert(&sheet).second) return;
    for (const Picture& frame : sheet.frames) check_image(frame.image);
  }

  void check_tileset(Name name) {
    if (!tilesets_.insert(name).second) return;
    if (const auto* tileset = load<Tileset>(name)) {
      for (const TileInfo& tile : tileset->tiles) check_image(tile.picture.image);
    }
  }

  void check_template(Name name) {
    const auto* loaded = load<tiled::ObjectTemplate>(name);
    if (loaded && loaded->tile.info) check_tileset(loaded->tile.tileset_name);
  }

  void check_map(Name name) {
    const auto* map = load<TileMap>(name);
    if (!map) return;
    for (const TilesetUse& use : map->tilesets) check_tileset(use.tileset);
    for (const MapLayer& layer : map->layers) check_image(layer.image.image);
    check_sprites(map->objects, name);
  }

  void check_world(Name name) {
    if (const auto* atlas = load<Atlas>(name)) {
      for (const Atlas::Entry& entry : atlas->maps) check_map(entry.map);
    }
  }

  /// A data table's type is known only to the code that asks for it, so it is merely parsed.
  void check_toml(Name file) {
    const Value& root = need(game_.content.load<TomlFile>(file)).root;
    const auto belongs_in_prefab = [&](const Value& entry) {
      return entry.key == "extends" || game_.find_component(entry.key);
    };
    if (file == Settings::file) {
      read_settings(folder_);
    } else if (concat('/', file).find("/prefabs/") != std::string::npos ||
               std::ranges::any_of(root.items, belongs_in_prefab)) {
      if (const auto* prefab = load<Prefab>(file)) check_sprites(prefab->bundle, file);
    } else if (root.find("clips") || (root.find("image") && (root.find("grid") || root.find("frames")))) {
      if (const auto* sheet = load<SpriteSheet>(file)) check_sheet(*sheet);
    }
  }

  void check_sprites(const Bundle& bundle, Name file) {
    std::string place;
    for (const BundledEntity& entity : bundle.entities) {
      if (const auto* object = component_of<MapObject>(entity)) place = concat("object ", object->id);
      if (const auto* tile = component_of<TileSprite>(entity)) check_tileset(tile->tileset);
      const auto* sprite = component_of<Sprite>(entity);
      if (!sprite || sprite->sheet.empty()) continue;
      if (std::string fault = fault_of(*sprite, component_of<Animation>(entity)); !fault.empty()) {
        report_.add({{std::string{file.view()}, 0, place, std::move(fault)}});
      }
    }
  }

  std::string fault_of(const Sprite& sprite, const Animation* animation) {
    const std::string sheet_name = in_quotes(sprite.sheet.view());
    if (const auto loaded = game_.content.load<SpriteSheet>(sprite.sheet); !loaded && !folder_.has(sprite.sheet)) {
      return concat("Sprite.sheet: ", sheet_name, ": ", loaded.errors().front().message);
    }
    const auto* sheet = load<SpriteSheet>(sprite.sheet);
    if (!sheet) return {};
    check_sheet(*sheet);
    if (sprite.frame >= sheet->frames.size()) {
      return concat("Sprite.frame: ", sheet_name, " has no frame ", sprite.frame, "; it has ", sheet->frames.size(),
                    ", counted from 0");
    }
    if (!animation) return {};
    if (sheet->clips.empty()) return concat("Animation: ", sheet_name, " has no clips; add one to a TOML sheet");
    std::vector<std::string_view> clips;
    clips.reserve(sheet->clips.size());
    for (const SpriteSheet::Clip& clip : sheet->clips) clips.push_back(clip.name.view());
    if (animation->clip.empty() || std::ranges::count(clips, animation->clip.view()) > 0) return {};
    return concat("Animation.clip: ", sheet_name, " has no clip ", in_quotes(animation->clip.view()),
                  did_you_mean(animation->clip.view(), clips));
  }

  const Game& game_;
  const Folder& folder_;
  Report report_{std::numeric_limits<std::int64_t>::max()};
  std::set<Name> images_, tilesets_;
  std::set<const SpriteSheet*> sheets_;
};

}  // namespace
}  // namespace content

Errors check_file(const Game& game, Name file) {
  content::Checker checker{game};
  checker.check_file(file, true);
  return checker.errors();
}

Errors check_folder(const Game& game) {
  content::Checker checker{game};
  checker.check_folder();
  return checker.errors();
}

}  // namespace orrery
