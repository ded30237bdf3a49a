#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <algorithm>

#include "orrery/archive/save.hpp"
#include "orrery/physics/physics.hpp"
#include "orrery/scene/animation.hpp"
#include "orrery/scene/detail/changed_chunks.hpp"
#include "orrery/scene/detail/map_update.hpp"
#include "orrery/scene/edit_map.hpp"
#include "orrery/scene/motion.hpp"
#include "support/worlds.hpp"

namespace orrery::test {
namespace {

using detail::ChangedChunk;
using detail::ChangedChunks;
using detail::EditedFrom;
using testing::ElementsAre;
using testing::HasSubstr;

/// The content of one release of a game. Its map has the first tileset's first tile at (40, 0) of each layer.
struct Release {
  std::vector<std::string> layers{"floor", "walls"};
  std::vector<std::string> tilesets{"grass", "stone"};
  std::vector<std::pair<std::string, std::size_t>> tile_counts{{"grass", 4}, {"stone", 6}, {"gems", 3}};
  SpriteSheet hero{std::vector<Picture>(4), {{"idle", {{0, 1}}}, {"walk", {{1, 0.1F}, {2, 0.1F}, {3, 0.1F}}}}};
  std::string map_name = "town", sheet_name = "hero";
  Color tint;

  Game game() const {
    Game game{"town"};
    game.settings.checked = false;
    game.add(physics);
    TileMap map{.cells = {{0, 0}, {48, 8}}};
    std::uint32_t free_id = 1, grass = 0;
    for (const std::string& name : tilesets) {
      if (name == "grass") grass = free_id;
      map.tilesets.push_back({name, free_id});
      for (const auto& [counted, count] : tile_counts)
        free_id += counted == name ? static_cast<std::uint32_t>(count) : 0;
    }
    for (const std::string& name : layers) {
      map.layers.push_back({.style = {.name = name, .tint = tint, .solid = name == "walls"}});
      map.layers.back().chunks[{0, 2}][index_in_chunk({40, 0})] = {grass};
    }
    game.content.add(map_name, std::move(map));
    for (const auto& [name, count] : tile_counts) game.content.add(name, Tileset{std::vector<TileInfo>(count)});
    game.content.add(sheet_name, hero);
    return game;
  }
};

/// Such as "stone 5 flipped".
std::string tile_at(const World& world, Name layer, Int2 cell) {
  const MapReader map{world, maps_in(world)[0]};
  const Tile tile = map.tile(layer, cell);
  const TilesetUse* use = tileset_of(map.tilesets(), tile);
  return use ? concat(use->tileset, ' ', tile.id() - use->first_id, tile.has(Tile::flip_x) ? " flipped" : "") : "none";
}

struct SceneSave : testing::Test {
  SceneSave() {
    set_tile(world, map, "walls", {1, 1}, {tile_of(world, map, "stone", 5).bits | Tile::flip_x});
    set_tile(world, map, "floor", {2, 1}, tile_of(world, map, "grass", 3));
    for (int i = 0; i < 2; ++i) world.spawn(Transform{{100, 100}}, Collider{.sensor = true});
    run_ticks(game, world, 14);
  }

  void add_roof() {
    set_tile(world, map, add_layer(world, map, {.name = "roof"}), {-5, 70}, tile_of(world, map, "gems", 2));
  }

  /// Returns what it dropped, or why it was refused.
  std::string load(const Release& release = {}) {
    loaded.reset();
    updated.emplace(release.game());
    Result<LoadedWorld> result = load_world(*updated, *save_world(world));
    if (!result) return to_string(result.errors());
    loaded.emplace(std::move(result->world));
    std::string dropped;
    for (const Dropped& each : result->dropped) dropped += to_string(each) + '\n';
    return dropped;
  }

  template <class Spoil>
  std::string refusal_after(Spoil spoil) {
    const World sound = world;
    spoil();
    const std::string said = load();
    world = sound;
    return loaded ? "it loads" : said;
  }

