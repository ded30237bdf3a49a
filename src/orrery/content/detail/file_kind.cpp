#include "orrery/content/detail/file_kind.hpp"

#include <map>

namespace orrery::content {

FileKind kind_of(const Folder& /*folder*/, Name file) {
  using enum FileKind;
  static const std::map<std::string, FileKind> by_extension{{".png", image},
                                                            {".jpg", image},
                                                            {".jpeg", image},
                                                            {".gif", image},
                                                            {".bmp", image},
                                                            {".webp", image},
                                                            {".qoi", image},
                                                            {".toml", toml},
                                                            {".tmx", map},
                                                            {".tmj", map},
                                                            {".tsx", tileset},
                                                            {".tsj", tileset},
                                                            {".tx", object_template},
                                                            {".tj", object_template},
                                                            {".world", world},
                                                            {".tiled-project", tiled_project}};
  const std::string extension = extension_of(file);
  if (const auto found = by_extension.find(extension); found != by_extension.end()) return found->second;
  return unknown;
}

}  // namespace orrery::content
