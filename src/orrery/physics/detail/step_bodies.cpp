// One step of the rigid bodies, level by level.

#include "orrery/physics/detail/bounces.hpp"
#include "orrery/physics/detail/contact_finder.hpp"
#include "orrery/physics/detail/contact_solver.hpp"
#include "orrery/physics/detail/crush.hpp"
#include "orrery/physics/detail/joint_solver.hpp"
#include "orrery/physics/detail/sleep.hpp"
#include "orrery/physics/detail/sweep.hpp"
#include "orrery/physics/detail/systems.hpp"
#include "orrery/physics/detail/touch_events.hpp"
#include "orrery/world/world.hpp"

namespace orrery::detail {
namespace {

/// What is worth keeping about a level from tick to tick.
struct LevelCaches {
  JointTies ties;
  Sleep sleep;
  std::vector<Entity> suspects;
};

void check(const PhysicsSettings& settings) {
  const bool is_sound = math::is_finite(settings.gravity.x + settings.gravity.y + settings.sleep_seconds) &&
                        settings.pixels_per_metre >= 0.01F && settings.pixels_per_metre <= 1e5F &&
                        settings.substep_rate >= 60 && settings.substep_rate <= 10'000;
  require(is_sound,
          "PhysicsSettings needs finite numbers, 0.01 to 100000 pixels a metre, and 60 to 10000 substeps a second");
}

/// It keeps only its memory from one step to the next.
class Stepper {
 public:
  void step(World& world, Level level, LevelCaches& caches) {
    const PhysicsSettings settings = physics_settings(world, level);
    check(settings);
    tuning_ = {settings, world.dt() * world.time_scale(level)};
    caches.ties.update(world, level, caches.suspects);
    Space& space = Space::of(world, level);
    caches.sleep.wake_disturbed(world, level, space, caches.ties, tuning_, caches.suspects);
    gather(world, level, space);
    joints_.begin(world, caches.ties, bodies_, tuning_);
    const List<BodyContact>& before = world.get<BodyContacts>(level).all;
    finder_.find(space, caches.ties, before);
    List<BodyContact>& contacts = finder_.contacts;
    const std::span<const Manifold> manifolds{finder_.manifolds.data(), contacts.size()};

    bounces_.note(bodies_, manifolds, tuning_);
    crush_.note(bodies_, manifolds, tuning_);
    solve();
    crush_.hold_back(bodies_);
    bounces_.apply(contacts);
    cut_fast_moves_short(world, bodies_, finder_.grid(), space, caches.ties, tuning_);
    const float longest_still = write_bodies(world.get<Wrap>(level), settings.sleep_seconds > 0);
    joints_.end(world);

    queue_touch_events(world, before, contacts);
    if (settings.sleep_seconds > 0 && longest_still >= settings.sleep_seconds) {
      caches.sleep.put_still_islands_to_sleep(world, level, bodies_, manifolds, joints_.joints(), caches.ties, tuning_,
                                              contacts);
    }
    caches.sleep.trust_islands(world, level);
    if (contacts.empty()) return world.remove<BodyContacts>(level);
    std::swap(world.edit<BodyContacts>(level).all, contacts);
  }

 private:
  /// Those that the awake ones are about to touch are woken, and gathered too.
  void gather(World& world, Level level, Space& space) {
    bodies_.gather(world, level, tuning_);
    finder_.look_at(bodies_, tuning_);
    touched_.clear();
    finder_.find_sleepers_touched(space.sleeping(), world, touched_);
    if (touched_.empty()) return;
    Sleep::wake(world, touched_);
    bodies_.gather(world, level, tuning_);
    finder_.look_at(bodies_, tuning_);
  }

  void solve() {
    for (std::uint32_t substep = 0; substep < tuning_.substeps; ++substep) {
      bodies_.accelerate();
      if (substep == 0) contacts_.begin(bodies_, finder_.manifolds, finder_.contacts, tuning_);
      joints_.solve();
      contacts_.solve();
      bodies_.move(tuning_.h);
      joints_.relax();
      contacts_.relax();
    }
    contacts_.end();
  }

  /// Returns the longest that any has been still.
  float write_bodies(const Wrap& wrap, bool may_sleep) {
    const float still_squared = tuning_.still_speed * tuning_.still_speed;
    const bool wraps = wrap.area != Box{};
    float longest_still = 0;
    for (std::uint32_t number = 1; number < bodies_.end(); ++number) {
      const Motion& motion = bodies_.motions[number];
      const BodyShapes::Build& build = bodies_.build(number);
      const auto [transform, body] = bodies_.entries[number];
      if (!math::is_finite(motion.velocity.x + motion.velocity.y + motion.spin + motion.moved.x + motion.moved.y +
                           motion.turned)) {
        fail(to_string(build.entity) + ": the forces on its Body are too great to work with");
      }
      *transform = bodies_.transform_after(number, 1);
      if (wraps) transform->position = wrap.inside(transform->position);
      body->velocity = motion.velocity;
      body->spin = motion.spin;
      body->force = {};
      body->torque = 0;

      if (!may_sleep) continue;
      const float rim_speed = motion.spin * math::max(build.reach, math::min(build.thinnest, tuning_.metre));
      const float speed_squared = math::max(length_squared(motion.velocity) + rim_speed * rim_speed,
                                            length_squared(motion.moved) / (4 * tuning_.dt * tuning_.dt));
      const bool is_still = body->can_sleep && (body->kinematic ? speed_squared == 0 : speed_squared < still_squared);
      body->still_seconds = is_still ? body->still_seconds + tuning_.dt : 0;
      longest_still = math::max(longest_still, body->still_seconds);
    }
    return longest_still;
  }

  Tuning tuning_;
  AwakeBodies bodies_;
  ContactFinder finder_;
  ContactSolver contacts_;
  JointSolver joints_;
  Bounces bounces_;
  Crush crush_;
  std::vector<Entity> touched_;
};

bool has_work(const World& world, Level level) {
  return !world.query<With<Body>>().in(level).empty() || world.find<BodyContacts>(level) ||
         !world.query<With<SleepingIsland>>().in(level).empty() || !world.query<With<Joint>>().in(level).empty();
}

}  // namespace

void step_bodies(World& world) {
  thread_local Stepper stepper;
  // Less time than this is none: forces would be lost in rounding.
  constexpr float least_time_scale = 1e-4F;
  for (const Level level : every_level(world)) {
    if (world.frozen(level) || !has_work(world, level) || !(world.time_scale(level) >= least_time_scale)) continue;
    std::vector<LevelCaches>& by_level = world.cache<std::vector<LevelCaches>>();
    if (level.index >= by_level.size()) by_level.resize(level.index + 1);
    stepper.step(world, level, by_level[level.index]);
  }
}

}  // namespace orrery::detail
