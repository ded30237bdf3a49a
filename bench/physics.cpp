// Rigid bodies beside Chipmunk: one step, and the rollback frame, for which Chipmunk has only its eight steps.

#include "orrery/physics/physics.hpp"

#include <chipmunk/chipmunk.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "harness.hpp"
#include "orrery/world/history.hpp"
#include "physics_scenes.hpp"

namespace orrery::bench {
namespace {

using Kind = SceneBody::Kind;

class Ours {
 public:
  explicit Ours(const PhysicsScene& scene) : scene_(scene) {
    world.edit<PhysicsSettings>() = {.gravity = {0, scene.gravity}, .sleep_seconds = scene.sleeps ? 0.5F : 0};
    for (const SceneBody& body : scene.bodies) {
      const Entity entity = world.spawn(Transform{pixels(body.position)}, collider(body.shapes[0]));
      for (const SceneShape& shape : std::span{body.shapes}.subspan(1)) {
        (world.has<ExtraShapes>(entity) ? world.edit<ExtraShapes>(entity) : world.add<ExtraShapes>(entity))
            .shapes.push_back({collider(shape)});
      }
      if (body.kind == Kind::fixed) continue;
      world.add(entity,
                Body{.velocity = pixels(body.velocity), .spin = -body.spin, .kinematic = body.kind == Kind::kinematic});
      bodies_.push_back(entity);
    }
    for (const SceneHinge& hinge : scene.hinges) {
      const Entity b = hinge.b < 0 ? Entity{} : bodies_[static_cast<std::size_t>(hinge.b)];
      world.spawn(Transform{pixels(hinge.pivot)}, Joint{.a = bodies_[static_cast<std::size_t>(hinge.a)], .b = b});
    }
  }

  void step() {
    const auto set = [this](std::size_t body, Vec2 velocity) {
      world.edit<Body>(bodies_[body]).velocity = pixels(velocity);
    };
    if (scene_.before_step) scene_.before_step(world.tick(), set);
    game.step(world);
  }

  std::vector<Vec2> positions() const {
    std::vector<Vec2> all(bodies_.size());
    std::ranges::transform(bodies_, all.begin(),
                           [&](Entity body) { return world.get<Transform>(body).position / pixels({1, 1}); });
    return all;
  }

  Game game = [] {
    Game made{"physics"};
    made.add(physics);
    return made;
  }();
  World world{game};
  History history{world};

 private:
  static constexpr float metre = PhysicsSettings{}.pixels_per_metre;
  static Vec2 pixels(Vec2 metres) { return metres * Vec2{metre, -metre}; }

  Collider collider(const SceneShape& shape) const {
    return {.size = shape.radius > 0 ? Collider::default_size : shape.half * (2 * metre),
            .radius = shape.radius * metre,
            .offset = pixels(shape.offset),
            .friction = scene_.friction};
  }

  const PhysicsScene& scene_;
  std::vector<Entity> bodies_;
};

class Chipmunk {
 public:
  explicit Chipmunk(const PhysicsScene& scene) : scene_(scene) {
    cpSpaceSetIterations(space_, 10);
    cpSpaceSetCollisionSlop(space_, 0.005);
    cpSpaceSetGravity(space_, {0, -scene.gravity});
    if (scene.sleeps) cpSpaceSetSleepTimeThreshold(space_, 0.5);
    for (const SceneBody& body : scene.bodies) add(body);
    for (const SceneHinge& hinge : scene.hinges) {
      cpBody* b = hinge.b < 0 ? cpSpaceGetStaticBody(space_) : bodies_[static_cast<std::size_t>(hinge.b)];
      joints_.push_back(cpSpaceAddConstraint(
          space_, cpPivotJointNew(bodies_[static_cast<std::size_t>(hinge.a)], b, vector(hinge.pivot))));
      cpConstraintSetCollideBodies(joints_.back(), cpFalse);
    }
  }
  Chipmunk(const Chipmunk&) = delete;
  Chipmunk& operator=(const Chipmunk&) = delete;
  ~Chipmunk() {
    cpSpaceFree(space_);
    std::ranges::for_each(joints_, cpConstraintFree);
    std::ranges::for_each(shapes_, cpShapeFree);
    std::ranges::for_each(bodies_, cpBodyFree);
  }

  void step() {
    const auto set = [this](std::size_t body, Vec2 velocity) { cpBodySetVelocity(bodies_[body], vector(velocity)); };
    if (scene_.before_step) scene_.before_step(steps_++, set);
    cpSpaceStep(space_, 1.0 / 60);
  }

