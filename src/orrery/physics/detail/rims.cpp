#include "orrery/physics/detail/rims.hpp"

#include <algorithm>
#include <functional>

#include "orrery/core/sort.hpp"

namespace orrery::detail {
namespace {

/// Edges that are this near lie on each other.
constexpr float tolerance = 2 * slop;
constexpr std::uint32_t none = UINT32_MAX;

/// A stretch of an edge, in pixels from its start.
using Stretch = std::pair<float, float>;

struct Edge {
  Vec2 from, to, along;
  const Slab* slab = nullptr;
  std::uint32_t before = none, after = none;
};

bool is_one_way(const Slab& slab) { return slab.material.only_side != Vec2{}; }

/// Running clockwise, however the shape winds.
Edge edge_of(const Slab& slab, std::uint32_t index) {
  const Convex& shape = slab.shape;
  Vec2 from = shape.corners[index], to = shape.corners[(index + 1) % shape.count];
  if (cross(to - from, shape.middle() - from) < 0) std::swap(from, to);
  return {from, to, normalized(to - from), &slab};
}

/// What a slab with these sides covers of the edge. `wins_ties` is for a side that lies on the edge and faces its way.
Stretch covered(const Edge& edge, std::span<const Edge> sides, bool wins_ties) {
  const float whole = distance(edge.from, edge.to);
  Stretch stretch{0, whole};
  for (const Edge& side : sides) {
    const float first = cross(side.along, edge.from - side.from), last = cross(side.along, edge.to - side.from);
    if (math::abs(first) <= tolerance && math::abs(last) <= tolerance) {
      if (dot(side.along, edge.along) > 0 && !wins_ties) return {};
    } else if (first < 0 && last < 0) {
      return {};
    } else if (first < 0) {
      stretch.first = math::max(stretch.first, whole * first / (first - last));
    } else if (last < 0) {
      stretch.second = math::min(stretch.second, whole * first / (first - last));
    }
  }
  return stretch;
}

/// Adds what the stretches leave of the edge.
void add_uncovered(const Edge& edge, std::vector<Stretch>& stretches, std::vector<Edge>& edges) {
  const float whole = distance(edge.from, edge.to);
  std::ranges::sort(stretches);
  stretches.emplace_back(whole, whole);
  float reached = 0;
  for (const auto& [start, end] : stretches) {
    if (start - reached > tolerance) {
      edges.push_back({edge.from + edge.along * reached, start == whole ? edge.to : edge.from + edge.along * start,
                       edge.along, edge.slab});
    }
    reached = math::max(reached, end);
  }
}

std::vector<Edge> exposed_edges(std::span<const Slab> slabs) {
  thread_local LooseGrid grid;
  grid.clear();
  std::vector<Edge> sides, edges;
  std::vector<std::size_t> first_side;
  for (std::uint32_t id = 0; id < slabs.size(); ++id) {
    grid.insert(id, {slabs[id].shape.bounds(), all_layers, all_layers});
    first_side.push_back(sides.size());
    for (std::uint32_t i = 0; i < slabs[id].shape.count; ++i) sides.push_back(edge_of(slabs[id], i));
  }
  const auto sides_of = [&](std::uint32_t id) {
    return std::span{sides}.subspan(first_side[id], slabs[id].shape.count);
  };

  std::vector<std::uint32_t> near;
  std::vector<Stretch> stretches;
  for (std::uint32_t id = 0; id < slabs.size(); ++id) {
    const Slab& slab = slabs[id];
    near.clear();
    const auto note = [&](std::uint32_t other) {
      if (other != id && (!is_one_way(slabs[other]) || (is_one_way(slab) && slabs[other].anchor == slab.anchor)))
        near.push_back(other);
    };
    grid.each_meeting({grid.reach(id).box.grown(tolerance), all_layers, all_layers}, std::cref(note));
    for (const Edge& edge : sides_of(id)) {
      if (is_one_way(slab) && dot(-perpendicular(edge.along), slab.material.only_side) < 0.5F) continue;
      const Box bounds = Box{lower_of(edge.from, edge.to), upper_of(edge.from, edge.to)}.grown(tolerance);
      stretches.clear();
      for (const std::uint32_t other : near) {
        if (!boxes_meet(bounds, grid.reach(other).box)) continue;
        const Stretch stretch =
            covered(edge, sides_of(other), other < id || is_one_way(slab) != is_one_way(slabs[other]));
        if (stretch.second - stretch.first > tolerance) stretches.push_back(stretch);
      }
      add_uncovered(edge, stretches, edges);
    }
  }
  return edges;
}

/// Where several meet at a point, as between two tiles that touch at a corner, the tightest turn inwards is taken.
void link_up(std::vector<Edge>& edges) {
  constexpr float gap = 3 * tolerance;
  sort_by(edges, [](const Edge& edge) { return std::pair{edge.from.x, edge.from.y}; });
  for (std::uint32_t i = 0; i < edges.size(); ++i) {
    Edge& edge = edges[i];
    const auto first = std::ranges::lower_bound(edges, edge.to.x - gap, {}, [](const Edge& e) { return e.from.x; });
    for (auto j = static_cast<std::uint32_t>(first - edges.begin());
         j < edges.size() && edges[j].from.x <= edge.to.x + gap; ++j) {
      Edge& next = edges[j];
      if (j == i || math::abs(next.from.y - edge.to.y) > gap) continue;
      const float turn = cross(edge.along, next.along);
      if (edge.after == none || turn < cross(edge.along, edges[edge.after].along)) edge.after = j;
      if (next.before == none || turn < cross(edges[next.before].along, next.along)) next.before = i;
    }
  }
}

}  // namespace

void add_rims(std::span<const Slab> slabs, std::vector<Piece>& rims) {
  std::vector<Edge> edges = exposed_edges(slabs);
  link_up(edges);
  const auto runs_on = [&edges](std::uint32_t index) {
    if (index == none || edges[index].after == none) return false;
    const Edge &edge = edges[index], &next = edges[edge.after];
    const Material &a = edge.slab->material, &b = next.slab->material;
    return next.before == index && edge.slab->is_wanted && next.slab->is_wanted && dot(edge.along, next.along) > 0 &&
           math::abs(cross(edge.along, next.along)) < 1e-5F &&
           math::abs(cross(edge.along, next.from - edge.to)) < 1e-3F && a.friction == b.friction &&
           a.bounce == b.bounce && a.only_side == b.only_side;
  };
  for (std::uint32_t index = 0; index < edges.size(); ++index) {
    const Edge& first = edges[index];
    if (!first.slab->is_wanted || (runs_on(first.before) && edges[first.before].after == index)) continue;
    std::uint32_t end = index;
    while (runs_on(end)) end = edges[end].after;
    const Edge& last = edges[end];
    // Only the directions of the neighbours matter. Long ones stay precise far from the origin.
    const Vec2 before = first.before == none ? first.from : first.from - edges[first.before].along * 64;
    const Vec2 after = last.after == none ? last.to : last.to + edges[last.after].along * 64;
    rims.push_back({Convex::link(before, first.from, last.to, after, Convex::Form::rim), first.slab->material});
  }
}

}  // namespace orrery::detail
