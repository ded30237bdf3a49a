#include "orrery/scene/motion.hpp"
#include "orrery/scene/tile_map.hpp"
#include "studio.hpp"

namespace orrery::test {
namespace {

struct Stunned {};
ORRERY_DESCRIBE(Stunned);
struct Mine {};
ORRERY_DESCRIBE(Mine);

class Corrections : public Studio {
 protected:
  Image after(float seconds, bool jumps = false) {
    if (!renderer) renderer.emplace(window, view);
    const Player first;
    renderer->draw({.world = world, .seconds = seconds, .players = {&first, 1}, .jumps = jumps});
    return renderer->screenshot();
  }

  /// Returns the picture from before it.
  Image correct(const std::function<void()>& change) {
    Image before = after(0);
    renderer->before_correction(world);
    change();
    renderer->after_correction(world);
    return before;
  }
  Image move(Entity entity, Vec2 to) {
    return correct([&] { world.edit<Transform>(entity).position = to; });
  }

  static IntBox at(int x, int y) { return {{x - 2, y - 2}, {x + 2, y + 2}}; }

  std::optional<Renderer> renderer;
  Entity ship = world.spawn(Transform{{10, 10}}, Sprite{"red"}, Velocity{});
};

/// In which an offset halves.
constexpr float half_life = 0.05F * 0.693147F;

TEST_F(Corrections, GlideToTheTruth) {
  move(ship, {22, 10});
  EXPECT_EQ(extent(after(0), red), at(10, 10));
  EXPECT_EQ(extent(after(half_life), red), at(16, 10));
  EXPECT_EQ(extent(after(half_life), red), at(19, 10));
  EXPECT_TRUE(after(0.25F).pixels == shoot().pixels);
}

TEST_F(Corrections, AddUpAndFollowLaterMotion) {
  move(ship, {18, 10});
  after(half_life);
  move(ship, {18, 18});
  EXPECT_EQ(extent(after(0), red), at(14, 10));

  const World previous = world;
  world.edit<Transform>(ship).position.x += 4;
  renderer->draw({.world = world, .previous = &previous, .blend = 0.5F, .seconds = half_life});
  EXPECT_EQ(extent(renderer->screenshot(), red), at(18, 14));
}

TEST_F(Corrections, HoldEveryKindOfDrawingInPlace) {
  game.content.add("tiles", Tileset{.tiles = {{.picture = {"green", {{0, 0}, {4, 4}}}}}});
  world.spawn(Transform{{30, 10}}, TileSprite{.tileset = "tiles", .tile = Tile{1}, .area = {{0, 0}, {4, 4}}});
  world.spawn(Transform{{10, 30}}, Label{.text = "Hi"});
  const Entity drawn = world.spawn(Transform{{40, 40}});
  view.draw(0, [drawn](Canvas& canvas, const World&) {
    canvas.fill_rect(Box::around(canvas.transform_of(drawn).position, {2, 2}), blue);
  });
  const Image before = correct([&] {
    for (auto [transform] : world.query<Transform>()) transform.position += {8, 4};
  });
  EXPECT_EQ(extent(before, green), at(32, 12));
  EXPECT_TRUE(after(0).pixels == before.pixels);
  EXPECT_FALSE(after(1).pixels == before.pixels);
}

TEST_F(Corrections, TurnTheShortWayButDoNotSpinThroughAFlip) {
  float degrees = 0;
  view.draw(
      0, [&](Canvas& canvas, const World&) { degrees = math::degrees(canvas.transform_of(ship).rotation.radians()); });
  world.edit<Sprite>(ship).scale = {4, 1};
  world.edit<Transform>(ship).rotation = Rotation::from_degrees(180);
  correct([&] { world.edit<Transform>(ship).rotation = Rotation::from_degrees(-90); });
  EXPECT_EQ(extent(after(0), red).size().x / 4, 4);
  after(half_life);
  EXPECT_NEAR(degrees, -143, 1);
  after(1);
  correct([&] { world.edit<Transform>(ship).rotation = Rotation::from_degrees(90); });
  after(0);
  EXPECT_NEAR(degrees, 90, 1e-3);
}

TEST_F(Corrections, TheCameraFollowsWhatIsDrawn) {
  view.camera.follow = Follow::players;
  view.camera.smoothing_seconds = 0;
  world.add(ship, Player{});
  world.spawn(Transform{{20, 20}}, Sprite{"green"});
  const Image before = move(ship, {18, 10});
  EXPECT_TRUE(after(0).pixels == before.pixels);
  const Image halfway = after(half_life);
  EXPECT_EQ(extent(halfway, red), at(32, 32));
  EXPECT_EQ(extent(halfway, green), at(38, 42));
}

TEST_F(Corrections, ChildrenStayOnTheirParentsEvenIfTheyAreNew) {
  const auto attach = [&](Name sheet, Vec2 offset) {
    const Transform place = world.get<Transform>(ship) * Transform{offset};
    const Entity child = world.spawn(place, Attached{offset}, Sprite{sheet});
    world.set_parent(child, ship);
    return child;
  };
  const Entity turret = attach("green", {0, 6});
  correct([&] {
    for (const Entity entity : {ship, turret}) world.edit<Transform>(entity).position.x += 12;
  });
  after(half_life);
  attach("blue", {0, -6});
  const Image image = after(half_life);
  EXPECT_EQ(extent(image, red), at(19, 10));
  EXPECT_EQ(extent(image, green), at(19, 16));
  EXPECT_EQ(extent(image, blue), at(19, 4));
}

TEST_F(Corrections, ATeleportAJumpAndAChangeOfLevelShowAtOnce) {
  move(ship, {50, 10});
  EXPECT_EQ(extent(after(0), red), at(50, 10));
  move(ship, {44, 10});
  EXPECT_EQ(extent(after(0, true), red), at(44, 10));

  world.move_to(ship, world.add_level("cellar"));
  correct([&] {
    world.move_to(ship, main_level);
    world.edit<Transform>(ship).position = {40, 10};
  });
  EXPECT_EQ(extent(after(0), red), at(40, 10));
}

TEST_F(Corrections, GoTheShortWayRoundAWrap) {
  world.edit<Wrap>(main_level).area = {{0, 0}, {64, 64}};
  world.edit<Transform>(ship).position = {58, 10};
  move(ship, {6, 10});
  EXPECT_EQ(extent(after(0), red), at(58, 10));
  EXPECT_EQ(extent(after(2 * half_life), red), at(3, 10));
}

TEST_F(Corrections, AnIdThatNamesAnotherThingIsNotTiedToTheFirst) {
  const World confirmed = world;
  const auto redo = [&](auto... components) {
    world = confirmed;
    const Entity guessed = world.spawn(Transform{{30, 30}}, Sprite{"green"}, Velocity{}, Player{0});
    after(1);
    correct([&] {
      world = confirmed;
      EXPECT_EQ(world.spawn(Transform{{36, 30}}, components...), guessed);
    });
    return after(0);
  };
  EXPECT_EQ(extent(redo(Sprite{"blue"}, Velocity{}, Player{0}), blue), at(36, 30));
  EXPECT_EQ(extent(redo(Sprite{"green"}, Mine{}, Player{0}), green), at(36, 30));
  EXPECT_EQ(extent(redo(Sprite{"green"}, Velocity{}, Player{1}), green), at(36, 30));
  EXPECT_EQ(extent(redo(Sprite{"green"}, Velocity{}, Player{0}, Stunned{}), green), at(30, 30));
}

TEST_F(Corrections, AnOffsetGoesWithItsEntity) {
  const World confirmed = world;
  const Entity shot = world.spawn(Transform{{30, 30}}, Sprite{"green"});
  move(shot, {36, 30});
  correct([&] {
    world = confirmed;
    world.edit<Transform>(ship).position.x += 4;
  });
  ASSERT_EQ(world.spawn(Transform{{50, 50}}, Sprite{"green"}), shot);
  EXPECT_EQ(extent(after(0), green), at(50, 50));
}

}  // namespace
}  // namespace orrery::test
