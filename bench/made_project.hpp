#pragma once

#include <cstddef>
#include <string>

#include "scratch_project.hpp"

namespace orrery::bench {

/// The `topdown` template, grown. Its start map is "maps/0.tmx", and the file "prefabs/beast0.toml" is used there.
class MadeProject : public ScratchProject {
 public:
  /// Each map has its own five kinds of beast, each with a prefab, a sheet, an image, a race and an item; and a tree
  /// and five conversations. A tenth of its objects are beasts, and the rest coins, lamps, and doors with their levers.
  MadeProject(std::size_t maps, std::size_t objects_on_each);
};

}  // namespace orrery::bench
