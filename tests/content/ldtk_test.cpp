#include <chrono>
#include <set>
#include <thread>

#include "art_samples.hpp"
#include "content/fixture.hpp"
#include "orrery/content/content_loader.hpp"
#include "orrery/content/properties.hpp"
#include "orrery/physics/body.hpp"
#include "orrery/physics/queries.hpp"
#include "orrery/scene/named.hpp"
#include "orrery/scene/placed_map.hpp"
#include "support/worlds.hpp"

namespace orrery::test {
namespace {

using fuzz::ldtk_entity;
using fuzz::ldtk_field;
using fuzz::ldtk_layer;
using fuzz::ldtk_level;

std::string things(const std::string& entities) {
  return ldtk_layer(10, concat(R"("entityInstances":[)", entities, "],"));
}

class Ldtk : public InFolder {
 protected:
  std::string save(const fuzz::Ldtk& project) {
    const std::string name = concat("game", ++saved_, ".ldtk");
    write(name, project.text());
    return name;
  }
  std::string save_level(const std::string& layers) { return save({ldtk_level("One", layers)}); }
  const TileMap& level(const std::string& file) const { return game.content.get<TileMap>(file + "#level=One"); }

  /// Such as "One 0 0; Two 32 0; ".
  std::string layout_of(Name atlas) const {
    std::string text;
    for (const auto& [map, at] : game.content.get<Atlas>(atlas).maps) {
      text += concat(map.view().substr(map.view().find('=') + 1), ' ', at.x, ' ', at.y, "; ");
    }
    return text;
  }

