// Characters push each other by their Displacements, so their own moves still keep them out of walls.

#include "orrery/physics/detail/character_walker.hpp"
#include "orrery/physics/detail/space.hpp"
#include "orrery/physics/physics.hpp"

namespace orrery {
namespace {

bool can_jostle(const World& world, Entity entity, Level level) {
  return world.has<Character>(entity) && world.has<Collider>(entity) && world.has<Displacement>(entity) &&
         world.has<Transform>(entity) && !world.has<Attached>(entity) && world.level_of(entity) == level;
}

/// The pieces of a character that are not sensors, were it at `position`.
detail::Pieces solid_pieces(const World& world, Entity entity, Vec2 position) {
  detail::Pieces all, solid;
  std::vector<detail::Material> materials;
  detail::add_pieces(all, world, entity, world.get<Collider>(entity), {position, world.get<Transform>(entity).rotation},
                     &materials);
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (!materials[index].sensor) solid.push_back(all[index]);
  }
  return solid;
}

void push_apart(World& world, Entity a, Entity b, const Wrap& wrap) {
  const Vec2 between = wrap.shortest(world.get<Transform>(a).position, world.get<Transform>(b).position);
  const detail::Pieces of_a = solid_pieces(world, a, {}), of_b = solid_pieces(world, b, between);
  detail::Separation deepest;
  for (const detail::Convex& own : of_a) {
    for (const detail::Convex& other : of_b) {
      const detail::Separation gap = detail::separation(own, other);
      if (gap.distance < deepest.distance) deepest = gap;
    }
  }
  if (deepest.distance >= -detail::least_overlap) return;

  Vec2 way = deepest.normal;
  if (const detail::Upright upright{world.get<Character>(a)}; !upright.is_top_down()) {
    const float lead = dot(detail::bounds_of(of_a).center() - detail::bounds_of(of_b).center(), upright.right);
    way = lead > 0 ? upright.right : -upright.right;
  }
  const Vec2 half = way * (-deepest.distance / 2);
  world.edit<Displacement>(a).push(half);
  world.edit<Displacement>(b).push(-half);
}

void jostle(World& world) {
  for (const Level level : detail::every_level(world)) {
    if (world.frozen(level)) continue;
    for (const auto& [a, b] : world.get<Contacts>(level).pairs) {
      if (can_jostle(world, a, level) && can_jostle(world, b, level)) push_apart(world, a, b, world.get<Wrap>(level));
    }
  }
}

}  // namespace

void jostling(Game& game) {
  game.add(physics);
  game.system(Phase::forces, jostle).named("physics.jostle");
}

}  // namespace orrery
