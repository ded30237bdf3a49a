#pragma once

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "orrery/core/error.hpp"

namespace orrery::bench {

/// It is in the corpus, which is no part of the repository. Empty if ORRERY_CORPUS does not say where that is.
inline std::string aaaaxy_map() {
  const char* corpus = std::getenv("ORRERY_CORPUS");
  return corpus ? concat(corpus, "/tiled/aaaaxy/maps/level.tmx") : "";
}

/// A temporary folder for a scene's files.
class ScratchProject {
 public:
  ScratchProject() { require(mkdtemp(folder_.data()), "cannot make a temporary folder"); }
  ScratchProject(const ScratchProject&) = delete;
  ~ScratchProject() { std::filesystem::remove_all(folder_); }

  const std::string& folder() const { return folder_; }
  void write(std::string_view name, std::string_view text) const {
    const std::filesystem::path path = std::filesystem::path{folder_} / name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream{path} << text;
  }

 private:
  std::string folder_ = (std::filesystem::temp_directory_path() / "orrery-bench-XXXXXX").string();
};

}  // namespace orrery::bench
