#include "orrery/scene/animation.hpp"

#include "scene/fixture.hpp"

namespace orrery::test {
namespace {

using testing::ElementsAre;

struct Animations : Fixture<scene> {
  Animations() {
    constexpr float tick = 1.0F / 64;
    game.content.add("hero", SpriteSheet{.clips = {
                                             {"sway", {{1, tick}, {2, tick}, {3, tick}, {2, tick}}},
                                             {"stand", {{7, tick}}},
                                             {"swing", {{4, 2 * tick}, {5, tick}}, false},
                                             {"blink", {{0, 0.1F}, {1, 0.1F}}},
                                         }});
    game.on<AnimationFinished>([this](World& now, const AnimationFinished& /*event*/) { ends.push_back(now.tick()); });
  }

  std::vector<int> frames(int ticks) {
    std::vector<int> shown;
    for (; ticks > 0; --ticks) {
      step();
      shown.push_back(world.get<Sprite>(hero).frame);
    }
    return shown;
  }

  Entity hero = world.spawn(Sprite{"hero"}, Animation{});
  std::vector<std::uint64_t> ends;
};

TEST_F(Animations, APingPongLoopsAndASingleFrameHolds) {
  EXPECT_THAT(frames(6), ElementsAre(1, 2, 3, 2, 1, 2));
  play(world, hero, "stand");
  EXPECT_THAT(frames(3), ElementsAre(7, 7, 7));
  EXPECT_TRUE(ends.empty());
}

TEST_F(Animations, AClipThatDoesNotLoopHoldsItsLastFrameAndFinishesOnce) {
  game.system(Phase::control, [this] { play(world, hero, "swing"); });
  EXPECT_THAT(frames(6), ElementsAre(4, 4, 5, 5, 5, 5));
  EXPECT_THAT(ends, ElementsAre(3));
  play_from_start(world, hero, "swing");
  EXPECT_THAT(frames(4), ElementsAre(4, 4, 5, 5));
  EXPECT_THAT(ends, ElementsAre(3, 9));
}

TEST_F(Animations, SpeedAndTimeScaleMultiply) {
  world.edit<Animation>(hero).speed = 2;
  world.add(hero, TimeScale{0.25F});
  EXPECT_THAT(frames(4), ElementsAre(1, 1, 2, 2));
  world.edit<TimeScale>(hero).scale = 0;
  EXPECT_THAT(frames(2), ElementsAre(2, 2));
  world.edit<TimeScale>(hero).scale = 500.5F;
  EXPECT_THAT(frames(3), ElementsAre(3, 2, 1));
}

TEST_F(Animations, ATenthOfASecondIsAlwaysSixTicksOfSixty) {
  world = World{game};
  hero = world.spawn(Sprite{"hero"}, Animation{"blink"});
  const std::vector<int> shown = frames(1200);
  for (std::size_t tick = 0; tick < shown.size(); ++tick) ASSERT_EQ(shown[tick], tick / 6 % 2) << tick;
}

TEST_F(Animations, AMisspeltClipIsNamed) {
  EXPECT_EQ(fault_of([&] { play(world, hero, "swign"); }),
            "hero: it has no clip called \"swign\"; did you mean swing?");
}

TEST_F(Animations, ResumeExactly) {
  game.on<AnimationFinished>([](World& now, const AnimationFinished& done) { play(now, done.entity, "sway"); });
  world.add(hero, Animation{"swing", 0.3F});
  step(4);
  EXPECT_TRUE(resumes_exactly(game, world, 40));
  EXPECT_EQ(world.get<Animation>(hero).clip, Name{"sway"});
}

}  // namespace
}  // namespace orrery::test
