#include "orrery/logic/detail/navigation/router.hpp"

#include "orrery/core/sort.hpp"
#include "orrery/physics/detail/search.hpp"
#include "orrery/world/world.hpp"

namespace orrery::nav {
namespace {

/// What a short cast counts as.
constexpr std::uint64_t steps_of_a_cast = 16;

detail::Search walls_of(const World& world, Level level, const Traveller& traveller) {
  return {world, level, {.layers = traveller.layers, .mask = traveller.mask, .movers = false, .bodies = false}};
}

Trail& scratch_trail() {
  thread_local Trail trail;
  return trail;
}

Cost cheapest_between(const Floor& floor, Int2 from, Int2 to) {
  const Int2 step{math::sign(to.x - from.x), math::sign(to.y - from.y)};
  Cost cheapest = floor.cost(to);
  for (; floor.has_costs() && from != to; from = from + step) cheapest = math::min(cheapest, floor.cost(from));
  return cheapest;
}

/// Drops the nodes that lie on a line between their neighbours; with `cuts_across`, also those that a straight line can
/// pass by over ground that is no dearer.
void drop_corners(const Floor& floor, std::vector<Int2>& nodes, bool cuts_across) {
  if (nodes.size() < 3) return;
  std::size_t kept = 1;
  Cost cheapest = cheapest_between(floor, nodes[0], nodes[1]);
  for (std::size_t i = 1; i + 1 < nodes.size(); ++i) {
    const Int2 anchor = nodes[kept - 1], in = nodes[i] - anchor, out = nodes[i + 1] - nodes[i];
    const Cost ahead = cheapest_between(floor, nodes[i], nodes[i + 1]);
    cheapest = math::min(cheapest, ahead);
    if (in.x * out.y == in.y * out.x || (cuts_across && floor.is_clear(anchor, nodes[i + 1], cheapest))) continue;
    nodes[kept++] = nodes[i];
    cheapest = ahead;
  }
  nodes[kept++] = nodes.back();
  nodes.resize(kept);
}

/// A corner in the open is only where a search changed between its eight directions. This slides each such along both
/// of its legs, until what it goes round stops it.
void pull_taut(const Floor& floor, std::vector<Int2>& nodes) {
  const auto detour = [spacing = floor.lattice.spacing](Int2 from, Int2 via, Int2 to) {
    return length(to_vec2(via - from) * spacing) + length(to_vec2(to - via) * spacing);
  };
  for (std::size_t i = 1; i + 1 < nodes.size(); ++i) {
    const Floor::Spot spot = floor.spot(floor.lattice.index_of(nodes[i]));
    if (spot.moves != UINT8_MAX || spot.is_rough) continue;
    for (Int2 too_far : {nodes[i + 1], nodes[i - 1]}) {
      constexpr int halvings = 4;
      for (int halving = 0; halving < halvings; ++halving) {
        const Int2 middle = nodes[i] + Int2{(too_far.x - nodes[i].x) / 2, (too_far.y - nodes[i].y) / 2};
        if (middle == nodes[i]) break;
        const bool is_clear =
            floor.is_clear(nodes[i - 1], middle, spot.cost) && floor.is_clear(middle, nodes[i + 1], spot.cost);
        if (is_clear && detour(nodes[i - 1], middle, nodes[i + 1]) < detour(nodes[i - 1], nodes[i], nodes[i + 1])) {
          nodes[i] = middle;
        } else {
          too_far = middle;
        }
      }
    }
  }
}

void empty(Path& path) {
  path.points.clear();
  path.length = path.cost = 0;
  path.is_complete = false;
}

}  // namespace

bool is_in_sight(const World& world, Level level, Vec2 from, Vec2 to, const Traveller& viewer,
                 std::array<Entity, 2> ignored) {
  if (!level) return true;
  const Vec2 move = to - from;
  const auto test = [&](const detail::Near& near) {
    return near.entity == ignored[0] || near.entity == ignored[1] ? std::nullopt : detail::meet_ray(move, near.shape);
  };
  return walls_of(world, level, viewer).along(from, move, {}, detail::Wanted::first, test).empty();
}

Router::Router(Terrain& terrain, const Traveller& traveller)
    : chart(terrain.chart_for(traveller)), terrain_(terrain), traveller_(traveller), floor_(chart.floor()) {}

bool Router::sees(Vec2 from, Vec2 to) {
  steps += steps_of_a_cast;
  return is_in_sight(terrain_.world(), terrain_.level(), from, to, traveller_);
}

Vec2 Router::slide(Vec2 from, Vec2 to) {
  if (from == to || !terrain_.level()) return to;
  const Vec2 move = to - from, half = upper_of(traveller_.size / 2, {4 * detail::slop, 4 * detail::slop});
  steps += steps_of_a_cast + static_cast<std::uint64_t>(math::to_int(length(move) / 16));
  const detail::Convex shape = traveller_.is_round ? detail::Convex{.count = 1, .radius = math::max(half.x, half.y)}
                                                   : convex_of(Box::around({}, half));
  const auto test = [&](const detail::Near& near) { return detail::meet_moving(shape, move, near.shape); };
  const List<CastHit> hits = walls_of(terrain_.world(), terrain_.level(), traveller_)
                                 .along(from, move, shape.bounds(), detail::Wanted::first, test);
  return hits.empty() ? to : from + normalized(move) * math::max(hits.front().distance, 0.0F);
}

/// Those that can be stood on within a few tiles, nearest first; of equals, the nearest to `favoured`.
std::span<const Int2> Router::nodes_near(Vec2 point, Vec2 favoured) {
  const Lattice& lattice = floor_.lattice;
  const Vec2 size = chart.plan.traveller.size;
  const float furthest = math::max(size.x, size.y) + 2 * math::max(terrain_.tile(), lattice.spacing.x);
  const Int2 middle = lattice.node_at(point);
  const Vec2 center = terrain_.is_endless() ? lattice.point_of(middle) : point;
  thread_local std::vector<Int2> found;
  found.clear();
  // Most points are right beside one, so look near first.
  for (const float reach : {1.5F * math::max(lattice.spacing.x, lattice.spacing.y), furthest}) {
    const Box around = Box::around(center, {reach, reach});
    each_cell({lattice.node_at(around.min), lattice.node_at(around.max) + Int2{1, 1}}, [&](Int2 node) {
      if (floor_.cost(node) != 0 && length_squared(lattice.point_of(node) - center) <= reach * reach) {
        found.push_back(node);
      }
    });
    if (!found.empty()) break;
  }
  steps += found.size();
  sort_by(found, [&](Int2 node) {
    const Vec2 at = lattice.point_of(node);
    return std::pair{length_squared(at - point), length_squared(at - favoured)};
  });
  constexpr std::size_t most_tried = 12;
  return std::span{found}.first(math::min(found.size(), most_tried));
}

std::optional<Int2> Router::node_for(Vec2 point, Vec2 favoured) {
  if (const Int2 own = floor_.lattice.node_at(point); floor_.cost(own) != 0) return own;
  const std::span<const Int2> nodes = nodes_near(point, favoured);
  for (const Int2 node : nodes) {
    if (sees(point, floor_.lattice.point_of(node))) return node;
    if (node == nodes.front() && !sees(point, point)) return node;  // It is inside something.
  }
  return std::nullopt;
}

void Router::finish(Trail& trail, Vec2 from, Vec2 to, bool smooth, Path& path) {
  const Lattice& lattice = floor_.lattice;
  steps += 6 * trail.nodes.size();
  drop_corners(floor_, trail.nodes, smooth);
  if (smooth) pull_taut(floor_, trail.nodes);
  List<Vec2>& points = path.points;
  const auto add = [&points](Vec2 point) {
    if (points.empty() || points.back() != point) points.push_back(point);
  };
  add(from);
  for (const Int2 node : trail.nodes) add(lattice.point_of(node));

  // The lattice knows nothing of the stretch from its last node to the goal, so ask the physics.
  const Vec2 first = lattice.point_of(trail.nodes.front()), last = points.back();
  const float width = math::max(traveller_.size.x, traveller_.size.y);
  const bool is_beside = distance(last, to) <= width + 2 * math::max(terrain_.tile(), lattice.spacing.x);
  const bool is_own = lattice.node_at(to) == trail.nodes.back();
  if (is_own || terrain_.is_endless() || (is_beside && chart.allows(terrain_.world(), to))) {
    add(slide(last, to));
    const Vec2 end = points.back();
    path.is_complete = is_own || end == to || (distance(end, to) <= 0.75F * width && sees(end, to));
  }
  path.cost = floor_.in_pixels(trail.effort) + distance(from, first) + distance(last, points.back());

  const auto drop_if_needless = [&](std::size_t index) {
    if (slide(points[index - 1], points[index + 1]) == points[index + 1]) points.erase(index);
  };
  if (smooth && points.size() > 2 && points.back() != last) drop_if_needless(points.size() - 2);
  if (smooth && points.size() > 2 && from != first) drop_if_needless(1);
  for (std::size_t i = 1; i < points.size(); ++i) path.length += distance(points[i - 1], points[i]);
}

void Router::search(Vec2 from, Vec2 to, bool smooth, bool or_nearest, Path& path) {
  empty(path);
  if (terrain_.is_endless() && slide(from, to) == to) {
    path.points.append({{from, to}});
    path.length = path.cost = distance(from, to);
    path.is_complete = true;
    return;
  }
  const std::optional<Int2> start = node_for(from);
  if (!start) return;
  const std::optional<Int2> goal = node_for(to, from);
  Trail& trail = scratch_trail();
  if (!goal || !find_trail(floor_, *start, *goal, trail, steps)) {
    if (!or_nearest) return;
    const std::span<const Int2> reached = flood(floor_, *start);
    steps += reached.size() / 4;
    const auto remoteness = [&](Int2 node) { return length_squared(floor_.lattice.point_of(node) - to); };
    find_trail(floor_, *start, *std::ranges::min_element(reached, {}, remoteness), trail, steps);
  }
  finish(trail, from, to, smooth, path);
  if (!path.is_complete && !or_nearest) empty(path);
}

void Router::follow(const FlowField& field, Int2 start, Vec2 from, Vec2 to, Path& path) {
  empty(path);
  Trail& trail = scratch_trail();
  if (field.trail_from(floor_, start, trail, steps)) finish(trail, from, to, true, path);
}

}  // namespace orrery::nav
