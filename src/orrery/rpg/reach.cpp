#include "orrery/rpg/reach.hpp"

#include "orrery/core/sort.hpp"
#include "orrery/logic/detail/navigation/router.hpp"
#include "orrery/logic/interaction.hpp"
#include "orrery/physics/queries.hpp"
#include "orrery/scene/motion.hpp"

namespace orrery::rpg {
namespace {

/// To the nearest part of it.
Vec2 way_to(const World& world, Vec2 from, Entity target) {
  const Level level = world.level_of(target);
  if (const auto* collider = world.find<Collider>(target); collider && collider->radius > 0) {
    const Vec2 way = way_between(world, level, from, world.get<Transform>(target) * collider->offset);
    return way - clamp_length(way, collider->radius);
  }
  const Box box = extent_of(world, target);
  return Box::around(way_between(world, level, from, box.center()), box.size() / 2).nearest_to({});
}

bool is_in_arc(Vec2 way, Vec2 forward, float least_cosine) { return dot(way, forward) >= least_cosine * length(way); }
float least_cosine_of(float arc_degrees) { return arc_degrees < 360 ? math::cos(math::radians(arc_degrees / 2)) : -2; }

}  // namespace

Collider probe_of(const World& world, Entity entity) {
  const auto* own = world.find<Collider>(entity);
  Collider probe = own && !own->outline ? *own : Collider{.radius = 1};
  probe.owner = entity;
  return probe;
}

Vec2 middle_of(const World& world, Entity entity) {
  const auto* collider = world.find<Collider>(entity);
  return collider && !collider->outline ? world.get<Transform>(entity) * collider->offset
                                        : extent_of(world, entity).center();
}

Vec2 way_between(const World& world, Level level, Vec2 from, Vec2 to) {
  const auto* wrap = world.find<Wrap>(level);
  return wrap ? wrap->shortest(from, to) : to - from;
}

float gap_to(const World& world, Vec2 from, Entity target) { return length(way_to(world, from, target)); }

bool is_within(const World& world, Vec2 from, Entity target, float radius, Vec2 forward, float arc_degrees) {
  const Vec2 way = way_to(world, from, target);
  return length(way) <= radius && is_in_arc(way, forward, least_cosine_of(arc_degrees));
}

bool is_exposed(const World& world, Vec2 from, Entity target, Entity viewer) {
  const Vec2 way = way_to(world, from, target);
  return length_squared(way) <= 1 ||
         nav::is_in_sight(world, world.level_of(target), from, from + way, {}, {viewer, target});
}

List<Entity> actors_within(const World& world, Level level, Vec2 middle, float radius, Vec2 forward,
                           float arc_degrees) {
  const float least_cosine = least_cosine_of(arc_degrees);
  List<Entity> found = overlapping(world, {.radius = radius, .layers = all_layers, .sensor = true}, {middle}, level);
  found.erase_if([&](Entity other) {
    return !world.has<Actor>(other) ||
           (arc_degrees < 360 && !is_in_arc(way_to(world, middle, other), forward, least_cosine));
  });
  sort_by(found, [&](Entity other) {
    return length_squared(way_between(world, level, middle, world.get<Transform>(other).position));
  });
  return found;
}

Entity nearest_foe(const World& world, Entity actor, float range, Vec2 forward, float cone_degrees) {
  const Vec2 middle = middle_of(world, actor);
  const float least_cosine = least_cosine_of(cone_degrees);
  const auto is_prey = [&](Entity other) {
    return can(world, other, Act::be_hit) && stance_between(world, actor, other) == Stance::foe &&
           !is_sheltered(world, actor, other) && is_in_arc(way_to(world, middle, other), forward, least_cosine) &&
           is_exposed(world, middle, other, actor);
  };
  return nearest(world, {.radius = range, .layers = all_layers, .sensor = true}, {middle}, world.level_of(actor),
                 [&is_prey](Entity other) { return is_prey(other); });
}

float clear_share(const World& world, Level level, Vec2 from, Vec2 way, Entity viewer) {
  const auto is_clear = [&](float share) {
    return nav::is_in_sight(world, level, from, from + way * share, {}, {viewer});
  };
  if (is_clear(1)) return 1;
  float clear = 0, blocked = 1;
  while ((blocked - clear) * length(way) > 0.5F) {
    const float middle = (clear + blocked) / 2;
    (is_clear(middle) ? clear : blocked) = middle;
  }
  return clear;
}

}  // namespace orrery::rpg
