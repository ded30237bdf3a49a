#include "orrery/scene/sprite_marks.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "orrery/scene/animation.hpp"
#include "scene/fixture.hpp"

namespace orrery::test {
namespace {

using testing::ElementsAre;

/// Frames of 20 by 10, so that the default pivot is at (10, 5).
SpriteSheet knight_sheet() {
  constexpr float tick = 1.0F / 64;
  SpriteSheet sheet{.frames = std::vector<Picture>(4, {"knight.png", {{}, {20, 10}}}),
                    .clips = {{"walk", {{0, tick}, {1, tick}}},
                              {"swing", {{0, 0.1F}, {1, 0.07F}, {2, 0.33F}}, false},
                              {"hum", {{1, 2 * tick}}},
                              {"kneel", {{3, tick}}}}};
  sheet.marks = {{.points = {{"hand", {14, 5}}}, .boxes = {{"body", {{8, 0}, {12, 10}}}}, .events = {"left"}},
                 {.points = {{"hand", {16, 2}, {0, 1}}}, .boxes = {{"blow", {{12, 4}, {20, 6}}}}, .events = {"right"}},
                 {.events = {"hit", "shout"}},
                 {.pivot = Vec2{0, 1}, .points = {{"hand", {3, 4}}}}};
  return sheet;
}

struct Heard {
  std::uint32_t count = 0;
};
ORRERY_DESCRIBE(Heard, count);

struct Marks : Fixture<scene> {
  Marks() {
    game.content.add("knight", knight_sheet());
    game.component<Heard>();
    game.on<FrameEvent>([this](World& now, const FrameEvent& event) {
      heard += concat(event.name, ' ');
      ++now.edit<Heard>(event.entity).count;
    });
    game.on<AnimationFinished>([this](World& now, const AnimationFinished& /*event*/) { ended = now.tick(); });
  }

