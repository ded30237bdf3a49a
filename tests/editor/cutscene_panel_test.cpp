#include "logic_fixture.hpp"

namespace orrery::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using CutscenePanel = LogicPanelTest;

void add_typed(Driver& editor, std::string_view kind, std::string_view words) {
  editor.click(concat("+ ", kind));
  editor.type(words);
  editor.press("return");
}

std::string start_node(std::string_view body) { return concat("title: Start\n---\n", body, "\n===\n"); }

TEST_F(CutscenePanel, SavingAddsTheStepThatIsBeingTyped) {
  write("a.yarn", start_node("One."));
  edit([](Driver& editor) {
    editor.show("Cutscene");
    editor.click("+ Message");
    editor.type("Two.");
    editor.press("ctrl+s");
  });
  EXPECT_EQ(read("a.yarn"), start_node("One.\nTwo."));
}

TEST_F(CutscenePanel, WritesEachKindOfStepThroughItsFormAndTheResultPlays) {
  write("sounds/big bell.wav",
        std::string{"RIFF\x26\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x80\x3e\0\0\2\0\x10\0data\2\0\0\0\0\0", 46});
  edit([](Driver& editor) {
    editor.show("Cutscene");
    editor.picture("cutscene-empty");
    create(editor, "New script", "Intro");
    editor.click("+ Message");
    editor.type("Halt! We're #1 <<here>> {today}");
    editor.picture("cutscene-new");
    editor.fill("speaker", "Guard");
    editor.click("+ Switch");
    editor.choose("variable", "met");
    editor.click("Add");
    editor.click("+ Variable");
    editor.choose("variable", "gold");
    editor.click("Increase");
    editor.fill("value", "3");
    editor.click("+ Move");
    editor.choose("who", "guard");
    editor.click("move to");
    editor.click("bell");
    editor.click("Add");
    add_typed(editor, "Wait", "0.1");
    editor.click("+ Sound");
    editor.click("sound");
    editor.click("sounds/big bell.wav");
    editor.click("Add");
    editor.click("+ Choice");
    editor.type("Yes");
    editor.fill("option 2", "No");
    add_typed(editor, "Message", "Good.");
    editor.click("after the steps");
    editor.click("+ Condition");
    editor.choose("Tests", "$met");
    editor.choose("Tests", "$gold");
    editor.click("Add");
    add_typed(editor, "Command", "gate.open");
    select(editor, "porch");
    editor.choose("starts when", "level");
    editor.click("Give to the selected object");
    editor.picture("cutscene-made");
    editor.press("ctrl+s");
  });
  EXPECT_EQ(read("story/Intro.yarn"), R"(title: Intro
cutscene: true
---
<<declare $gold = 0>>
<<declare $met = false>>
Guard: Halt! We're \#1 \<<here>> \{today\}
<<set $met = true>>
<<set $gold += 3>>
<<guard.move bell>>
<<wait 0.1>>
<<play_sound "sounds/big bell.wav">>
-> Yes
    Good.
-> No
<<if $met and $gold >= 1>>
    <<gate.open>>
<<endif>>
===
)");
  EXPECT_TRUE(opens_the_gate());
}

TEST_F(CutscenePanel, AnObjectStartsTheNodeInTheWayThatIsChosen) {
  write("a.yarn", start_node("<<gate.open>>"));
  EXPECT_FALSE(opens_the_gate());
  edit([](Driver& editor) {
    editor.show("Cutscene");
    EXPECT_TRUE(editor.sees("cannot give"));
    select(editor, "guard");
    editor.click("Give to the selected object");
    EXPECT_THAT(editor.text_of("maps/start.tmx"), HasSubstr(R"(name="on_talk" value="Dialogue.start")"));
    editor.press("ctrl+z");
    EXPECT_THAT(editor.text_of("maps/start.tmx"), Not(HasSubstr("Dialogue")));
    select(editor, "porch");
    editor.choose("starts when", "walks in");
    editor.click("Give to the selected object");
    editor.press("ctrl+s");
  });
  EXPECT_TRUE(opens_the_gate());
}

