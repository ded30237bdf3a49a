// Opening a large level from a pack, against importing it; and the size of a small update, against bsdiff's.

#include <cstdlib>

#include "harness.hpp"
#include "orrery/archive/files.hpp"
#include "orrery/archive/patch.hpp"
#include "orrery/content/packing.hpp"
#include "orrery/content/project.hpp"
#include "orrery/logic/logic.hpp"
#include "orrery/rpg/rpg.hpp"
#include "orrery/rpg/stats.hpp"
#include "orrery/scene/tile_map.hpp"
#include "orrery/world/game.hpp"
#include "scratch_project.hpp"

namespace orrery::bench {
namespace {

namespace fs = std::filesystem;

struct FolderGame {
  explicit FolderGame(bool has_rules = false) {
    game.add(logic);
    if (has_rules) game.add(rpg::all);
    game.component<rpg::Health>();  // Another benchmark has one too.
  }

  Game game{"packs"};
};

void write_pack(const std::string& path, const std::string& to, bool is_lone_map) {
  const Project project = *open_project(path);
  FolderGame own{!is_lone_map};
  use_folder(own.game, project.folder);
  const Bytes pack = *make_pack(own.game, {.start = project.start, .is_start_alone = is_lone_map});
  require(write_file(to, pack).empty(), "cannot write a pack");
}

/// Times all from the path to the map with its tilesets, and returns their fingerprints' sum.
std::uint64_t open_level(Stopwatch& watch, const std::string& path) {
  FolderGame own;
  Game& game = own.game;
  Name start;
  watch.time([&] {
    const Project project = *open_project(path);
    use_folder(game, project.folder);
    for (const TilesetUse& use : game.content.get<TileMap>(start = project.start).tilesets)
      game.content.get<Tileset>(use.tileset);
  });
  std::uint64_t sum = game.content.fingerprints("map", start).at(0);
  for (const TilesetUse& use : game.content.get<TileMap>(start).tilesets)
    sum += game.content.fingerprints("tileset", use.tileset).at(0);
  return sum;
}

Timing load(std::size_t /*size*/) {
  const ScratchProject scratch;
  const std::string pack = scratch.folder() + "/level.pack";
  write_pack(aaaaxy_map(), pack, true);
  std::uint64_t ours = 0, theirs = 1;
  const Timing timing = race(
      1, [&](Stopwatch& watch) { ours = open_level(watch, pack); },
      [&](Stopwatch& watch) { theirs = open_level(watch, aaaaxy_map()); });
  expect_same(ours == theirs, "the level");
  return timing;
}

/// Replaces the first `from` that comes after `after`.
void edit(const ScratchProject& scratch, const std::string& file, std::string_view after, std::string_view from,
          std::string_view to) {
  const Bytes bytes = *read_file(concat(scratch.folder(), '/', file));
  std::string text{reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  scratch.write(file, text.replace(text.find(from, text.find(after)), from.size(), to));
}

Timing patch(std::size_t /*size*/) {
  const ScratchProject scratch;
  const std::string folder = scratch.folder() + "/manor", before = scratch.folder() + "/old.pack",
                    after = scratch.folder() + "/new.pack", theirs = scratch.folder() + "/bsdiff";
  fs::copy(MANOR_ASSETS, folder, fs::copy_options::recursive);
  write_pack(folder, before, false);

  edit(scratch, "manor/maps/village.tmx", "<data", ",1,", ",2,");
  edit(scratch, "manor/maps/village.tmx", "<object ", " x=\"", " x=\"1");
  Image sprite = *read_image(folder + "/art/hero1.png");
  each_cell({{4, 4}, {12, 12}},
            [&](Int2 at) { sprite.pixels[std::int64_t{at.y} * sprite.size.x + at.x] = {200, 30, 30}; });
  require(write_png(sprite, folder + "/art/hero1.png").empty(), "cannot write an image");
  edit(scratch, "manor/story/village.yarn", "---", "For seventy years", "For seventy long winters");
  write_pack(folder, after, false);

  const Bytes ours = *make_patch(*Pack::open(before), *Pack::open(after));
  expect_same(*apply_patch(*Pack::open(before), ours) == *read_file(after), "the patched pack");
  // NOLINTNEXTLINE(bugprone-command-processor): the paths are this program's own.
  require(std::system(concat("cd '", scratch.folder(), "' && bsdiff old.pack new.pack bsdiff").c_str()) == 0,
          "bsdiff failed");
  return {static_cast<double>(ours.size()), static_cast<double>(fs::file_size(theirs))};
}

const bool added =
    add({"pack.patch", 2, "bytes", {1}, patch}) && !aaaaxy_map().empty() && add({"pack.load", 10, "ms", {1}, load});

}  // namespace
}  // namespace orrery::bench
