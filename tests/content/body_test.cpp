#include "content/fixture.hpp"
#include "orrery/physics/physics.hpp"
#include "orrery/scene/named.hpp"
#include "orrery/scene/prefab.hpp"
#include "support/worlds.hpp"

namespace orrery::test {
namespace {

std::string set(std::string_view name, std::string_view type, std::string_view value) {
  return concat("<property name='", name, "' type='", type, "' value='", value, "'/>");
}
std::string object(std::string_view attributes, std::string_view properties, std::string_view shape = {}) {
  return concat("<object ", attributes, "><properties>", properties, "</properties>", shape, "</object>");
}

struct AuthoredBodies : InFolder {
  AuthoredBodies() { game.add(physics); }

  World placed(std::string_view objects) {
    World world = place(objects);
    world.keep_awake(main_level);
    return world;
  }
  std::string errors_of(std::string_view objects) {
    return errors_in(write_map(concat("<objectgroup>", objects, "</objectgroup>")));
  }
  static Vec2 point_of(const World& world, Name name, Vec2 own) {
    return world.get<Transform>(find_named(world, name)) * own;
  }

  const std::string body = set("Body", "bool", "true"), solid = set("solid", "bool", "true");
  const std::string plank = object("id='1' name='plank' x='100' y='100' width='80' height='20'", body);
  const std::string holds_plank = set("Joint.a", "object", "1");
};

TEST_F(AuthoredBodies, ADrawnBodyTakesItsOutlineAndTurnsAboutItsMiddle) {
  World world = placed(object("id='1' name='box' x='100' y='100' width='64' height='32'",
                              set("Body.spin", "float", "3") + set("Body.gravity_scale", "float", "0")));
  EXPECT_NEAR(mass_of(world, find_named(world, "box")).kilograms, 2, 1e-4F);
  run_ticks(game, world, 40);
  EXPECT_LT(distance(point_of(world, "box", {32, 16}), {132, 116}), 0.01F);
  EXPECT_GT(distance(point_of(world, "box", {}), {100, 100}), 30);
}

TEST_F(AuthoredBodies, APointIsAPivot) {
  World world = placed(object("id='2' x='105' y='110'", holds_plank, "<point/>") + plank);
  EXPECT_TRUE(resumes_exactly(game, world, 40));
  EXPECT_LT(distance(point_of(world, "plank", {5, 10}), {105, 110}), 0.1F);
  EXPECT_GT(point_of(world, "plank", {80, 10}).y, 150);
}

TEST_F(AuthoredBodies, ALineIsARodWhicheverWayItIsDrawn) {
  for (const char* line : {"<polyline points='0,0 30,-40'/>", "<polyline points='30,-40 0,0'/>"}) {
    World world = placed(plank + object("id='2' x='140' y='100'", holds_plank + solid, line));
    run_ticks(game, world, 40);
    EXPECT_NEAR(distance(point_of(world, "plank", {40, 0}), {170, 60}), 50, 0.1F);
    EXPECT_GT(point_of(world, "plank", {40, 0}).x, 160);
    EXPECT_EQ(world.query<With<Collider>>().size(), 1U);
  }
}

TEST_F(AuthoredBodies, ALineIsASlidersAxis) {
  World world = placed(plank + object("id='2' x='140' y='100'", holds_plank + set("Joint.kind", "string", "prismatic"),
                                      "<polyline points='0,0 20,10'/>"));
  run_ticks(game, world, 40);
  const Vec2 moved = point_of(world, "plank", {}) - Vec2{100, 100};
  EXPECT_GT(moved.x, 20);
  EXPECT_NEAR(moved.x, 2 * moved.y, 0.1F);
}

TEST_F(AuthoredBodies, ABodyWithItsOwnJointIsHeldByItsMiddle) {
  World world =
      placed(object("id='1' name='mill' x='100' y='100' width='80' height='20'",
                    body + set("Joint.motor.speed", "float", "2") + set("Joint.motor.strength", "float", "1e6")));
  run_ticks(game, world, 40);
  EXPECT_LT(distance(point_of(world, "mill", {40, 10}), {140, 110}), 0.1F);
  EXPECT_NEAR(world.get<Body>(find_named(world, "mill")).spin, 2, 0.01F);
}

TEST_F(AuthoredBodies, APrefabJoinsItsChildren) {
  write("prefabs/lamp.toml",
        "Transform = {}\n[children.bulb]\nBody = true\nTransform = { position = [50, 0] }\n"
        "[children.pivot]\nTransform = {}\nJoint = { a = 'bulb', b = 'parent' }\n");
  EXPECT_EQ(errors_in("prefabs/lamp.toml"), "");
  World world = placed("");
  const Entity bulb = world.children_of(spawn_prefab(world, "lamp", {{200, 0}}))[0];
  run_ticks(game, world, 30);
  EXPECT_NEAR(distance(world.get<Transform>(bulb).position, {200, 0}), 50, 0.1F);
  EXPECT_GT(world.get<Transform>(bulb).position.y, 20);
}

TEST_F(AuthoredBodies, BadShapesAreRefusedByNameOnlyIfTheyCollide) {
  const std::string bow = "<polygon points='0,0 30,20 30,0 0,10'/>", named = "id='7' name='it' ";
  const auto refused = [](const char* why) { return AllOf(HasSubstr("object 7 \"it\""), HasSubstr(why)); };
  EXPECT_EQ(errors_of(object(named, "", bow)), "");
  EXPECT_THAT(errors_of(object(named, body, bow)), refused("crosses itself"));
  EXPECT_THAT(errors_of(object(named, solid, "<polygon points='0,0 5,5 9,9'/>")), refused("has no area"));
  EXPECT_THAT(errors_of(object(named + "width='10'", body)), refused("has no area"));
  EXPECT_THAT(errors_of(object(named + "width='10' height='-4'", solid)), refused("negative"));
  EXPECT_THAT(errors_of(object(named + "width='nan' height='4'", solid)), refused("width"));
  EXPECT_THAT(errors_of(object(named, body + set("Collider.radius", "float", "-1"))), refused("radius"));
  EXPECT_THAT(errors_of(object(named, set("Body.spin", "float", "nan"))), refused("spin"));
  EXPECT_THAT(errors_of(object(named, set("Joint.length", "float", "5"))), refused("needs a body"));
  EXPECT_THAT(errors_of(plank + object(named, holds_plank, "<polyline points='0,0 5,5 9,0'/>")), refused("two points"));

  EXPECT_THAT(errors_in("prefabs/a.toml", "Body = true\n[Collider]\nradius = 3\nsize = [4, 4]"),
              AllOf(HasSubstr("a.toml:2"), HasSubstr("only one")));
  EXPECT_THAT(errors_in("prefabs/b.toml", "Body = { velocity = [nan, 0] }"), HasSubstr("b.toml:1"));
  EXPECT_THAT(errors_in("prefabs/c.toml",
                        "Collider = { outline = true }\nOutline = { form = 'polygon', points = [[0, 0], [1, 1]] }"),
              HasSubstr("has no area"));
}

TEST_F(AuthoredBodies, TilesAndObjectsTakeASurfaceFromTheirProperties) {
  const auto tileset = [](std::string_view tile) {
    return concat("<tileset tilewidth='16' tileheight='16'><image source='tiles.png'/><tile id='1'>", tile,
                  "</tile></tileset>");
  };
  write("a.tsx", tileset("<properties>" + set("OneWay", "bool", "true") + set("friction", "int", "0") +
                         set("bounce", "float", "0.5") + "</properties>"));
  const TileInfo& tile = game.content.get<Tileset>("a.tsx").tiles[1];
  EXPECT_TRUE(tile.one_way && tile.solid);
  EXPECT_EQ((Vec2{tile.friction, tile.bounce}), (Vec2{0, 0.5F}));
  EXPECT_THAT(errors_in("b.tsx", tileset("<properties>" + set("friction", "float", "-1") + "</properties>")),
              AllOf(HasSubstr("tile 1"), HasSubstr("friction")));
  EXPECT_THAT(
      errors_in("c.tsx", tileset("<objectgroup><object><polygon points='0,0 9,9 9,0 0,5'/></object></objectgroup>")),
      AllOf(HasSubstr("tile 1"), HasSubstr("crosses itself")));

  const World world = placed(object("id='1' name='shelf' width='30' height='4'", set("one_way", "bool", "true")));
  EXPECT_TRUE(world.get<Collider>(find_named(world, "shelf")).one_way);
}

}  // namespace
}  // namespace orrery::test
