// All the fronts at once, in the middle of their work.

#include "orrery/logic/dialogue.hpp"
#include "orrery/logic/logic.hpp"
#include "thinking.hpp"

namespace orrery::test {
namespace {

using Midflight = Thinking;

TEST_F(Midflight, ASaveAtAChoiceInACutsceneResumesWithItsSignalAndItsTree) {
  game.add(logic);
  write("scene.yarn", R"(title: Scene
cutscene: true
---
<<declare $gold = 0>>
<<set $gold += 10>>
<<fuse.trigger>>
<<wait 0.05>>
<<detour Ask>>
<<note gold {$gold}>>
===
title: Ask
---
-> Take it
    <<set $gold += 5>>
-> Leave it
===
)");
  const Entity hero = world.spawn(Player{0}, Transform{});
  connect(world, world.spawn(Named{"fuse"}, parts::Relay{}), "on_trigger", "note('boom', seconds() * 60) after 0.5");
  agent("<Sequence><Sleep msec='600'/><note value='awake' more='{seconds() * 60}'/><wait seconds='9'/></Sequence>");
  game.step(world, joining());
  const Entity scene = start_dialogue(world, {"Scene", {}, hero});
  EXPECT_THAT(run(10), IsEmpty());
  ASSERT_EQ(world.get<RunningDialogue>(scene).options.size(), 2U);

  const Script choosing = [](std::uint64_t tick) {
    TickInput input;
    if (tick == 20 || tick == 21) input.of(Player{0}).commands.push_back(Any{ChooseOption{}});
    return input;
  };
  World loaded = through_a_save(world);
  EXPECT_TRUE(resumes_exactly(game, world, 40, choosing));
  run_ticks(game, loaded, 40, choosing);
  EXPECT_THAT(take_notes(loaded), ElementsAre("gold 15", "boom 31", "awake 36"));
}

}  // namespace
}  // namespace orrery::test
