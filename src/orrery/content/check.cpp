#include <algorithm>
#include <limits>
#include <set>

#include "orrery/content/detail/components.hpp"
#include "orrery/content/detail/file_kind.hpp"
#include "orrery/content/detail/ldtk/pieces.hpp"
#include "orrery/content/detail/library.hpp"
#include "orrery/content/detail/logic_parts.hpp"
#include "orrery/content/detail/mentions.hpp"
#include "orrery/content/detail/near_misses.hpp"
#include "orrery/content/detail/physics_parts.hpp"
#include "orrery/content/detail/prefab_file.hpp"
#include "orrery/content/detail/rule_files.hpp"
#include "orrery/content/detail/server_folders.hpp"
#include "orrery/content/detail/tiled/custom_types.hpp"
#include "orrery/content/detail/tiled/object.hpp"
#include "orrery/content/detail/tree_files.hpp"
#include "orrery/content/detail/trial.hpp"
#include "orrery/content/detail/yarn_sources.hpp"
#include "orrery/content/project.hpp"
#include "orrery/logic/variables.hpp"
#include "orrery/scene/daylight.hpp"
#include "orrery/scene/emitter.hpp"
#include "orrery/scene/file.hpp"
#include "orrery/scene/light.hpp"
#include "orrery/scene/particle_effect.hpp"
#include "orrery/scene/prefab.hpp"
#include "orrery/scene/shading.hpp"
#include "orrery/scene/sound.hpp"
#include "orrery/scene/text_look.hpp"
#include "orrery/scene/tile_map.hpp"
#include "orrery/world/game.hpp"

namespace orrery {
namespace content {
namespace {

/// Loads files and all that they use.
class Checker {
 public:
  explicit Checker(const Game& game) : game_(game), folder_(Library::of(game.content).folder) {}

  void check_file(Name file, bool must_be_known) {
    report_.add(errors_of(file, [&] {
      if (file.empty()) refuse(file, 0, "the name of the file to check is empty");
      if (must_be_known && !folder_.has(file_of(file))) refuse(file, 0, folder_.why_missing(file_of(file)));
      if (is_rule_file(game_.content, file)) return check_rule_files();
      if (check_added_kinds(file)) return;
      switch (kind_of(folder_, file)) {
        case FileKind::image: return check_image(file);
        case FileKind::toml: return check_toml(file);
        case FileKind::map: return check_map(file);
        case FileKind::tileset: return check_tileset(file);
        case FileKind::object_template: return check_template(file);
        case FileKind::world: return check_world(file);
        case FileKind::ldtk: return check_ldtk(file);
        case FileKind::aseprite: return check_sheet(need(game_.content.load<SpriteSheet>(file)));
        case FileKind::tiled_project: return void(load<tiled::CustomTypes>(file));
        case FileKind::tree: return check_tree(file);
        case FileKind::dialogue: return check_scripts(must_be_known ? file : Name{});
        case FileKind::unknown:
          if (must_be_known && extension_of(file) == ".csv") return check_scripts(file);
          if (must_be_known) refuse(file, 0, "this is no map, tileset, template, world, image, sprite or TOML file");
      }
    }));
  }

  void check_folder() {
    report_.add(errors_of({}, [&] {
      for (const Name file : folder_.walk()) check_file(file, false);
    }));
    for (const Error& warning : misplaced_in_server_folders(game_)) logic_warnings_.push_back(warning);
    // In a game with code of its own, that may give names too.
    const Errors unknown = unknown_mentions(game_);
    if (game_.content.find<OpensAnyMap>({})) return report_.add(unknown);
    logic_warnings_.insert(logic_warnings_.end(), unknown.begin(), unknown.end());
  }

  Errors finish(Errors* warnings) {
    for (const Error& error : unfinished_prefabs_) {
      if (!Library::of(game_.content).prefabs_built_on->contains(error.file)) report_.add({error});
    }
    if (warnings) *warnings = near_misses_.warnings();
    if (warnings) warnings->insert(warnings->end(), logic_warnings_.begin(), logic_warnings_.end());
    return report_.errors();
  }

 private:
  template <class T>
  const T* load(Name name) {
    const Result<const T*> loaded = game_.content.load<T>(name);
    report_.add(loaded.errors());
    return loaded ? *loaded : nullptr;
  }

  bool check_added_kinds(Name file) {
    const Result<const TomlFile*> toml = extension_of(file) == ".toml" ? game_.content.load<TomlFile>(file) : Errors{};
    return std::ranges::any_of(Library::of(game_.content).file_checks, [&](FileCheck check) {
      const std::optional<Errors> errors = check(game_, file, toml ? &(*toml)->root : nullptr);
      if (errors) report_.add(*errors);
      return errors.has_value();
    });
  }

  void check_tree(Name file) {
    if (!tree_models_) tree_models_ = files_with_models(folder_);
    report_.add(check_tree_file(game_.content, file, *tree_models_));
  }

