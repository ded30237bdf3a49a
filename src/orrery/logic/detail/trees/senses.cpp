// The leaves see and hear.

#include "orrery/logic/actor.hpp"
#include "orrery/logic/detail/trees/leaves.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/logic/paths.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/physics/queries.hpp"

namespace orrery {
namespace trees {
namespace {

struct Seeing {
  float range = 96;
  float cone_degrees = 360;
  Formula filter;
  Out<Entity> found;
  Out<Vec2> at;
};
ORRERY_DESCRIBE(Seeing, (range, range(0.001, 1e5)), (cone_degrees, range(0, 360)), filter, found, at);

struct Hearing {
  float keenness = 1;
  Out<Entity> found;
  Out<Vec2> at;
};
ORRERY_DESCRIBE(Hearing, (keenness, range(0, 1000)), found, at);

struct NoiseRadius {
  float radius = 128;
};
ORRERY_DESCRIBE(NoiseRadius, (radius, range(0, 1e6)));

struct MadeNoise {
  Entity source;
  Vec2 at;
  float radius = 0;
  std::uint64_t tick = 0;
};
ORRERY_DESCRIBE(MadeNoise, source, at, radius, tick);

/// A level's singleton: those of the last two ticks on which any was made.
struct MadeNoises {
  List<MadeNoise> all;
};
ORRERY_DESCRIBE(MadeNoises, all);

bool see(const ActionCall& call, Seeing& own) {
  World& world = call.world;
  if (!world.has<Transform>(call.self)) return false;
  const Transform eye = world.get<Transform>(call.self);
  const auto* facing = world.find<parts::Facing>(call.self);
  const Vec2 forward = facing ? facing->direction : eye.rotation.forward();
  const float least_cosine = own.cone_degrees < 360 ? math::cos(math::radians(own.cone_degrees / 2)) : -2;
  const Level level = world.level_of(call.self);

  Entity best;
  float nearest = math::infinity;
  for (const Entity other : own.filter.empty() ? bodies_in(world, level)
                                               : overlapping(world, {.radius = own.range}, {eye.position}, level)) {
    if (other == call.self || !world.has<Transform>(other)) continue;
    const Vec2 way = world.get<Transform>(other).position - eye.position;
    const float gap = length(way);
    if (gap > own.range || gap >= nearest || dot(forward, way) < least_cosine * gap) continue;
    if (!holds(own.filter, {world, call.self, other}) || !line_of_sight(world, call.self, other)) continue;
    best = other;
    nearest = gap;
  }
  if (!world.has<Transform>(best)) return false;
  own.found = {best};
  own.at = {world.get<Transform>(best).position};
  return true;
}

bool hear(const ActionCall& call, Hearing& own) {
  const World& world = call.world;
  if (!world.has<Transform>(call.self)) return false;
  float loudest = -1;
  for (const MadeNoise& noise : world.get<MadeNoises>(world.level_of(call.self)).all) {
    const float loudness = noise.radius * own.keenness - distance(noise.at, world.get<Transform>(call.self).position);
    if (noise.tick + 1 != world.tick() || noise.source == call.self || loudness < 0 || loudness <= loudest) continue;
    loudest = loudness;
    own.found = {noise.source};
    own.at = {noise.at};
  }
  return loudest >= 0;
}

}  // namespace

void add_senses(Game& game) {
  add_entity_action(
      game, "see",
      "Succeeds if a player is in sight, within a cone about its Facing; or with a `filter`, any collider "
      "that passes it as `activator`. It gives the nearest.",
      see);
  add_entity_action(game, "hear",
                    "Succeeds if another made a noise within earshot on the tick before. It gives the loudest.", hear);
  add_entity_action(
      game, "make_noise", "Lets others `hear` it. It plays no sound.",
      [](const ActionCall& call, const NoiseRadius& given) { make_noise(call.world, call.self, given.radius); });
}

}  // namespace trees

void make_noise(World& world, Entity source, float radius) {
  if (!world.has<Transform>(source)) return;
  List<trees::MadeNoise>& all = world.edit<trees::MadeNoises>(world.level_of(source)).all;
  const auto is_old = [now = world.tick()](const trees::MadeNoise& noise) { return noise.tick + 1 < now; };
  if (!all.empty() && is_old(all.front())) all.erase_if(is_old);
  all.push_back({source, world.get<Transform>(source).position, radius, world.tick()});
}

}  // namespace orrery
