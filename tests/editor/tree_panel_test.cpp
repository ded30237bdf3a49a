#include <filesystem>

#include "logic_fixture.hpp"
#include "orrery/editor/detail/marks.hpp"
#include "orrery/editor/detail/showing.hpp"

namespace orrery::test {
namespace {

using testing::HasSubstr;
using TreePanel = LogicPanelTest;

void pick_type(Driver& editor, std::string_view button, std::string_view search) {
  editor.click(button);
  editor.type(search);
  editor.press("return");
}

std::string file_of(std::string_view nodes, std::string_view more = {}) {
  return concat("<root BTCPP_format=\"4\" main_tree_to_execute=\"A\"><BehaviorTree ID=\"A\">\n", nodes,
                "\n</BehaviorTree>", more, "</root>\n");
}

TEST_F(TreePanel, BuildsATreeForAGuardWhoThenRunsIt) {
  edit([](Driver& editor) {
    editor.show("Tree");
    create(editor, "New tree", "Guard");
    editor.click("Add node");
    editor.type("go");
    editor.picture("tree-palette");
    editor.click("type go_to");
    editor.choose("port to", "bell");
    editor.fill("port speed", "90");
    pick_type(editor, "adder", "Send");
    editor.fill("port to", "gate.open");
    pick_type(editor, "Wrap", "Delay");
    editor.fill("port delay_msec", "100");
    select(editor, "guard");
    editor.click("Give to the selected object");
    editor.picture("tree-made");
    editor.press("ctrl+s");
  });
  EXPECT_EQ(read("trees/Guard.xml"), R"(<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4">
  <BehaviorTree ID="Guard">
    <Sequence>
      <go_to to="bell" speed="90"/>
      <Delay delay_msec="100">
        <Send to="gate.open"/>
      </Delay>
    </Sequence>
  </BehaviorTree>
</root>
)");
  EXPECT_TRUE(opens_the_gate());
}

TEST_F(TreePanel, DragsNodesToOtherParentsAndPlaces) {
  const std::string tree = file_of("<Sequence><wait/><Fallback><hide/></Fallback><show/></Sequence>");
  write("a.xml", tree);
  edit([&](Driver& editor) {
    editor.show("Tree");
    const Box top = editor.place_of("node 1");
    const Vec2 ground = editor.place_of("graph").min + Vec2{20, 20};
    editor.drag(ground, ground + Vec2{30, 10});
    EXPECT_NEAR(editor.place_of("node 1").min.x, top.min.x + 30, 1);
    editor.wheel(-1);
    EXPECT_LT(editor.place_of("node 1").size().x, 0.9F * top.size().x);
    editor.press("f");
    editor.drag(editor.place_of("node 2").center(), editor.place_of("node 3").center());
    EXPECT_EQ(editor.text_of("a.xml"), file_of("<Sequence><Fallback><hide/><wait/></Fallback><show/></Sequence>"));
    editor.drag(editor.place_of("node 5").center(), editor.place_of("node 3").min + Vec2{9, 1});
    EXPECT_EQ(editor.text_of("a.xml"), file_of("<Sequence><Fallback><show/><hide/><wait/></Fallback></Sequence>"));
    editor.drag(editor.place_of("node 2").center(), editor.place_of("node 4").center());
    editor.press("right");
    editor.press("alt+down");
    editor.press("ctrl+d");
    editor.press("up");
    editor.press("up");
    editor.press("delete");
    editor.click("Unwrap");
    EXPECT_EQ(editor.text_of("a.xml"), file_of("<Sequence><show/><show/><wait/></Sequence>"));
    for (int step = 0; step < 6; ++step) editor.press("ctrl+z");
    EXPECT_EQ(editor.text_of("a.xml"), tree);
  });
}

TEST_F(TreePanel, OpensSubtreesAndShowsMistakesAtTheirNodes) {
  write("a.xml", file_of("<Sequence>\n<wait/>\n<SubTree ID=\"B\"/>\n</Sequence>", "<include path=\"more/b.xml\"/>"));
  write("more/b.xml", R"(<root><BehaviorTree ID="B"><Sleep msec="5"/></BehaviorTree></root>)");
  edit([](Driver& editor) {
    editor.desk.open("a.xml", 3);
    editor.settle();
    editor.fill("port seconds", "{nap}");
    editor.until([&] { return editor.sees("error at node 2"); });
    editor.picture("tree-error");
    create(editor, "New entry", "nap");
    editor.until([&] { return !editor.sees("error at node 2"); });

    editor.click_at(editor.place_of("node 3").center(), 1, 2);
    editor.click("node 1");
    pick_type(editor, "Add node", "AlwaysS");
    EXPECT_THAT(editor.text_of("more/b.xml"),
                testing::ContainsRegex("<Sequence>.*<Sleep.*<AlwaysSuccess/>.*</Sequence>"));
    editor.click("Back");
    editor.click("node 2");
    EXPECT_TRUE(editor.sees("port seconds"));
  });
}

TEST_F(TreePanel, ShowsTheSelectedAgentAtTheTimelinesTick) {
  write("a.xml", file_of("<wait/>"));
  write("b.xml", file_of(R"(<Sequence><Script code="mood := 3"/><wait seconds="0.5"/><Script code="mood := 4"/>
                            <Fallback><AlwaysFailure/><wait seconds="99"/></Fallback></Sequence>)"));
  write("prefabs/guard.toml", "Brain = \"b.xml\"\n");
  edit([](Driver& editor) {
    editor.show("Tree");
    EXPECT_FALSE(editor.sees("node 2"));
    select(editor, "guard");
    EXPECT_TRUE(editor.sees("node 7"));
    editor.press("f5");
    editor.show("Tree");
    editor.until([&] { return editor.sees("running node 7"); });
    EXPECT_TRUE(editor.sees("succeeded node 3") && editor.sees("failed node 6") && editor.sees("mood = 4"));
    editor.press("f5");
    editor.desk.showing.play->seek(10);
    editor.until([&] { return editor.sees("running node 3"); });
    EXPECT_TRUE(editor.sees("mood = 3"));
    EXPECT_FALSE(editor.sees("running node 7"));
  });
}

TEST_F(TreePanel, DrawsOnlyWhatIsInViewOfALargeTree) {
  std::string nodes = "<Fallback>\n";
  for (int branch = 0; branch < 500; ++branch) {
    nodes += "<Sequence>\n";
    for (int leaf = 0; leaf < 9; ++leaf) nodes += "<wait seconds=\"1\"/>\n";
    nodes += "</Sequence>\n";
  }
  write("a.xml", file_of(nodes + "</Fallback>"));
  edit([](Driver& editor) {
    editor.desk.open("a.xml", 5501);
    editor.settle();
    EXPECT_TRUE(editor.sees("node 5001"));
    EXPECT_LT(editor::marks().size(), 300U);
    editor.fill("port seconds", "7");
    EXPECT_THAT(editor.text_of("a.xml"), HasSubstr("\"7\"/>\n</Sequence>\n</Fallback>"));
    editor.click("Fit");
    editor.picture("tree-large");
    EXPECT_LT(ImGui::GetDrawData()->TotalVtxCount, 60'000);
  });
}

TEST_F(TreePanel, ShowsARealGamesVillagerThinking) {
  project = folder / "manor";
  copy_example("manor");
  edit([](Driver& editor) {
    editor.show("Tree");
    select(editor, "posy");
    editor.click("node 3");
    editor.picture("tree-manor");
    editor.press("escape");
    editor.press("f5");
    editor.show("Tree");
    editor.until([&] { return editor.sees("running node 6"); }, 300);
    editor.picture("editor-tree");
    EXPECT_THAT(editor.desk.files.unsaved(), testing::IsEmpty());
  });
}

TEST_F(TreePanel, AGameWithNoLogicEditsTheFilesAndSaysWhatItLacks) {
  write("maps/start.tmx", R"(<map orientation="orthogonal" width="9" height="9" tilewidth="16" tileheight="16">
    <objectgroup id="1"><object id="1" name="guard" x="20" y="20"/></objectgroup></map>)");
  Game game{"plain"};
  namespace fs = std::filesystem;
  fs::create_directory_symlink(project, folder / "assets");
  const fs::path before = fs::current_path();
  fs::current_path(folder / "");
  const Outcome outcome = run_game(game, View{}, {"edit", "maps/start.tmx"}, [](Driver& editor) {
    select(editor, "guard");
    editor.show("Tree");
    create(editor, "New tree", "A");
    pick_type(editor, "Add node", "Sleep");
    EXPECT_THAT(editor.text_of("trees/A.xml"), HasSubstr("<Sleep msec=\"1000\"/>"));
    EXPECT_TRUE(editor.sees("cannot give"));
    editor.show("Cutscene");
    create(editor, "New script", "A");
    editor.click("+ Wait");
    editor.click("Add");
    EXPECT_THAT(editor.text_of("story/A.yarn"), HasSubstr("<<wait 1>>"));
    EXPECT_TRUE(editor.sees("cannot give"));
  });
  fs::current_path(before);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

}  // namespace
}  // namespace orrery::test
