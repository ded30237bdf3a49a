#include "orrery/content/detail/file_kind.hpp"

#include <map>

#include "orrery/content/detail/tiled/document.hpp"

namespace orrery::content {

FileKind kind_of(const Folder& folder, Name file) {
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
  if (extension != ".json" && extension != ".xml") return unknown;
  const Value root = tiled::read_document(folder, file);
  const std::string_view type = tiled::type_of_document(root);
  if (type == "objecttypes" || type == "propertytypes") return tiled_project;
  return type == "map" ? map : type == "tileset" ? tileset : type == "template" ? object_template : unknown;
}

}  // namespace orrery::content
