#include <bit>

#include "orrery/logic/detail/navigation/searches.hpp"

namespace orrery::nav {
namespace {

constexpr Int2 times(Int2 step, std::int32_t count) { return {step.x * count, step.y * count}; }

/// A* that puts on its heap only the nodes at which a cheapest way may have to turn: those just past a corner, and
/// those beside ground of another cost. Between two of them, a way goes diagonally first and then straight.
class JumpSearch {
 public:
  JumpSearch(const Floor& floor, Frontier& frontier, Int2 goal) : floor_(floor), frontier_(frontier), goal_(goal) {}

  /// The number of the goal's visit, or none.
  std::uint32_t run(Int2 start) {
    frontier_.restart(floor_.lattice);
    offer(start, 0, 0);
    while ((parent_ = frontier_.settle()) != Frontier::none) {
      const Frontier::Visit visit = frontier_[parent_];
      if (visit.node == goal_) break;
      const std::uint32_t index = floor_.lattice.index_of(visit.node);
      std::uint32_t turns = parent_ == 0 ? floor_.spot(index).moves : floor_.turns(index, visit.arrival);
      for (; turns != 0; turns &= turns - 1) {
        const auto way = static_cast<std::uint32_t>(std::countr_zero(turns));
        way < 4 ? run_straight(visit.node, index, visit.effort, way)
                : run_diagonally(visit.node, index, visit.effort, way);
      }
    }
    return parent_;
  }

  std::uint64_t steps() const { return 2 * std::uint64_t{frontier_.settled()} + runs_ / 8; }

 private:
  void offer(Int2 node, Effort effort, std::uint32_t arrival) {
    frontier_.offer({.effort = effort, .node = node, .parent = parent_, .arrival = arrival},
                    [&] { return floor_.least_effort(node, goal_); });
  }

  void run_straight(Int2 node, std::uint32_t index, Effort effort, std::uint32_t way) {
    ++runs_;
    const Int2 step = directions[way], to_goal = goal_ - node;
    std::int32_t count = floor_.steps_to_stop(node, way);
    if ((way % 2 == 0 ? to_goal.y : to_goal.x) == 0) {
      const std::int32_t ahead = to_goal.x * step.x + to_goal.y * step.y;
      if (ahead > 0 && ahead < count) count = ahead;
    }
    const Cost there = floor_.spot(index + floor_.stride(way) * static_cast<std::uint32_t>(count)).cost;
    if (there == 0) return;
    // Only a run of one step can cross from one cost to another.
    const Effort each = floor_.weight(way) * (floor_.spot(index).cost + there);
    offer(node + times(step, count), effort + each * static_cast<Effort>(count), way);
  }

  void run_diagonally(Int2 node, std::uint32_t index, Effort effort, std::uint32_t way) {
    while ((floor_.spot(index).moves >> way & 1) != 0) {
      effort += floor_.effort_of_step(index, way);
      index += floor_.stride(way);
      node = node + directions[way];
      if (node == goal_ || floor_.spot(index).is_rough) return offer(node, effort, way);
      run_straight(node, index, effort, way - 4);
      run_straight(node, index, effort, (way + 1) % 4);
    }
  }

  const Floor& floor_;
  Frontier& frontier_;
  Int2 goal_;
  std::uint32_t parent_ = Frontier::none;
  std::uint64_t runs_ = 0;
};

}  // namespace

bool find_trail(const Floor& floor, Int2 from, Int2 to, Trail& trail, std::uint64_t& steps) {
  thread_local Frontier frontier;
  JumpSearch search{floor, frontier, to};
  const std::uint32_t last = search.run(from);
  steps += search.steps();
  if (last == Frontier::none) return false;

  trail.effort = frontier[last].effort;
  trail.nodes.assign(1, to);
  for (std::uint32_t number = frontier[last].parent; number != Frontier::none; number = frontier[number].parent) {
    const Int2 before = frontier[number].node, span = trail.nodes.back() - before;
    const std::int32_t across = math::abs(span.x), down = math::abs(span.y), diagonals = math::min(across, down);
    if (diagonals != 0 && across != down) {
      trail.nodes.push_back(before + times({math::sign(span.x), math::sign(span.y)}, diagonals));
    }
    trail.nodes.push_back(before);
  }
  std::ranges::reverse(trail.nodes);
  return true;
}

}  // namespace orrery::nav
