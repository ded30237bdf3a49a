#pragma once

#include <string_view>

#include "orrery/content/detail/folder.hpp"

namespace orrery::content {

/// The file of the prefab that the file `from` calls `name`: NAME.toml, as spelt or in lower case, in the nearest
/// prefabs folder above `from`. Empty if there is none.
Name find_prefab_file(const Folder& folder, Name from, std::string_view name);

}  // namespace orrery::content
