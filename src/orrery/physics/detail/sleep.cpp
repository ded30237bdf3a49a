#include "orrery/physics/detail/sleep.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "orrery/core/reflect.hpp"
#include "orrery/world/world.hpp"

namespace orrery::detail {
namespace {

void sort_without_repeats(std::vector<Entity>& entities) {
  std::sort(entities.begin(), entities.end());
  entities.erase(std::unique(entities.begin(), entities.end()), entities.end());
}

std::uint64_t hash_of(const Convex& shape, const Material& material) {
  const std::array numbers{shape.radius, material.friction, material.density, material.only_side.x,
                           material.only_side.y};
  return mix(hash_bytes(shape.corners.data(), shape.points().size_bytes()) + material.layers,
             hash_bytes(numbers.data(), sizeof numbers) + material.mask);
}

bool is_sleeper_in(const World& world, Entity entity, Level level) {
  return world.has<Asleep>(entity) && world.has<Body>(entity) && world.has<Collider>(entity) &&
         world.has<Transform>(entity) && world.level_of(entity) == level;
}

bool is_island_in(const World& world, Entity entity, Level level) {
  return world.has<SleepingIsland>(entity) && world.level_of(entity) == level;
}

bool has_lost_a_member(const World& world, Entity island, Level level) {
  return !std::ranges::all_of(world.get<SleepingIsland>(island).bodies, [&](Entity body) {
    return is_sleeper_in(world, body, level) && world.get<Asleep>(body).island == island;
  });
}

void wake_body(World& world, Entity entity) {
  if (!world.remove<Asleep>(entity)) return;
  if (Body* body = world.try_edit<Body>(entity)) body->still_seconds = 0;
}

void wake_island(World& world, Entity entity) {
  if (!world.has<SleepingIsland>(entity)) return;
  const SleepingIsland island = std::move(world.edit<SleepingIsland>(entity));
  if (!island.contacts.empty()) world.edit<BodyContacts>(world.level_of(entity)).all.append(island.contacts);
  world.destroy(entity);
  for (const Entity body : island.bodies) {
    const Asleep* asleep = world.find<Asleep>(body);
    if (asleep && asleep->island == entity) wake_body(world, body);
  }
}

}  // namespace

std::uint64_t Sleep::seal_of(const World& world, Space& space, Entity body, const JointTies& ties,
                             const Tuning& tuning) {
  pieces_.clear();
  materials_.clear();
  const Collider& collider = world.get<Collider>(body);
  add_pieces(pieces_, world, body, collider, world.get<Transform>(body), &materials_);
  // A sum, since the order in which walls are found is not state.
  std::uint64_t sum =
      mix(mix(hash_value(body), hash_value(world.get<Body>(body))), settings_hash_ + ties.hash_of(body)) +
      hash_value(collider.owner);
  const auto add = [&sum](const Piece& wall) {
    sum += mix(hash_of(wall.shape, wall.material), mix(wall.identity.entity.index, wall.identity.owner.index));
  };
  for (std::size_t i = 0; i < pieces_.size(); ++i) {
    sum += hash_of(pieces_[i], materials_[i]);
    if (materials_[i].sensor) continue;
    const Reach reach{pieces_[i].bounds().grown(tuning.margin), materials_[i].layers, materials_[i].mask};
    for (const ColliderSet* set : space.obstacles_to_bodies()) {
      set->solids().each_meeting(reach, [&add, set](std::uint32_t id) { add(set->piece(id)); });
    }
    space.each_tile_piece(reach, add);
  }
  return sum;
}

void Sleep::wake_disturbed(World& world, Level level, Space& space, const JointTies& ties, const Tuning& tuning,
                           std::vector<Entity>& suspects) {
  space.refresh_characters();
  const LooseGrid& sleeping = space.sleeping().solids();
  const auto sleepers = world.query<Entity, const Asleep, With<Body>>().in(level);
  const auto islands = world.query<Entity, const SleepingIsland>().in(level);
  ColliderChanges &own = space.sleeping_changes(), &walls = space.fixed_changes();

  const std::uint64_t settings_hash = hash_value(physics_settings(world, level)), tiles_version = space.tiles_version();
  const bool suspects_all =
      own.are_unknown || walls.are_unknown || settings_hash != settings_hash_ || tiles_version != tiles_version_;
  const bool suspects_islands = own.are_unknown || islands.version() != islands_version_;
  settings_hash_ = settings_hash;
  tiles_version_.reset();  // Until the end, in case of a Fault.

  to_wake_.clear();
  islands_ = own.islands_left;
  suspects.insert(suspects.end(), own.arrivals.begin(), own.arrivals.end());
  if (suspects_all || suspects_islands) {
    sleepers.each([&](Entity entity, const Asleep& asleep) {
      if (suspects_all || !is_island_in(world, asleep.island, level)) suspects.push_back(entity);
    });
    islands.each([&](Entity island, const SleepingIsland& /*members*/) { islands_.push_back(island); });
  }
  if (!suspects_all && sleeping.size() > 0) {
    const ColliderSet& set = space.sleeping();
    for (const Box& area : walls.areas) {
      sleeping.each_meeting({area.grown(2 * tuning.margin), all_layers, all_layers},
                            [&](std::uint32_t id) { suspects.push_back(set.piece(id).identity.entity); });
    }
  }

  if (!suspects_islands) sort_without_repeats(islands_);
  for (const Entity island : islands_) {
    if (is_island_in(world, island, level) && has_lost_a_member(world, island, level)) to_wake_.push_back(island);
  }
  sort_without_repeats(suspects);
  for (const Entity entity : suspects) {
    if (!is_sleeper_in(world, entity, level)) continue;
    const Asleep& asleep = world.get<Asleep>(entity);
    if (!is_island_in(world, asleep.island, level) || asleep.seal != seal_of(world, space, entity, ties, tuning))
      to_wake_.push_back(entity);
  }
  suspects.clear();
  own.clear();
  walls.clear();
  tiles_version_ = tiles_version;
  wake(world, to_wake_);
}

void Sleep::wake(World& world, std::vector<Entity>& entities) {
  sort_without_repeats(entities);
  for (const Entity entity : entities) {
    const Asleep* asleep = world.find<Asleep>(entity);
    wake_island(world, asleep ? asleep->island : entity);
    wake_body(world, entity);
  }
}

std::uint32_t Sleep::root_of(std::uint32_t body) {
  while (parents_[body] != body) body = parents_[body] = parents_[parents_[body]];
  return body;
}

void Sleep::put_still_islands_to_sleep(World& world, Level level, const AwakeBodies& bodies,
                                       std::span<const Manifold> manifolds, std::span<const JointRows> joints,
                                       const JointTies& ties, const Tuning& tuning, List<BodyContact>& contacts) {
  // All that must stay awake join set 0, which is always its own root.
  const float sleep_seconds = physics_settings(world, level).sleep_seconds;
  parents_.assign(bodies.end(), 0);
  for (std::uint32_t body = 1; body < bodies.end(); ++body) {
    if (bodies.entries[body].body->still_seconds >= sleep_seconds) parents_[body] = body;
  }
  const auto unite = [this](std::uint32_t a, std::uint32_t b) {
    if (a == 0 || b == 0) return;
    const auto [low, high] = std::minmax({root_of(a), root_of(b)});
    parents_[high] = low;
  };
  for (const Manifold& manifold : manifolds) unite(manifold.body_a, manifold.body_b);
  for (const JointRows& joint : joints) unite(joint.body_a, joint.body_b);

  falling_asleep_.clear();
  island_numbers_.resize(bodies.end());
  for (std::uint32_t body = 1; body < bodies.end(); ++body) {
    const std::uint32_t root = root_of(body);
    if (root == 0) continue;
    if (root == body) {
      island_numbers_[root] = static_cast<std::uint32_t>(falling_asleep_.size());
      falling_asleep_.emplace_back();
    }
    falling_asleep_[island_numbers_[root]].bodies.push_back(bodies.build(body).entity);
    bodies.entries[body].body->velocity = {};
    bodies.entries[body].body->spin = 0;
  }
  if (falling_asleep_.empty()) return;

  const Manifold* manifold = manifolds.data();
  contacts.erase_if([&](const BodyContact& contact) {
    const std::uint32_t root = root_of(manifold++->body_a);
    if (root != 0) falling_asleep_[island_numbers_[root]].contacts.push_back(contact);
    return root != 0;
  });
  Space& space = Space::of(world, level);
  for (SleepingIsland& members : falling_asleep_) {
    const Entity island = world.spawn_in(level, SleepingIsland{});
    for (const Entity body : members.bodies) world.add(body, Asleep{island, seal_of(world, space, body, ties, tuning)});
    world.edit<SleepingIsland>(island) = std::move(members);
  }
  // The index must have seen them asleep, or it could not tell if one were gone by the next step.
  space.sleeping();
}

void Sleep::trust_islands(const World& world, Level level) {
  islands_version_ = world.query<Entity, const SleepingIsland>().in(level).version();
}

}  // namespace orrery::detail
