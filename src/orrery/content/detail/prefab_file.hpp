#pragma once

#include <string_view>

#include "orrery/content/detail/folder.hpp"

namespace orrery {
class Content;
class Game;
struct Value;
struct Prefab;
namespace script {
struct Mention;
}
}  // namespace orrery

namespace orrery::content {

/// The file of the prefab that the file `from` calls `name`: NAME.toml, as spelt or in lower case, in the nearest
/// prefabs folder above `from`. Empty if there is none.
Name find_prefab_file(const Folder& folder, Name from, std::string_view name);

struct ClassPrefab {
  const Prefab* prefab = nullptr;  ///< Null if the class has none.
  Name file;                       ///< Empty if only code has added it.
};
/// The prefab that a class means in the map `from`. One that does not load is a Refusal.
ClassPrefab prefab_of_class(const Content& content, Name from, std::string_view class_name);

/// Whether a TOML file with those values is meant as a prefab.
bool is_prefab(const Game& game, Name file, const Value& root);
/// The names in its wires and parts that are not its own. It must load.
std::vector<script::Mention> mentions_in_prefab(const Content& content, Name file);

/// For each entity of its bundle, the names of the children that lead to it, with dots between. It must load.
std::vector<std::string> paths_in_prefab(const Content& content, Name file);

std::string why_no_prefab(const Folder& folder, std::string_view name);

}  // namespace orrery::content
