#pragma once

#include <string>
#include <vector>

#include "orrery/core/name.hpp"

namespace orrery {
class Content;
}

namespace orrery::editor {

/// Every file of the game's folder, unsaved ones too, sorted. There are none if it cannot be listed.
std::vector<std::string> files_of(const Content& content);

/// With commas between.
std::string listed(const std::vector<Name>& files);

/// A Tiled map, which the editor can change.
bool is_tiled_map(const Content& content, Name file);
/// That, or a world or an LDtk project, which it only shows.
bool holds_maps(const Content& content, Name file);
bool is_prefab_file(Name file);

}  // namespace orrery::editor
