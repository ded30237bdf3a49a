#include <gmock/gmock.h>

#include "driver.hpp"
#include "orrery/editor/detail/marks.hpp"

namespace orrery::test {
namespace {

using testing::HasSubstr;

struct SpawnPanel : EditorTest {
  /// The lines of the count by kind.
  static std::string counts(Driver& editor) {
    editor.frames(10);
    std::string all;
    for (const editor::Mark& mark : editor::marks())
      all += mark.name.starts_with("spawns ") ? mark.name.substr(7) + '|' : "";
    return all;
  }
};

TEST_F(SpawnPanel, MakesALayerToPaintAndShowsWhatWouldSpawn) {
  start_project();
  write("prefabs/rat.toml", "Transform = true\n");
  write("rules/swarms.toml", "[swarm.rats]\nkinds = [\"rat\"]\ncount = 3\n");
  edit([&](Driver& editor) {
    editor.show("Spawns");
    editor.choose("New layer", "rats");
    editor.drag(editor.in_scene({40, 40}), editor.in_scene({136, 40}));
    EXPECT_EQ(counts(editor), "");
    editor.click("Paint swarm_points");
    for (const Vec2 point : {Vec2{56, 40}, {120, 40}, {120, 104}}) editor.click_at(editor.in_scene(point));
    EXPECT_EQ(counts(editor), "6  rat|");

    for (int step = 0; step < 5; ++step) editor.press("ctrl+z");
    EXPECT_TRUE(editor.desk.files.unsaved().empty());
  });
}

TEST_F(SpawnPanel, RollsAgainOnACopyOfTheWorld) {
  copy_example("manor");
  edit([&](Driver& editor) {
    editor.desk.open("maps/village.tmx");
    editor.show("Spawns");
    const std::uint64_t before = editor.desk.world().checksum();
    const std::string first = counts(editor);
    EXPECT_THAT(first, HasSubstr("slime"));
    EXPECT_THAT(first, testing::Not(HasSubstr("bat")));
    int rolls = 0;
    for (; rolls < 10 && counts(editor) == first; ++rolls) editor.click("Roll again");
    EXPECT_LT(rolls, 10);
    editor.click("Ignore conditions");
    EXPECT_THAT(counts(editor), HasSubstr("bat"));
    EXPECT_EQ(editor.desk.world().checksum(), before);
    editor.move_to(editor.in_scene({448, 200}));
    editor.wheel(3);
    editor.picture("spawns");
  });
}

}  // namespace
}  // namespace orrery::test
