#include "orrery/physics/queries.hpp"

#include <algorithm>
#include <functional>

#include "orrery/physics/detail/search.hpp"
#include "orrery/world/world.hpp"

namespace orrery {
namespace {

using detail::Asker;
using detail::Convex;
using detail::Meeting;
using detail::Near;
using detail::Search;
using detail::Space;
using detail::Wanted;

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

detail::Filter filter_of(const Collider& probe) { return {probe.layers, probe.mask, probe.owner, probe.sensor}; }

/// Leaves out a meeting with a one-way surface from within it, or from any side but its own.
std::optional<Meeting> unless_it_passes(const std::optional<Meeting>& meeting, const Near& near) {
  const bool passes =
      meeting && near.only_side != Vec2{} && (meeting->starts_inside || dot(meeting->normal, near.only_side) < 0.5F);
  return passes ? std::nullopt : meeting;
}

List<CastHit> hits_of(const World& world, const Ray& ray, Level level, Wanted wanted) {
  const Vec2 move = ray.to - ray.from;
  const auto test = [move](const Near& near) { return unless_it_passes(detail::meet_ray(move, near.shape), near); };
  return Search{world, level, {ray.layers, ray.mask, ray.owner, ray.sensor}}.along(ray.from, move, {}, wanted, test);
}

List<CastHit> hits_of(const World& world, const Collider& probe, const Transform& at, Vec2 move, Level level,
                      Wanted wanted) {
  const Convex shape = shape_of(world, probe, at, level);
  const auto test = [&shape, move](const Near& near) {
    return unless_it_passes(detail::meet_moving(shape, move, near.shape), near);
  };
  return Search{world, level, filter_of(probe)}.along(at.position, move, shape.bounds(), wanted, test);
}

std::optional<CastHit> first_of(const List<CastHit>& hits) {
  return hits.empty() ? std::nullopt : std::optional{hits.front()};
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
  bool is_clear = true;
  const auto test = [&](const Near& near) {
    is_clear = is_clear && (near.only_side != Vec2{} || !overlap(shape, near.shape));
  };
  Search{world, level, {probe.layers, probe.mask, probe.owner, false, false}}.each_near(at.position, {}, shape.bounds(),
                                                                                        std::cref(test));
  return is_clear;
}

std::optional<CastHit> cast_ray(const World& world, const Ray& ray, Level level) {
  return first_of(hits_of(world, ray, level, Wanted::first));
}

List<CastHit> cast_ray_all(const World& world, const Ray& ray, Level level) {
  return hits_of(world, ray, level, Wanted::all);
}

std::optional<CastHit> cast_shape(const World& world, const Collider& probe, const Transform& at, Vec2 move,
                                  Level level) {
  return first_of(hits_of(world, probe, at, move, level, Wanted::first));
}

List<CastHit> cast_shape_all(const World& world, const Collider& probe, const Transform& at, Vec2 move, Level level) {
  return hits_of(world, probe, at, move, level, Wanted::all);
}

List<CastHit> penetrations(const World& world, const Collider& probe, const Transform& at, Level level) {
  const Convex shape = shape_of(world, probe, at, level);
  const auto test = [&shape](const Near& near) { return detail::meet_overlapping(shape, near.shape); };
  return Search{world, level, filter_of(probe)}.along(at.position, {}, shape.bounds(), Wanted::all, test);
}

}  // namespace orrery
