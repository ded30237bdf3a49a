#include <bit>
#include <utility>

#include "orrery/logic/detail/navigation/searches.hpp"

namespace orrery::nav {

std::span<const Int2> flood(const Floor& floor, Int2 from, Vec2 center, float radius) {
  const Lattice& lattice = floor.lattice;
  thread_local std::vector<Int2> reached;
  thread_local std::vector<bool> is_reached;
  if (is_reached.size() < lattice.count()) is_reached.resize(lattice.count());
  reached.assign(1, from);
  is_reached[lattice.index_of(from)] = true;
  // Diagonal steps cut no corners, so they lead nowhere new.
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (std::uint32_t way = 0; way < 4; ++way) {
      const Int2 node = reached[next] + directions[way];
      const std::uint32_t index = lattice.index_of(node);
      if (is_reached[index] || floor.spot(index).cost == 0) continue;
      if (length_squared(lattice.point_of(node) - center) > radius * radius) continue;
      is_reached[index] = true;
      reached.push_back(node);
    }
  }
  for (const Int2 node : reached) is_reached[lattice.index_of(node)] = false;
  return reached;
}

void FlowField::restart(const Floor& floor, Int2 goal) {
  frontier_.restart(floor.lattice);
  frontier_.offer({.node = goal}, [] { return Effort{}; });
}

std::optional<std::uint32_t> FlowField::spread_to(const Floor& floor, Int2 node, std::uint64_t limit) {
  const Frontier::Visit* known = frontier_.find(node);
  std::uint32_t steps = known ? known->rank : 0;
  // It goes one past the limit, to tell a field that ends just there from one that goes on.
  while (steps == 0 && frontier_.settled() <= limit) {
    const std::uint32_t number = frontier_.settle();
    if (number == Frontier::none) return frontier_.settled();
    const Frontier::Visit visit = frontier_[number];
    const std::uint32_t index = floor.lattice.index_of(visit.node);
    for (std::uint32_t moves = floor.spot(index).moves; moves != 0; moves &= moves - 1) {
      const auto way = static_cast<std::uint32_t>(std::countr_zero(moves));
      frontier_.offer({.effort = visit.effort + floor.effort_of_step(index, way), .node = visit.node + directions[way]},
                      [] { return Effort{}; });
    }
    if (visit.node == node) steps = visit.rank;
  }
  return steps != 0 && steps <= limit ? std::optional{steps} : std::nullopt;
}

std::optional<Effort> FlowField::effort_from(Int2 node) const {
  const Frontier::Visit* visit = frontier_.find(node);
  return visit ? std::optional{visit->effort} : std::nullopt;
}

std::uint32_t FlowField::direction_from(const Floor& floor, Int2 node, std::uint32_t preferred) const {
  const std::uint32_t index = floor.lattice.index_of(node);
  const Effort effort = frontier_.find(node)->effort;
  // A neighbour that passes was settled before this node, so how far the field has spread since changes nothing.
  const auto leads_on = [&](std::uint32_t way) {
    if ((floor.spot(index).moves >> way & 1) == 0) return false;
    const Frontier::Visit* next = frontier_.find(node + directions[way]);
    return next && next->effort + floor.effort_of_step(index, way) == effort;
  };
  if (leads_on(preferred)) return preferred;
  std::uint32_t way = 7;
  while (way > 0 && !leads_on(way)) --way;
  return way;
}

bool FlowField::trail_from(const Floor& floor, Int2 node, Trail& trail, std::uint64_t& steps) const {
  const std::optional<Effort> effort = effort_from(node);
  if (!effort) return false;
  trail.effort = *effort;
  trail.nodes.clear();
  std::uint64_t walked = 0;
  for (std::uint32_t way = 0; node != frontier_[0].node; node = node + directions[way], ++walked) {
    const std::uint32_t before = std::exchange(way, direction_from(floor, node, way));
    if (walked == 0 || way != before || floor.spot(floor.lattice.index_of(node)).is_rough) trail.nodes.push_back(node);
  }
  trail.nodes.push_back(node);
  steps += walked / 2;
  return true;
}

}  // namespace orrery::nav
