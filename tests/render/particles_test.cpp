#include <gmock/gmock.h>

#include "orrery/scene/emitter.hpp"
#include "orrery/scene/light.hpp"
#include "orrery/scene/motion.hpp"
#include "orrery/scene/particle_effect.hpp"
#include "render/studio.hpp"

namespace orrery::test {
namespace {

class Sparks : public Studio {
 protected:
  /// Opaque squares of 4 pixels that are all alike.
  static Particles squares(Particles rules) {
    rules.sheet = "white";
    rules.size = 4;
    rules.colors = {white};
    rules.vary = {0, 0, 0, 0};
    rules.spread = 0;
    return rules;
  }

  void define(const ParticleEffect& effect) { game.content.add("effect", effect); }

  Image draw(const World& shown, std::span<const Cue> cues = {}) {
    if (!renderer) renderer.emplace(window, view);
    renderer->draw({.world = shown, .cues = cues});
    return renderer->screenshot();
  }

  Image burst(const Burst& asked) { return draw(world, std::array{Cue{Any{asked}}}); }

  /// A frame for each tick.
  Image run(int ticks, const std::function<void()>& each_tick = {}) {
    Image image;
    for (int tick = 0; tick < ticks; ++tick) {
      game.step(world);
      if (each_tick) each_tick();
      image = draw(world);
    }
    return image;
  }

  std::size_t quads() const { return renderer->stats().quads; }

