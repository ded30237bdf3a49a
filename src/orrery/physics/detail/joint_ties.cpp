#include "orrery/physics/detail/joint_ties.hpp"

#include <algorithm>

#include "orrery/core/reflect.hpp"
#include "orrery/physics/body.hpp"
#include "orrery/world/world.hpp"

namespace orrery::detail {
namespace {

Entity first_end(Entity entity, const Joint& joint) { return joint.a ? joint.a : entity; }

std::uint64_t wall_hash(const World& world, Entity end) {
  return end && !world.has<Body>(end) ? hash_value(world.get<Transform>(end)) : 0;
}

void check(Entity entity, const Joint& joint) {
  const float sum = joint.anchor_a.x + joint.anchor_a.y + joint.anchor_b.x + joint.anchor_b.y + joint.axis.x +
                    joint.axis.y + joint.length + joint.spring.hertz + joint.spring.damping + joint.motor.speed +
                    joint.motor.strength;
  const char* fault = !math::is_finite(sum)                    ? "has a number that is not finite"
                      : first_end(entity, joint) == joint.b    ? "joins an entity to itself"
                      : !(joint.limit.low <= joint.limit.high) ? "has a limit whose low end is above its high end"
                      : normalized(joint.axis) == Vec2{}       ? "has an axis of no length"
                      : math::min(math::min(joint.length, joint.motor.strength),
                                  math::min(joint.spring.hertz, joint.spring.damping)) < 0
                          ? "has a negative length, spring or strength"
                          : nullptr;
  if (fault) fail(concat(to_string(entity), ": its Joint ", fault));
}

void fit(World& world, Entity entity) {
  Joint& joint = world.edit<Joint>(entity);
  const Entity a = first_end(entity, joint);
  const Transform at_a = world.get<Transform>(a), at_b = joint.b ? world.get<Transform>(joint.b) : Transform{};
  if (const Transform* own = world.find<Transform>(entity); own && entity != a && entity != joint.b) {
    if (joint.kind != JointKind::distance) joint.anchor_a = at_a.rotation.inverse() * (own->position - at_a.position);
    joint.anchor_b = at_b.rotation.inverse() * (own->position - at_b.position);
    joint.axis = at_b.rotation.inverse() * (own->rotation * joint.axis);
  }
  if (joint.kind == JointKind::distance && joint.length == 0)
    joint.length = distance(at_a * joint.anchor_a, at_b * joint.anchor_b);
  world.add(entity, JointState{.rest = at_b.rotation.inverse() * at_a.rotation});
}

}  // namespace

std::uint64_t JointTies::tidy(World& world, Level level) {
  broken_.clear();
  unfitted_.clear();
  std::uint64_t walls = 0;
  const auto is_here = [&](Entity end) { return world.has<Transform>(end) && world.level_of(end) == level; };
  world.query<Entity, const Joint, const JointState*>().in(level).each(
      [&](Entity entity, const Joint& joint, const JointState* state) {
        const Entity a = first_end(entity, joint);
        if (!state && !joint.a && !world.has<Body>(a)) fail(to_string(entity) + ": its Joint needs a body; set `a`");
        if (!is_here(a) || (joint.b && !is_here(joint.b))) return broken_.push_back(entity);
        if (!state) unfitted_.push_back(entity);
        walls = walls * 31 + wall_hash(world, a) + 3 * wall_hash(world, joint.b);
      });
  for (const Entity entity : unfitted_) fit(world, entity);
  for (const Entity entity : broken_) {
    if (!world.has<Collider>(entity)) world.destroy(entity);
    world.remove<Joint>(entity);
    world.remove<JointState>(entity);
  }
  return walls;
}

void JointTies::update(World& world, Level level, std::vector<Entity>& changed) {
  const std::uint64_t walls = tidy(world, level);
  const auto all = world.query<Entity, const Joint>().in(level);
  const std::uint64_t version = mix(all.version(), walls);
  if (version == version_) return;
  for (const auto [entity, joint] : all) check(entity, joint);

  version_ = version;
  joints_.clear();
  passing_.clear();
  std::swap(ties_, old_ties_);
  ties_.clear();
  for (const auto [entity, joint] : all) {
    const Entity a = first_end(entity, joint);
    joints_.push_back({entity, a, joint.b, joint.collide});
    if (joint.b && !joint.collide) passing_.emplace_back(std::minmax(a, joint.b));
    const std::uint64_t hash = mix(hash_value(joint), wall_hash(world, a) + wall_hash(world, joint.b));
    ties_.emplace_back(a, hash);
    if (joint.b) ties_.emplace_back(joint.b, hash);
  }
  std::ranges::sort(passing_);
  std::ranges::sort(ties_);
  for (auto was = old_ties_.begin(), is = ties_.begin(); was != old_ties_.end() || is != ties_.end();) {
    if (was == old_ties_.end() || (is != ties_.end() && *is < *was)) {
      changed.push_back(is++->first);
    } else if (is == ties_.end() || *was < *is) {
      changed.push_back(was++->first);
    } else {
      ++was, ++is;
    }
  }
}

bool JointTies::pass_through_each_other(Entity a, Entity b) const {
  return std::ranges::binary_search(passing_, std::pair<Entity, Entity>{std::minmax(a, b)});
}

std::uint64_t JointTies::hash_of(Entity entity) const {
  std::uint64_t sum = 0;
  for (const Tie& tie : std::ranges::equal_range(ties_, entity, {}, &Tie::first)) sum += tie.second;
  return sum;
}

}  // namespace orrery::detail
