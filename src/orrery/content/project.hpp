#pragma once

#include <memory>
#include <optional>
#include <string>

#include "orrery/archive/identity.hpp"
#include "orrery/content/image_file.hpp"
#include "orrery/core/error.hpp"
#include "orrery/core/name.hpp"

namespace orrery {

class Game;
struct Value;

/// Lets a game load its content from the files in a folder: an Image, SpriteSheet, Prefab, Tileset, TileMap or Atlas,
/// and any described struct from TOML (`game.content.get<Weapons>("weapons.toml")`).
///
/// A name is a path from the folder, with forward slashes; it may climb out with "../". The prefab "rock" is the file
/// "prefabs/rock.toml". No name depends on where the folder is, or on the working folder.
///
/// It may be a pack, and one that does not open is a Fault.
///
/// Nothing is read until it is asked for. Call it once, and do not move the Game afterwards.
void use_folder(Game& game, const std::string& folder);

struct Project {
  std::string folder;  ///< For `use_folder`; absolute.
  Name start;          ///< For `place_map`; or whichever file was named, for `check_file`.
  /// Keeps a pack open, so that whatever is given `folder` need not read its directory again.
  std::shared_ptr<const void> pack{};
};

/// Opens a folder, a pack or a single file. A folder starts in the `start` of its orrery.toml, or else in its only
/// world, or else in its only map.
///
/// A file's project is looked for in its own folder and the four above it: the nearest that holds orrery.toml, or else
/// the higher of the nearest with a prefabs folder and the nearest with a .tiled-project, or else its own.
Result<Project> open_project(const std::string& path);

/// The `name` in its orrery.toml, or else nothing.
Result<std::string> project_name(const Project& project);

/// How its orrery.toml says to play it.
struct PlaySettings {
  Name player;  ///< A prefab, or none.
  Vec2 screen;  ///< The camera's size, or zero.
  bool pixel_perfect = false;
};
Result<PlaySettings> play_settings(const Project& project);

/// Lets `check_file` and `check_folder` know another kind of file. It returns nothing for a file that is not of its
/// kind, and otherwise what is wrong with it. `toml` is the file's values if it is TOML that parses, or else null.
using FileCheck = std::optional<Errors> (*)(const Game& game, Name file, const Value* toml);
/// The game must have had `use_folder`.
void add_file_check(Game& game, FileCheck check);

/// Everything wrong with a file and all that it uses, once each. Unlike loading, it decodes every image, and runs the
/// engine's own systems for a tick on each map's objects and each prefab. The game must have had `use_folder`.
///
/// `warnings` gets the classes and properties that look like slips. They stop nothing from running.
Errors check_file(const Game& game, Name file, Errors* warnings = nullptr);
/// The same for every file under the game's folder that is of a kind the engine reads. Hidden ones are left out.
Errors check_folder(const Game& game, Errors* warnings = nullptr);

/// For `MatchOptions::content`: the maps, worlds, tilesets, prefabs and sprite sheets with clips or marks under the
/// game's folder, and those that they lead to. It leaves out what does not load, decodes no image, and counts as no
/// read by the simulation. The game must have had `use_folder` and the `scene` feature.
List<Fingerprint> fingerprints_of_folder(const Game& game);
/// The same for one file and all that it leads to.
List<Fingerprint> fingerprints_of_file(const Game& game, Name file);

}  // namespace orrery
