#include "orrery/logic/paths.hpp"

#include "orrery/logic/detail/navigation/router.hpp"
#include "orrery/logic/navigation.hpp"
#include "orrery/world/world.hpp"

namespace orrery {
namespace nav {
namespace {

void require_finite(Vec2 a, Vec2 b) {
  require(math::is_finite(a.x + a.y + b.x + b.y), "a path or a line of sight needs finite points");
}

/// The places that can be reached within a radius, of which `choose(count, point_of)` gives one.
template <class Choose>
std::optional<Vec2> choose_near(const World& world, Vec2 around, float radius, const Traveller& traveller, Level level,
                                Choose choose) {
  require_finite(around, {radius});
  Terrain& terrain = Terrain::of(world, level);
  Router router{terrain, traveller};
  const Floor& floor = router.chart.floor();
  const Vec2 middle = around + traveller.offset;
  if (terrain.is_endless() && !router.chart.plan.area.grown(-radius).contains(middle)) {
    // The chart ends hereabouts, though the level does not: take the places that lie in a straight line.
    constexpr std::size_t spokes = 32, rings = 4;
    return choose(spokes * rings, [&](std::size_t index) {
      const std::size_t ring = index / spokes + 1;
      const Vec2 way = Rotation::from_degrees(static_cast<float>(index % spokes) * 360 / spokes).forward();
      return router.slide(middle, middle + way * (radius * math::sqrt(static_cast<float>(ring) / rings))) -
             traveller.offset;
    });
  }
  const std::optional<Int2> start = router.node_for(middle);
  if (!start) return std::nullopt;
  const std::span<const Int2> nodes = flood(floor, *start, middle, radius);
  return choose(nodes.size(),
                [&](std::size_t index) { return floor.lattice.point_of(nodes[index]) - traveller.offset; });
}

}  // namespace

void describe_traveller(const World& world, Entity entity, Traveller& into) {
  describe_build(world, entity, into);
  into.costs.clear();
  if (const auto* own = world.find<GroundCosts>(entity)) into.costs.append(own->costs);
}

void describe_build(const World& world, Entity entity, Traveller& into) {
  into.size = into.offset = {};
  into.is_round = into.flies = false;
  into.layers = default_layer;
  into.mask = all_layers;
  if (const auto* collider = world.find<Collider>(entity)) {
    into.layers = collider->layers;
    into.mask = collider->sensor ? 0 : collider->mask;
    into.offset = collider->offset;
    into.is_round = collider->radius > 0;
    into.size = into.is_round ? Vec2{2, 2} * collider->radius : collider->size;
    if (collider->outline || world.has<ExtraShapes>(entity)) {
      thread_local detail::Pieces pieces;
      pieces.clear();
      detail::add_pieces(pieces, world, entity, *collider, {});
      const Box bounds = pieces.empty() ? Box{} : detail::bounds_of(pieces);
      into.offset = bounds.center();
      into.size = bounds.size();
      into.is_round = pieces.size() == 1 && pieces.front().count == 1;
    }
  }
  if (const auto* navigator = world.find<Navigator>(entity)) {
    into.flies = navigator->flies;
    if (navigator->radius > 0) {
      into.size = Vec2{2, 2} * navigator->radius;
      into.is_round = true;
    }
  }
}

}  // namespace nav

Traveller traveller_of(const World& world, Entity entity) {
  Traveller traveller;
  nav::describe_traveller(world, entity, traveller);
  return traveller;
}

Path find_path(const World& world, Vec2 from, Vec2 to, const PathOptions& options, Level level) {
  nav::require_finite(from, to);
  const Vec2 offset = options.traveller.offset;
  Path path;
  nav::Router{nav::Terrain::of(world, level), options.traveller}.search(from + offset, to + offset, options.smooth,
                                                                        options.or_nearest, path);
  for (Vec2& point : path.points) point -= offset;
  return path;
}

bool line_of_sight(const World& world, Vec2 from, Vec2 to, Level level) {
  return nav::is_in_sight(world, level, from, to);
}

bool line_of_sight(const World& world, Entity from, Entity to) {
  if (!world.has<Transform>(from) || !world.has<Transform>(to)) return false;
  const auto middle_of = [&world](Entity entity) {
    thread_local Traveller traveller;
    nav::describe_traveller(world, entity, traveller);
    return world.get<Transform>(entity) * traveller.offset;
  };
  const Level level = world.level_of(from);
  return level == world.level_of(to) && nav::is_in_sight(world, level, middle_of(from), middle_of(to), {}, {from, to});
}

std::optional<Flow> flow_at(const World& world, Vec2 at, Vec2 goal, const Traveller& traveller, Level level) {
  nav::require_finite(at, goal);
  at += traveller.offset;
  goal += traveller.offset;
  nav::Terrain& terrain = nav::Terrain::of(world, level);
  nav::Router router{terrain, traveller};
  const Flow straight{normalized(goal - at), distance(at, goal)};
  if (terrain.is_endless() && router.slide(at, goal) == goal) return straight;

  const nav::Floor& floor = router.chart.floor();
  const std::optional<Int2> start = router.node_for(at), end = router.node_for(goal);
  if (!start || !end) return std::nullopt;
  if (start == end) return straight;
  nav::FlowField& field = router.chart.field_to(*end);
  field.spread_to(floor, *start);
  const std::optional<nav::Effort> effort = field.effort_from(*start);
  if (!effort) return std::nullopt;
  const Int2 next = *start + nav::directions[field.direction_from(floor, *start)];
  return Flow{normalized(floor.lattice.point_of(next) - at), floor.in_pixels(*effort)};
}

std::optional<Vec2> random_point_near(const World& world, Random& random, Vec2 around, float radius,
                                      const Traveller& traveller, Level level) {
  const float share = random.unit();
  return nav::choose_near(world, around, radius, traveller, level, [share](std::size_t count, auto point_of) {
    return point_of(math::min(static_cast<std::size_t>(share * static_cast<float>(count)), count - 1));
  });
}

std::optional<Vec2> point_away_from(const World& world, Vec2 threat, Vec2 around, float radius,
                                    const Traveller& traveller, Level level) {
  return nav::choose_near(world, around, radius, traveller, level, [threat](std::size_t count, auto point_of) {
    Vec2 best = point_of(0);
    for (std::size_t index = 1; index < count; ++index) {
      const Vec2 point = point_of(index);
      if (length_squared(point - threat) > length_squared(best - threat)) best = point;
    }
    return best;
  });
}

}  // namespace orrery
