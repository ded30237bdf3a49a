#include "orrery/editor/detail/project_files.hpp"

#include "orrery/content/detail/file_kind.hpp"
#include "orrery/content/detail/library.hpp"

namespace orrery::editor {
namespace {

using content::FileKind;

FileKind kind_of(const Content& from, Name file) {
  const Result<FileKind> kind = content::guarded(
      file, [&] { return content::kind_of(content::Library::of(from).folder, content::file_of(file)); });
  return kind ? *kind : FileKind::unknown;
}

}  // namespace

std::vector<std::string> files_of(const Content& content) {
  const auto names = content::guarded({}, [&] { return content::Library::of(content).folder.walk(); });
  std::vector<std::string> files;
  for (std::size_t i = 0; names && i < names->size(); ++i) files.emplace_back((*names)[i].view());
  return files;
}

std::string listed(const std::vector<Name>& files) {
  std::string words;
  for (const Name file : files) words += concat(words.empty() ? "" : ", ", file);
  return words;
}

bool is_tiled_map(const Content& content, Name file) {
  return !file.empty() && kind_of(content, file) == FileKind::map;
}

bool holds_maps(const Content& content, Name file) {
  const FileKind kind = file.empty() ? FileKind::unknown : kind_of(content, file);
  return kind == FileKind::map || kind == FileKind::world || kind == FileKind::ldtk;
}

bool is_prefab_file(Name file) {
  return content::extension_of(file) == ".toml" && concat('/', file).find("/prefabs/") != std::string::npos;
}

}  // namespace orrery::editor
