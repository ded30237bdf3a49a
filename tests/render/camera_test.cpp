#include <gmock/gmock.h>

#include <optional>

#include "orrery/scene/edit_map.hpp"
#include "orrery/scene/motion.hpp"
#include "studio.hpp"
#include "support/worlds.hpp"

namespace orrery::test {
namespace {

struct Boom {
  float size = 0;
};
ORRERY_DESCRIBE(Boom, size);

class Cameras : public Studio {
 protected:
  Cameras() {
    view.camera.follow = Follow::automatic;
    view.draw(0, [this](Canvas& canvas, const World&) { seen = canvas.area(); });
  }

  /// What the last of the frames shows.
  Box film(int frames = 1, std::span<const Cue> cues = {}) {
    if (!renderer) renderer.emplace(window, view);
    for (; frames > 0; --frames)
      renderer->draw({.world = world, .seconds = 0.05F, .players = players, .cues = cues, .size = size});
    return seen;
  }
  void move(Entity entity, Vec2 position) { world.edit<Transform>(entity).position = position; }

  Entity ship = world.spawn(Player{0}, Sprite{"red"});
  std::vector<Player> players{{0}};
  Int2 size;
  std::optional<Renderer> renderer;
  Box seen;
};

TEST_F(Cameras, WithNoSetUpShowTheShipMovingAndNeverLoseIt) {
  game.step(world, joining());
  Renderer plain{window};
  const auto ship_on_screen = [&] {
    plain.draw({.world = world, .seconds = 10, .size = {640, 360}});
    return extent(plain.screenshot(), red).min;
  };
  EXPECT_EQ(ship_on_screen(), (Int2{318, 178}));
  move(ship, {-100, 50});
  EXPECT_EQ(ship_on_screen(), (Int2{218, 228}));
  move(ship, {-400, 50});
  EXPECT_EQ(ship_on_screen(), (Int2{318, 178}));
}

TEST_F(Cameras, StayPutForAGameOfOneScreen) {
  move(ship, {3, 30});
  world.spawn(Player{1}, Transform{{61, 30}});
  players.push_back({1});
  EXPECT_EQ(film(3), (Box{{0, 0}, {64, 64}}));
}

TEST_F(Cameras, ShowTheWholeOfAWrap) {
  world.edit<Wrap>(main_level).area = {{-64, 0}, {64, 128}};
  EXPECT_EQ(film(), (Box{{-64, 0}, {64, 128}}));
}

TEST_F(Cameras, FollowWithinAMapAndCentreOneThatIsNarrow) {
  make_map(world, {.cells = {{0, 0}, {100, 2}}});
  EXPECT_EQ(film(), (Box{{0, -16}, {64, 48}}));
  move(ship, {800, 0});
  EXPECT_EQ(film().center(), (Vec2{800, 16})) << "it cuts to a far place";
  move(ship, {5000, 0});
  EXPECT_EQ(film().max.x, 1600);
}

TEST_F(Cameras, GlideAtTheSamePaceWhateverTheFrameRate) {
  view.camera.follow = Follow::players;
  film();
  move(ship, {20, 0});
  EXPECT_NEAR(film(2).center().x, 20 * (1 - math::exp(-1)), 1e-3);
  world.destroy(ship);
  const Box left = film();
  EXPECT_EQ(film(5), left) << "it waits where the player was";
}

TEST_F(Cameras, KeepToTheirEntityWhenThePlayerGainsOthers) {
  view.camera.follow = Follow::players;
  film();
  world.spawn(Player{0}, Transform{{500, 0}});
  world.spawn(Player{0}, Transform{{500, 0}}, Sprite{});
  world.add<Velocity>(ship);
  EXPECT_EQ(film().center(), Vec2{});
}

TEST_F(Cameras, FrameAllLocalPlayersUpToTheirLeastZoom) {
  view.camera = {
      .size = {64, 64}, .follow = Follow::players, .smoothing_seconds = 0, .margin = 14, .least_zoom = 0.25F};
  const Entity second = world.spawn(Player{1}, Transform{{100, 0}});
  world.spawn(Player{2}, Transform{{-900, 0}});
  players.push_back({1});
  EXPECT_EQ(film(), (Box{{-14, -64}, {114, 64}}));
  move(second, {1000, 0});
  EXPECT_EQ(film().size(), (Vec2{256, 256}));
  view.camera.follow = Follow::first_player;
  renderer.reset();
  EXPECT_EQ(film(), (Box{{-32, -32}, {32, 32}}));
}

TEST_F(Cameras, LetterboxAndMapPixelsBackToTheLevel) {
  view.background = blue;
  view.overlay(
      [](Canvas& canvas, const World&) { canvas.fill_rect(Box::at(canvas.to_screen({10, 10}), {99, 2}), green); });
  size = {300, 160};
  film();
  EXPECT_EQ(extent(renderer->screenshot(), blue), (IntBox{{70, 0}, {230, 160}}));
  EXPECT_EQ(extent(renderer->screenshot(), green), (IntBox{{175, 105}, {230, 110}}));
  EXPECT_EQ(renderer->to_world({175, 105}), (Vec2{10, 10}));
}

TEST_F(Cameras, ThatArePixelPerfectScaleByWholeNumbersAndHoldAWalkerStill) {
  view.camera = {.size = {64, 64}, .follow = Follow::players, .pixel_perfect = true};
  view.background = blue;
  size = {300, 160};
  IntBox steady;
  for (int frame = 0; frame < 50; ++frame) {
    const Box before = seen;
    move(ship, {static_cast<float>(frame) * 1.37F, 0.3F});
    film();
    const Image image = renderer->screenshot();
    ASSERT_EQ(extent(image, blue), (IntBox{{86, 16}, {214, 144}}));
    ASSERT_EQ(extent(image, red).size(), (Int2{8, 8}));
    ASSERT_EQ(extent(image, red).min.x % 2, 0);
    ASSERT_TRUE(frame == 0 || seen.min.x >= before.min.x);
    if (frame <= 20) steady = extent(image, red);
    ASSERT_EQ(extent(image, red), steady);
  }
}

TEST_F(Cameras, ShakeFlashAndRumbleOnACueAndThenSettle) {
  view.on_cue<Boom>([](Effects& effects, const Boom& boom) {
    effects.shake(boom.size, 0.5F);
    effects.flash(white);
    effects.rumble({0}, 0.5F, 0.2F);
    effects.rumble({1}, 1, 1);
  });
  const Box calm = film();
  const std::uint64_t checksum = world.checksum();
  const Cue cues[] = {{Any{Boom{4}}}, {Any{Vec2{}}}};
  film(1, cues);
  EXPECT_EQ(pixel(renderer->screenshot(), 1, 1), white);
  ASSERT_EQ(renderer->rumbles().size(), 1);
  EXPECT_EQ(renderer->rumbles()[0].strength, 0.5F);

  float furthest = 0;
  for (int frame = 0; frame < 8; ++frame) furthest = std::max(furthest, distance(film().min, calm.min));
  EXPECT_THAT(furthest, testing::AllOf(testing::Gt(1), testing::Le(4)));
  EXPECT_EQ(renderer->to_world({}), calm.min);
  EXPECT_EQ(film(4), calm);
  EXPECT_EQ(pixel(renderer->screenshot(), 1, 1), black);
  EXPECT_TRUE(renderer->rumbles().empty());
  EXPECT_EQ(world.checksum(), checksum);
}

TEST_F(Cameras, WithNoSizeAreAFault) {
  view.camera.size = {};
  EXPECT_THAT(fault_of([&] { film(); }), testing::HasSubstr("size and zoom must be above 0"));
}

}  // namespace
}  // namespace orrery::test
