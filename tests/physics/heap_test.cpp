// Many bodies at once: the broad phases, determinism, and what should not happen in a game but does.

#include <hwy/targets.h>

#include <set>

#include "orrery/physics/detail/body_state.hpp"
#include "orrery/physics/detail/loose_grid.hpp"
#include "orrery/physics/detail/manifold.hpp"
#include "orrery/timeline/synctest.hpp"
#include "physics/body_fixture.hpp"

namespace orrery::test {
namespace {

using testing::HasSubstr;
using Form = Outline::Form;

std::vector<Box> random_boxes(Random& random) {
  const float spread = math::pow(10, random.range(0, 4)), far = random.chance(0.2F) ? 1e7F : 0;
  std::vector<Box> boxes(random.below(300));
  for (Box& box : boxes) {
    const Vec2 size{math::pow(10, random.range(0, random.chance(0.1F) ? 4 : 1.3F)),
                    math::pow(10, random.range(0, 1.5F))};
    const Vec2 corner = random.point_in(Box::around({far, 0}, {spread, spread})) * (random.chance(0.02F) ? 1e12F : 1);
    box = random.chance(0.3F) ? Box::at(to_vec2(floor_to_int2(corner / 16)) * 16, {16, 16}) : Box::at(corner, size);
  }
  return boxes;
}

TEST(BroadPhase, ThePairFinderAgreesWithBruteForce) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    Random random = Random::seeded(seed);
    const std::vector<Box> boxes = random_boxes(random), probes = random_boxes(random);
    const auto count = static_cast<std::uint32_t>(boxes.size());
    detail::PairFinder finder;
    detail::Pairs pairs;
    finder.build(boxes);
    finder.find_pairs(pairs);
    std::multiset<std::pair<std::uint32_t, std::uint32_t>> found, wanted;
    for (std::uint32_t i = 0; i < count + probes.size(); ++i) {
      const Box box = i < count ? boxes[i] : probes[i - count];
      if (i >= count) finder.find_meeting(box, i, pairs);
      for (std::uint32_t j = 0; j < std::min(i, count); ++j) {
        if (detail::boxes_meet(box, boxes[j])) wanted.emplace(j, i);
      }
    }
    for (std::size_t i = 0; i < pairs.count; ++i) found.emplace(std::minmax(pairs.first[i], pairs.second[i]));
    RC_ASSERT(found == wanted);
  }));
}

TEST(BroadPhase, TheLooseGridAgreesWithBruteForceAsThingsComeAndGo) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    Random random = Random::seeded(seed);
    const std::vector<Box> boxes = random_boxes(random);
    detail::LooseGrid grid;
    std::set<std::uint32_t> present;
    for (std::size_t round = 0; round < 2 * boxes.size(); ++round) {
      const std::uint32_t id = random.below(static_cast<std::uint32_t>(boxes.size()));
      present.insert(id).second ? grid.insert(id, {boxes[id], 1, 1}) : (present.erase(id), grid.erase(id));
      const Box probe = random.pick(boxes).grown(random.range(0, 20));
      std::multiset<std::uint32_t> found, wanted;
      grid.each_meeting({probe, 1, 1}, [&](std::uint32_t each) { found.insert(each); });
      for (const std::uint32_t each : present) {
        if (detail::boxes_meet(probe, boxes[each])) wanted.insert(each);
      }
      RC_ASSERT(found == wanted);
    }
  }));
}

