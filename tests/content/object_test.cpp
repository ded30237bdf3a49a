#include "fixture.hpp"
#include "orrery/content/properties.hpp"
#include "orrery/physics/collider.hpp"
#include "orrery/scene/named.hpp"
#include "orrery/scene/placed_map.hpp"
#include "orrery/scene/prefab.hpp"
#include "support/worlds.hpp"

namespace orrery::test {
namespace {

struct Objects : InFolder {
  Objects() { write("prefabs/guard.toml", "Health.points = 5\n[Guard]\ncolor = '#123456'"); }

  /// The errors of a guard with these properties.
  std::string errors_for(std::string_view properties) {
    return errors_in(write_map(concat("<objectgroup>\n<object id='41' name='Ann' type='guard'><properties>", properties,
                                      "</properties></object></objectgroup>")));
  }

  void write_types() const {
    write("game.tiled-project", R"({"propertyTypes": [
      {"type": "enum", "name": "Mood", "storageType": "int", "values": ["Asleep", "Calm", "Very Angry"]},
      {"type": "enum", "name": "Senses", "valuesAsFlags": true, "values": ["sight", "sound", "smell"]},
      {"type": "class", "name": "guard", "members": [
        {"name": "Health", "type": "class", "propertyType": "Health", "value": {"most": 30}},
        {"name": "mood", "type": "int", "propertyType": "Mood", "value": 2},
        {"name": "color", "type": "color", "value": ""},
        {"name": "script", "type": "file", "value": "scripts/idle.txt"}]},
      {"type": "class", "name": "Health", "members": [
        {"name": "points", "type": "int", "value": 20}, {"name": "most", "type": "int", "value": 20}]},
      {"type": "class", "name": "Guard", "members": [{"name": "post", "type": "object", "value": 0},
        {"name": "color", "type": "color", "value": ""},
        {"name": "immunities", "type": "int", "propertyType": "Senses", "value": 0}]}]})");
  }
};

TEST_F(Objects, ShapesBecomeOutlinesInTheirOwnCoordinates) {
  const TileMap& map = load_map(R"(<objectgroup><object id="1" x="5" y="6" width="4" height="2" rotation="90"/>
    <object width="4" height="2"><ellipse/></object><object width="4" height="2"><capsule/></object>
    <object><point/></object><object><polyline points="0,0 1,2"/></object><object/></objectgroup>)");
  EXPECT_EQ(of_object<Transform>(map), (Transform{{5, 6}, Rotation::from_degrees(90)}));
  EXPECT_THAT(of_object<MapObject>(map).outline.points, ElementsAre(Vec2{}, Vec2{4, 0}, Vec2{4, 2}, Vec2{0, 2}));
  using enum Outline::Form;
  std::vector<Outline::Form> forms;
  for (const BundledEntity& entity : map.objects.entities) forms.push_back(component<MapObject>(entity)->outline.form);
  EXPECT_THAT(forms, ElementsAre(box, ellipse, capsule, point, polyline, point));
}

TEST_F(Objects, IsometricAndObliqueObjectsLieOnTheirCells) {
  const char* body =
      R"(<objectgroup><object x="X" y="8"/><object width="16" height="16"/><object gid="1"/></objectgroup>)";
  const TileMap& diamond = load_map(replaced(body, "X", "24"), "orientation='isometric' tilewidth=\"32\"");
  EXPECT_EQ(of_object<Transform>(diamond).position, diamond.grid.center_of({1, 0}));
  EXPECT_THAT(of_object<MapObject>(diamond, 1).outline.points,
              ElementsAre(Vec2{}, Vec2{16, 8}, Vec2{0, 16}, Vec2{-16, 8}));
  EXPECT_EQ(of_object<TileSprite>(diamond, 2).area, (Box{{-8, -16}, {8, 0}}));
  const TileMap& skewed = load_map(replaced(body, "X", "24"), "orientation='oblique' skewx='4' skewy='2'");
  EXPECT_EQ(of_object<Transform>(skewed).position, skewed.grid.center_of({1, 0}));
}

