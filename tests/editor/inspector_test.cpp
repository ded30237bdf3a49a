#include <gmock/gmock.h>

#include "orrery/core/reflect.hpp"
#include "orrery/editor/detail/problems.hpp"
#include "orrery/scene/light.hpp"
#include "orrery/scene/named.hpp"
#include "room.hpp"

namespace orrery::test {
namespace {

using Inspector = EditorTest;
using testing::HasSubstr;

enum class Temper : std::uint8_t { calm, cross };
ORRERY_DESCRIBE(Temper, calm, cross);

struct Goat {
  float hunger = 0.5F;
  std::uint8_t horns = 2;
  Temper temper = Temper::calm;
  Text motto;
  List<Vec2> haunts;
  Entity rival;
};
ORRERY_DESCRIBE(Goat, (hunger, range(0, 1)), horns, temper, motto, haunts, rival);

TEST_F(Inspector, WritesAnObjectsFieldsAsPropertiesAndResetsThem) {
  edit([&](Driver& editor) {
    place(editor, "lamp", {4, 4});
    editor.press("v");
    editor.fill("radius", "33.5");
    EXPECT_THAT(editor.text_of(start_map), HasSubstr(R"(name="Light.radius" type="float" value="33.5")"));
    EXPECT_EQ(editor.desk.world().get<Light>(editor.named("lamp")).radius, 33.5F);
    editor.right_click("label Light.radius");
    editor.click("Reset");
    EXPECT_EQ(editor.desk.world().get<Light>(editor.named("lamp")).radius, 80);

    // However many frames a drag takes, it is one step.
    const Vec2 field = editor.place_of("position.x").center();
    editor.drag(field, field + Vec2{40, 0});
    EXPECT_GT(position_of(editor, "lamp").x, 90);
    editor.press("ctrl+z");
    EXPECT_EQ(position_of(editor, "lamp"), middle_of({4, 4}));

    editor.fill("name", "a <\"lamp\"> ## 100% \xF0\x9F\x94\xA5");
    EXPECT_TRUE(editor.named("a <\"lamp\"> ## 100% \xEF\xBF\xBD") ||
                editor.named("a <\"lamp\"> ## 100% \xF0\x9F\x94\xA5"));
    editor.choose("Add a component", "ShadowCaster");
    EXPECT_TRUE(editor.desk.world().has<ShadowCaster>(editor.desk.selected()));
    editor.right_click("ShadowCaster");
    editor.click("Remove");
    EXPECT_FALSE(editor.desk.world().has<ShadowCaster>(editor.desk.selected()));
  });
}

TEST_F(Inspector, SavesWhatIsStillBeingTyped) {
  edit([&](Driver& editor) {
    place(editor, "lamp", {4, 4});
    editor.press("v");
    editor.click("name");
    editor.type("beacon");
    editor.press("ctrl+s");
    EXPECT_THAT(read(start_map), HasSubstr("beacon"));
    editor.click("radius");
    editor.type("12");
    editor.click_at(at_cell(editor, {20, 15}));
    EXPECT_EQ(editor.desk.world().get<Light>(editor.named("beacon")).radius, 12);
  });
}

TEST_F(Inspector, KeepsEachValueAsTheUserGoesFromFieldToField) {
  edit([&](Driver& editor) {
    place(editor, "lamp", {4, 4});
    editor.press("v");
    editor.click("radius");
    editor.type("55");
    editor.press("tab");
    editor.type("3");
    editor.click("falloff");
    editor.type("4");
    editor.click("position.x");
    editor.type("100");
    editor.press("tab");
    editor.type("120");
    editor.show("Tiles");
    const Light& light = editor.desk.world().get<Light>(editor.named("lamp"));
    EXPECT_EQ((std::array{light.radius, light.intensity, light.falloff}), (std::array{55.0F, 3.0F, 4.0F}));
    EXPECT_EQ(position_of(editor, "lamp"), (Vec2{100, 120}));
  });
}

TEST_F(Inspector, MendsAPropertyThatKeepsTheMapFromLoading) {
  edit([&](Driver& editor) {
    place(editor, "guard", {4, 4});
    editor.press("v");
    editor.click("Properties in the map");
    editor.fill("new property", "Light.flikker");
    const std::string broken = editor.text_of(start_map);
    editor.drag(at_cell(editor, {4, 4}), at_cell(editor, {8, 8}));
    EXPECT_EQ(editor.text_of(start_map), broken);
    editor.click("×");
    EXPECT_FALSE(editor.sees("refusal"));
    editor.drag(at_cell(editor, {4, 4}), at_cell(editor, {8, 8}));
    EXPECT_EQ(position_of(editor, "guard"), middle_of({8, 8}));
  });
}

TEST_F(Inspector, ChangesAPrefabAndKeepsItsComments) {
  start_project();
  write("prefabs/post.toml",
        "# A post.\r\nSprite = \"art/lamp.toml\"  # its look\r\n\r\n[children.glow]\r\nLight.radius = 20 # small\r\n");
  edit([&](Driver& editor) {
    editor.click("post.toml");
    editor.fill("layer", "3");
    editor.show("Entities");
    editor.click("Light");
    editor.fill("radius", "45");
    editor.press("ctrl+s");
  });
  EXPECT_EQ(read("prefabs/post.toml"),
            "# A post.\r\nSprite = { sheet = \"art/lamp.toml\", layer = 3 }  # its "
            "look\r\n\r\n[children.glow]\r\nLight.radius = 45 # small\r\n");
}

TEST_F(Inspector, ShowsAGamesOwnComponentsFromTheirDescriptions) {
  Game game{"goats"};
  game.on_start([](World& world) {
    world.spawn(Named{"Nanny"}, Transform{}, Goat{.motto = "\xF0\x9F\x90\x90"});
    world.spawn(Named{"Billy"}, Transform{{40, 0}});
  });
  const Outcome outcome = run_game(game, {}, {"edit"}, [&](Driver& editor) {
    editor.show("Entities");
    editor.fill("search entities", "goat");
    EXPECT_FALSE(editor.sees("Billy"));
    editor.click("Nanny");
    editor.fill("hunger", "7");
    editor.fill("horns", "300");
    editor.choose("temper", "cross");
    editor.click("motto");
    editor.press("end");
    editor.type("!");
    editor.press("return");
    editor.choose("rival", "Billy");
    editor.click("haunts");
    editor.click("Add");
    editor.fill("haunts[0].y", "4");
    const Goat wanted{1, 255, Temper::cross, "\xF0\x9F\x90\x90!", {{0, 4}}, editor.named("Billy")};
    EXPECT_EQ(to_string(editor.desk.world().get<Goat>(editor.named("Nanny"))), to_string(wanted));

    for (int step = 0; step < 7; ++step) editor.press("ctrl+z");
    EXPECT_EQ(editor.desk.world().get<Goat>(editor.named("Nanny")).hunger, 0.5F);
    editor.press("ctrl+y");
    EXPECT_EQ(editor.desk.world().get<Goat>(editor.named("Nanny")).hunger, 1);
    EXPECT_THAT(editor.desk.problems.all(), testing::IsEmpty());
  });
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

}  // namespace
}  // namespace orrery::test