TEST(Manifolds, TheQuickWaysAgreeWithTheGeneralOne) {
  using namespace detail;
  const Tuning tuning{{}, 1.0F / 60};
  const World world;
  Random random;
  int compared = 0;
  for (int round = 0; round < 3000; ++round) {
    Pieces pieces;
    std::array<Frame, 2> frames;
    for (Frame& frame : frames) {
      const Collider collider = round % 3 == 0 && pieces.empty()
                                    ? Collider{.radius = random.range(3, 20)}
                                    : Collider{.size = {random.range(5, 50), random.range(5, 50)}};
      add_pieces(pieces, world, {}, collider,
                 {random.point_in({{0, 0}, {50, 50}}), Rotation::from_radians(random.angle())});
      frame = frame_of(pieces.back(), {});
    }
    const Manifold general = collide(pieces[0], pieces[1], tuning);
    std::array<Manifold, 17> quick{collide_circle_and_box(frames[0], frames[1])};
    Pairs pair;
    pair.add(0, 1);
    if (pieces[0].count > 1) collide_boxes(frames.data(), pair, tuning, quick.data());
    if (general.gap() > -tuning.slop || general.gap() < -3 || dot(general.normal, quick[0].normal) < 0.9999F) {
      // Only a near tie between two faces, or no overlap, excuses another normal.
      EXPECT_TRUE(general.gap() < -3 || general.gap() > -1 || math::abs(quick[0].gap() - general.gap()) < 0.5F);
      continue;
    }
    ++compared;
    for (std::size_t i = 0; i < 2; ++i) {
      EXPECT_NEAR(quick[0].gaps[i], general.gaps[i], 0.01F);
      EXPECT_TRUE(is_near(quick[0].points[i], general.points[i], 0.1F));
    }
  }
  EXPECT_GT(compared, 200);
}

/// Bodies of every sort rain into a pen, are joined, kicked and destroyed, and fall asleep in between.
void commotion(World& world, Random& random) {
  List<Entity> bodies;
  for (const auto [entity] : world.query<Entity, With<Body>>()) bodies.push_back(entity);
  if (world.tick() == 0) {
    world.spawn(Collider{.outline = true},
                Outline{Form::polyline, {{-300, -900}, {-300, 0}, {0, 20}, {300, 0}, {300, -900}}});
    world.spawn(Transform{{-150, -90}}, Collider{.size = {90, 8}, .one_way = true});
  }
  for (int i = 0; world.tick() < 6 && i < 10; ++i) {
    const std::array colliders{Collider{.size = {24, 18}}, Collider{.radius = 11, .bounce = 0.4F},
                               Collider{.size = {30, 12}, .capsule = true}, Collider{.outline = true},
                               Collider{.size = {14, 14}}};
    world.spawn(Transform{random.point_in({{-280, -200}, {280, -20}})}, random.pick(colliders),
                Outline{Form::polygon, {{-12, 9}, {0, -12}, {12, 9}, {0, 3}}},
                Body{.spin = random.symmetric(4), .spin_damping = 3});
  }
  if (bodies.empty() || !random.chance(0.06F)) return;
  const Entity body = random.pick(bodies), other = random.pick(bodies);
  const auto kind = static_cast<JointKind>(random.below(6));
  switch (random.below(4)) {
    case 0: world.destroy(body); break;
    case 1: world.edit<Body>(body) = {.velocity = random.direction() * 900, .bullet = true}; break;
    case 2:
      world.spawn(Transform{random.point_in({{-280, -60}, {280, 0}})}, Collider{.sensor = random.chance(0.5F)});
      break;
    default:
      world.spawn(Transform{world.get<Transform>(body)},
                  Joint{.kind = kind, .a = body, .b = other != body ? other : Entity{}});
  }
}

struct Heap : BodyFixture {
  float fastest() const {
    float speed = 0;
    for (const auto [body] : world.query<const Body>()) speed = math::max(speed, length(body.velocity));
    return speed;
  }
};

TEST_F(Heap, ItRollsBackAndLoadsExactly) {
  game.system(Phase::control, commotion);
  game.on<TouchBegan>(
      [](World& now, const TouchBegan& touch) { now.random().state += touch.impulse > 100 ? touch.a.index : 0; });
  const std::optional<Desync> desync = synctest(world, {.ticks = 260, .rollback_ticks = 2});
  EXPECT_FALSE(desync) << to_string(*desync);
  EXPECT_FALSE(world.query<With<Asleep>>().empty());
}

