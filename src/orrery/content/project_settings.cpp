// Reading orrery.toml.

#include "orrery/content/project_settings.hpp"

#include "orrery/content/detail/glob.hpp"
#include "orrery/content/detail/library.hpp"

namespace orrery {
namespace content {
namespace {

Vec2 size_in(const Node& node) {
  if (node.items().size() != 2) node.expected("a width and a height, such as [320, 180]");
  const auto side = [&](std::size_t index) {
    return static_cast<float>(node.child(node.items()[index]).number(16, 16384));
  };
  return {side(0), side(1)};
}

std::optional<std::uint32_t> count_in(const Node& node, std::int64_t least, std::int64_t most) {
  return node ? std::optional{static_cast<std::uint32_t>(node.integer(least, most))} : std::nullopt;
}

ProjectSettings project_settings_in(const Node& settings) {
  const Node server = settings["server"], names = server["reserved_names"];
  server.allow_only(
      {"reserved_names", "most_players", "most_at_full_rate", "sight", "bytes_per_second", "has_own_folders"});
  ProjectSettings found;
  found.tick_rate = count_in(settings["tick_rate"], 1, 240);
  for (const Value& name : names.items()) found.reserved_names.emplace_back(names.child(name).text());
  found.most_players = count_in(server["most_players"], 1, 2500);
  found.most_at_full_rate = count_in(server["most_at_full_rate"], 1, 2500);
  found.bytes_per_second = count_in(server["bytes_per_second"], 2000, 1'000'000);
  if (server["sight"]) found.sight = size_in(server["sight"]);
  found.has_own_folders = server["has_own_folders"].boolean();
  return found;
}

}  // namespace

Settings read_settings(const Folder& folder) {
  if (!folder.has(Settings::file)) return {};
  const Value root = read_toml(folder, Settings::file);
  const Node settings{root, Settings::file};
  settings.allow_only(
      {"name", "start", "tiled_project", "player", "screen", "pixel_perfect", "tick_rate", "server", "pack"});
  settings["pack"].allow_only({"keep", "leave_out"});
  project_settings_in(settings);
  const auto file_at = [&](std::string_view key) {
    const Node path = settings[key];
    if (!path) return Name{};
    const Name file = resolve({}, path.text());
    if (!folder.has(file_of(file)))
      path.refuse(concat(key, ' ', in_quotes(path.text()), ": ", folder.why_missing(file_of(file), {})));
    return file;
  };
  PlaySettings play{.player = settings["player"].text(), .pixel_perfect = settings["pixel_perfect"].boolean()};
  if (const Node screen = settings["screen"]) play.screen = size_in(screen);
  return {file_at("start"),
          file_at("tiled_project"),
          std::string{settings["name"].text()},
          play,
          patterns_in(settings["pack"]["keep"]),
          patterns_in(settings["pack"]["leave_out"])};
}

}  // namespace content

Result<ProjectSettings> project_settings(const std::string& folder) {
  using namespace content;
  return guarded(folder, [&folder] {
    const Folder files{folder};
    if (!files.has(Settings::file)) return ProjectSettings{};
    const Value root = read_toml(files, Settings::file);
    return project_settings_in({root, Settings::file});
  });
}

}  // namespace orrery
