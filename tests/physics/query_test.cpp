#include "orrery/physics/physics.hpp"
#include "orrery/scene/edit_map.hpp"
#include "orrery/world/history.hpp"
#include "scene/fixture.hpp"

namespace orrery::test {
namespace {

using testing::ElementsAre;

struct Builder {};
ORRERY_DESCRIBE(Builder);

using Queries = Fixture<physics>;

TEST_F(Queries, SeeWhatALoopHasSpawned) {
  for (int i = 0; i < 3; ++i) world.spawn(Builder{});
  world.query<With<Builder>>().each([&] {
    if (fits(world, {}, {{50, 50}})) world.spawn(Collider{}, Transform{{50, 50}});
  });
  EXPECT_EQ(world.query<const Collider>().size(), 1U);
}

TEST_F(Queries, OfFortyEquallyNearTargetsTheNearestIsTheOneWithTheLowestId) {
  // 1105 squared is a sum of two squares in many ways, so the distances are exactly equal.
  List<Entity> targets;
  for (const Vec2 corner : {Vec2{47, 1104}, {105, 1100}, {169, 1092}, {264, 1073}, {272, 1071}}) {
    for (Vec2 at : {corner, Vec2{corner.y, corner.x}}) {
      for (int turn = 0; turn < 4; ++turn, at = perpendicular(at)) {
        ASSERT_EQ(length(at), 1105);
        targets.push_back(world.spawn(Collider{}, Transform{at}));
      }
    }
  }
  List<Entity> shuffled = targets;
  world.random().shuffle(shuffled);
  for (std::size_t i = 0; i < 20; ++i) world.add<Displacement>(shuffled[i]);

  const Collider reach{.radius = 1200};
  EXPECT_EQ(nearest(world, reach, {{1104, 47}}), targets[4]);
  EXPECT_EQ(nearest(world, reach, {}, main_level, [](Entity entity) { return entity.index >= 7; }), targets[7]);
  for (const Entity target : targets) {
    EXPECT_EQ(nearest(world, reach, {}), target);
    world.destroy(target);
  }
  EXPECT_EQ(nearest(world, reach, {}), Entity{});
}

TEST_F(Queries, TheNearestMayLieAcrossTheEdgeOfAWrap) {
  world.edit<Wrap>(main_level).area = {{0, 0}, {400, 400}};
  world.spawn(Collider{}, Transform{{60, 200}});
  const Entity across = world.spawn(Collider{}, Transform{{390, 200}});
  EXPECT_EQ(nearest(world, {.radius = 80}, {{10, 200}}), across);
}

TEST_F(Queries, SeeWhatALoopHasReshaped) {
  const Entity wall = world.spawn(Builder{}, Collider{});
  const Level cellar = world.add_level("cellar");
  world.query<With<Builder>>().each([&] {
    world.add<Velocity>(wall);
    EXPECT_THAT(overlapping(world, {}, {}), ElementsAre(wall));
    EXPECT_TRUE(fits(world, {}, {})) << "it is a mover now";
    world.move_to(wall, cellar);
    EXPECT_THAT(overlapping(world, {}, {}), ElementsAre());
    EXPECT_THAT(overlapping(world, {}, {}, cellar), ElementsAre(wall));
  });
}

TEST_F(Queries, SeeAMapMadeInALoopAndItsLayoutChangedThroughAKeptReference) {
  game.content.add("stone", Tileset{.tiles = std::vector<TileInfo>(1)});
  world.spawn(Builder{});
  world.query<With<Builder>>().each([&] {
    const Entity map = make_map(world, {.cells = {{0, 0}, {4, 4}}, .layers = {{.name = "walls", .solid = true}}});
    set_tile(world, map, "walls", {0, 0}, tile_of(world, map, "stone", 0));
    auto& layout = world.edit<MapLayout>(map);
    EXPECT_FALSE(fits(world, {}, {}));
    layout.layers[0].solid = false;
    EXPECT_TRUE(fits(world, {}, {}));
  });
}

TEST_F(Queries, SeeWritesThroughReferencesKeptAcrossThem) {
  const Outline wedge{Outline::Form::polygon, {{0, 0}, {20, 0}, {0, 20}}};
  const Entity wall = world.spawn(Collider{.outline = true}, MapObject{.outline = wedge});
  step();
  auto& at = world.edit<Transform>(wall);
  auto& object = world.edit<MapObject>(wall);
  EXPECT_TRUE(fits(world, {}, {{100, 100}}));
  at.position = {100, 100};
  EXPECT_FALSE(fits(world, {}, {{100, 100}}));
  EXPECT_TRUE(fits(world, {}, {{200, 100}}));
  object.outline.points[1].x = 200;
  EXPECT_FALSE(fits(world, {}, {{200, 100}}));
}

/// Does anything to a crowd of circles, and checks each answer against lookups by id.
struct Meddler {
  void spawn() {
    all.push_back(world.spawn(Collider{.radius = 9}, Transform{somewhere()}));
    if (random.chance(0.5F)) world.add<Displacement>(all.back());
  }

