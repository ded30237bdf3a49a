#pragma once

#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "orrery/content/detail/library.hpp"

namespace orrery::content::ldtk {

/// Content: a parsed .ldtk file, with its parts indexed.
struct Document {
  struct Level {
    Node node;
    Name map;  ///< "game.ldtk#level=Cellar".
    std::size_t world = 0;
    std::int32_t depth = 0;
    Vec2 position;  ///< Within its world.
  };
  /// By uid.
  using Definitions = std::map<std::int64_t, Node>;

  Name file;
  std::shared_ptr<const Value> root;  ///< The rest points into this.
  Definitions layers, entities, tilesets;
  std::vector<std::string_view> worlds;
  std::vector<Level> levels;
  std::unordered_map<Name, std::size_t> level_by_map;
  std::unordered_map<std::string_view, std::size_t> level_by_iid;
  /// The sizes of cell that its layers of tiles use, the commonest first. There is at least one.
  std::vector<std::int32_t> grids;

  /// A name that is no level's is a Refusal.
  const Level& level(Name map) const;
};

// Each of these throws a Refusal.

Document load_document(const Content& content, Name file);
/// Parses a project or a level's own file. Lists of whole numbers are packed, for `numbers_of`.
Value read_file(const Folder& folder, Name file);
/// Such a list, which must have so many.
std::vector<std::int32_t> numbers_of(const Node& list, std::size_t count);
Int2 pair_of(const Node& list);
/// One that can be part of a content name.
std::string_view identifier_of(const Node& node);
/// The definition that a uid refers to.
Node definition(const Document::Definitions& definitions, const Node& uid, std::string_view kind);
/// White if it is missing.
Color read_color(const Node& node);

}  // namespace orrery::content::ldtk
