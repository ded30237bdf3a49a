#include <gmock/gmock.h>

#include "driver.hpp"
#include "orrery/editor/detail/showing.hpp"
#include "orrery/editor/detail/wire_arrows.hpp"
#include "orrery/editor/detail/wire_lines.hpp"

namespace orrery::test {
namespace {

using testing::HasSubstr;

struct WiringPanel : EditorTest {
  /// A lever, a gate, a counter, two lamps, a clock, and a door with no name.
  void make_room(std::string_view lever_wires = "", std::string_view clock_wires = "") {
    const auto property = [](std::string_view output, std::string_view lines) {
      return lines.empty() ? ""
                           : concat("<properties><property name=\"", output, "\">", lines, "</property></properties>");
    };
    write("orrery.toml", "");
    write("prefabs/noisy.toml", "Switch = true\n\non_turned_off = \"lock\"\n");
    write("prefabs/lever.toml", "extends = \"noisy\"\n");
    write("room.tmx", concat(R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="20" height="12" tilewidth="16" tileheight="16" nextobjectid="8">
 <objectgroup id="1" name="objects">
  <object id="1" name="lever" type="lever" x="32" y="96" width="16" height="16">)",
                             property("on_turned_on", lever_wires), R"(</object>
  <object id="2" name="gate" type="Door" x="256" y="96" width="16" height="32"/>
  <object id="3" name="sum" type="Counter" x="144" y="32" width="16" height="16"/>
  <object id="4" name="lamp1" type="Light" x="96" y="160" width="16" height="16"/>
  <object id="5" name="lamp2" type="Light" x="192" y="160" width="16" height="16"/>
  <object id="6" name="clock" type="Ticker" x="32" y="32" width="16" height="16">)",
                             property("on_tick", clock_wires), R"(</object>
  <object id="7" type="Door" x="256" y="32" width="16" height="32"/>
 </objectgroup>
</map>
)"));
  }