void give(Driver& editor, std::string_view when) {
  editor.choose("starts when", when);
  editor.click("Give to the selected object");
}

TEST_F(CutscenePanel, AnotherWayToStartLeavesNothingOfTheOldOne) {
  write("a.yarn", start_node("Hi"));
  edit([](Driver& editor) {
    editor.show("Cutscene");
    select(editor, "porch");
    give(editor, "level");
    const std::string at_start = editor.text_of("maps/start.tmx");
    give(editor, "talks");
    EXPECT_THAT(editor.text_of("maps/start.tmx"), Not(HasSubstr("Relay.")));
    give(editor, "walks in");
    EXPECT_THAT(editor.text_of("maps/start.tmx"), Not(HasSubstr("talk")));
    give(editor, "level");
    EXPECT_EQ(editor.text_of("maps/start.tmx"), at_start);
  });
}

TEST_F(CutscenePanel, GivingKeepsWhatTheObjectHasAndRepeatsNone) {
  write("a.yarn", start_node("Hi"));
  write("prefabs/ann.toml", "Interactable = 'talk'\nDialogue.node = 'Start'\non_talk = 'start'\n");
  write("maps/mat.tx", R"x(<template><object class="Trigger" width="9" height="9">
 <properties><property name="on_enter" value="say('Hm')"/></properties></object></template>)x");
  write("maps/start.tmx", R"x(<map orientation="orthogonal" width="9" height="9" tilewidth="16" tileheight="16">
 <objectgroup id="1" name="things">
  <object id="1" name="ann" class="ann" x="20" y="10"><point/></object>
  <object id="2" name="mat" template="mat.tx" x="40" y="10"/>
  <object id="3" name="deer" x="60" y="10">
   <properties><property name="Interactable.verbs" value="stalk"/></properties></object>
  <object id="4" name="porch" x="80" y="10" width="9" height="9"><properties>
   <property name="Trigger.once" type="bool" value="true"/><property name="Dialogue.node" value="Start"/>
   <property name="on_enter" value="Dialogue.start"/><property name="on_leave" value="say('Bye')"/></properties></object>
 </objectgroup>
</map>)x");
  edit([](Driver& editor) {
    const auto map = [&editor] { return editor.text_of("maps/start.tmx"); };
    editor.show("Cutscene");
    select(editor, "ann");
    give(editor, "talks");
    EXPECT_THAT(map(), Not(HasSubstr("on_talk")));
    select(editor, "mat");
    give(editor, "walks in");
    EXPECT_THAT(map(), HasSubstr("say('Hm')\nDialogue.start"));
    select(editor, "deer");
    give(editor, "talks");
    EXPECT_THAT(map(), HasSubstr(R"("stalk, talk")"));
    give(editor, "level");
    EXPECT_THAT(map(), HasSubstr(R"("stalk")"));
    select(editor, "porch");
    give(editor, "level");
    EXPECT_THAT(map(), HasSubstr("Trigger.once"));
    EXPECT_THAT(map(), Not(HasSubstr(R"("on_enter" value="Dialogue.start")")));
  });
}

TEST_F(CutscenePanel, AStepThatIsBeingTypedIsAddedOnTurningElsewhere) {
  const std::string other = "title: Other\n---\n===\n";
  write("a.yarn", start_node("One") + other);
  edit([&](Driver& editor) {
    editor.show("Cutscene");
    for (const auto& [words, next] : {std::pair{"Two", "+ Wait"}, {"Three", "step 1"}, {"Four", "Other"}}) {
      editor.click("+ Message");
      editor.type(words);
      editor.click(next);
    }
    editor.click("+ Condition");
    editor.type("1 ==");
    editor.click("Start");
    EXPECT_TRUE(editor.sees("complaint"));
    editor.click("Cancel");
    EXPECT_EQ(editor.text_of("a.yarn"), start_node("One\nTwo\nThree\nFour") + other);
  });
}

