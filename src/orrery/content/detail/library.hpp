#pragma once

#include <memory>
#include <mutex>
#include <unordered_set>

#include "orrery/content/detail/folder.hpp"
#include "orrery/content/detail/node.hpp"
#include "orrery/content/project.hpp"
#include "orrery/world/content.hpp"

namespace orrery {
class Game;
struct Atlas;
struct Image;
struct Prefab;
struct SpriteSheet;
struct TileMap;
struct Tileset;
}  // namespace orrery

namespace orrery::content {

/// A set that loaders on any thread may add to.
class SharedNames {
 public:
  void insert(Name name);
  bool contains(Name name) const;

 private:
  mutable std::mutex mutex_;
  std::unordered_set<Name> names_;
};

/// What `use_folder` leaves among a game's content for the loaders, which may run on several threads at once.
struct Library {
  static const Library& of(const Content& content);

  const Game* game;
  Folder folder;
  /// The prefab files that another prefab or a map's object has built on, and so may have completed.
  std::shared_ptr<SharedNames> prefabs_built_on = std::make_shared<SharedNames>();
  mutable std::vector<FileCheck> file_checks;
};

/// Refuses `path`, a path within a file, unless it leads to a file. Returns that file's name, with any "#part".
Name linked_file(const Content& content, const Node& path, std::string_view what);

/// The content that `path` leads to. A file that is missing is reported at `path`.
template <class T>
const T& need_linked(const Content& content, const Node& path, std::string_view what) {
  const Result<const T*> loaded = content.load<T>(resolve(path.file(), path.text()));
  if (!loaded) linked_file(content, path, what);
  return need(loaded);
}

/// A name such as "tiles.png#trans=ff00ff", taken apart.
struct Suffixed {
  Name file;
  std::string_view value;  ///< Empty if the name has no such suffix.
};
Suffixed split_suffix(Name name, std::string_view key);
/// The file that a name such as "game.ldtk#level=Cellar" is a part of. Any other name is its own file.
Name file_of(Name name);

Error empty_name(std::string_view what);
/// Sets a loader that throws a Refusal. `what` is such as "an image".
template <class T>
void install_loader(Content& content, T (*load)(const Content&, Name), std::string_view what) {
  content.set_loader<T>([load, what](const Content& from, Name name) -> Result<T> {
    if (name.empty()) return empty_name(what);
    return guarded(name, [&] { return load(from, name); });
  });
}

/// What orrery.toml says.
struct Settings {
  static constexpr const char* file = "orrery.toml";

  Name start;
  Name tiled_project;
  std::string name;
  PlaySettings play;
  /// Patterns of files.
  std::vector<std::string> kept_in_packs, left_out_of_packs;
};
/// The defaults if there is no such file.
Settings read_settings(const Folder& folder);

/// Content: an image's size, read without decoding it.
struct ImageSize {
  Int2 pixels;
};

/// Content: a parsed TOML file.
struct TomlFile {
  Value root;
};

Value read_toml(const Folder& folder, Name file);

// Each of these throws a Refusal.
ImageSize load_image_size(const Content& content, Name name);
Image load_image(const Content& content, Name name);
SpriteSheet load_sheet(const Content& content, Name name);
Prefab load_prefab(const Content& content, Name name);

/// The size of an image that `path` has named. What is wrong with it is reported at `path`.
Int2 linked_image_size(const Content& content, const Node& path, Name image);

}  // namespace orrery::content