  static void open(Driver& editor, Name object) {
    editor.desk.select(editor.named(object));
    editor.show("Wiring");
  }
  static std::string written(Driver& editor, const char* output, std::size_t id = 1) {
    const std::string text = editor.text_of("room.tmx");
    const Value all = *edit::MapFile::parse(text, "room.tmx")->properties({edit::Owner::Kind::object, id});
    return all.find(output) ? all.find(output)->text : "none";
  }
};

TEST_F(WiringPanel, WiresALeverToAGateClauseByClause) {
  make_room();
  edit([&](Driver& editor) {
    editor.click_at(editor.in_scene({40, 104}));
    editor.show("Wiring");
    editor.click("Add a wire");
    editor.choose("Output", "on_turned_on");
    editor.choose("Target", "gate");
    EXPECT_EQ(editor.text_of("room.tmx"), read("room.tmx"));
    editor.choose("Input", "open");
    EXPECT_EQ(written(editor, "on_turned_on"), "gate.open");
    editor.fill("Delay", "200ms");
    editor.fill("Limit", "3");
    editor.fill("Condition", "!gate.Door.locked");
    EXPECT_EQ(written(editor, "on_turned_on"), "gate.open after 200ms 3 times if !gate.Door.locked");
    EXPECT_TRUE(editor.sees("arrow gate.open*"));

    editor.choose("Output", "on_changed");
    EXPECT_EQ(written(editor, "on_turned_on"), "none");
    EXPECT_THAT(written(editor, "on_changed"), HasSubstr("gate.open after"));
    for (int step = 0; step < 5; ++step) editor.press("ctrl+z");
    EXPECT_EQ(editor.text_of("room.tmx"), read("room.tmx"));
  });
}

TEST_F(WiringPanel, OffersOnlyWhatTheObjectAndItsTargetHave) {
  make_room();
  edit([&](Driver& editor) {
    open(editor, "lever");
    editor.click("Add a wire");
    editor.click("Output");
    EXPECT_TRUE(editor.sees("on_turned_off") && !editor.sees("on_opened"));
    editor.click("on_changed");
    editor.click("Target");
    EXPECT_TRUE(editor.sees("door7") && editor.sees("lamp*"));
    editor.click("sum");
    editor.click("Input");
    EXPECT_TRUE(editor.sees("subtract") && !editor.sees("unlock"));
    editor.type("fade_in");
    EXPECT_FALSE(editor.sees("fade_in"));
    editor.press("ctrl+a");
    editor.type("add");
    editor.click("add");
    editor.fill("Arguments", "2");
    EXPECT_EQ(written(editor, "on_changed"), "sum.add(2)");

    // The counter's input means nothing to a gate, so the wire waits for another.
    editor.choose("Target", "gate");
    EXPECT_EQ(written(editor, "on_changed"), "sum.add(2)");
    editor.choose("Input", "unlock");
    EXPECT_EQ(written(editor, "on_changed"), "gate.unlock");
  });
}

TEST_F(WiringPanel, EveryInputThatItOffersIsAcceptedOrAsksForAnArgument) {
  copy_example("puzzle");
  edit([&](Driver& editor) {
    const World& world = editor.desk.world();
    const Entity sender = std::get<0>(*world.query<Entity, With<Wiring>>().begin());
    std::size_t count = 0;
    for (const editor::wires::Offer& target : editor::wires::targets_for(world, sender)) {
      for (const editor::wires::Offer& input : editor::wires::inputs_for(world, sender, target)) {
        if (input.value == editor::wires::setting) continue;
        const std::string fault = editor::wires::fault_of(world, sender, {target.value, input.value}, target);
        EXPECT_THAT(fault, testing::AnyOf("", HasSubstr("needs its argument"))) << target.value << '.' << input.value;
        ++count;
      }
    }
    EXPECT_GT(count, 100U);
  });
}

TEST_F(WiringPanel, WritesNoLineThatDoesNotCompile) {
  make_room("sum.add(2)");
  edit([&](Driver& editor) {
    open(editor, "lever");
    for (const auto& [field, text] : {std::pair{"Condition", "$nothing > 0"},
                                      {"Condition", "true; gate.open"},
                                      {"Condition", "ghost.Door.open"},
                                      {"Delay", "soon"},
                                      {"Limit", "-1"},
                                      {"Limit", "1.5"},
                                      {"Limit", "0"},
                                      {"Limit", "99999999999"},
                                      {"Arguments", "colour = 2"}}) {
      editor.click("on_turned_on: sum.add(2)");
      editor.fill(field, text);
      EXPECT_TRUE(editor.sees("Not written")) << text;
      EXPECT_EQ(editor.text_of("room.tmx"), read("room.tmx"));
      editor.click("Done");
    }
  });
}

TEST_F(WiringPanel, KeepsCommentsAndOtherLines) {
  make_room("# the way out\ngate.open   once;  sum.add\n  lamp*.turn_on\n# done");
  edit([&](Driver& editor) {
    open(editor, "lever");
    editor.click("on_turned_on: sum.add");
    editor.fill("Delay", "1");
    EXPECT_EQ(written(editor, "on_turned_on"),
              "# the way out\ngate.open   once;  sum.add after 1\n  lamp*.turn_on\n# done");
    editor.click("Remove the wire");
    editor.click("on_turned_on: lamp*.turn_on");
    editor.click("Remove the wire");
    EXPECT_EQ(written(editor, "on_turned_on"), "# the way out\ngate.open   once\n# done");
  });
}

TEST_F(WiringPanel, NamesATargetThatIsPickedInTheSceneInTheSameStep) {
  make_room();
  edit([&](Driver& editor) {
    open(editor, "lever");
    editor.click("Add a wire");
    editor.click("Pick");
    editor.click_at(editor.in_scene({264, 48}));
    editor.choose("Input", "toggle");
    EXPECT_EQ(written(editor, "on_changed"), "door7.toggle");
    EXPECT_TRUE(editor.named("door7"));
    editor.fill("Limit", "1");
    EXPECT_EQ(written(editor, "on_changed"), "door7.toggle once");
    editor.press("ctrl+z");
    editor.press("ctrl+z");
    EXPECT_EQ(editor.text_of("room.tmx"), read("room.tmx"));
  });
}

TEST_F(WiringPanel, SetsAFieldByAStatement) {
  make_room();
  edit([&](Driver& editor) {
    open(editor, "lever");
    editor.click("Add a wire");
    editor.choose("Target", "self");
    editor.choose("Input", "set a variable");
    editor.fill("Sets", "gate.Door.locked = false");
    EXPECT_EQ(written(editor, "on_changed"), "gate.Door.locked = false");
  });
}

TEST_F(WiringPanel, ShowsWhereAPrefabsWireComesFromAndWhatComesIn) {
  make_room("gate.open");
  edit([&](Driver& editor) {
    open(editor, "gate");
    editor.click("lever #1.on_turned_on: gate.open");
    EXPECT_EQ(editor.desk.selected(), editor.named("lever"));
    const std::vector<editor::wires::Row> rows = editor::wires::rows_of(editor.desk.world(), editor.named("lever"));
    ASSERT_EQ(rows.size(), 2U);
    EXPECT_EQ(concat(rows[0].file, ':', rows[0].line_in_file), "prefabs/noisy.toml:3");
    editor.click("on_turned_off: lock");
    EXPECT_FALSE(editor.sees("Remove the wire"));
  });
}

TEST_F(WiringPanel, ShowsSignalsOnTheirWayHoweverTheTickWasReached) {
  make_room("", "gate.toggle after 0.5\nsum.add");
  edit([&](Driver& editor) {
    const auto at = [&](std::uint64_t tick) {
      editor.desk.showing.play->seek(tick);
      editor.until([&] { return editor.desk.world().tick() == tick; });
      editor.frames(2);
      std::string seen;
      for (const editor::wires::Spark& spark : editor::wires::sparks_in(editor.desk.world(), editor.desk.level()))
        seen += concat(spark.line, ' ', math::to_int(spark.progress * 10 + 0.01F), '|');
      return seen;
    };
    editor.press("f5");
    editor.until([&] { return editor.desk.world().tick() > 200; });
    // The clock ticks at each whole second.
    const std::string early = at(124);
    EXPECT_EQ(early, "gate.toggle after 0.5 1|sum.add 3|");
    EXPECT_TRUE(editor.sees("signal sum.add"));
    editor.picture("wiring-signals");
    EXPECT_EQ(at(136), "gate.toggle after 0.5 5|sum.add 10|");
    EXPECT_EQ(at(50), "");
    EXPECT_FALSE(editor.sees("signal *"));
    EXPECT_EQ(at(124), early);
    for (const std::uint64_t tick : {119, 120, 119, 120}) at(tick);
    EXPECT_EQ(at(124), early);
  });
}

TEST_F(WiringPanel, SaysSoInAGameWithNoWiring) {
  Game game{"plain"};
  run_game(game, {}, {"edit"}, [](Driver& editor) {
    editor.show("Wiring");
    editor.show("Spawns");
    EXPECT_FALSE(editor.sees("Add a wire") || editor.sees("Roll again"));
  });
}

TEST_F(WiringPanel, ShowsThePuzzlesWires) {
  copy_example("puzzle");
  edit([&](Driver& editor) {
    editor.desk.open("maps/hall.tmx");
    editor.settle();
    open(editor, "sum");
    editor.click("on_changed: lamp*.set");
    EXPECT_TRUE(editor.sees("lever1 #18.on_turned_on: sum.add(3)"));
    editor.move_to(editor.in_scene({192, 0}));
    editor.wheel(2);
    editor.picture("wiring");
    editor.click("Input");
    editor.picture("wiring-inputs");
  });
}

}  // namespace
}  // namespace orrery::test
