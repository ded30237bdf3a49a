#include <map>

#include "orrery/core/noise.hpp"
#include "orrery/scene/edit_map.hpp"
#include "orrery/scene/named.hpp"
#include "orrery/scene/prefab.hpp"
#include "orrery/world/history.hpp"
#include "scene/fixture.hpp"

namespace orrery::test {
namespace {

using testing::HasSubstr;

struct Lever {
  Entity door;
};
ORRERY_DESCRIBE(Lever, door);

MapLayer layer_of(Name name, std::initializer_list<std::pair<Int2, Tile>> tiles) {
  MapLayer layer{.style = {.name = name}};
  for (const auto& [cell, tile] : tiles)
    layer.chunks[{chunk_of(cell).y, chunk_of(cell).x}][index_in_chunk(cell)] = tile;
  return layer;
}

/// Three cells by two, with a lever that opens a door.
TileMap room(const Grid& grid = {}) {
  return {.grid = grid,
          .cells = {{0, 0}, {3, 2}},
          .tilesets = {{"props", 1}, {"stone", 5}},
          .layers = {layer_of("walls", {{{0, 0}, {6 | Tile::flip_x}}}),
                     {.kind = MapLayer::Kind::objects, .style = {.name = "things"}},
                     layer_of("decor", {{{2, 1}, {3}}})},
          .objects = {{{{1, 1}, {}, {Any{Transform{{8, 4}}}, Any{Named{"lever"}}, Any{Lever{{2, 1}}}}},
                       {{2, 1}, {}, {Any{Transform{{40, 4}}}, Any{Named{"door"}}}}}}};
}

struct Maps : Fixture<scene> {
  Maps() {
    game.content.add("props", Tileset{.tiles = std::vector<TileInfo>(4)});
    game.content.add("stone", Tileset{.tiles = std::vector<TileInfo>(10)});
    game.content.add("room", room());
  }