TEST_F(Heap, EveryWidthOfVectorGivesTheSameBits) {
  game.system(Phase::control, commotion);
  std::set<std::uint64_t> checksums;
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  for (const std::int64_t target : targets) {
    hwy::SetSupportedTargetsForTest(target);
    world = World{game};
    step(200);
    checksums.insert(world.checksum());
  }
  hwy::SetSupportedTargetsForTest(0);
  EXPECT_GT(targets.size(), 1);
  EXPECT_EQ(checksums.size(), 1);
}

TEST_F(Heap, AThousandOnOneSpotPartGently) {
  for (const Collider& collider : {crate, marble}) {
    world = World{game, {.tick_rate = 64}};
    settings().gravity = {};
    for (int i = 0; i < 1000; ++i) add(collider, {});
    for (int tick = 0; tick < 100; ++tick) {
      step();
      ASSERT_LT(world.get<detail::BodyContacts>(main_level).all.size(), 20'000) << "of half a million pairs";
      ASSERT_LT(fastest(), 20 * metre) << tick;
    }
  }
}

TEST_F(Heap, AThousandTimesTheMassRestsOnALightBody) {
  add_floor();
  const Entity light = add(crate, {0, -16}), heavy = add({.size = {32, 32}, .density = 1000}, {0, -48});
  wait(10);
  EXPECT_TRUE(is_near(position_of(light), {0, -16}, 3));
  EXPECT_TRUE(is_near(position_of(heavy), {0, -48}, 8));
  EXPECT_LT(fastest(), 1);
}

TEST_F(Heap, AHugeBodyLiesOnManyTinyOnesAndBearsMore) {
  add_floor();
  const Entity slab = add({.size = {3000, 100}}, {0, -58});
  for (float x = -1480; x < 1480; x += 20) add({.size = {8, 8}}, {x, -4}), add({.radius = 4}, {x, -112});
  wait(3);
  EXPECT_TRUE(is_near(position_of(slab), {0, -58}, 0.5F));
  EXPECT_TRUE(sleeps(slab));
}

TEST_F(Heap, ABodyFlungFarAwayDisturbsNothing) {
  add_floor();
  const std::vector<Entity> stack = add_stack(3);
  const Entity flung = add(crate, {100, -100}, {.velocity = {1e30F, -1e30F}, .spin = 1e9F});
  add(marble, {1e30F, -1e25F}), add(crate, {-3e9F, 3e9F});
  wait(2);
  EXPECT_TRUE(sleeps(stack[0]));
  EXPECT_GT(position_of(flung).x, 20'000);
}

TEST_F(Heap, ABadBodyIsNamed) {
  const auto fault_with = [this](auto... components) {
    world = World{game};
    world.spawn(components...);
    return fault_of([this] { step(); });
  };
  EXPECT_THAT(fault_with(Body{.spin = math::infinity}),
              HasSubstr("entity 0v1: a number in its Body or Transform is not finite"));
  EXPECT_THAT(fault_with(Body{}, Collider{.size = {0, 5}}),
              HasSubstr("entity 0v1: its collider needs a positive size"));
  EXPECT_THAT(fault_with(Body{}, Collider{.radius = -1}), HasSubstr("positive radius"));
  EXPECT_THAT(fault_with(Body{}, Collider{.friction = -1}), HasSubstr("negative"));
  EXPECT_THAT(fault_with(Body{}, Collider{.density = 0}), HasSubstr("has no mass"));
  EXPECT_THAT(fault_with(Body{}, Collider{.outline = true}), HasSubstr("outline is missing"));
  EXPECT_THAT(fault_with(Body{}, Velocity{}), HasSubstr("cannot have Velocity"));
}

}  // namespace
}  // namespace orrery::test
