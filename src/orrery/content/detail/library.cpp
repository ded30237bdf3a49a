#include "orrery/content/detail/library.hpp"

#include "orrery/content/detail/glob.hpp"
#include "orrery/content/project_settings.hpp"

namespace orrery::content {

void SharedNames::insert(Name name) {
  const std::scoped_lock lock{mutex_};
  names_.insert(name);
}

bool SharedNames::contains(Name name) const {
  const std::scoped_lock lock{mutex_};
  return names_.contains(name);
}

const Library& Library::of(const Content& content) {
  const Result<const Library*> library = content.load<Library>({});
  require(static_cast<bool>(library), "the game has no folder of content: call use_folder first");
  return **library;
}

Name linked_file(const Content& content, const Node& path, std::string_view what) {
  if (path.text().empty()) path.expected(concat("the path of the ", what));
  const Folder& folder = Library::of(content).folder;
  const Name file = resolve(path.file(), path.text());
  if (!folder.has(file_of(file)))
    path.refuse(concat(what, ' ', in_quotes(path.text()), ": ", folder.why_missing(file_of(file), path.file())));
  return file;
}

Suffixed split_suffix(Name name, std::string_view key) {
  const std::string_view text = name.view();
  const std::size_t at = text.rfind(concat('#', key, '='));
  if (at == text.npos) return {name};
  return {text.substr(0, at), text.substr(at + key.size() + 2)};
}

Name file_of(Name name) {
  const std::string_view text = name.view();
  std::size_t end = text.size();
  for (const char* key : {"#layer=", "#page=", "#tileset=", "#values=", "#level=", "#world=", "#depth="}) {
    end = math::min(end, text.find(key));
  }
  return end == text.size() ? name : Name{text.substr(0, end)};
}

Error empty_name(std::string_view what) {
  return {.message = concat("the name of ", what, " is empty; name its file")};
}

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

Int2 linked_image_size(const Content& content, const Node& path, Name image) {
  const Result<const ImageSize*> size = content.load<ImageSize>(image);
  if (!size) path.refuse(concat("image ", in_quotes(path.text()), ": ", size.errors().front().message));
  return (*size)->pixels;
}

}  // namespace orrery::content

orrery::Result<orrery::ProjectSettings> orrery::project_settings(const std::string& folder) {
  using namespace content;
  return guarded(folder, [&folder] {
    const Folder files{folder};
    if (!files.has(Settings::file)) return ProjectSettings{};
    const Value root = read_toml(files, Settings::file);
    return project_settings_in({root, Settings::file});
  });
}