 private:
  static cpVect vector(Vec2 v) { return {v.x, v.y}; }

  void add(const SceneBody& made) {
    cpBody* body = cpSpaceGetStaticBody(space_);
    if (made.kind != Kind::fixed) {
      body = bodies_.emplace_back(
          cpSpaceAddBody(space_, made.kind == Kind::dynamic ? cpBodyNew(0, 0) : cpBodyNewKinematic()));
      cpBodySetPosition(body, vector(made.position));
      cpBodySetVelocity(body, vector(made.velocity));
      cpBodySetAngularVelocity(body, made.spin);
    }
    for (const SceneShape& part : made.shapes) {
      const cpVect center = vector(part.offset + (made.kind == Kind::fixed ? made.position : Vec2{}));
      cpShape* shape = part.radius > 0 ? cpCircleShapeNew(body, part.radius, center)
                                       : cpBoxShapeNew2(body, cpBBNewForExtents(center, part.half.x, part.half.y), 0);
      cpShapeSetFriction(shape, std::sqrt(scene_.friction));  // Chipmunk multiplies the two.
      if (made.kind == Kind::dynamic) cpShapeSetDensity(shape, 1);
      shapes_.push_back(cpSpaceAddShape(space_, shape));
    }
  }

  const PhysicsScene& scene_;
  cpSpace* space_ = cpSpaceNew();
  std::vector<cpBody*> bodies_;
  std::vector<cpShape*> shapes_;
  std::vector<cpConstraint*> joints_;
  std::size_t steps_ = 0;
};

struct Timings {
  Timing step, rollback;
};

Timings measure(const PhysicsScene& scene) {
  constexpr std::size_t steps = 600, settling = 200, turn = 20, depth = 8;
  Ours ours{scene};
  Chipmunk chipmunk{scene};
  std::vector<double> our_times, their_times, allocations;
  // Each takes several steps in its turn, so that neither is timed with the other's data in the cache.
  for (std::size_t first = 0; first < steps; first += turn) {
    for (std::size_t step = 0; step < 2 * turn; ++step) {
      Stopwatch watch;
      watch.time([&] { step < turn ? ours.step() : chipmunk.step(); });
      if (step < turn) ours.history.save();
      if (first >= settling) (step < turn ? our_times : their_times).push_back(watch.seconds());
      if (first >= settling && step < turn) allocations.push_back(static_cast<double>(watch.allocations()));
    }
  }
  scene.check(ours.positions());
  Timings timings{{median(our_times), median(their_times), median(allocations)}};

  const std::uint64_t checksum = ours.world.checksum();
  timings.rollback = race(
      1,
      [&](Stopwatch& watch) {
        std::uint64_t again = 0;
        watch.time([&] {
          expect_same(ours.history.restore(steps - depth), "the snapshots kept");
          for (std::size_t step = 0; step < depth; ++step) {
            ours.step();
            ours.history.save();
            again = ours.world.checksum();
          }
        });
        expect_same(again == checksum, "the ticks that were run again");
      },
      [](Stopwatch&) {});
  timings.rollback.baseline = depth * timings.step.baseline;
  return timings;
}

/// A scene is run once for both of its rows.
template <PhysicsScene (*make)(std::size_t)>
const Timings& measured(std::size_t tenths) {
  static std::map<std::size_t, Timings> known;
  return known.contains(tenths) ? known[tenths] : known[tenths] = measure(make(tenths));
}

template <PhysicsScene (*make)(std::size_t)>
bool add_scene(const std::string& name, double step_target, double rollback_target) {
  return add({"physics." + name + ".step",
              step_target,
              "ms/step",
              {10},
              [](std::size_t size) { return measured<make>(size).step; }}) &&
         add({"physics." + name + ".rollback", rollback_target, "ms/frame", {10}, [](std::size_t size) {
                return measured<make>(size).rollback;
              }});
}

const bool added = add_scene<pyramid_scene>("pyramid", 10, 8) && add_scene<drum_scene>("drum", 4, 3.6) &&
                   add_scene<crowd_scene>("crowd", 3, 2.5) && add_scene<level_scene>("level", 1.5, 0.6) &&
                   add_scene<mixed_scene>("mixed", 2, 2) && add_scene<net_scene>("net", 1, 1) &&
                   add_scene<sparse_scene>("sparse", 1, 0.6);

}  // namespace
}  // namespace orrery::bench
