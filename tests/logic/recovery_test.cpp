// Data that goes wrong or is cut short leaves a game that can still be played.

#include "orrery/logic/actor.hpp"
#include "orrery/logic/staging.hpp"
#include "orrery/physics/queries.hpp"
#include "orrery/scene/animation.hpp"
#include "talking.hpp"
#include "wired.hpp"

namespace orrery::test {
namespace {

class Refusals : public Wired {
 public:
  Refusals() {
    for (const auto& [name, clip] : {std::pair{"cat", "purr"}, {"dog", "bark"}}) {
      SpriteSheet sheet;
      sheet.frames.resize(2);
      sheet.clips.push_back({.name = clip, .steps = {{.frame = 1, .seconds = 1}}});
      game.content.add(name, std::move(sheet));
    }
  }
};

TEST_F(Refusals, AShapeThatCannotBeIsUndone) {
  const Entity crate = named("crate", Collider{.size = {8, 8}}, Displacement{});
  send("crate.Collider.radius = 3");
  EXPECT_THAT(notes(), ElementsAre(HasSubstr("it was undone, as it would leave a Collider that has more than one of")));
  EXPECT_EQ(world.get<Collider>(crate).radius, 0);
  send("crate.Collider.size = crate.Collider.size * 0");
  send("crate.Collider.sensor = true");
  EXPECT_TRUE(world.get<Collider>(crate).sensor);
  EXPECT_GT(world.get<Collider>(crate).size.x, 0);
}

TEST_F(Refusals, ASheetOrAClipThatIsNotThereIsUndone) {
  const Entity pet = named("pet", Sprite{"cat"}, Animation{"purr"});
  const Entity statue = named("statue", Sprite{"cat"});
  for (const auto& [line, why] : {std::pair{"pet.Sprite.sheet = 'cow'", "does not load"},
                                  {"pet.Sprite.sheet = 'dog'", "has no clip \"purr\""},
                                  {"pet.Sprite.sheet = ''", "has no sheet"},
                                  {"pet.Animation.clip = 'pur'", "did you mean purr?"},
                                  {"statue.Sprite.frame = 2", "has no frame 2"}}) {
    send(line);
    EXPECT_THAT(notes(), ElementsAre(HasSubstr(why))) << line;
    EXPECT_EQ(world.get<Sprite>(pet).sheet, Name{"cat"});
    EXPECT_EQ(world.get<Animation>(pet).clip, Name{"purr"});
    EXPECT_EQ(world.get<Sprite>(statue).frame, 0);
  }
}

TEST_F(Refusals, ASheetAndItsClipMayChangeTogether) {
  const Entity pet = named("pet", Sprite{"cat"}, Animation{"purr"});
  evaluate(Formula{"Sprite.sheet = 'dog'; Animation.clip = 'bark'"}, {world, pet});
  run(1);
  EXPECT_THAT(notes(), IsEmpty());
  EXPECT_EQ(world.get<Animation>(pet).clip, Name{"bark"});
  evaluate(Formula{"Sprite.sheet = 'cat'; Animation.clip = 'moo'"}, {world, pet});
  EXPECT_EQ(world.get<Sprite>(pet).sheet, Name{"dog"});
  EXPECT_EQ(world.get<Animation>(pet).clip, Name{"bark"});
}

/// A cutscene that has run for a few ticks.
class Cutscene : public Talk {
 public:
  explicit Cutscene(const std::string& script) : Talk(script) { game.add(staging); }

  void start() {
    begin();
    world->add(hero, Transform{});
    run_ticks(game, *world, 5);
  }
  /// What the player lacks a second from now.
  std::string taken() {
    EXPECT_TRUE(resumes_exactly(game, *world, 60));
    return concat(world->has<parts::Held>(hero) ? "controls " : "",
                  world->has<parts::ScreenFade>(hero) ? "screen " : "",
                  world->has<parts::CameraShot>(hero) ? "camera" : "");
  }
};

const char* const taking_all = "<<hold>>\n<<fade_out 0>>\n<<pan 40;40 0>>\n<<wait 100>>";

TEST(Cutscenes, OneThatIsStoppedGivesBackWhatItTook) {
  Cutscene scene{start_node(taking_all)};
  scene.start();
  EXPECT_EQ(scene.taken(), "controls screen camera");
  stop_dialogue(*scene.world, scene.latest);
  EXPECT_EQ(scene.taken(), "");
}

TEST(Cutscenes, SoDoesOneWhosePlaceIsGoneAfterALoad) {
  Cutscene old{start_node(taking_all)}, now{"title: Other\n---\nHello\n===\n"};
  old.start();
  now.load_from(old);
  now.hero = old.hero;
  ASSERT_TRUE(now.world->has<parts::ScreenFade>(now.hero));
  EXPECT_EQ(now.taken(), "");
}

TEST(Cutscenes, WhatOthersTookStaysTaken) {
  Cutscene scene{start_node("<<hold>>\n<<release>>\n<<fade_out 0>>\n<<wait 100>>")};
  scene.start();
  scene.world->add<parts::Held>(scene.hero);
  scene.step();
  stop_dialogue(*scene.world, scene.latest);
  EXPECT_EQ(scene.taken(), "controls ");
}

TEST(Cutscenes, OneThatRunsToItsEndMayLeaveTheScreenDark) {
  Cutscene scene{start_node("<<fade_out 0>>")};
  scene.start();
  EXPECT_EQ(scene.taken(), "screen ");
}

}  // namespace
}  // namespace orrery::test
