#pragma once

#include <gmock/gmock.h>

#include "driver.hpp"

namespace orrery::test {

/// A project whose map has a `guard`, a `gate` that rings a `bell` as it opens, and a `porch` round the player's start.
class LogicPanelTest : public EditorTest {
 protected:
  LogicPanelTest() {
    start_project();
    write("maps/start.tmx", R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="30" height="20" tilewidth="16" tileheight="16" nextobjectid="6">
 <objectgroup id="1" name="things">
  <object id="1" name="guard" class="guard" x="200" y="100"><point/></object>
  <object id="2" name="gate" class="door" x="300" y="200">
   <properties><property name="on_opened" value="bell.trigger"/></properties><point/>
  </object>
  <object id="3" name="bell" class="Relay" x="260" y="100"><point/></object>
  <object id="4" name="porch" x="20" y="20" width="60" height="60"/>
  <object id="5" name="start" x="50" y="50"><point/></object>
 </objectgroup>
</map>
)");
  }

  /// Whether the gate opens as the saved project is played with no window. Bots answer the dialogue.
  testing::AssertionResult opens_the_gate() {
    const Outcome outcome = run_stock({"run", project, "--headless", "--bot", "--trace", "--ticks", "900"});
    if (outcome.status == 0 && outcome.err.find("on_opened") != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << outcome.out << outcome.err;
  }

  static void create(Driver& editor, std::string_view button, std::string_view name) {
    editor.click(button);
    editor.type(name);
    editor.press("return");
  }
  static void select(Driver& editor, Name object) {
    editor.desk.select(editor.named(object));
    editor.settle();
  }
};

}  // namespace orrery::test