TEST_F(Objects, TileObjectsAreAlignedScaledAndOrdered) {
  const TileMap& map = load_map(R"(<tileset firstgid="9" tilewidth="16" tileheight="16" objectalignment="right"
    fillmode="preserve-aspect-fit"><tileoffset x="1"/><image source="tiles.png"/></tileset>
    <objectgroup><object gid="1" y="9" width="32" height="8"/><object gid="10" y="1" width="64" height="32"/></objectgroup>
    <objectgroup draworder="index"><object gid="1" y="9"/><object gid="1" y="1"/></objectgroup>)");
  EXPECT_EQ(of_object<TileSprite>(map).area, (Box{{0, -8}, {32, 0}}));
  EXPECT_EQ(of_object<TileSprite>(map, 1).area, (Box{{-46, -16}, {-14, 16}}));
  EXPECT_EQ(of_object<TileSprite>(map, 1).tile.id(), 2);
  EXPECT_EQ(of_object<TileSprite>(map).layer, -1);
  EXPECT_GT(of_object<TileSprite>(map).order, of_object<TileSprite>(map, 1).order);
  EXPECT_LT(of_object<TileSprite>(map, 2).order, of_object<TileSprite>(map, 3).order);
}

TEST_F(Objects, TextBecomesALabel) {
  const auto& label = of_object<Label>(load_map(R"(<objectgroup><object width="80" height="20">
    <text pixelsize="9" wrap="1" color="#80ff0000" halign="right" valign="center">Olá &amp; adeus</text></object></objectgroup>)"));
  EXPECT_EQ(label.text, "Olá & adeus");
  EXPECT_EQ(label.color, (Color{255, 0, 0, 128}));
  EXPECT_EQ(label.box, (Vec2{80, 20}));
  EXPECT_TRUE(label.size == 9 && label.wraps && label.horizontal == Align::end && label.vertical == Align::center);
}

TEST_F(Objects, ASolidObjectTakesTheShapeThatItsPropertiesGive) {
  const TileMap& map = load_map(R"(<objectgroup name="Collisions"><object width="4" height="4"><properties>
    <property name="Collider.radius" type="float" value="40"/></properties></object></objectgroup>)");
  EXPECT_FALSE(of_object<Collider>(map).outline);
  EXPECT_EQ(of_object<Collider>(map).radius, 40);
}

TEST_F(Objects, ATileObjectBlocksWithItsTilesShapes) {
  const TileMap& map = load_map(R"(<tileset firstgid="9" tilewidth="16" tileheight="16"><image source="tiles.png"/>
    <tile id="0"><objectgroup><object x="2" y="12" width="4" height="4"/></objectgroup></tile>
    </tileset><objectgroup><object gid="9" width="32" height="32"/><object gid="10"/>
    <object gid="9"><properties><property name="solid" type="bool" value="false"/></properties></object></objectgroup>)");
  EXPECT_TRUE(of_object<Collider>(map).outline);
  EXPECT_EQ(component<Collider>(map.objects.entities[1]), nullptr);
  EXPECT_EQ(component<Collider>(map.objects.entities[2]), nullptr);
}

TEST_F(Objects, SolidObjectsAreWalls) {
  const TileMap& map = load_map(R"(<group name="Collisions"><objectgroup><object width="4" height="4"/><object/>
    <object width="4" height="4"><properties><property name="solid" type="bool" value="false"/></properties></object>
    </objectgroup></group><objectgroup><object width="4" height="4"/>
    <object gid="1"><properties><property name="collision" type="bool" value="true"/></properties></object></objectgroup>)");
  std::vector<bool> solid;
  for (const BundledEntity& entity : map.objects.entities) solid.push_back(component<Collider>(entity) != nullptr);
  EXPECT_THAT(solid, ElementsAre(true, false, false, false, true));
  EXPECT_TRUE(of_object<Collider>(map).outline);
}

TEST_F(Objects, AClassNamesAPrefabAndPropertiesFillItsFields) {
  World world = place(R"(<object id="1" name="ann" class="Guard"><properties>
      <property name="Health.most" type="int" value="77"/><property name="mood" value="very_angry"/>
      <property name="post" type="object" value="9"/><property name="Burning" type="bool" value="true"/>
      <property name="route" type="list"><item type="object" value="9"/><item type="object" value="1"/></property>
      <property name="Collider" type="class"><properties><property name="layers" type="int" value="6"/></properties></property>
      <property name="Collider.size.y" type="int" value="3"/></properties></object>
    <object id="9" name="gate"/><object id="9" name="twin"/>)");
  const Entity ann = find_named(world, "ann"), gate = find_named(world, "gate");
  EXPECT_EQ(world.get<Health>(ann).points, 5);
  EXPECT_EQ(world.get<Health>(ann).most, 77);
  EXPECT_EQ(world.get<Guard>(ann).mood, Mood::very_angry);
  EXPECT_EQ(world.get<Guard>(ann).post, gate);
  EXPECT_THAT(world.get<Guard>(ann).route, ElementsAre(gate, ann));
  EXPECT_TRUE(world.has<Burning>(ann));
  EXPECT_EQ(world.get<Collider>(ann).layers, 6U);
  EXPECT_EQ(world.get<Collider>(ann).size, (Vec2{16, 3}));
  EXPECT_EQ(world.get<MapObject>(find_named(world, "twin")).id, 10);
  EXPECT_TRUE(resumes_exactly(game, world, 5));
}

TEST_F(Objects, EachInstanceHasItsOwnChildren) {
  write("prefabs/lamp.toml",
        "Sprite = 'tiles.png'\nGuard.post = 'glow'\n[children.glow]\nSprite.layer = 1\nTransform.position = [0, -4]");
  World world = game.start();
  place_map(world, write_map(R"(<objectgroup opacity="0.5"><object name="a" type="lamp" gid="1" x="10"/>
    <object name="b" type="lamp" x="20"/></objectgroup><objectgroup/>)"));
  for (const Entity lamp : {find_named(world, "a"), find_named(world, "b")}) {
    const Entity glow = world.get<Guard>(lamp).post;
    EXPECT_EQ(world.parent_of(glow), lamp);
    EXPECT_EQ(world.get<Transform>(glow).position, (world.get<Transform>(lamp).position + Vec2{0, -4}));
    EXPECT_EQ(world.get<Sprite>(lamp).layer, -1);
    EXPECT_EQ(world.get<Sprite>(glow).layer, 0);
    EXPECT_EQ(world.get<Sprite>(glow).tint.a, 128);
    EXPECT_FALSE(world.has<TileSprite>(lamp));
  }
}

TEST_F(Objects, APrefabMayComeFromCode) {
  game.content.add<Prefab>("coin", {{{{{7, 3}, {}, {Any{Health{.points = 2}}}}}}});
  const World world = place(R"(<object name="a" type="coin"/>)");
  EXPECT_EQ(world.get<Health>(find_named(world, "a")).points, 2);
}

TEST_F(Objects, UnknownClassesAndPropertiesRunAndCanBeRead) {
  const World world = place(R"(<object id="1" name="a" type="Player"><properties>
    <property name="gold" type="int" value="12"/><property name="Sprite" value="other/engine"/>
    <property name="health.points" value="many"/><property name="key" type="object" value="2"/>
    <property name="lost" type="object" value="404"/><property name="note">two
lines</property></properties></object><object id="2" name="b"/>)");
  const Entity a = find_named(world, "a");
  EXPECT_FALSE(world.has<Sprite>(a) || world.has<Player>(a) || world.has<Health>(a));
  EXPECT_EQ(world.get<MapObject>(a).class_name, "Player");
  EXPECT_EQ(property(world, a, "gold", 0), 12);
  EXPECT_EQ(property(world, a, "silver", 3), 3);
  EXPECT_EQ(property<Text>(world, a, "note"), "two\nlines");
  EXPECT_EQ(property<Entity>(world, a, "key"), find_named(world, "b"));
  EXPECT_EQ(property<Entity>(world, a, "lost"), Entity{});
  EXPECT_THAT(fault_of([&] { property(world, a, "note", 0); }), HasSubstr("note: expected a whole number"));
}

TEST_F(Objects, APropertyThatAimsAtAComponentMustBeRight) {
  EXPECT_EQ(errors_for(R"(<property name="Health.pionts" value="1"/>)"),
            R"(map1.tmx:2: object 41 "Ann": Health: Health has no field "pionts"; did you mean points?)");
  EXPECT_THAT(errors_for(R"(<property name="Helth.points" value="1"/>)"), HasSubstr("did you mean Health?"));
  EXPECT_THAT(errors_for(R"(<property name="points" value="-1"/>)"), HasSubstr("from 0 to 999"));
  EXPECT_THAT(errors_for(R"(<property name="most" value="1"/>)"), HasSubstr("call it Health.most or Guard.most"));
  EXPECT_THAT(errors_for(R"(<property name="mood" value="clam"/>)"), HasSubstr("did you mean calm?"));
  EXPECT_THAT(errors_for(R"(<property name="post" type="object" value="7"/>)"),
              HasSubstr("Guard.post: the map has no object 7"));
  EXPECT_THAT(errors_for(R"(<property name="post" value="gate"/>)"), HasSubstr("give the property the type"));
  EXPECT_THAT(errors_for(R"(<property name="a" type="int" value="x"/>)"), HasSubstr("a: expected a whole number"));
}

TEST_F(Objects, ATemplateInAnotherFolderKeepsItsOwnNumberingAndPaths) {
  write("kit/guard.tx", R"(<template><tileset firstgid="50" source="../tiles.tsx"/>
    <object name="guard" type="guard" gid="2147483700" width="32" height="32" rotation="90"><properties>
    <property name="points" type="int" value="1"/><property name="Health.most" type="int" value="2"/>
    <property name="script" type="file" value="patrol.txt"/></properties></object></template>)");
  const TileMap& map = load_map(R"(<objectgroup><object template="kit/guard.tx" x="7" width="8"><properties>
    <property name="points" type="int" value="9"/></properties></object>
    <object template="kit/guard.tx" name="other" gid="5"/></objectgroup>)");
  EXPECT_EQ(of_object<Health>(map).points, 9);
  EXPECT_EQ(of_object<Health>(map).most, 2);
  EXPECT_EQ(of_object<Guard>(map).script, "kit/patrol.txt");
  EXPECT_EQ(of_object<Named>(map).name, "guard");
  EXPECT_EQ(of_object<Transform>(map), (Transform{{7, 0}, Rotation::from_degrees(90)}));
  EXPECT_EQ(of_object<TileSprite>(map).tileset, "tiles.tsx");
  EXPECT_EQ(of_object<TileSprite>(map).tile.bits, Tile::flip_x | 3);
  EXPECT_EQ(of_object<TileSprite>(map).area, (Box{{0, -32}, {8, 0}}));
  EXPECT_EQ(of_object<Health>(map, 1).points, 1);
  EXPECT_EQ(of_object<Named>(map, 1).name, "other");
  EXPECT_EQ(of_object<TileSprite>(map, 1).tile.bits, 5);
}

TEST_F(Objects, DefaultsComeFromTheProjectFile) {
  write_types();
  const TileMap& map = load_map(R"(<objectgroup><object type="guard"/></objectgroup>)");
  EXPECT_EQ(of_object<Health>(map).points, 20);
  EXPECT_EQ(of_object<Health>(map).most, 30);
  EXPECT_EQ(of_object<Guard>(map).mood, Mood::very_angry);
  EXPECT_EQ(of_object<Guard>(map).color, Color::rgb(0x123456));
  EXPECT_EQ(of_object<Guard>(map).script, "scripts/idle.txt");
}

TEST_F(Objects, XmlAndJsonAgreeOnClassesEnumsFlagsAndLists) {
  write_types();
  const Name xml = write_map(R"(<objectgroup><object id="4" type="guard"><properties>
    <property name="Guard" type="class" propertytype="Guard"><properties><property name="post" type="object" value="4"/>
      <property name="color" type="color" value="#80010203"/>
      <property name="immunities" type="int" propertytype="Senses" value="6"/></properties></property>
    <property name="Health" type="class" propertytype="Health"><properties><property name="points" type="int" value="1"/></properties></property>
    <property name="senses" propertytype="Senses" value="sight,smell"/>
    <property name="route" type="list"><item type="object" value="4"/></property>
    <property name="mood" type="int" propertytype="Mood" value="0"/></properties></object></objectgroup>)");
  write("maps/twin.tmj", R"({"type": "map", "width": 1, "height": 1, "tilewidth": 16, "tileheight": 16, "layers": [
    {"type": "objectgroup", "objects": [{"id": 4, "type": "guard", "properties": [
      {"name": "Guard", "type": "class", "propertytype": "Guard", "value": {"post": 4, "color": "#80010203", "immunities": 6}},
      {"name": "Health", "type": "class", "propertytype": "Health", "value": {"points": 1}},
      {"name": "senses", "type": "string", "propertytype": "Senses", "value": "sight,smell"},
      {"name": "route", "type": "list", "value": [{"type": "object", "value": 4}]},
      {"name": "mood", "type": "int", "propertytype": "Mood", "value": 0}]}]}]})");
  for (const Name name : {xml, Name{"maps/twin.tmj"}}) {
    const auto& map = game.content.get<TileMap>(name);
    const auto& guard = of_object<Guard>(map);
    EXPECT_EQ(of_object<Health>(map).points, 1);
    EXPECT_EQ(of_object<Health>(map).most, 30);
    EXPECT_EQ(guard.post, map.objects.entities[0].id);
    EXPECT_THAT(guard.route, ElementsAre(guard.post));
    EXPECT_EQ(guard.color, (Color{1, 2, 3, 128}));
    EXPECT_THAT(guard.immunities, ElementsAre("sound", "smell"));
    EXPECT_EQ(guard.senses, 5);
    EXPECT_EQ(guard.mood, Mood::asleep);
  }
}

TEST_F(Objects, ATileHandsDownItsClassAndProperties) {
  write("orrery.toml", "tiled_project = 'editor/old.tiled-project'");
  write("editor/old.tiled-project", R"({"objectTypesFile": "types.xml"})");
  write("editor/types.xml", R"(<objecttypes><objecttype name="guard"><property name="senses" type="int" default="4"/>
    <property name="points" type="int" default="1"/></objecttype></objecttypes>)");
  const TileMap& map = load_map(R"(<tileset firstgid="9" tilewidth="16" tileheight="16"><image source="tiles.png"/>
    <tile id="0" type="guard"><properties><property name="points" type="int" value="2"/>
    <property name="Health.most" type="int" value="2"/></properties></tile></tileset>
    <objectgroup><object gid="9"><properties><property name="Health.most" type="int" value="3"/></properties></object></objectgroup>)");
  EXPECT_EQ(of_object<MapObject>(map).class_name, "guard");
  EXPECT_EQ(of_object<Guard>(map).senses, 4);
  EXPECT_EQ(of_object<Health>(map).points, 2);
  EXPECT_EQ(of_object<Health>(map).most, 3);
}

}  // namespace
}  // namespace orrery::test