TEST_F(CutscenePanel, ChangesMovesAndDeletesStepsAndUndoesItAll) {
  const std::string script = start_node("One #line:a // Mine\n-> Go\n\tTwo\nThree");
  write("a.yarn", script);
  edit([&](Driver& editor) {
    editor.desk.open("a.yarn", 3);
    editor.settle();
    editor.fill("text", "1 // 2");
    EXPECT_THAT(editor.text_of("a.yarn"), HasSubstr("1 \\// 2 #line:a // Mine\n"));
    editor.press("alt+down");
    EXPECT_EQ(editor.text_of("a.yarn"), start_node("-> Go\n\tTwo\n1 \\// 2 #line:a // Mine\nThree"));
    editor.press("escape");
    editor.drag(editor.place_of("step 5").center(), editor.place_of("step 2").center());
    EXPECT_EQ(editor.text_of("a.yarn"), start_node("-> Go\n\tThree\n\tTwo\n1 \\// 2 #line:a // Mine"));
    editor.press("down");
    editor.press("delete");
    editor.click("step 1");
    editor.click("Add option");
    editor.type("Stay");
    editor.press("return");
    EXPECT_EQ(editor.text_of("a.yarn"), start_node("-> Go\n\tThree\n-> Stay\n1 \\// 2 #line:a // Mine"));
    for (int step = 0; step < 5; ++step) editor.press("ctrl+z");
    EXPECT_EQ(editor.text_of("a.yarn"), script);
  });
}

TEST_F(CutscenePanel, AMistakeStandsAtItsStepAndWhatWasTypedIsKept) {
  write("a.yarn", start_node("One\n<<gate.open>>"));
  write("b.yarn", "title: Other\n---\n<<jump Start>>\n===\n");
  edit([](Driver& editor) {
    editor.desk.open("a.yarn", 4);
    editor.settle();
    editor.fill("command", "gate.opne");
    editor.until([&] { return editor.sees("error at step 2"); });
    editor.picture("cutscene-error");
    editor.fill("command", "gate.open");
    editor.until([&] { return !editor.sees("error at step 2"); });
    add_typed(editor, "Condition", "1 ==");
    EXPECT_TRUE(editor.sees("complaint"));
    editor.click("condition");
    editor.press("end");
    editor.type(" 1");
    editor.press("return");
    EXPECT_THAT(editor.text_of("a.yarn"), HasSubstr("<<if 1 == 1>>\n<<endif>>"));

    editor.fill("title", "Other");
    editor.fill("title", "First");
    EXPECT_THAT(editor.text_of("b.yarn"), HasSubstr("<<jump First>>"));
    create(editor, "New node", "Second part");
    add_typed(editor, "Message", "Hi");
    EXPECT_THAT(editor.text_of("a.yarn"), HasSubstr("title: Second_part\ncutscene: true\n---\nHi\n===\n"));
  });
}

TEST_F(CutscenePanel, LightsTheStepThatIsPlaying) {
  write("a.yarn",
        start_node("<<wait 0.5>>\n<<jump Next>>") + "title: Next\n---\n<<wait 0.1>>\n<<wait 0.1>>\n-> A\n-> B\n===\n");
  edit([](Driver& editor) {
    editor.show("Cutscene");
    select(editor, "bell");
    editor.click("Give to the selected object");
    editor.press("f5");
    editor.show("Cutscene");
    editor.until([&] { return editor.sees("playing step 1"); });
    editor.until([&] { return editor.sees("playing step 3"); });
    EXPECT_FALSE(editor.sees("playing step 1"));
    editor.picture("cutscene-playing");
  });
}

TEST_F(CutscenePanel, OpensEveryStepOfARealGameWithNoChange) {
  project = folder / "manor";
  copy_example("manor");
  edit([](Driver& editor) {
    editor.desk.open("story/village.yarn", 18);
    editor.settle();
    editor.picture("editor-cutscene");
    editor.click("step 1");
    for (int step = 0; step < 12; ++step) editor.press("down");
    EXPECT_TRUE(editor.sees("command"));
    EXPECT_THAT(editor.desk.files.unsaved(), testing::IsEmpty());
  });
}

}  // namespace
}  // namespace orrery::test
