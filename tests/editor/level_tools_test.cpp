#include <gmock/gmock.h>

#include "orrery/scene/light.hpp"
#include "room.hpp"

namespace orrery::test {
namespace {

using LevelTools = EditorTest;
using testing::HasSubstr;

TEST_F(LevelTools, PaintFillAndEraseTilesAndUndoEachStroke) {
  edit([&](Driver& editor) {
    const std::string blank = editor.text_of(start_map);
    editor.show("Tiles");
    editor.click("tile 4");
    editor.click("walls");
    editor.click("Box");
    editor.set_key("shift", true);
    editor.drag(at_cell(editor, {2, 2}), at_cell(editor, {8, 6}));
    editor.set_key("shift", false);
    EXPECT_EQ(tile_at(editor, "walls", {8, 4}), Tile{5});
    EXPECT_EQ(tile_at(editor, "walls", {7, 4}), Tile{});

    editor.click("tile 6");
    editor.press("g");
    editor.click_at(at_cell(editor, {5, 4}));
    EXPECT_EQ(tile_at(editor, "walls", {3, 5}), Tile{7});
    EXPECT_EQ(tile_at(editor, "walls", {9, 4}), Tile{});

    // A quick stroke leaves no gaps, and none of it falls outside the map.
    editor.press("b");
    editor.drag(at_cell(editor, {-1, 10}), at_cell(editor, {25, 10}));
    for (int x = 0; x <= 25; ++x) EXPECT_EQ(tile_at(editor, "walls", {x, 10}), Tile{7}) << x;
    editor.press("e");
    editor.click_at(at_cell(editor, {5, 2}));
    EXPECT_EQ(tile_at(editor, "walls", {5, 2}), Tile{});

    const std::string painted = editor.text_of(start_map);
    for (int stroke = 0; stroke < 4; ++stroke) editor.press("ctrl+z");
    EXPECT_EQ(editor.text_of(start_map), blank);
    EXPECT_EQ(tile_at(editor, "walls", {8, 4}), Tile{});
    for (int stroke = 0; stroke < 4; ++stroke) editor.press("ctrl+y");
    editor.press("ctrl+s");
    EXPECT_EQ(read(start_map), painted);
  });
}

TEST_F(LevelTools, CopyTilesToTheBrushAndTurnIt) {
  edit([&](Driver& editor) {
    editor.show("Tiles");
    editor.drag(editor.place_of("tile 0").center(), editor.place_of("tile 1").center());
    editor.click_at(at_cell(editor, {1, 1}));
    editor.click("tile 7");
    editor.drag(at_cell(editor, {1, 1}), at_cell(editor, {2, 1}), 3);
    editor.press("r");
    editor.click_at(at_cell(editor, {5, 5}));
    constexpr std::uint32_t clockwise = Tile::flip_diagonal | Tile::flip_x;
    EXPECT_EQ(tile_at(editor, "ground", {5, 5}), Tile{1 | clockwise});
    EXPECT_EQ(tile_at(editor, "ground", {5, 6}), Tile{2 | clockwise});
    for (int turn = 0; turn < 3; ++turn) editor.press("r");
    editor.press("x");
    editor.click_at(at_cell(editor, {8, 5}));
    EXPECT_EQ(tile_at(editor, "ground", {8, 5}), Tile{2 | Tile::flip_x});
  });
}

TEST_F(LevelTools, PlaceMoveTurnCopyAndDeleteObjects) {
  edit([&](Driver& editor) {
    place(editor, "guard", {4, 4});
    place(editor, "Light", {9, 4});
    EXPECT_EQ(position_of(editor, "guard"), middle_of({4, 4}));
    EXPECT_TRUE(editor.desk.world().has<Light>(editor.named("light")));

    editor.press("v");
    editor.drag(at_cell(editor, {4, 4}), at_cell(editor, {6, 8}) + Vec2{2, -2});
    EXPECT_EQ(position_of(editor, "guard"), middle_of({6, 8}));
    editor.press("right");
    EXPECT_EQ(position_of(editor, "guard"), middle_of({6, 8}) + (Vec2{8, 0}));
    editor.press("left");
    editor.click_at(at_cell(editor, {9, 4}));
    editor.drag(editor.place_of("turn handle").center(), at_cell(editor, {9, 9}));
    EXPECT_EQ(edit::degrees_of(editor.desk.world().get<Transform>(editor.named("light")).rotation), 90);

    editor.drag(at_cell(editor, {2, 2}), at_cell(editor, {12, 12}));
    ASSERT_EQ(editor.desk.selection().size(), 2);
    editor.press("ctrl+d");
    editor.press("ctrl+c");
    editor.move_to(at_cell(editor, {20, 10}));
    editor.press("ctrl+v");
    EXPECT_EQ(editor.desk.world().query<const MapObject>().size(), 6);
    editor.press("delete");
    EXPECT_EQ(editor.desk.world().query<const MapObject>().size(), 4);
    EXPECT_EQ(position_of(editor, "guard"), middle_of({6, 8}));
    editor.click("Undo");
    EXPECT_EQ(editor.desk.world().query<const MapObject>().size(), 6);
  });
}

TEST_F(LevelTools, CopiesGetNamesOfTheirOwnAndLandAtTheMouse) {
  edit([&](Driver& editor) {
    place(editor, "guard", {4, 4});
    editor.press("v");
    editor.press("ctrl+c");
    editor.drag(at_cell(editor, {4, 4}), at_cell(editor, {6, 8}));
    editor.move_to(at_cell(editor, {12, 3}));
    editor.press("ctrl+v");
    editor.press("ctrl+d");
    EXPECT_EQ(position_of(editor, "guard2"), middle_of({12, 3}));
    EXPECT_EQ(position_of(editor, "guard3"), middle_of({13, 4}));
    editor.press("ctrl+z");
    EXPECT_FALSE(editor.named("guard3"));
  });
}

TEST_F(LevelTools, KeysAndStrokesThatAreMeantForSomethingElseChangeNothing) {
  edit([&](Driver& editor) {
    place(editor, "guard", {4, 4});
    const std::string placed = editor.text_of(start_map);
    editor.press("v");
    editor.click("Transform");
    editor.press("backspace");
    editor.click("Show ▾");
    editor.move_to(at_cell(editor, {20, 15}));
    editor.press("delete");
    editor.click("search files");

    editor.click("Box");
    editor.move_to(at_cell(editor, {2, 2}));
    editor.set_button(1, true);
    editor.frames(1);
    editor.move_to(at_cell(editor, {6, 6}));
    editor.press("escape");
    editor.set_button(1, false);
    editor.click("Select");
    editor.click("Box");
    EXPECT_EQ(editor.text_of(start_map), placed);
  });
}

TEST_F(LevelTools, DrawAndResizeAnArea) {
  edit([&](Driver& editor) {
    editor.show("Place");
    editor.click("Trigger");
    editor.drag(editor.in_scene({33, 31}), editor.in_scene({95, 66}));
    const auto far_corner = [&] {
      return editor.desk.world().get<MapObject>(editor.named("trigger")).outline.points[2];
    };
    EXPECT_EQ(position_of(editor, "trigger"), (Vec2{32, 32}));
    EXPECT_EQ(far_corner(), (Vec2{64, 32}));
    editor.press("v");
    editor.drag(editor.place_of("size handle").center(), editor.in_scene({129, 113}));
    EXPECT_EQ(far_corner(), (Vec2{96, 80}));
  });
}

TEST_F(LevelTools, EveryThingThatIsOfferedLoads) {
  edit([&](Driver& editor) {
    int count = 0;
    for (const char* thing : {"door", "lamp", "switch", "Darkness", "Start", "Point", "Wall", "Zone", "Counter",
                              "Relay", "Door", "Ticker"}) {
      place(editor, thing, {2 + 2 * count++, 5});
      EXPECT_EQ(editor.desk.world().query<const MapObject>().size(), count) << thing;
    }
    editor.press("ctrl+s");
  });
  EXPECT_EQ(run_stock({"check", project}).err, "");
}

TEST_F(LevelTools, MakeAMapWithALayerAndATilesetOfItsOwnAndPlayThere) {
  edit([&](Driver& editor) {
    editor.click("New");
    editor.type("cave");
    editor.click("New map");
    ASSERT_EQ(editor.desk.map(), Name{"maps/cave.tmx"});
    editor.show("Tiles");
    editor.click("Add a layer");
    editor.type("props");
    editor.click("Of solid tiles");
    editor.choose("Add a tileset", "things.png");
    editor.click("tile 5");
    editor.click_at(at_cell(editor, {3, 3}));
    EXPECT_EQ(tile_at(editor, "props", {3, 3}), Tile{14});

    editor.move_to(at_cell(editor, {10, 10}));
    editor.press("f6");
    EXPECT_EQ(editor.desk.world().name_of(editor.desk.level()), Name{"maps/cave.tmx"});
    editor.press("ctrl+s");
  });
  EXPECT_THAT(read("art/things.tsx"), HasSubstr(R"(tilecount="6")"));
  EXPECT_EQ(run_stock({"check", project}).status, 0);
}

TEST_F(LevelTools, PanAndZoomKeepThePointUnderTheMouse) {
  edit([&](Driver& editor) {
    const Vec2 mouse = at_cell(editor, {20, 5}), origin = editor.in_scene({});
    editor.move_to(mouse);
    for (int notch = 0; notch < 4; ++notch) editor.wheel(1);
    EXPECT_LT(distance(at_cell(editor, {20, 5}), mouse), 2);
    EXPECT_NEAR(distance(editor.in_scene({}), mouse), 2 * distance(origin, mouse), 4);
    editor.drag(mouse, mouse + Vec2{-50, 30}, 2);
    EXPECT_LT(distance(at_cell(editor, {20, 5}), mouse + Vec2{-50, 30}), 3);
    editor.press("home");
    EXPECT_LT(distance(editor.in_scene({}), origin), 1);
  });
}

}  // namespace
}  // namespace orrery::test