 private:
  int saved_ = 0;
};

TEST_F(Ldtk, WorldsLayTheirLevelsOut) {
  const std::string levels = concat(ldtk_level("A", {}, R"("worldX":-5,"worldY":7,)"), ',', ldtk_level("B", {}));
  EXPECT_EQ(layout_of(save({levels})), "A -5 7; B 0 0; ");
  EXPECT_EQ(layout_of(save({levels, R"("worldLayout":"LinearVertical")"})), "A 0 0; B 0 32; ");
  const std::string file = save({{},
                                 concat(R"("worlds":[{"identifier":"Up","worldLayout":"LinearHorizontal","levels":[)",
                                        levels, R"(]},{"identifier":"Down","levels":[)", ldtk_level("A", {}), ',',
                                        ldtk_level("C", {}, R"("worldDepth":1,)"), "]}]")});
  EXPECT_EQ(layout_of(file), "A 0 0; B 32 0; ");
  EXPECT_EQ(layout_of(file + "#world=Down"), "Down.A 0 0; ");
  EXPECT_EQ(layout_of(file + "#world=Down#depth=1"), "C 0 0; ");
  EXPECT_EQ(layout_of(file + "#level=B"), "B 0 0; ");
  EXPECT_THAT(errors_in(file + "#world=Dawn"), HasSubstr("did you mean Down?"));

  std::set<std::string> maps;
  for (const Fingerprint& print : fingerprints_of_file(game, file)) {
    if (print.kind == "map") maps.insert(concat(print.name).substr(file.size()));
  }
  EXPECT_THAT(maps, ElementsAre("#level=A", "#level=B", "#level=C", "#level=Down.A"));
}

TEST_F(Ldtk, ALevelMayHaveItsOwnFileWhosePathsStartFromTheProject) {
  write("game/One.ldtkl", ldtk_level("One", ldtk_layer(11, R"("intGridCsv":[0,0,0,2],)"),
                                     R"("bgRelPath":"tiles.png","bgPos":"Repeat","__bgColor":"#102030",)"));
  const std::string file =
      save({ldtk_level("One", {}, R"("layerInstances":null,"externalRelPath":"game/One.ldtkl",)")});
  const TileMap& map = level(file);
  EXPECT_EQ(map.background, Color::rgb(0x102030));
  EXPECT_EQ(map.layers.at(0).image.image, "tiles.png");
  EXPECT_EQ(map.layers.at(0).image_area, (Box{{}, {32, 32}}));
  EXPECT_EQ(tile_at(map.layers.at(1), {1, 1}), 2U);
  EXPECT_EQ(layout_of("game/One.ldtkl"), "One 0 0; ");
  EXPECT_THAT(errors_in("game/Old.ldtkl", ldtk_level("Old", {})), HasSubstr("no .ldtk project in the folder above"));
}

TEST_F(Ldtk, IntGridValuesAndTaggedTilesBlock) {
  World world = game.start();
  const std::string file =
      save_level(ldtk_layer(11, R"("intGridCsv":[1,2,0,4],)") + ',' +
                 ldtk_layer(12, R"("__tilesetDefUid":1,"gridTiles":[{"px":[0,16],"t":1},{"px":[16,0],"t":3}],)"));
  const MapReader map{world, place_map(world, file)};
  const auto info = [&](Name layer, Int2 cell) { return map.find(map.tile(layer, cell)).info; };
  EXPECT_EQ(info("Collisions", {1, 0})->class_name, "ladder");
  EXPECT_EQ(info("Collisions", {1, 1})->properties.find("value")->integer, 4);
  EXPECT_TRUE(info("Collisions", {1, 1})->one_way);
  EXPECT_EQ(info("Ground", {0, 1})->friction, 0.25F);
  EXPECT_EQ(info("Ground", {1, 0})->properties.find("data")->text, "{moss");
  EXPECT_FALSE(fits(world, {.radius = 2}, {{8, 8}}));
  EXPECT_TRUE(fits(world, {.radius = 2}, {{24, 8}}));
  EXPECT_FALSE(fits(world, {.radius = 2}, {{8, 24}}));
}

TEST_F(Ldtk, ALayerWithAnOffsetMayHaveMoreCellsThanItsLevel) {
  World world = game.start();
  place_map(world, save_level(ldtk_layer(11, R"("__cWid":3,"__pxTotalOffsetX":-8,"intGridCsv":[0,0,1,0,0,0],)")));
  EXPECT_FALSE(fits(world, {.radius = 1}, {{28, 8}}));
  EXPECT_TRUE(fits(world, {.radius = 1}, {{20, 8}}));
}

TEST_F(Ldtk, ALayerOfAnotherGridIsAMapOfItsOwn) {
  const std::string file = save(
      {.levels = ldtk_level("One", ldtk_layer(14, R"("intGridCsv":[1],)") + ',' + things({})),
       .layers = R"(,{"uid":14,"identifier":"Walls","__type":"IntGrid","gridSize":40,"intGridValues":[{"value":1}]})"});
  EXPECT_EQ(layout_of(file), "One 0 0; One#grid=40 0 0; ");
  EXPECT_EQ(game.content.get<TileMap>(file + "#level=One#grid=40").layers.at(0).style.layer, 1);
  World world = game.start();
  place_map(world, file);
  EXPECT_FALSE(fits(world, {.radius = 1}, {{36, 36}}));
}

TEST_F(Ldtk, FieldsFillComponentsAndAnEntityNamesAPrefab) {
  write("prefabs/thing.toml", "Guard = true\n[children.hat]\nTransform = {}");
  const std::string fields =
      concat(ldtk_field("Health_points", "Int", "7"), ',', ldtk_field("mood", "LocalEnum.Mood", R"("VeryAngry")"), ',',
             ldtk_field("route", "Array<EntityRef>", R"([{"entityIid":"b"},null])"), ',',
             ldtk_field("color", "Color", R"("#102030")"), ',', ldtk_field("script", "FilePath", R"("a/../b.yarn")"),
             ',', ldtk_field("Name", "String", R"("Ann")"), ',', ldtk_field("Velocity_linear_x", "Float", "3"), ',',
             ldtk_field("Sprite_sheet", "String", "null"), ',', ldtk_field("Sprite_variant", "Int", "2"), ',',
             ldtk_field("goal", "Point", R"({"cx":1,"cy":1})"), ',',
             ldtk_field("exit", "EntityRef", R"({"entityIid":"c","levelIid":"Two"})"));
  const std::string file =
      save({concat(ldtk_level("One", things(ldtk_entity("a", fields) + ',' +
                                            ldtk_entity("b", {}, R"("__tags":["solid","Burning","Guard","mood"],)"))),
                   ',', ldtk_level("Two", things(ldtk_entity("c"))))});
  World world = game.start();
  place_map(world, file + "#level=One");
  const Entity ann = find_named(world, "Ann");
  const auto& guard = world.get<Guard>(ann);
  EXPECT_EQ(world.get<Transform>(ann).position, (Vec2{8, 16}));
  EXPECT_EQ(world.get<MapObject>(ann).outline.points[0], (Vec2{-8, -16}));
  EXPECT_EQ(world.get<Health>(ann).points, 7);
  EXPECT_EQ(guard.mood, Mood::very_angry);
  EXPECT_EQ(guard.color, Color::rgb(0x102030));
  EXPECT_EQ(guard.script, "b.yarn");
  ASSERT_EQ(guard.route.size(), 2U);
  EXPECT_TRUE(world.has<Collider>(guard.route[0]) && world.has<Burning>(guard.route[0]) && !guard.route[1]);
  EXPECT_TRUE(property(world, guard.route[0], "mood", false));
  EXPECT_FALSE(world.has<Sprite>(ann));
  EXPECT_EQ(property(world, ann, "Sprite_variant", 0), 2);
  EXPECT_EQ(property(world, ann, "goal", Vec2{}), (Vec2{16, 8}));
  EXPECT_EQ(property(world, ann, "exit", Name{}), Name{file + "#level=Two"});
  EXPECT_EQ(property(world, ann, "exit", 0U), of_object<MapObject>(game.content.get<TileMap>(file + "#level=Two")).id);
  EXPECT_TRUE(resumes_exactly(game, world, 10));
  EXPECT_GT(world.get<Transform>(ann).position.x, 8);
}

TEST_F(Ldtk, AnEntitysTileIsDrawnByItsRenderMode) {
  const auto areas = [&](std::string_view mode) {
    const std::string entity =
        ldtk_entity("a", {}, R"("defUid":3,"width":40,"__tile":{"tilesetUid":1,"x":16,"y":0,"w":16,"h":8},)");
    std::string text;
    const std::string file =
        save({.levels = ldtk_level("One", things(entity)),
              .entities = concat(R"(,{"uid":3,"identifier":"E","nineSliceBorders":[0,2,0,2],"tileRenderMode":")", mode,
                                 "\"}")});
    for (const BundledEntity& piece : level(file).objects.entities) {
      const auto [min, max] = component<TileSprite>(piece)->area;
      const IntBox from = game.content.get<Tileset>(component<TileSprite>(piece)->tileset).tiles.at(0).picture.area;
      if (max.y == 0) text += concat(from.min.x, '-', from.max.x, " at ", min.x, ' ', min.y, ' ', max.x, "; ");
    }
    return text;
  };
  EXPECT_EQ(areas("Stretch"), "16-32 at -20 -16 20; ");
  EXPECT_EQ(areas("FitInside"), "16-32 at -16 -16 16; ");
  EXPECT_EQ(areas("Cover"), "16-32 at -20 -16 20; ");
  EXPECT_EQ(areas("FullSizeCropped"), "16-32 at -8 -8 8; ");
  EXPECT_EQ(areas("Repeat"), "16-32 at -20 -8 -4; 16-32 at -4 -8 12; 16-24 at 12 -8 20; ");
  EXPECT_EQ(areas("NineSlice"),
            "16-18 at -20 -8 -18; 18-30 at -18 -8 -6; 18-30 at -6 -8 6; 18-30 at 6 -8 18; 30-32 at 18 -8 20; ");
}

TEST_F(Ldtk, AnEditReachesTheRunningGameAndEntitiesKeepTheirState) {
  const auto guard = [](const std::string& iid, const std::string& most) {
    return ldtk_entity(iid,
                       ldtk_field("name", "String", '"' + iid + '"') + ',' + ldtk_field("Health_most", "Int", most));
  };
  const std::string file = save_level(things(guard("old", "1") + ',' + guard("kept", "2")));
  game.on_start([name = Name{file}](World& world) { place_map(world, name); });
  World world = game.start();
  ContentLoader loader{game};
  const Entity kept = find_named(world, "kept");
  world.edit<Health>(kept).points = 3;

  write(file, fuzz::Ldtk{ldtk_level("One", things(guard("kept", "200") + ',' + guard("new", "4")))}.text());
  std::optional<Reload> reload;
  for (int frame = 0; frame < 20'000 && !reload; ++frame) {
    reload = loader.update(0.1F, world);
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
  ASSERT_TRUE(reload && reload->world);
  EXPECT_EQ(reload->world->get<Health>(kept).points, 3);
  EXPECT_EQ(reload->world->get<Health>(kept).most, 200);
  EXPECT_TRUE(find_named(*reload->world, "new") && !find_named(*reload->world, "old"));
}

TEST_F(Ldtk, BadProjectsAreRefusedWithTheirPlace) {
  const auto with_field = [&](const std::string& field) {
    return errors_in(save_level(things(ldtk_entity("a", field))));
  };
  EXPECT_THAT(
      with_field(ldtk_field("Health_pionts", "Int", "1")),
      AllOf(HasSubstr(".ldtk:13: level \"One\", entity \"Thing\" at 8, 16"), HasSubstr("did you mean points?")));
  EXPECT_THAT(with_field(ldtk_field("to", "EntityRef", R"({"entityIid":"z","levelIid":"One"})")),
              HasSubstr("which is gone"));
  EXPECT_THAT(errors_in(save({concat(
                  ldtk_level("Two", {}), ',',
                  ldtk_level("One", things(ldtk_entity("a", ldtk_field("Guard_post", "EntityRef",
                                                                       R"({"entityIid":"z","levelIid":"Two"})")))))})),
              HasSubstr("an Entity field holds only one of its own level"));
  EXPECT_THAT(errors_in(save_level(things(ldtk_entity("a") + ',' + ldtk_entity("a")))),
              HasSubstr("an iid that no other"));
  EXPECT_THAT(
      errors_in(
          save_level(ldtk_layer(11, R"("intGridCsv":[1],)") + ',' + ldtk_layer(11, R"("intGridCsv":[0,3,0,0],)"))),
      AllOf(HasSubstr("expected 4 whole numbers but found 1"), HasSubstr("cell 1, 0: the layer defines no value 3")));
  EXPECT_THAT(errors_in(save_level(ldtk_layer(99, {}))), HasSubstr("defines no layer with the uid 99"));
  EXPECT_THAT(errors_in(save({ldtk_level("One", ldtk_layer(12, {}), R"("pxWid":9999999,"pxHei":9999999,)")})),
              HasSubstr("cells in all"));
  const std::string sound = fuzz::sample_project();
  EXPECT_THAT(errors_in("cut.ldtk", sound.substr(0, sound.size() / 2)), HasSubstr("cut short"));
  EXPECT_THAT(errors_in("old.ldtk", replaced(sound, "1.5.3", "0.9.3")), HasSubstr("version 1.0 or later"));
  EXPECT_THAT(errors_in("lost.ldtk", replaced(sound, "tiles.png", "tile.png")), HasSubstr("did you mean tiles.png?"));
  EXPECT_THAT(errors_in("deep.ldtk", "{\"d\":" + std::string(100'000, '[')), HasSubstr("nested more than 64"));
}

}  // namespace
}  // namespace orrery::test
