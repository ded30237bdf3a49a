#include <gmock/gmock.h>

#include "orrery/editor/detail/problems.hpp"
#include "room.hpp"

namespace orrery::test {
namespace {

using FirstGame = EditorTest;
using testing::HasSubstr;

void name_it(Driver& editor, std::string_view button, std::string_view name) {
  editor.click(button);
  editor.type(name);
  editor.press("return");
}

/// Two rooms, with a gap in the wall between them.
void paint_rooms(Driver& editor) {
  editor.click("Box");
  editor.click("tile 0");
  editor.drag(at_cell(editor, {4, 4}), at_cell(editor, {14, 14}));
  editor.click("tile 1");
  editor.drag(at_cell(editor, {15, 4}), at_cell(editor, {25, 14}));
  editor.click("walls");
  editor.click("tile 4");
  editor.set_key("shift", true);
  editor.drag(at_cell(editor, {4, 4}), at_cell(editor, {25, 14}));
  editor.set_key("shift", false);
  editor.click("Paint");
  editor.drag(at_cell(editor, {15, 4}), at_cell(editor, {15, 14}));
  editor.click("tile 7");
  editor.drag(at_cell(editor, {23, 5}), at_cell(editor, {24, 5}));
  editor.picture("paint");
  editor.click("Erase");
  editor.click_at(at_cell(editor, {15, 9}));
}

void wire_the_switch(Driver& editor) {
  editor.click("Select");
  editor.click_at(at_cell(editor, {8, 7}));
  editor.show("Wiring");
  editor.click("Add a wire");
  editor.choose("Output", "on_turned_on");
  editor.choose("Target", "door");
  editor.choose("Input", "open");
  editor.picture("wire");
}

void send_the_guard_to_the_lamp(Driver& editor) {
  editor.click_at(at_cell(editor, {21, 9}));
  editor.show("Tree");
  name_it(editor, "New tree", "Guard");
  editor.click("Add node");
  editor.type("go_to");
  editor.click("type go_to");
  editor.choose("port to", "lamp");
  editor.click("Give to the selected object");
}

void have_a_cutscene_pull_the_switch(Driver& editor) {
  editor.show("Cutscene");
  name_it(editor, "New script", "Intro");
  name_it(editor, "+ Wait", "0.5");
  name_it(editor, "+ Command", "switch.turn_on");
  name_it(editor, "+ Message", "Who opened that door?");
  select(editor, "start");
  editor.choose("starts when", "level");
  editor.click("Give to the selected object");
}

TEST_F(FirstGame, IsMadeInAnEmptyFolderByMouseAndKeysAndThenPlayed) {
  edit([&](Driver& editor) {
    paint_rooms(editor);
    place(editor, "door", {15, 9});
    place(editor, "switch", {8, 7});
    place(editor, "guard", {21, 9});
    place(editor, "lamp", {10, 12});
    place(editor, "Start", {6, 9});
    editor.picture("place");
    wire_the_switch(editor);
    send_the_guard_to_the_lamp(editor);
    have_a_cutscene_pull_the_switch(editor);
    editor.press("ctrl+s");
    editor.desk.problems.check(editor.desk.game);
    for (const auto& problem : editor.desk.problems.all()) ADD_FAILURE() << to_string(problem.error);
    EXPECT_THAT(editor.desk.files.unsaved(), testing::IsEmpty());
  });

  const std::string early = folder / "early.save", late = folder / "late.save";
  ASSERT_EQ(run_stock({"run", project, "--headless", "--ticks", "25", "--save", early}).status, 0);
  const Outcome played = run_stock({"run", project, "--headless", "--trace", "--ticks", "600", "--save", late});
  ASSERT_EQ(played.status, 0) << played.err;
  EXPECT_THAT(played.err, HasSubstr("door.open"));
  // The guard gets to the lamp, and can do so only through the door that the cutscene's switch has opened.
  edit([&](Driver& editor) { EXPECT_GT(position_of(editor, "guard").x, 16 * 16); }, {"--load", early});
  edit([&](Driver& editor) { EXPECT_LT(distance(position_of(editor, "guard"), middle_of({10, 12})), 12); },
       {"--load", late});
  EXPECT_EQ(run_stock({"synctest", project, "--ticks", "60"}).status, 0);
}

}  // namespace
}  // namespace orrery::test
