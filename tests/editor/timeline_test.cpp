#include <fmt/core.h>
#include <gmock/gmock.h>

#include "room.hpp"

namespace orrery::test {
namespace {

using testing::HasSubstr;

class TimelinePanel : public EditorTest {
 protected:
  TimelinePanel() {
    start_project();
    write("orrery.toml", "start = \"maps/start.tmx\"\nplayer = \"hero\"\nscreen = [320, 180]\n");
    write("prefabs/hero.toml",
          "Named = \"hero\"\nSprite = \"art/guard.toml\"\nCollider.radius = 5\nWalker.speed = 60\n");
  }

  static std::uint64_t tick(const Driver& editor) { return editor.desk.world().tick(); }
  static Vec2 on_timeline(Driver& editor, float share) {
    const Box strip = editor.place_of("timeline");
    return {math::lerp(strip.min.x, strip.max.x, share), strip.center().y};
  }
};

TEST_F(TimelinePanel, GoesBackAndForthOverTheSameWorlds) {
  edit([&](Driver& editor) {
    play_for(editor, 80, "d");
    const std::uint64_t end = tick(editor), checksum = editor.desk.world().checksum();
    const float reached = position_of(editor, "hero").x;
    editor.drag(on_timeline(editor, 0.9F), on_timeline(editor, 0.25F));
    EXPECT_NEAR(static_cast<double>(tick(editor)), static_cast<double>(end) / 4, 1.5);
    EXPECT_LT(position_of(editor, "hero").x, reached - 40);
    const std::uint64_t middle = tick(editor);
    editor.press(",");
    editor.press(",");
    editor.click("▶|");
    EXPECT_EQ(tick(editor), middle - 1);

    // It plays on by the recorded inputs, and stops where they do.
    editor.click("Play");
    editor.until([&] { return editor.desk.showing.play->is_paused; });
    EXPECT_EQ(tick(editor), end);
    EXPECT_EQ(editor.desk.world().checksum(), checksum);

    editor.click_at(on_timeline(editor, 0.25F));
    editor.click("Take over");
    editor.until([&] { return tick(editor) >= end; });
    EXPECT_LT(position_of(editor, "hero").x, reached - 40);
  });
}

TEST_F(TimelinePanel, KeysReachTheGameOnlyWhileItHasThem) {
  edit([&](Driver& editor) {
    editor.click("Play");
    const Vec2 start = position_of(editor, "hero");
    editor.click("search files");
    editor.set_key("d", true);
    editor.frames(10);
    editor.set_key("d", false);
    EXPECT_EQ(position_of(editor, "hero"), start);
    editor.click("scene");
    editor.set_key("d", true);
    editor.frames(10);
    EXPECT_GT(position_of(editor, "hero").x, start.x + 5);
  });
}

TEST_F(TimelinePanel, DrawsAFieldAndSaysWhatLastChangedIt) {
  edit([&](Driver& editor) {
    play_for(editor, 40, "d");
    for (int step = 0; step < 10; ++step) editor.press(".");
    select(editor, "hero");
    editor.click("label Transform.position");
    editor.until([&] { return editor.sees("last changed at tick *"); });
    editor.picture("field");
    const Vec2 last = position_of(editor, "hero");
    editor.click("‹");
    EXPECT_TRUE(editor.sees(concat("last changed at tick ", tick(editor), " by *")));
    EXPECT_EQ(position_of(editor, "hero"), last);
    editor.press(",");
    EXPECT_NE(position_of(editor, "hero"), last);
  });
}

TEST_F(TimelinePanel, PausesWhenAnExpressionTurnsTrue) {
  edit([&](Driver& editor) {
    editor.fill("Pause when", "hero.Transform.position.x > 270");
    editor.click("Play");
    editor.set_key("d", true);
    editor.until([&] { return editor.desk.showing.play->is_paused; });
    EXPECT_GT(position_of(editor, "hero").x, 270);
    EXPECT_LE(position_of(editor, "hero").x, 271.01F);
    // It is true still, which is no reason to pause again.
    const std::uint64_t paused_at = tick(editor);
    editor.press("f5");
    editor.until([&] { return tick(editor) > paused_at + 5; });
  });
}

TEST_F(TimelinePanel, PlaysTheLastSecondsAgainWithAChangedPrefab) {
  edit([&](Driver& editor) {
    editor.click("Play");
    const float start = position_of(editor, "hero").x;
    editor.press("shift+f5");
    play_for(editor, 50, "d");
    const std::uint64_t end = tick(editor);
    const float way = position_of(editor, "hero").x - start;
    editor.click("hero.toml");
    editor.fill("speed", "120");
    EXPECT_LT(tick(editor), end);
    editor.until([&] { return editor.desk.showing.play->is_paused; });
    EXPECT_EQ(tick(editor), end);
    EXPECT_NEAR(position_of(editor, "hero").x - start, 2 * way, 0.1);

    // So does a change by another program.
    editor.press("ctrl+s");
    write("prefabs/hero.toml", "Named = \"hero\"\nWalker.speed = 30\nCollider.radius = 5\n");
    editor.until([&] { return tick(editor) < end; });
    editor.until([&] { return editor.desk.showing.play->is_paused; });
    EXPECT_NEAR(position_of(editor, "hero").x - start, way / 2, 0.1);
  });
}

TEST_F(TimelinePanel, PlaysTheLastSecondsAgainWithAChangedTreeOrScript) {
  const auto tree = [](int speed) {
    return concat(R"(<root><BehaviorTree ID="A"><go_to to="400;40" speed=")", speed, R"("/></BehaviorTree></root>)");
  };
  const auto script = [](int x) { return concat("title: Start\n---\n<<wait 0.2>>\n<<set $mark = ", x, ">>\n===\n"); };
  write("a.xml", tree(30));
  write("a.yarn", script(5));
  write("prefabs/guard.toml",
        "Navigator.speed = 200\nBrain = \"a.xml\"\nDialogue.node = \"Start\"\nRelay.at_start = true\non_trigger = "
        "\"Dialogue.start\"\n");
  edit([&](Driver& editor) {
    place(editor, "guard", {2, 2});
    play_for(editor, 40);
    const std::uint64_t end = tick(editor);
    const auto play_again_with = [&](const std::string& file, const std::string& text) {
      write(file, text);
      editor.until([&] { return tick(editor) < end; });
      editor.until([&] { return editor.desk.showing.play->is_paused; });
      EXPECT_EQ(tick(editor), end);
    };
    const float way = position_of(editor, "guard").x - 40;
    EXPECT_GT(way, 10);
    play_again_with("a.xml", tree(60));
    EXPECT_NEAR(position_of(editor, "guard").x - 40, 2 * way, 1);
    play_again_with("a.yarn", script(7));
    editor.show("Console");
    editor.fill("console", "$mark");
    EXPECT_TRUE(editor.sees("said 7"));
  });
}

TEST_F(TimelinePanel, AChangeByHandBoundsWhatIsPlayedAgainUntilItIsUndone) {
  edit([&](Driver& editor) {
    play_for(editor, 30, "d");
    editor.show("Console");
    editor.fill("console", "hero.Walker.speed = 1");
    editor.click("search files");
    editor.press("escape");
    EXPECT_EQ(editor.desk.showing.play->world_to_play_again().tick(), tick(editor));
    editor.press("ctrl+z");
    EXPECT_EQ(editor.desk.showing.play->world_to_play_again().tick(), 0);
    editor.press("ctrl+y");
    EXPECT_EQ(editor.desk.showing.play->tape.replaced_ticks(), std::vector{tick(editor)});
  });
}

TEST_F(TimelinePanel, ScrubsAReplay) {
  const std::string replay = folder / "run.replay";
  const Outcome played = run_stock({project, "--headless", "--bot", "--ticks", "700", "--record", replay});
  const Outcome part = run_stock({"replay", replay, project, "--headless", "--to", "699"});
  const Outcome outcome = run_stock({"edit", project, "--replay", replay}, [&](Driver& editor) {
    editor.click("▶▶|");
    EXPECT_THAT(played.out, HasSubstr(fmt::format("tick 700 checksum {:016x}", editor.desk.world().checksum())));
    editor.click("|◀");
  });
  EXPECT_EQ(outcome.out, part.out) << outcome.err;
}

TEST_F(TimelinePanel, TheConsoleRunsActionsAndAnswers) {
  edit([&](Driver& editor) {
    place(editor, "door", {4, 4});
    editor.show("Console");
    editor.fill("console", "door.Door.open");
    editor.fill("console", "1 + 2");
    EXPECT_TRUE(editor.sees("said 3"));
    editor.fill("console", "door.open");
    editor.fill("console", "door.Door.locked = true");
    editor.fill("console", "door.Door.locked");
    EXPECT_TRUE(editor.sees("said true"));
    editor.fill("console", "door.opne");
    editor.fill("console", "gate.open");
    editor.picture("console");
    EXPECT_TRUE(editor.sees("said there is no input or action opne*"));
    EXPECT_TRUE(editor.sees("said there is nothing of that name*"));
    editor.click("Play");
    editor.until([&] { return editor.desk.world().get<Sprite>(editor.named("door")).frame == 1; });

    editor.show("Systems");
    editor.frames(5);
    editor.picture("systems");
    EXPECT_FALSE(editor.desk.showing.play->times.parts().empty());
  });
}

TEST_F(TimelinePanel, ATickThatFailsPausesAndCanBeLeftBehind) {
  Game game{"faulty"};
  game.system(Phase::control, [](World& world) { require(world.tick() < 10, "ten is too many"); }).named("count");
  const Outcome outcome = run_game(game, {}, {"edit"}, [&](Driver& editor) {
    editor.click("Play");
    editor.until([&] { return editor.desk.showing.play->is_paused; });
    EXPECT_THAT(editor.desk.showing.play->fault, HasSubstr("ten is too many"));
    editor.press(",");
    EXPECT_EQ(tick(editor), 9);
  });
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

}  // namespace
}  // namespace orrery::test
