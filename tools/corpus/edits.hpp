#pragma once

#include <filesystem>
#include <string>

#include "orrery/core/name.hpp"

namespace orrery::corpus {

/// Edits the Tiled maps of a folder, in a copy of it.
class MapEdits {
 public:
  MapEdits(const std::filesystem::path& root, std::filesystem::path copy);

  /// Changes one tile and saves. The map must then differ in that alone, as it loads and in its bytes. After that it
  /// gets one of every other kind of edit, and Tiled must read those back if it is installed and reads the original.
  /// Returns what is wrong, if anything is.
  std::string fault(Name map);
  std::string summary() const;

 private:
  void check(Name map);

  std::filesystem::path copy_;
  bool has_tiled_;
  int maps_ = 0, without_layer_ = 0, without_tileset_ = 0, read_by_tiled_ = 0;
};

}  // namespace orrery::corpus
