#include "orrery/app/stock/find_project.hpp"

#include <filesystem>

#include "orrery/app/detail/commands/file_commands.hpp"
#include "orrery/app/detail/player/data_folder.hpp"
#include "orrery/app/stock/new_project.hpp"
#include "orrery/content/detail/file_kind.hpp"
#include "orrery/content/packing.hpp"

namespace orrery::app {
namespace {

namespace fs = std::filesystem;

Result<Project> project_of(const std::string& file) {
  if (const auto format = format_of_file(file); format && format != FileFormat::save && format != FileFormat::replay)
    return Error{.file = file, .message = "it is not a save or a replay"};
  const std::string name = game_of_file(file);
  std::vector<fs::path> places{DataFolder::project_of(file)};
  for (const fs::path& folder : {fs::current_path(), fs::absolute(file).parent_path()}) {
    places.push_back(folder);
    // From inside the project's folder, or one of its own, only the end of the name is left to go.
    for (std::string_view rest = name; !rest.empty();
         rest.remove_prefix(math::min(rest.find('/'), rest.size() - 1) + 1)) {
      // The name came from the file, and must not lead anywhere else.
      if (rest.find("..") == rest.npos && fs::path{rest}.is_relative()) places.push_back(folder / rest);
    }
  }
  for (const fs::path& place : places) {
    // To open a folder that is no project would search all that lies below it.
    std::error_code absent;
    if (!fs::is_regular_file(place, absent) && (place.empty() || !fs::exists(place / "orrery.toml", absent))) continue;
    const Result<Project> project = open_project(place.string());
    if (project && project_name(*project) && game_name_of(*project) == name) return *project;
  }
  return Error{.file = file,
               .message = concat("it is of \"", name, "\", which is not here; add the PATH of that project or map")};
}

}  // namespace

std::string game_name_of(const Project& project) {
  const std::string name = *project_name(project);
  return name.empty() ? concat(content::Folder{project.folder}.own_name(), '/', project.start) : name;
}

Result<Project> project_for(const Request& request) {
  if (request.command == Command::check) return project_of(request.path);
  if (!request.path.empty()) return open_project(request.path);
  const std::string& file = request.file.empty() ? request.load : request.file;
  return file.empty() ? open_project(".") : project_of(file);
}

Result<Project> project_to_edit(Request& request) {
  const std::string path = request.path.empty() ? "." : request.path;
  if (request.file.empty() && request.load.empty() && is_empty_project(path)) start_blank_project(path);
  Result<Project> project = project_for(request);
  if (!project || !fs::is_regular_file(path) || is_pack(path)) return project;
  using enum content::FileKind;
  const auto kind = content::guarded({}, [&] { return kind_of(content::Folder{project->folder}, project->start); });
  if (kind && (*kind == map || *kind == world || *kind == ldtk)) return project;
  request.editor.files.insert(request.editor.files.begin(), std::exchange(request.path, project->folder));
  return open_project(project->folder);
}

}  // namespace orrery::app
