#include "orrery/app/stock/starter.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <filesystem>

#include "orrery/app/detail/launch.hpp"
#include "orrery/app/stock/starter_art.hpp"
#include "orrery/archive/files.hpp"
#include "orrery/content/image_file.hpp"
#include "orrery/edit/new_map.hpp"

namespace orrery::app {
namespace {

namespace fs = std::filesystem;

constexpr const char* first_map = "maps/start.tmx";

constexpr auto starter_files = std::to_array<std::pair<const char*, std::string_view>>({
    {"art/tiles.tsx", R"(<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="8" columns="8">
 <image source="tiles.png" width="128" height="16"/>
</tileset>
)"},
    {"art/door.toml", "image = \"things.png\"\nframes = [[0, 0, 16, 16], [16, 0, 16, 16]]\n"},
    {"art/switch.toml", "image = \"things.png\"\nframes = [[32, 0, 16, 16], [48, 0, 16, 16]]\n"},
    {"art/guard.toml", "image = \"things.png\"\nframes = [[64, 0, 16, 16]]\n"},
    {"art/lamp.toml", "image = \"things.png\"\nframes = [[80, 0, 16, 16]]\n"},
    {"prefabs/door.toml", R"(Sprite = "art/door.toml"
Collider.size = [16, 16]
Door = true
)"},
    {"prefabs/switch.toml", R"(Sprite = "art/switch.toml"
Switch = true
Interactable = "pull"
on_pull = "toggle"
)"},
    {"prefabs/guard.toml", R"(Sprite = { sheet = "art/guard.toml", pivot = [0.5, 0.8] }
Collider.radius = 5
Navigator.speed = 50
)"},
    {"prefabs/lamp.toml", R"(Sprite = "art/lamp.toml"
Light = { color = "#ffc880", radius = 80, flicker = 0.12, shadows = true }
)"},
    {"orrery.toml", "start = \"maps/start.tmx\"\n"},
});

}  // namespace

bool is_empty_project(const std::string& folder) {
  std::error_code failure;
  const fs::directory_iterator entries{folder, failure};
  const auto is_hidden = [](const fs::directory_entry& entry) {
    return entry.path().filename().string().starts_with('.');
  };
  return !failure && std::all_of(begin(entries), end(entries), is_hidden);
}

Errors write_starter(const std::string& folder) {
  const auto path_of = [&folder](const char* file) {
    const fs::path path = fs::path{folder} / file;
    std::error_code left_to_the_write;
    fs::create_directories(path.parent_path(), left_to_the_write);
    return path.string();
  };
  const std::array tilesets{TilesetUse{"art/tiles.tsx"}};
  const std::string map = *edit::new_map(first_map, {30, 20}, {16, 16}, tilesets);
  Errors errors = write_png(starter_tiles(), path_of("art/tiles.png"));
  if (!errors.empty()) return errors;
  append(errors, write_png(starter_things(), path_of("art/things.png")));
  append(errors, write_file(path_of(first_map), std::as_bytes(std::span{map})));
  for (const auto& [file, text] : starter_files)
    append(errors, write_file(path_of(file), std::as_bytes(std::span{text})));
  if (errors.empty()) std::fprintf(stderr, "started a project in %s\n", folder.c_str());
  return errors;
}

}  // namespace orrery::app