  // Each of these kinds is compiled as a whole, so once is enough.
  void check_rule_files() {
    if (!std::exchange(has_checked_rules_, true)) report_.add(check_rules(game_.content));
  }
  void check_scripts(Name file) {
    if (!std::exchange(has_checked_scripts_, true)) report_.add(check_dialogue(game_, file, logic_warnings_));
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
    if (!maps_.insert(name).second) return;
    const auto* map = load<TileMap>(name);
    if (!map) return;
    for (const TilesetUse& use : map->tilesets) check_tileset(use.tileset);
    for (const MapLayer& layer : map->layers) check_image(layer.image.image);
    check_pictures(map->objects);
    report_.add(trial_.errors_in(map->objects, name));
    report_.add(check_logic_thoroughly(game_.content, map->objects, name, true));
    near_misses_.search(*map, name);
  }

  void check_world(Name name) {
    if (const auto* atlas = load<Atlas>(name)) {
      for (const Atlas::Entry& entry : atlas->maps) check_map(entry.map);
    }
  }

  void check_ldtk(Name name) {
    for (const Name atlas : ldtk::atlases_in(game_.content, name)) check_world(atlas);
  }

  /// A data table's type is known only to the code that asks for it, so it is merely parsed.
  void check_toml(Name file) {
    const Value& root = need(game_.content.load<TomlFile>(file)).root;
    if (file == Settings::file) {
      check_settings();
    } else if (file == variables_file) {
      if (has_wiring(game_.content)) load<script::Globals>({});
    } else if (is_prefab(game_, file, root)) {
      check_prefab(file);
    } else if (is_sheet(root)) {
      if (const auto* sheet = load<SpriteSheet>(file)) check_sheet(*sheet);
    }
  }

  void check_settings() {
    if (const Name player = read_settings(folder_).play.player; !player.empty()) load<Prefab>(player);
    if (const Name start = read_settings(folder_).start; !start.empty()) {
      const FileKind kind = kind_of(folder_, start);
      if (kind != FileKind::map && kind != FileKind::world && kind != FileKind::ldtk &&
          !game_.content.load<Atlas>(start)) {
        refuse(Settings::file, 0, concat("start ", in_quotes(start.view()), ": this is no map or world"));
      }
      check_world(start);
    }
  }

  void check_prefab(Name file) {
    const auto* prefab = load<Prefab>(file);
    if (!prefab) return;
    check_pictures(prefab->bundle);
    report_.add(check_logic_thoroughly(game_.content, prefab->bundle, file, false));
    for (const BundledEntity& entity : prefab->bundle.entities) {
      std::optional<FieldFault> fault = unnamed_sheet_fault(entity);
      if (!fault) fault = missing_part_fault(entity);
      if (fault) {
        return unfinished_prefabs_.push_back({.file = std::string{file.view()}, .message = fault->message()});
      }
    }
    report_.add(trial_.errors_in(prefab->bundle, file));
  }

  void check_lighting(const BundledEntity& entity) {
    if (const auto* light = find<Light>(entity); light && !light->shape.empty()) {
      if (const auto* sheet = load<SpriteSheet>(light->shape)) check_sheet(*sheet);
    }
    if (const auto* ambient = find<Ambient>(entity); ambient && !ambient->cycle.empty()) load<DayCycle>(ambient->cycle);
    if (const auto* shading = find<Shading>(entity)) {
      if (!shading->chain.empty()) load<PassChain>(shading->chain);
      for (const RenderPass& pass : shading->passes) {
        if (!pass.shader.empty()) load<FileText>(pass.shader);
        check_image(pass.table);
        for (const ShaderParameter& parameter : pass.parameters) check_image(parameter.image);
      }
    }
  }

  /// Only that it is there. What is in a sound or a font is for the check of its own kind.
  template <class Component>
  void check_named(const BundledEntity& entity, Name Component::* field) {
    if (const auto* component = find<Component>(entity); component && !(component->*field).empty())
      load<FileBytes>(component->*field);
  }

  void check_pictures(const Bundle& bundle) {
    for (const BundledEntity& entity : bundle.entities) {
      if (const auto* tile = find<TileSprite>(entity); tile && !tile->tileset.empty()) check_tileset(tile->tileset);
      check_lighting(entity);
      if (const auto* emitter = find<Emitter>(entity); emitter && !emitter->effect.empty())
        load<ParticleEffect>(emitter->effect);
      check_named(entity, &SoundLoop::file);
      check_named(entity, &Music::file);
      check_named(entity, &Ambience::file);
      check_named(entity, &TextLook::font);
      const auto* sprite = find<Sprite>(entity);
      if (!sprite || sprite->sheet.empty()) continue;
      if (const auto* sheet = load<SpriteSheet>(sprite->sheet)) check_sheet(*sheet);
    }
  }

  const Game& game_;
  const Folder& folder_;
  Trial trial_{game_.content};
  NearMisses near_misses_{game_};
  /// These count only if nothing turns out to build on them.
  Errors unfinished_prefabs_;
  Errors logic_warnings_;
  std::optional<std::vector<Name>> tree_models_;
  bool has_checked_rules_ = false, has_checked_scripts_ = false;
  Report report_{std::numeric_limits<std::int64_t>::max()};
  std::set<Name> images_, tilesets_, maps_;
  std::set<const SpriteSheet*> sheets_;
};

}  // namespace
}  // namespace content

Errors check_file(const Game& game, Name file, Errors* warnings) {
  content::Checker checker{game};
  checker.check_file(file, true);
  return checker.finish(warnings);
}

Errors check_folder(const Game& game, Errors* warnings) {
  content::Checker checker{game};
  checker.check_folder();
  return checker.finish(warnings);
}

}  // namespace orrery