  Vec2 somewhere() { return random.point_in({{0, 0}, {400, 400}}); }

  /// Returns whether rows may have moved.
  bool meddle() {
    const Entity entity = all[random.below(static_cast<std::uint32_t>(all.size()))];
    const std::uint32_t choice = random.below(12);
    if (choice == 0) spawn();
    if (!world.alive(entity)) return choice == 0;
    if (choice == 1) world.destroy(entity);
    if (choice == 2 && !world.remove<Displacement>(entity)) world.add<Displacement>(entity);
    if (choice == 3 && !world.remove<Collider>(entity)) world.add(entity, Collider{.radius = 9});
    if (choice == 4 && !world.remove<Builder>(entity)) world.add<Builder>(entity);
    if (choice == 5) world.move_to(entity, world.level_of(entity) == main_level ? Level{} : main_level);
    if (choice == 6 || choice == 7) kept.push_back(&world.edit<Transform>(entity));
    if (choice > 7 && !kept.empty()) {
      Transform* at = kept[random.below(static_cast<std::uint32_t>(kept.size()))];
      at->position = somewhere();
    }
    return choice <= 5;
  }

  void check() {
    const Transform at{somewhere()};
    const List<Entity> found = overlapping(world, {.radius = 150}, at);
    for (const Entity entity : found) RC_ASSERT(world.alive(entity));
    for (const Entity entity : all) {
      if (!world.alive(entity)) continue;
      const float gap = distance(world.get<Transform>(entity).position, at.position) - 159;
      const bool meets = gap < 0 && world.has<Collider>(entity) && world.level_of(entity) == main_level;
      if (math::abs(gap) > 0.1F && found.contains(entity) != meets) RC_FAIL(to_string(entity));
    }
  }

  void run(bool is_in_loop) {
    for (int i = 0; i < 12; ++i) {
      if (meddle() && !is_in_loop) kept.clear();
      if (random.chance(0.7F)) check();
    }
    kept.clear();
  }

  World& world;
  Random random;
  std::vector<Entity> all;
  std::vector<Transform*> kept;
};

TEST_F(Queries, AgreeWithLookupsByIdWhateverIsDoneBetweenThem) {
  EXPECT_TRUE(rc::check([&](std::uint64_t seed) {
    World crowd{game};
    crowd.spawn(Player{});
    Meddler meddler{crowd, Random::seeded(seed)};
    for (int count = meddler.random.chance(0.05F) ? 600 : 30; count > 0; --count) meddler.spawn();
    History history{crowd};
    for (int round = 0; round < 4; ++round) {
      meddler.run(false);
      crowd.query<With<Player>>().each([&] { meddler.run(true); });
      meddler.check();
      if (meddler.random.chance(0.3F)) history.restore(history.newest_tick());
      if (meddler.random.chance(0.5F)) continue;
      World cold = crowd;
      game.step(crowd);
      game.step(cold);
      RC_ASSERT(crowd.checksum() == cold.checksum());
      history.save();
    }
  }));
}

}  // namespace
}  // namespace orrery::test
