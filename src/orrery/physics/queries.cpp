#include "orrery/physics/queries.hpp"

#include <algorithm>
#include <functional>

#include "orrery/physics/detail/space.hpp"
#include "orrery/world/world.hpp"

namespace orrery {
namespace {

using detail::Asker;
using detail::Convex;
using detail::Space;

/// Relative to its position.
Convex shape_of(const World& world, const Collider& probe, const Transform& at, Level level) {
  require(world.exists(level), "that level does not exist; it may have been discarded");
  require(!probe.outline, "a probe is a box or a circle");
  require(math::is_finite(at.position.x + at.position.y), "a probe needs a finite position");
  thread_local detail::Pieces pieces;
  pieces.clear();
  detail::add_pieces(pieces, world, {}, probe, {{}, at.rotation});
  return pieces.front();
}

}  // namespace

List<Entity> overlapping(const World& world, const Collider& probe, const Transform& at, Level level) {
  const Convex shape = shape_of(world, probe, at, level);
  Space& space = Space::of(world, level, Asker::query);
  List<Entity> found;
  for (const detail::ColliderSet* set : space.all_sets()) {
    for (const Vec2 shift : space.shifts()) {
      const Convex placed = shape.moved(space.wrap().inside(at.position) + shift);
      const auto test = [&](std::uint32_t id) {
        const Entity entity = set->piece(id).identity.entity;
        if (entity != probe.owner && overlap(placed, set->piece(id).shape)) found.push_back(entity);
      };
      set->each_meeting({placed.bounds(), probe.layers, probe.mask}, std::cref(test));
    }
  }
  std::ranges::sort(found);
  found.resize(static_cast<std::size_t>(std::unique(found.begin(), found.end()) - found.begin()));
  return found;
}

Entity nearest(const World& world, const Collider& probe, const Transform& at, Level level,
               Delegate<bool(Entity)> accept) {
  const Wrap wrap = world.get<Wrap>(level);
  Entity best;
  float least = 0;
  for (const Entity entity : overlapping(world, probe, at, level)) {
    const float squared = length_squared(wrap.shortest(at.position, world.get<Transform>(entity).position));
    if ((best && squared >= least) || (accept && !accept(entity))) continue;
    best = entity;
    least = squared;
  }
  return best;
}

bool fits(const World& world, const Collider& probe, const Transform& at, Level level) {
  const Convex shape = shape_of(world, probe, at, level);
  Space& space = Space::of(world, level, Asker::query);
  thread_local detail::Obstacles obstacles;
  space.find_obstacles({shape.bounds(), probe.layers, probe.mask}, {.owner = probe.owner},
                       space.wrap().inside(at.position), obstacles);
  return std::ranges::none_of(obstacles.pieces, [&shape](const Convex& piece) { return overlap(shape, piece); });
}

}  // namespace orrery
