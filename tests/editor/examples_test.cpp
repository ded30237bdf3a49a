#include "orrery/scene/light.hpp"
#include "room.hpp"

// These also make the manual's pictures.

namespace orrery::test {
namespace {

using Examples = EditorTest;

TEST_F(Examples, AnObjectOfManorIsFoundByItsComponentAndLookedAt) {
  copy_example("manor");
  edit([&](Driver& editor) {
    editor.show("Entities");
    editor.fill("search entities", "light");
    editor.click_at(editor.place_of("lamp*").center(), 1, 2);
    ASSERT_TRUE(editor.desk.world().has<Light>(editor.desk.selected()));
    const Vec2 middle = editor.place_of("scene").center();
    EXPECT_LT(distance(editor.in_scene(editor.desk.world().get<Transform>(editor.desk.selected()).position), middle),
              60);
    editor.move_to(middle + Vec2{150, -100});
    for (int notch = 0; notch < 3; ++notch) editor.wheel(1);
    editor.show("Files");
    editor.picture("editor");
  });
}

TEST_F(Examples, TheGuardOfPuzzleIsFollowedThroughTime) {
  copy_example("puzzle");
  const auto script = [&](Driver& editor) {
    select(editor, "guard");
    editor.press("f");
    editor.click("label Transform.position");
    const Box strip = editor.place_of("timeline");
    editor.click_at({math::lerp(strip.min.x, strip.max.x, 0.7F), strip.center().y});
    editor.until([&] { return editor.sees("last changed at tick *"); });
    editor.press("f");
    editor.frames(3);
    editor.picture("editor-timeline");
  };
  const Outcome outcome = run_stock({"edit", project + "/maps/garden.tmx", "--ticks", "900"}, script);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

}  // namespace
}  // namespace orrery::test
