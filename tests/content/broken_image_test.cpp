#include "content/fixture.hpp"
#include "orrery/scene/placed_map.hpp"
#include "orrery/scene/prefab.hpp"
#include "orrery/scene/scene.hpp"
#include "orrery/scene/sprite_marks.hpp"

namespace orrery::test {
namespace {

struct BrokenImage : InFolder {
  BrokenImage() {
    write("prefabs/hero.toml", R"(Sprite.sheet = 'hero.toml'
Animation = {}
[children.sword]
Pinned.point = 'hand'
Sprite.sheet = 'tiles.png')");
  }

  /// The checksum of each tick, in a game that has loaded nothing yet.
  std::vector<std::uint64_t> play(const std::function<void(World&)>& start) const {
    Game fresh{"test"};
    fresh.add(scene);
    use_folder(fresh, folder);
    World world = fresh.start();
    start(world);
    std::vector<std::uint64_t> checksums;
    while (checksums.size() < 40) {
      fresh.step(world);
      checksums.push_back(world.checksum());
    }
    return checksums;
  }

  void expect_no_difference(const std::function<void(World&)>& start) {
    write_image("tiles.png", {64, 32});
    const std::vector<std::uint64_t> whole = play(start);
    write("tiles.png", "garbage");
    EXPECT_EQ(play(start), whole);
  }

  static void spawn_hero(World& world) { spawn_prefab(world, "hero"); }
};

TEST_F(BrokenImage, ASheetPlaysTheSameWithoutItAndFailsTheCheck) {
  game.add(scene);
  for (const char* frames : {"grid.size = [16, 16]", "frames = [[0, 0, 8, 8], [8, 0, 16, 24], [30, 2, 4, 4]]"}) {
    write("hero.toml", concat("image = 'tiles.png'\n", frames, R"(
pivot = [3, 7]
points.hand = {0 = [1, 2], 1-2 = [5, 6]}
clips.walk.frames = [0, 2, 1])"));
    expect_no_difference(spawn_hero);
  }
  EXPECT_THAT(errors_in("prefabs/hero.toml"), testing::StartsWith("tiles.png: "));
}

TEST_F(BrokenImage, AnAsepriteExportPlaysTheSameWithoutIt) {
  write("hero.json",
        R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}, {"frame": {"x": 8, "y": 0, "w": 8, "h": 8}}],
                         "meta": {"image": "tiles.png"}})");
  write("hero.toml", "aseprite = 'hero.json'\npoints.hand = [1, 2]\nclips.walk.frames = [0, 1]");
  expect_no_difference(spawn_hero);
  EXPECT_THAT(errors_in("hero.json"), testing::StartsWith("tiles.png: "));
}

TEST_F(BrokenImage, AMapPlaysTheSameWithoutIt) {
  write(
      "tiles.tsx",
      R"(<tileset name="tiles" tilewidth="16" tileheight="16"><image source="tiles.png" width="64" height="32"/></tileset>)");
  const Name map = write_map(R"(<imagelayer name="sky"><image source="tiles.png" width="64" height="32"/></imagelayer>
<layer name="ground" width="2" height="2"><data encoding="csv">1,2,7,8</data></layer>
<objectgroup><object id="1" gid="8" x="0" y="16" width="32" height="16"/></objectgroup>)");
  expect_no_difference([map](World& world) { place_map(world, map); });
  EXPECT_THAT(errors_in(map), testing::StartsWith("tiles.png: "));
}

TEST_F(BrokenImage, WhatTheSimulationMeasuresByItDoesNotLoad) {
  write("tiles.png", "garbage");
  write("plain.toml", "image = 'tiles.png'\nclips.idle.frames = [0]");
  write("marked.toml", "image = 'tiles.png'\npivot = [3, 7]");
  write(
      "props.tsx",
      R"(<tileset name="props" tilewidth="64" tileheight="32"><tile id="0"><image source="tiles.png" width="64" height="32"/></tile></tileset>)");
  EXPECT_TRUE(game.content.load<SpriteSheet>("plain.toml"));
  EXPECT_THAT(to_string(game.content.load<SpriteSheet>("marked.toml").errors()),
              HasSubstr("marked.toml:1: image \"tiles.png\""));
  EXPECT_THAT(to_string(game.content.load<Tileset>("props.tsx").errors()), HasSubstr("image \"tiles.png\""));
}

}  // namespace
}  // namespace orrery::test
