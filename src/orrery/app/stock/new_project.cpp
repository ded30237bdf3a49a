#include "orrery/app/stock/new_project.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "orrery/app/detail/assets.hpp"
#include "orrery/app/detail/launch.hpp"
#include "orrery/app/run.hpp"
#include "orrery/app/stock/templates.hpp"
#include "orrery/archive/detail/printable.hpp"
#include "orrery/archive/files.hpp"
#include "orrery/content/tiled_project.hpp"
#include "orrery/core/ascii.hpp"

namespace orrery::app {
namespace {

namespace fs = std::filesystem;

/// What stands for @TITLE@ and @ID@ in the templates.
struct ProjectNames {
  explicit ProjectNames(const fs::path& folder) {
    // It goes between quotes, in TOML and in C++.
    title = archive::printable(fs::canonical(folder).filename().string(), 100);
    std::erase_if(title, [](char c) { return c == '"' || c == '\\' || c == '@'; });
    for (const char c : title) {
      const bool is_plain = ascii::is_letter_or_digit(c);
      if (is_plain || !(id.empty() || id.ends_with('_'))) id += is_plain ? c : '_';
    }
    if (id.ends_with('_')) id.pop_back();
    constexpr std::array taken{"",        "all",  "clean",   "help",       "install",
                               "package", "test", "Testing", "CMakeFiles", "Makefile"};
    if (std::ranges::count(taken, id) > 0 || id.starts_with("orrery")) id = id.empty() ? "game" : "game_" + id;
    if (title.empty()) title = id;
  }

  std::string title, id;
};

std::string filled_in(std::string text, const ProjectNames& names) {
  for (const auto& [mark, value] : {std::pair{"@TITLE@", names.title}, {"@ID@", names.id}}) {
    for (std::size_t at = 0; (at = text.find(mark, at)) != std::string::npos; at += value.size())
      text.replace(at, std::string_view{mark}.size(), value);
  }
  return text;
}

/// One folder of templates/, over what is there.
void copy_template(std::string_view name, const fs::path& into, const ProjectNames& names) {
  const std::string start = concat(name, '/');
  for (const auto& [path, bytes] : template_files()) {
    if (!path.starts_with(start)) continue;
    const bool is_ignore_list = path.ends_with("/gitignore");
    const fs::path file = into / (is_ignore_list ? ".gitignore" : path.substr(start.size()));
    std::string text = path.ends_with(".png") ? std::string{bytes} : filled_in(std::string{bytes}, names);
    // It is hidden, so a folder that counts as empty may have its own.
    if (is_ignore_list && fs::exists(file)) {
      const Bytes own = *read_file(file.string());
      text = concat(std::string_view{reinterpret_cast<const char*>(own.data()), own.size()}, '\n', text);
    }
    fs::create_directories(file.parent_path());
    fail_on(write_file(file.string(), std::as_bytes(std::span{text})));
  }
}

}  // namespace

bool is_empty_project(const std::string& folder) {
  std::error_code failure;
  const fs::directory_iterator entries{folder, failure};
  const auto is_hidden = [](const fs::directory_entry& entry) {
    return entry.path().filename().string().starts_with('.');
  };
  return !failure && std::all_of(begin(entries), end(entries), is_hidden);
}

void start_blank_project(const std::string& folder) {
  for (const char* part : {"base", "blank"}) copy_template(part, folder, ProjectNames{folder});
  fmt::print(stderr, "started a project in {}\n", folder);
}

void start_project(const std::string& folder, const std::string& template_name) {
  std::error_code failure;
  if (!fs::exists(folder, failure) && !fs::create_directories(folder, failure))
    fail(concat(folder, ": cannot be made: ", failure.message()));
  if (!is_empty_project(folder)) fail(concat(folder, ": there is something there already; name a new or empty folder"));

  const ProjectNames names{folder};
  const bool has_code = template_name == "cpp";
  const fs::path assets = has_code ? fs::path{folder} / "assets" : fs::path{folder};
  for (const std::string_view part : {"base", "game", has_code ? "topdown" : template_name.c_str()})
    copy_template(part, assets, names);
  Game game{"orrery"};
  game.add(project_features);
  use_assets(game, assets.string());
  fail_on(update_tiled_project(game, assets.string()).errors());
  if (has_code) {
    fs::remove(assets / "README.md");
    copy_template("cpp", folder, names);
  }
  fmt::print("started {} in {}; its README.md lists the commands. To play, in that folder:\n  {}\n", names.title,
             folder, has_code ? "cmake -B build && cmake --build build && build/" + names.id : "orrery");
}

}  // namespace orrery::app