  Entity knight = world.spawn(Transform{{100, 50}}, Sprite{"knight"}, Heard{});
  std::string heard;
  std::uint64_t ended = 0;
};

TEST_F(Marks, PointsAndBoxesFollowTheFramePivotScaleAndTurn) {
  EXPECT_TRUE(is_near(point_of(world, knight, "hand")->position, {104, 50}));
  EXPECT_FALSE(point_of(world, knight, "foot"));
  EXPECT_TRUE(boxes_of(world, knight, "blow").empty());

  show_frame(world, knight, 1);
  world.edit<Sprite>(knight).scale = {-2, 2};
  EXPECT_TRUE(is_near(point_of(world, knight, "hand")->position, {88, 44}));
  EXPECT_THAT(boxes_of(world, knight, "blow"), ElementsAre(Box{{80, 48}, {96, 52}}));
  world.edit<Transform>(knight).rotation = Rotation::from_degrees(90);
  EXPECT_THAT(boxes_of(world, knight, "blow"), ElementsAre(Box{{98, 30}, {102, 46}}));

  world.add(knight, Transform{});
  world.edit<Sprite>(knight).scale = {1, 1};
  play(world, knight, "kneel");
  EXPECT_EQ(world.get<Sprite>(knight).pivot, (Vec2{0, 1}));
  EXPECT_TRUE(is_near(point_of(world, knight, "hand")->position, {3, -6}));
}

TEST_F(Marks, ABlowLandsOnlyOnTheSideThatItFaces) {
  const Entity foe = world.spawn(Transform{{108, 50}}, Sprite{"knight"});
  EXPECT_FALSE(boxes_meet(world, knight, "blow", foe, "body"));
  show_frame(world, knight, 1);
  EXPECT_TRUE(boxes_meet(world, knight, "blow", foe, "body"));
  world.edit<Sprite>(knight).scale.x = -1;
  EXPECT_FALSE(boxes_meet(world, knight, "blow", foe, "body"));

  // The foe is within the upright box around a slanting blow, but not within the blow.
  world.edit<Sprite>(knight).scale.x = 4;
  world.edit<Transform>(knight).rotation = Rotation::from_degrees(45);
  world.edit<Transform>(foe).position = {125, 58};
  EXPECT_TRUE(boxes_of(world, knight, "blow")[0].overlaps(boxes_of(world, foe, "body")[0]));
  EXPECT_FALSE(boxes_meet(world, knight, "blow", foe, "body"));
  world.edit<Transform>(foe).position = {120, 70};
  EXPECT_TRUE(boxes_meet(world, knight, "blow", foe, "body"));
}

TEST_F(Marks, ABoxThatNoFrameHasIsAFault) {
  EXPECT_THAT(fault_of([&] { boxes_of(world, knight, "blwo"); }),
              testing::HasSubstr("knight: it has no hit box called \"blwo\"; did you mean blow?"));
  EXPECT_THAT(fault_of([&] { boxes_meet(world, knight, "blow", knight, "bdoy"); }),
              testing::HasSubstr("did you mean body?"));
  EXPECT_TRUE(boxes_of(world, world.spawn(Transform{}), "blwo").empty());
}

TEST_F(Marks, PinnedChildrenFollowTheFrameInTheSameTickAndAreMirrored) {
  const Entity sword = world.spawn(Sprite{"knight"}, Attached{{2, 0}}, Pinned{"hand"});
  const Entity sparks = world.spawn(Pinned{"hand"}), cape = world.spawn(Sprite{"knight"}, Pinned{.shares_frame = true});
  for (const Entity child : {sword, sparks, cape}) world.set_parent(child, knight);
  play(world, knight, "walk");
  world.edit<Sprite>(knight).scale.x = -1;
  step();
  EXPECT_TRUE(is_near(position_of(sword), {94, 50}));
  EXPECT_EQ(world.get<Sprite>(sword).scale, (Vec2{-1, 1}));
  EXPECT_TRUE(is_near(world.get<Transform>(sparks).rotation.forward(), {-1, 0}));

  step();
  EXPECT_TRUE(is_near(position_of(sword), {94, 49}));
  // The mirrored sword points along its own -x, which must be down.
  EXPECT_TRUE(is_near(world.get<Transform>(sword).rotation * Vec2{-1, 0}, {0, 1}));
  EXPECT_EQ(world.get<Sprite>(cape).frame, 1);

  world.remove<Animation>(knight);
  show_frame(world, knight, 2);
  step();
  EXPECT_FALSE(world.get<Pinned>(sparks).is_on_point);
  EXPECT_TRUE(is_near(position_of(sparks), {100, 50}));
}

TEST_F(Marks, NoEventIsSkippedAtHighSpeed) {
  world.add(knight, Animation{"walk", 7});
  step(2);
  EXPECT_EQ(heard, "left right left right left right left right ");
  heard.clear();
  world.edit<Animation>(knight).speed = 1000;
  play(world, knight, "swing");
  step(5);
  EXPECT_EQ(heard, "left right hit shout ");
}

TEST_F(Marks, ALoopOfOneFrameRepeatsItsEvent) {
  play(world, knight, "hum");
  step(5);
  EXPECT_EQ(heard, "right right right ");
}

RC_GTEST_FIXTURE_PROP(Marks, AFittedClipLastsExactlyItsDurationAndTheNextIsNotFitted, ()) {
  const int ticks = *rc::gen::inRange(1, 400);
  play_for(world, knight, "swing", static_cast<float>(ticks) / 64);
  step(ticks + 2);
  RC_ASSERT(ended == static_cast<std::uint64_t>(ticks));
  RC_ASSERT(heard == "left right hit shout ");
  play(world, knight, "walk");
  RC_ASSERT(!world.has<FittedAnimation>(knight));
}

TEST_F(Marks, TheyResumeExactly) {
  world.set_parent(world.spawn(Sprite{"knight"}, Pinned{"hand", true}), knight);
  play_for(world, knight, "walk", 0.17F);
  step(4);
  EXPECT_TRUE(resumes_exactly(game, world, 40));
  EXPECT_GT(world.get<Heard>(knight).count, 6U);
}

TEST_F(Marks, EachKindIsPartOfTheFingerprint) {
  auto of = [this, count = 0](auto change) mutable {
    SpriteSheet sheet = knight_sheet();
    change(sheet);
    const Name name = concat("sheet", ++count);
    game.content.add(name, std::move(sheet));
    return game.content.fingerprints("sprite sheet", name).at(0);
  };
  const std::set prints{of([](SpriteSheet&) {}),
                        of([](SpriteSheet& sheet) { sheet.marks[0].points[0].position.x = 1; }),
                        of([](SpriteSheet& sheet) { sheet.marks[0].boxes[0].area.max.x = 13; }),
                        of([](SpriteSheet& sheet) { sheet.marks[2].events.pop_back(); }),
                        of([](SpriteSheet& sheet) { sheet.marks[3].pivot.reset(); }),
                        of([](SpriteSheet& sheet) { sheet.frames[0].area.max.x = 22; })};
  EXPECT_EQ(prints.size(), 6U);
  EXPECT_EQ(of([](SpriteSheet& sheet) { sheet.marks.clear(); }),
            of([](SpriteSheet& sheet) { sheet.marks.assign(4, {}); }));
}

}  // namespace
}  // namespace orrery::test