  Game game = Release{}.game();
  World world = game.start();
  Entity map = place_map(world, "town");
  Entity hero = world.spawn(Sprite{"hero"}, Animation{"walk"}, Collider{.radius = 4}, Velocity{{20, 20}});
  std::optional<Game> updated;
  std::optional<World> loaded;
};

TEST_F(SceneSave, AMigrationSeesTheMapAsItNowIsAndMayRemoveOneThatIsGone) {
  Game reordered = Release{.layers = {"walls", "sky", "floor"}}.game();
  std::string seen;
  reordered.saves.migrate(1, [&seen](World& now, OldSave&) { seen = tile_at(now, "walls", {1, 1}); });
  EXPECT_TRUE(load_world(reordered, *save_world(world)));
  EXPECT_EQ(seen, "stone 5 flipped");

  Game without = Release{.map_name = "city"}.game();
  without.saves.migrate(1, [this](World& now, OldSave&) { now.destroy(map); });
  EXPECT_EQ(to_string(load_world(without, *save_world(world)).errors()), "");
}

TEST_F(SceneSave, ASoundOneIsLeftAsItIsAndPlaysOnAlike) {
  add_roof();
  ASSERT_EQ(load(), "");
  for (int tick = 0; tick < 100; ++tick, game.step(world), updated->step(*loaded)) {
    ASSERT_EQ(loaded->checksum(), world.checksum()) << tick;
  }
}

TEST_F(SceneSave, ChangedTilesOutlastAnyReorderingAndGrowth) {
  for (const bool has_roof : {false, true}) {
    if (has_roof) add_roof();
    EXPECT_TRUE(rc::check([&](std::uint64_t seed) {
      Random random = Random::seeded(seed);
      Release release;
      if (random.chance(0.5F)) release.layers.emplace_back("shadows");
      if (random.chance(0.5F)) release.tilesets.emplace_back("gems");
      random.shuffle(release.layers);
      random.shuffle(release.tilesets);
      for (auto& [name, count] : release.tile_counts) count += random.below(3);
      RC_ASSERT(load(release) == "");
      RC_ASSERT(tile_at(*loaded, "walls", {1, 1}) == "stone 5 flipped");
      RC_ASSERT(tile_at(*loaded, "floor", {2, 1}) == "grass 3");
      RC_ASSERT(tile_at(*loaded, "floor", {1, 1}) == "none");
      for (const std::string& layer : release.layers) RC_ASSERT(tile_at(*loaded, layer, {40, 0}) == "grass 0");
      if (has_roof) RC_ASSERT(tile_at(*loaded, "roof", {-5, 70}) == "gems 2");
      RC_ASSERT(!fits(*loaded, {.radius = 2}, {{24, 24}}));
      RC_ASSERT(load_world(*updated, *save_world(*loaded))->world.checksum() == loaded->checksum());
    }));
  }
}

TEST_F(SceneSave, AnUpdatedStyleShowsUnlessTheGameHadChangedIt) {
  add_roof();
  world.edit<MapLayout>(map).layers[0].visible = false;
  ASSERT_EQ(load({.layers = {"walls", "floor"}, .tint = Color::rgb(0x102030)}), "");
  const MapReader reader{*loaded, map};
  EXPECT_EQ(reader.layer(0).tint, Color::rgb(0x102030));
  EXPECT_FALSE(reader.layer(1).visible);
  EXPECT_TRUE(reader.cells().contains({-5, 70}));
}

TEST_F(SceneSave, WhatAnUpdateTookAwayIsReported) {
  EXPECT_THAT(load({.layers = {"walls"}}),
              HasSubstr("the changes to the layer \"floor\" of town: the map has no such"));
  EXPECT_EQ(tile_at(*loaded, "walls", {1, 1}), "stone 5 flipped");
  EXPECT_EQ(loaded->entity_count(), world.entity_count() - 1);

  EXPECT_THAT(load({.tile_counts = {{"grass", 4}, {"stone", 5}}}),
              HasSubstr("tile 5 of stone: the tileset has no such"));
  EXPECT_EQ(tile_at(*loaded, "walls", {1, 1}), "none");

  EXPECT_EQ(load({.tilesets = {"grass"}}), "") << "the tileset is still there, though the map no longer uses it";
  EXPECT_EQ(tile_at(*loaded, "walls", {1, 1}), "stone 5 flipped");

  const Entity gem = world.spawn(TileSprite{"gems", {3}});
  EXPECT_THAT(load({.tile_counts = {{"grass", 4}, {"stone", 6}, {"gems", 2}}}), HasSubstr("tile 2 of gems"));
  EXPECT_FALSE(loaded->get<TileSprite>(gem).tile);
}

TEST_F(SceneSave, ContentThatIsGoneIsRefusedByName) {
  EXPECT_THAT(load({.map_name = "city"}), HasSubstr("it needs the map \"town\""));
  EXPECT_THAT(load({.sheet_name = "heroine"}), HasSubstr("it needs the sprite sheet \"hero\""));
  EXPECT_THAT(load({.tilesets = {"grass"}, .tile_counts = {{"grass", 4}}}),
              HasSubstr("it needs the tileset \"stone\""));
  EXPECT_THAT(refusal_after([&] { world.spawn(TileSprite{"moss", {1}}); }), HasSubstr("the tileset \"moss\""));
  EXPECT_THAT(refusal_after([&] { world.spawn(MapObject{.map = "cellar"}); }), HasSubstr("the map \"cellar\""));

  Game renamed = Release{.map_name = "city"}.game();
  renamed.saves.rename("town", "city");
  EXPECT_EQ(tile_at(load_world(renamed, *save_world(world))->world, "floor", {2, 1}), "grass 3");
}

TEST_F(SceneSave, AClipThatIsShorterOrGoneIsMendedAndReported) {
  ASSERT_EQ(world.get<Animation>(hero).step, 2U);
  const auto frame_after_a_tick = [this] {
    updated->step(*loaded);
    return loaded->get<Sprite>(hero).frame;
  };
  EXPECT_THAT(load({.hero = {std::vector<Picture>(4), {{"walk", {{1, 1}}}}}}),
              HasSubstr("\"walk\" of hero: it has fewer"));
  EXPECT_EQ(frame_after_a_tick(), 1);
  EXPECT_THAT(load({.hero = {std::vector<Picture>(4), {{"run", {{2, 1}}}}}}),
              HasSubstr("\"walk\" of hero: it is gone"));
  EXPECT_EQ(frame_after_a_tick(), 2);
  EXPECT_THAT(load({.hero = {std::vector<Picture>(2)}}),
              testing::AllOf(HasSubstr("no clips"), HasSubstr("frame 3 of hero")));
  EXPECT_EQ(frame_after_a_tick(), 0);
}

TEST_F(SceneSave, ImpossibleContentsAreRefusedWithTheCause) {
  add_roof();
  const auto layout = [this]() -> MapLayout& { return world.edit<MapLayout>(map); };
  const auto places = [this]() -> List<detail::ChunkPlace>& { return world.edit<ChangedChunks>(map).places; };
  EXPECT_EQ(refusal_after([] {}), "it loads");
  EXPECT_THAT(refusal_after([&] { layout().grid.tile_size.y = 0; }), HasSubstr("tiles have no size"));
  EXPECT_THAT(refusal_after([&] { layout().cells.min.x = INT32_MIN; }), HasSubstr("cells too far"));
  EXPECT_THAT(refusal_after([&] { layout().tilesets[0].first_id = 99; }), HasSubstr("ids are out of order"));
  EXPECT_THAT(refusal_after([&] { layout().layers.pop_back(); }), HasSubstr("in no tile layer"));
  EXPECT_THAT(refusal_after([&] { places()[2].chunk.y = INT32_MAX; }), HasSubstr("chunk too far"));
  EXPECT_THAT(refusal_after([&] { std::swap(places()[0], places()[1]); }), HasSubstr("chunks that are out of order"));
  EXPECT_THAT(refusal_after([&] { places()[0].holder = hero; }), HasSubstr("held by something else"));
  EXPECT_THAT(refusal_after([&] { places()[0].holder = places()[1].holder; }), HasSubstr("in two places"));
  EXPECT_THAT(refusal_after([&] { ++world.edit<ChangedChunk>(places()[0].holder).hash; }), HasSubstr("their hash"));
  EXPECT_THAT(refusal_after([&] { world.edit<EditedFrom>(map).holds_tiles.clear(); }), HasSubstr("no known kind"));
  EXPECT_THAT(refusal_after([&] { world.remove<EditedFrom>(map); }), HasSubstr("changed from"));
  EXPECT_THAT(refusal_after([&] { world.spawn(PlacedMap{}); }), HasSubstr("neither a source nor a layout"));

  const auto pairs = [this]() -> List<Contact>& { return world.edit<Contacts>(main_level).pairs; };
  EXPECT_THAT(refusal_after([&] { std::swap(pairs()[0].a, pairs()[0].b); }), HasSubstr("the contact of"));
  EXPECT_THAT(refusal_after([&] { pairs().push_back(pairs()[0]); }), HasSubstr("the contact of"));
}

TEST_F(SceneSave, AMapWhoseChildrenWereDestroyedLoadsAndCanBeEditedAgain) {
  for (const Entity child : world.children_of(map)) world.destroy(child);
  ASSERT_EQ(load(), "");
  set_tile(*loaded, map, "walls", {3, 3}, {1});
  EXPECT_THAT((std::array{tile_at(*loaded, "walls", {1, 1}), tile_at(*loaded, "walls", {3, 3})}),
              ElementsAre("none", "grass 0"));
}

TEST_F(SceneSave, AVastColliderOverAVastMapTakesNoAge) {
  for (const std::int32_t far : {-16'000'000, 16'000'000}) set_tile(world, map, "walls", {far, far}, {1});
  world.edit<Collider>(hero).radius = 1e12F;
  ASSERT_EQ(load(), "");
  updated->step(*loaded);
  std::vector<Int2> cells;
  MapReader{*loaded, map}.each_tile(1, {{-20'000'000, -20'000'000}, {1000, 1000}},
                                    [&cells](Int2 cell, Tile) { cells.push_back(cell); });
  EXPECT_THAT(cells, ElementsAre(Int2{-16'000'000, -16'000'000}, Int2{1, 1}, Int2{40, 0}));
}

TEST_F(SceneSave, AnOutlineThatIsNotFiniteIsAFault) {
  const float nan = __builtin_nanf("");
  world.spawn(MapObject{.outline = {Outline::Form::polyline, {{nan, 0}, {1, 1}}}}, Collider{.outline = true});
  ASSERT_EQ(load(), "");
  updated->settings.checked = false;  // A check would find the NaN first.
  EXPECT_THAT(fault_of([&] { updated->step(*loaded); }), HasSubstr("its collider's outline is not finite"));
}

TEST_F(SceneSave, APolygonThatWouldTakeAnAgeIsAFault) {
  Outline star{Outline::Form::polygon};
  for (int i = 0; i < 50'000; ++i) star.points.push_back(world.random().point_in({{}, {500, 500}}));
  world.spawn(MapObject{.outline = star}, Collider{.outline = true});
  ASSERT_EQ(load(), "");
  EXPECT_THAT(fault_of([&] { updated->step(*loaded); }), HasSubstr("50000 corners, and the limit is 1024"));
}

}  // namespace
}  // namespace orrery::test