  std::optional<Renderer> renderer;
};

TEST_F(Sparks, OfABurstFlyFallSlowAndDie) {
  define({{squares({.burst = 3, .speed = 40, .gravity = {0, 80}}),
           squares({.burst = 1, .delay = 1, .speed = 80, .drag = 2})}});
  EXPECT_EQ(extent(burst({"effect", {{10, 10}}}), white), (IntBox{{8, 8}, {12, 12}}));
  EXPECT_EQ(quads(), 3U);
  EXPECT_EQ(extent(run(30), white), (IntBox{{28, 18}, {32, 22}}));
  EXPECT_EQ(extent(run(60), white), (IntBox{{28, 8}, {32, 12}}));
  EXPECT_EQ(quads(), 1U);
  EXPECT_EQ(ink(run(31)), 0);
}

TEST_F(Sparks, FollowTheirCurvesAndTheEmittersTintTurnAndScale) {
  Particles rules = squares({.burst = 1, .speed = 10});
  rules.sizes = {1, 2, 1};
  rules.colors = {white, yellow, blue};
  define({{rules}});
  burst({"effect", {{30, 10}, Rotation::from_degrees(90)}, magenta, 2});
  EXPECT_EQ(extent(run(30), red), (IntBox{{22, 12}, {38, 28}}));
}

TEST_F(Sparks, ComeAtTheirRateWhileTheEmitterIsOnAndOutliveIt) {
  define({{squares({.rate = 100, .area = {40, 40}})}});
  const Entity torch = world.spawn(Transform{{32, 32}}, Emitter{"effect"});
  draw(world);
  run(30);
  EXPECT_NEAR(quads(), 50, 1);
  run(90);
  EXPECT_NEAR(quads(), 100, 1);
  world.edit<Emitter>(torch).on = false;
  run(15);
  EXPECT_NEAR(quads(), 75, 1);
  world.edit<Emitter>(torch).on = true;
  run(75);
  world.destroy(torch);
  run(30);
  EXPECT_NEAR(quads(), 50, 1);
  EXPECT_EQ(ink(run(31)), 0);
}

TEST_F(Sparks, AreTheSameWhateverTheFramesAndAtFirstSight) {
  define({{{.rate = 200, .radius = 10, .speed = 30, .spin = 90}}});
  world.spawn(Transform{{32, 32}}, Emitter{"effect"});
  const Image watched = run(100);
  EXPECT_GT(ink(watched), 100);
  EXPECT_EQ(shoot().pixels, watched.pixels);
}

TEST_F(Sparks, RunBackwardsInARewindAndPlayAlikeAgain) {
  define({{{.burst = 30, .rate = 50, .speed = 40, .life = 0.4F}}, {.life = 0.3F}});
  const Entity rocket = world.spawn(Transform{{5, 32}}, Emitter{"effect"});
  std::vector<World> worlds;
  std::vector<Image> images;
  for (int tick = 0; tick < 100; ++tick) {
    game.step(world);
    if (tick < 50) world.edit<Transform>(rocket).position.x += 1;
    if (tick == 50) world.destroy(rocket);
    worlds.push_back(world);
    images.push_back(tick == 60 ? burst({"effect", {{30, 30}}}) : draw(world));
  }
  EXPECT_EQ(ink(images.back()), 0);
  for (std::size_t tick = 100; tick-- > 10;) ASSERT_EQ(draw(worlds[tick]).pixels, images[tick].pixels) << tick;
  for (std::size_t tick = 11; tick < 60; ++tick) ASSERT_EQ(draw(worlds[tick]).pixels, images[tick].pixels) << tick;
  EXPECT_NE(draw(worlds[65]).pixels, images[65].pixels) << "the burst has been taken back";
}

TEST_F(Sparks, OfAnEmitterAreStillThereInARewindPastWhatIsKept) {
  define({{{.rate = 60, .speed = 30}}});
  world.spawn(Transform{{32, 32}}, Emitter{"effect"});
  const Image early = run(90);
  const World then = world;
  for (int second = 0; second < 40; ++second) {
    for (int tick = 0; tick < 60; ++tick) game.step(world);
    draw(world);
  }
  EXPECT_EQ(draw(then).pixels, early.pixels);
}

TEST_F(Sparks, AndARibbonMarkAProjectilesWayButNotItsJumps) {
  define({{squares({.per_pixel = 0.1F})}, {.life = 1, .width = 2, .widths = {1}, .colors = {red}, .layer = 101}});
  const Entity shot = world.spawn(Transform{{4, 20}}, Emitter{"effect"});
  draw(world);
  const Image image = run(9, [&] { world.edit<Transform>(shot).position.x += 4; });
  EXPECT_EQ(extent(image, red), (IntBox{{4, 19}, {40, 21}}));
  EXPECT_EQ(extent(image, white), (IntBox{{12, 18}, {36, 22}}));
  EXPECT_EQ(quads(), 3U);
  world.edit<Transform>(shot).position.x = 1000;
  EXPECT_TRUE(extent(run(1), red).empty());
  EXPECT_EQ(quads(), 3U);
}

TEST_F(Sparks, ComeRoundTheEdgesOfAWrap) {
  define({{squares({.burst = 1, .speed = 60})}});
  world.edit<Wrap>(main_level).area = {{0, 0}, {40, 40}};
  burst({"effect", {{30, 20}}});
  EXPECT_EQ(extent(run(20), white), (IntBox{{8, 18}, {12, 22}}));
}

TEST_F(Sparks, AndFloatingTextComeFromHandlersThatReadTheWorld) {
  define({{squares({.burst = 1})}});
  std::vector<Text> floated;
  view.on_cue<FloatingText>([&](Effects&, const FloatingText& text) { floated.push_back(text.text); });
  view.on_cue<HitFlash>([](Effects& effects, const HitFlash& hit) {
    effects.play(Burst{"effect", effects.world().get<Transform>(hit.entity)});
    effects.play(FloatingText{"12", {}});
  });
  const Entity victim = world.spawn(Transform{{10, 20}});
  EXPECT_EQ(extent(draw(world, std::array{Cue{Any{HitFlash{.entity = victim}}}}), white), (IntBox{{8, 18}, {12, 22}}));
  run(2);
  EXPECT_EQ(floated, std::vector<Text>{"12"});
}

TEST_F(Sparks, BoundToAnEntityGoWithItAndOnlyInItsLevel) {
  define({{squares({.burst = 1, .follows = true})}});
  const Entity hero = world.spawn(Transform{{10, 10}});
  EXPECT_EQ(ink(burst({.effect = "effect", .at = {{20, 20}}, .level = world.add_level("cellar")})), 0);
  burst({.effect = "effect", .at = {{0, 5}}, .entity = hero});
  world.edit<Transform>(hero).position.x = 30;
  EXPECT_EQ(extent(run(1), white), (IntBox{{28, 13}, {32, 17}}));
}

TEST_F(Sparks, ShowASheetsFramesInTurnAndStretchAlongTheirWay) {
  game.content.add("two", SpriteSheet{.frames = {{"red", {{}, {4, 4}}}, {"green", {{}, {4, 4}}}}});
  Particles rules = squares({.burst = 1, .direction = Rotation{0, 1}, .speed = 40, .animates = true, .stretch = 0.1F});
  rules.sheet = "two";
  define({{rules}});
  EXPECT_EQ(extent(burst({"effect", {{10, 10}}}), red), (IntBox{{8, 6}, {12, 14}}));
  EXPECT_EQ(extent(run(45), green), (IntBox{{8, 36}, {12, 44}}));
}

TEST_F(Sparks, ThatAddShineInTheDarkAndTheirLightFades) {
  view.background = blue;
  world.edit<Ambient>(main_level).color = black;
  Particles bright = squares({.burst = 1, .speed = 20, .adds = true}),
            dull = squares({.burst = 1, .direction = Rotation{0, 1}, .speed = 20});
  define({.particles = {bright, dull}, .light = {.radius = 12, .fade = 0.5F}});
  EXPECT_GT(pixel(burst({"effect", {{20, 20}}}), 16, 20).b, 150);
  const Image later = run(45);
  EXPECT_EQ(pixel(later, 16, 20), black);
  EXPECT_EQ(pixel(later, 35, 20), white);
  EXPECT_EQ(pixel(later, 20, 35), black);
}

TEST_F(Sparks, OfManyEffectsShareDrawCallsAndLeaveTheWorldAlone) {
  define({{{.burst = 5}, {.burst = 5, .adds = true}}});
  const std::uint64_t checksum = world.checksum();
  draw(world, std::vector<Cue>(300, {Any{Burst{"effect", {{32, 32}}}}}));
  EXPECT_EQ(quads(), 3000U);
  EXPECT_LE(renderer->stats().draw_calls, 2U);
  EXPECT_EQ(world.checksum(), checksum);
}

TEST_F(Sparks, OfAnEffectThatDoesNotLoadAreReportedOnce) {
  world.spawn(Emitter{"absent.toml"});
  EXPECT_EQ(ink(run(3)), 0);
  EXPECT_THAT(game.content.take_reports(), testing::SizeIs(1));
}

}  // namespace
}  // namespace orrery::test
