#pragma once

#include <cstdint>

#include "orrery/content/detail/folder.hpp"
#include "orrery/core/value.hpp"

namespace orrery::content {

enum class FileKind : std::uint8_t {
  unknown,
  image,
  toml,
  map,
  tileset,
  object_template,
  world,
  tiled_project,
  aseprite,
  ldtk,
  dialogue,
  tree
};

/// By its extension or, for .json and .xml, by what it holds. One of those that does not parse is a Refusal.
FileKind kind_of(const Folder& folder, Name file);

/// At any depth, going by the names of its files.
bool has_map(const Folder& folder);

/// Whether a TOML file looks like a sprite sheet.
bool is_sheet(const Value& toml);

}  // namespace orrery::content