  Entity blank() { return make_map(world, {.cells = {{0, 0}, {40, 40}}, .layers = {{.name = "walls"}}}); }
  const TileInfo* info(Name tileset, std::size_t index) { return &game.content.get<Tileset>(tileset).tiles[index]; }
};

TEST_F(Maps, AnAtlasPlacesEachMapWithItsObjects) {
  game.content.add("land", Atlas{{{"room", {0, 0}}, {"room", {48, 0}}}});
  const MapReader first{world, place_map(world, "land", main_level, {100, 200})};
  EXPECT_EQ(first.bounds(), (Box{{100, 200}, {148, 232}}));
  EXPECT_EQ(first.find(first.tile(0, {0, 0})).info, info("stone", 1));
  EXPECT_EQ(first.find({15}).info, nullptr);
  EXPECT_EQ(first.find_layer("things"), std::nullopt);
  EXPECT_EQ(position_of(find_named(world, "door")), (Vec2{140, 204}));
  EXPECT_EQ(world.query<const Lever>().size(), 2U);
  for (const auto [lever, at] : world.query<const Lever, const Transform>()) {
    EXPECT_EQ(position_of(lever.door) - at.position, (Vec2{32, 0}));
  }
}

TEST_F(Maps, AMapThatDoesNotLoadChangesNothing) {
  game.content.add("land", Atlas{{{"room"}, {"lost"}}});
  const World before = world;
  EXPECT_THAT(fault_of([&] { place_map(world, "land"); }), HasSubstr("lost"));
  EXPECT_THAT(fault_of([&] { load_level(world, "gone"); }), HasSubstr("gone"));
  EXPECT_TRUE(same_state(world, before));
}

TEST_F(Maps, LoadingALevelLeadsBackToWhereItsMapIsHoweverThePathIsWritten) {
  game.content.add("maps/town", room());
  game.content.add("maps/inn", room());
  game.content.add("land", Atlas{{{"room"}, {"maps/town", {48, 0}}}});
  place_map(world, "./maps/town");
  EXPECT_EQ(load_level(world, "maps/town"), main_level);
  const Level inn = load_level(world, "maps\\inn");
  EXPECT_EQ(load_level(world, "./maps/inn"), inn);
  EXPECT_EQ(load_level(world, "maps//old/../inn"), inn);
  EXPECT_EQ(world.name_of(inn), "maps/inn");
  EXPECT_EQ(world.levels().size(), 2U);

  const Level land = load_level(world, "land");
  EXPECT_NE(land, main_level) << "that has only one of its maps";
  EXPECT_EQ(load_level(world, "room"), land);
}

TEST_F(Maps, AMistypedLayerIsAFaultWithASuggestion) {
  const MapReader map{world, place_map(world, "room")};
  EXPECT_EQ(map.layer_index("decor"), 2U);
  EXPECT_THAT(fault_of([&] { map.tile("Decor", {}); }), HasSubstr("did you mean"));
}

TEST_F(Maps, ALevelIsLoadedOnceAndHasItsOwnNames) {
  const Level level = load_level(world, "room");
  EXPECT_EQ(load_level(world, "room"), level);
  EXPECT_EQ(world.query<const Lever>().everywhere().size(), 1U);
  EXPECT_TRUE(find_named(world, "door", level));
  EXPECT_FALSE(find_named(world, "door"));
}

TEST_F(Maps, APrefabIsTurnedAndMovedWithItsChildren) {
  game.content.add("tank", Prefab{{{{{1, 1}, {}, {Any{Named{"tank"}}}}, {{2, 1}, {1, 1}, {Any{Transform{{10, 0}}}}}}}});
  const Entity tank = spawn_prefab(world, "tank", {{5, 5}, Rotation::from_degrees(90)});
  EXPECT_EQ(position_of(tank), (Vec2{5, 5}));
  EXPECT_EQ(position_of(world.children_of(tank).front()), (Vec2{5, 15}));
}

TEST_F(Maps, AChangeBelongsToOnePlacedMapAndGoesWithIt) {
  const Entity other = place_map(world, "room");
  const Entity map = place_map(world, "room");
  const std::size_t entities = world.entity_count();
  set_tile(world, map, "walls", {1, 0}, {2});
  EXPECT_EQ(MapReader(world, map).tile(0, {1, 0}), Tile{2});
  EXPECT_EQ(MapReader(world, map).tile(0, {0, 0}).id(), 6U);
  EXPECT_EQ(MapReader(world, other).tile(0, {1, 0}), Tile{});
  set_tile(world, map, "walls", {-20, 5}, {2});
  EXPECT_EQ(MapReader(world, map).cells(), (IntBox{{-20, 0}, {3, 6}}));
  world.destroy(map);
  EXPECT_EQ(world.entity_count(), entities - 1);
}

TEST_F(Maps, MistakesAreNamed) {
  const Entity map = place_map(world, "room");
  EXPECT_THAT(fault_of([&] { set_tile(world, map, "wall", {}, {1}); }), HasSubstr("did you mean walls?"));
  EXPECT_THAT(fault_of([&] { set_tile(world, map, 1, {}, {1}); }), HasSubstr("no tile layer"));
  EXPECT_THAT(fault_of([&] { set_tile(world, map, 0, {}, {15}); }), HasSubstr("no tile 15"));
  EXPECT_THAT(fault_of([&] { set_tile(world, map, 0, {INT32_MAX, 0}, {1}); }), HasSubstr("lie within"));
  EXPECT_THAT(fault_of([&] { tile_of(world, map, "props", 4); }), HasSubstr("no tile 4"));
  EXPECT_THAT(fault_of([&] { make_map(world, {.tilesets = {{"props"}, {"stone"}}}); }), HasSubstr("at least 5"));
}

TEST_F(Maps, TilesAndVersionsAreRightThroughEditsAndRollbacks) {
  const auto property = [&](std::uint64_t seed) {
    using Model = std::map<std::pair<int, int>, Tile>;
    Random random = Random::seeded(seed);
    World edited{game};
    const Entity map = place_map(edited, "room");
    History history{edited, {.snapshots = 100}};
    std::vector<Model> models{{{{0, 0}, {6 | Tile::flip_x}}}};
    std::map<std::uint64_t, ChunkTiles> seen;
    for (int turn = 0; turn < 20; ++turn) {
      if (random.chance(0.25F)) {
        models.resize(1 + random.below(static_cast<std::uint32_t>(models.size())));
        RC_ASSERT(history.restore(models.size() - 1));
      } else {
        const Int2 cell{random.between(-2, 1), random.between(-1, 1)};
        const Tile tile{random.below(3)};
        set_tile(edited, map, 0, cell, tile);
        models.emplace_back(models.back())[{cell.x, cell.y}] = tile;
        game.step(edited);
        history.save();
      }
      const MapReader reader{edited, map};
      each_cell({{-2, -1}, {2, 2}},
                [&](Int2 cell) { RC_ASSERT(reader.tile(0, cell) == (models.back()[{cell.x, cell.y}])); });
      const auto [tiles, version] = reader.chunk(0, {0, 0});
      RC_ASSERT(seen.emplace(version, *tiles).first->second == *tiles);
    }
  };
  EXPECT_TRUE(rc::check(property));
}

TEST_F(Maps, AStampMatchesLayersAndRenumbersTilesAndReferences) {
  const Entity map = blank();
  const Tile rock = tile_of(world, map, "stone", 9);
  each_cell({{0, 0}, {40, 40}}, [&](Int2 cell) { set_tile(world, map, 0, cell, rock); });
  const List<Entity> first = stamp(world, map, "room", {15, 15});
  const List<Entity> second = stamp(world, map, "room", {30, 2}, {.overlays = true});

  const MapReader reader{world, map};
  EXPECT_EQ(reader.tile(0, {15, 15}), Tile{2 | Tile::flip_x});
  EXPECT_EQ(reader.tile(0, {17, 16}), Tile{}) << "the room's floor is cleared";
  EXPECT_EQ(reader.tile(0, {18, 16}), rock);
  EXPECT_EQ(reader.tile(0, {32, 3}), rock) << "an overlay clears nothing";
  ASSERT_EQ(reader.layer_count(), 2U);
  EXPECT_EQ(reader.find(reader.tile("decor", {17, 16})).info, info("props", 2));
  EXPECT_EQ(position_of(first[0]), (Vec2{248, 244}));
  EXPECT_EQ(world.get<Lever>(first[0]).door, first[1]);
  EXPECT_EQ(world.get<Lever>(second[0]).door, second[1]);
}

TEST_F(Maps, LayersOfOneNameStayApartInAStamp) {
  TileMap twins = room();
  twins.layers[2].style.name = "walls";
  game.content.add("twins", twins);
  const Entity map = blank();
  stamp(world, map, "twins", {0, 0});
  stamp(world, map, "twins", {5, 0});
  const MapReader reader{world, map};
  EXPECT_EQ(reader.layer_count(), 2U);
  EXPECT_TRUE(reader.tile(0, {5, 0}) && reader.tile(1, {7, 1}));
}

TEST_F(Maps, ObjectsKeepTheirCellInAnIsometricStamp) {
  const Grid small{.tile_size = {32, 16}, .orientation = Orientation::isometric, .rows = 2};
  game.content.add("hut", room(small));
  const Entity map = make_map(world, {{{32, 16}, Orientation::isometric}, {{0, 0}, {20, 30}}}, main_level, {7, 7});
  const Entity door = stamp(world, map, "hut", {4, 9})[1];
  EXPECT_EQ(MapReader(world, map).grid().cell_at(position_of(door) - Vec2{7, 7}),
            (small.cell_at({40, 4}) + Int2{4, 9}));
}

TEST_F(Maps, ARoomThatDoesNotFitTheGridIsRefused) {
  const Grid staggered{.orientation = Orientation::staggered};
  game.content.add("den", room(staggered));
  const Entity map = make_map(world, {.grid = staggered});
  const World before = world;
  EXPECT_THAT(fault_of([&] { stamp(world, map, "room", {}); }), HasSubstr("orientation and tile size"));
  EXPECT_THAT(fault_of([&] { stamp(world, map, "den", {0, 1}); }), HasSubstr("shifted rows"));
  EXPECT_TRUE(same_state(world, before));
  EXPECT_EQ(stamp(world, map, "den", {1, 2}).size(), 2U);
}

TEST_F(Maps, ACaveDependsOnItsSeedAloneAndResumesExactly) {
  game.on_start([](World& fresh) {
    const Entity map = make_map(fresh, {.cells = {{0, 0}, {40, 40}}, .layers = {{.name = "walls"}}});
    const Tile rock = tile_of(fresh, map, "stone", 0);
    const Noise noise{.seed = fresh.seed(), .size = 6};
    each_cell({{0, 0}, {40, 40}}, [&](Int2 cell) {
      if (noise.at(to_vec2(cell)) > 0) set_tile(fresh, map, "walls", cell, rock);
    });
  });
  game.system(Phase::control, [](World& now, Query<Entity, With<PlacedMap>> maps, Random& random) {
    for (const auto [map] : maps) stamp(now, map, "room", {random.between(-60, 60), random.between(-60, 60)});
  });
  const auto first_chunk = [&](std::uint64_t seed) {
    const World cave = game.start({.seed = seed});
    return *MapReader{cave, std::get<0>(*cave.query<Entity, With<PlacedMap>>().begin())}.chunk(0, {}).tiles;
  };
  EXPECT_EQ(first_chunk(1), first_chunk(1));
  EXPECT_NE(first_chunk(1), first_chunk(2));
  world = game.start({.seed = 1});
  EXPECT_TRUE(resumes_exactly(game, world, 20));
}

TEST_F(Maps, ANameGivenInsideALoopIsFoundAtOnce) {
  world.spawn(Lever{});
  for (const auto [lever] : world.query<Entity, With<Lever>>()) {
    const Entity gate = world.spawn(Named{"gate"});
    world.add(lever, Named{"lever"});
    EXPECT_EQ(find_named(world, "gate"), gate);
    EXPECT_EQ(find_named(world, "lever"), lever);
  }
}

}  // namespace
}  // namespace orrery::test
