#include <algorithm>

#include "orrery/content/detail/ldtk/document.hpp"
#include "orrery/content/detail/ldtk/pieces.hpp"
#include "orrery/content/detail/pack/packed_files.hpp"
#include "orrery/scene/tile_map.hpp"

namespace orrery::content::ldtk {
namespace {

void add_level(Atlas& atlas, const Document& document, Name map, Vec2 position) {
  atlas.maps.push_back({map, position});
  for (const std::int32_t grid : std::span{document.grids}.subspan(1)) {
    atlas.maps.push_back({concat(map, "#grid=", grid), position});
  }
}

/// LDtk keeps a project's level files in a folder beside it.
Name level_in_file(const Content& content, Name file) {
  const Folder& folder = Library::of(content).folder;
  const Value level = read_file(folder, file);
  const std::string above{resolve(file, "../").view()};
  Report broken;
  for (const std::string& name : folder.list(above)) {
    if (extension_of(name) != ".ldtk") continue;
    const Result<const Document*> project = content.load<Document>(resolve(file, "../" + name));
    broken.add(project.errors());
    if (!project) continue;
    const auto found = (*project)->level_by_iid.find(Node{level, file}["iid"].text());
    if (found != (*project)->level_by_iid.end()) return (*project)->levels[found->second].map;
  }
  broken.finish();
  refuse(file, 0, "no .ldtk project in the folder above has this level; put the project back, or remove the level");
}

Atlas world_of(const Document& document, Name name) {
  const auto [world_name, depth_text] = split_suffix(name, "depth");
  const auto [file, wanted] = split_suffix(world_name, "world");
  const auto found = std::ranges::find(document.worlds, wanted);
  if (file != document.file || (!wanted.empty() && found == document.worlds.end())) {
    refuse(document.file, 0,
           concat("it has no world called ", in_quotes(wanted), did_you_mean(wanted, document.worlds)));
  }
  const auto world =
      wanted.empty() ? document.levels[0].world : static_cast<std::size_t>(found - document.worlds.begin());

  std::int32_t depth = INT32_MAX;
  for (const Document::Level& level : document.levels) {
    if (level.world == world && math::abs(level.depth) < math::abs(depth)) depth = level.depth;
  }
  const Value given = Value::of_text(std::string{depth_text});
  if (!depth_text.empty()) depth = Node{given, file}.keyed("depth").int32(INT32_MIN, INT32_MAX);
  Atlas atlas;
  for (const Document::Level& level : document.levels) {
    if (level.world == world && level.depth == depth) add_level(atlas, document, level.map, level.position);
  }
  return atlas;
}

}  // namespace

bool owns(Name name) {
  const std::string extension = extension_of(file_of(name));
  return extension == ".ldtk" || extension == ".ldtkl";
}

Atlas load_atlas(const Content& content, Name name) {
  if (extension_of(file_of(name)) == ".ldtkl") name = level_in_file(content, file_of(name));
  const Document& document = need(content.load<Document>(file_of(name)));
  if (split_suffix(name, "level").value.empty()) return world_of(document, name);
  if (!split_suffix(name, "grid").value.empty()) return {{{name}}};
  Atlas atlas;
  add_level(atlas, document, document.level(name).map, {});
  return atlas;
}

std::vector<Name> atlases_in(const Content& content, Name name) {
  std::vector<Name> names{name};
  if (name != file_of(name) || extension_of(name) != ".ldtk") return names;
  if (const PackedFiles* packed = Library::of(content).folder.packed()) {
    for (const Name part : packed->pieces<Atlas>(concat(name, '#'))) {
      if (split_suffix(part, "depth").value.empty()) names.push_back(part);
    }
    return names;
  }
  const Document& document = need(content.load<Document>(name));
  for (const std::string_view world : document.worlds) names.emplace_back(concat(name, "#world=", world));
  for (const Document::Level& level : document.levels) names.push_back(level.map);
  return names;
}

std::vector<Name> depths_in(const Content& content, Name file) {
  std::vector<Name> names;
  if (extension_of(file) != ".ldtk") return names;
  const Document& document = need(content.load<Document>(file));
  for (const Document::Level& level : document.levels) {
    names.emplace_back(concat(file, "#depth=", level.depth));
    if (level.world < document.worlds.size())
      names.emplace_back(concat(file, "#world=", document.worlds[level.world], "#depth=", level.depth));
  }
  return names;
}

}  // namespace orrery::content::ldtk
