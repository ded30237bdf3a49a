#include "orrery/content/detail/file_kind.hpp"

#include <algorithm>
#include <map>

#include "orrery/content/detail/pack/packed_files.hpp"
#include "orrery/content/detail/tiled/document.hpp"
#include "orrery/content/detail/tree_files.hpp"
#include "orrery/scene/file.hpp"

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
                                                            {".ase", aseprite},
                                                            {".aseprite", aseprite},
                                                            {".ldtk", ldtk},
                                                            {".ldtkl", ldtk},
                                                            {".yarn", dialogue},
                                                            {".btproj", tree},
                                                            {".yarnproject", dialogue},
                                                            {".tiled-project", tiled_project}};
  file = file_of(file);
  const std::string extension = extension_of(file);
  if (const auto found = by_extension.find(extension); found != by_extension.end()) return found->second;
  if (extension != ".json" && extension != ".xml") return unknown;
  if (const PackIndex::File* packed = folder.packed() ? folder.packed()->find(file) : nullptr) return packed->kind;
  if (extension == ".xml" && is_tree_text(folder.read_text(file))) return tree;
  const Value root = tiled::read_document(folder, file);
  if (root.find("frames") && root.find("meta")) return aseprite;
  const std::string_view type = tiled::type_of_document(root);
  if (type == "objecttypes" || type == "propertytypes") return tiled_project;
  return type == "map" ? map : type == "tileset" ? tileset : type == "template" ? object_template : unknown;
}

bool has_map(const Folder& folder) {
  const Result<std::vector<Name>> files = guarded({}, [&] { return folder.walk(); });
  return files && std::ranges::any_of(*files, [](Name file) { return has_extension(file, {".tmx", ".tmj", ".ldtk"}); });
}

bool is_sheet(const Value& toml) {
  const auto has = [&](std::string_view key) { return toml.find(key) != nullptr; };
  // A data table may well have an image and some points.
  const auto has_table = [&](std::string_view key) { return has(key) && toml.find(key)->kind == Value::Kind::table; };
  return has("clips") || has("aseprite") ||
         (has("image") && (has("grid") || has("frames") || has("pivot") || has_table("points") || has_table("boxes") ||
                           has_table("events")));
}

}  // namespace orrery::content
