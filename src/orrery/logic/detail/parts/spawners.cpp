// Making and destroying entities.

#include <algorithm>

#include "orrery/logic/detail/parts/common.hpp"
#include "orrery/logic/interaction.hpp"
#include "orrery/scene/prefab.hpp"

namespace orrery::parts {
namespace {

struct SpawnCount {
  std::uint32_t count = 1;
};
ORRERY_DESCRIBE(SpawnCount, (count, range(0, 100'000)));

struct SpawnAt {
  Name prefab;
  Place at = Place::nowhere();
};
ORRERY_DESCRIBE(SpawnAt, prefab, at);

/// None if the prefab does not load, which is reported.
Entity try_spawn(World& world, Name prefab, Vec2 position, Level level) {
  const Errors errors = world.content().load<Prefab>(prefab).errors();
  for (const Error& error : errors) report(world, error);
  return errors.empty() ? spawn_prefab(world, prefab, {position}, level) : Entity{};
}

bool has_room(const Spawner& own) {
  return own.enabled && own.progress.alive.size() < own.most_alive &&
         (own.total == 0 || own.progress.spawned < own.total);
}

bool spawn_one(World& world, Entity spawner) {
  const auto* seen = world.find<Spawner>(spawner);
  if (!seen || !has_room(*seen)) return false;
  Vec2 position = extent_of(world, spawner).center();
  if (const float radius = seen->radius; radius > 0) {
    const Vec2 direction = world.random().direction();
    position += direction * (radius * math::sqrt(world.random().unit()));
  }
  const Entity spawned = try_spawn(world, seen->prefab, position, world.level_of(spawner));
  if (!spawned) return false;
  SpawnerProgress& progress = world.edit<Spawner>(spawner).progress;
  progress.alive.push_back(spawned);
  ++progress.spawned;
  fire_output(world, spawner, "on_spawned", spawned, Datum::of(spawned));
  return true;
}

void forget_lost(World& world, Entity spawner, const Spawner& seen) {
  const auto is_lost = [&world](Entity entity) { return !world.alive(entity); };
  if (std::ranges::none_of(seen.progress.alive, is_lost)) return;
  auto& own = world.edit<Spawner>(spawner);
  const std::size_t lost = own.progress.alive.erase_if(is_lost), left = own.progress.alive.size();
  const bool is_over = left == 0 && own.progress.spawned >= own.total;
  for (std::size_t i = lost; i > 0; --i) fire_output(world, spawner, "on_lost", {}, Datum::of(left + i - 1));
  if (is_over) fire_output(world, spawner, "on_all_gone");
}

void run_spawners(World& world, Query<Entity, const Spawner> spawners) {
  for (const auto [entity, seen] : spawners) {
    forget_lost(world, entity, seen);
    if (seen.seconds <= 0 || !has_room(seen) || !world.has<Spawner>(entity)) continue;
    Timer& wait = world.edit<Spawner>(entity).progress.wait;
    wait.advance(world.time_scale(entity));
    if (wait.running()) continue;
    wait = world.timer(seen.seconds);
    spawn_one(world, entity);
  }
}

bool spawn_at(const ActionCall& call, const SpawnAt& given) {
  World& world = call.world;
  const Entity at = given.at == Place::nowhere() ? call.self : given.at.entity;
  if (at && !world.has<Transform>(at)) return false;
  const Vec2 position = at ? extent_of(world, at).center() : given.at.point;
  return bool{try_spawn(world, given.prefab, position, at ? world.level_of(at) : level_of(call))};
}

}  // namespace

void add_spawners(Game& game) {
  auto spawner = part<Spawner>(game, "Spawns a `prefab` when told to, and every so many `seconds`, within its limits.");
  spawner
      .input("spawn", "Spawns so many now.",
             [](const ActionCall& call, const SpawnCount& given) {
               std::uint32_t made = 0;
               while (made < given.count && spawn_one(call.world, call.self)) ++made;
               return made == given.count;
             })
      .input("clear", "Destroys all that it has spawned.",
             [](const ActionCall& call) {
               const List<Entity> alive = call.world.get<Spawner>(call.self).progress.alive;
               for (const Entity entity : alive) call.world.destroy(entity);
             })
      .output("on_spawned", "The new entity is the activator, and the value.")
      .output("on_lost", "One has been destroyed. With how many are left.")
      .output("on_all_gone", "The last has been destroyed, and any `total` has been reached.");
  add_enabling(spawner);
  add_action(game, "spawn_prefab", "Spawns a prefab at an entity or a point; by default, at `self`.", spawn_at);
  add_entity_action(game, "destroy", "Destroys it, with its children.",
                    [](const ActionCall& call) { return call.world.destroy(call.self); });

  require_argument(game, "spawn_prefab", "prefab");
  add_check<Spawner>(game, [](const Spawner& own, const script::Compiling& compiling) {
    return check_prefab_exists(compiling, own.prefab);
  });
  add_check<SpawnAt>(game, [](const SpawnAt& own, const script::Compiling& compiling) {
    return check_prefab_exists(compiling, own.prefab);
  });
  game.system(Phase::react, run_spawners).named("parts.spawners").early();
}

}  // namespace orrery::parts
