#pragma once

#include <optional>
#include <span>

#include "orrery/logic/detail/navigation/frontier.hpp"

// Searches over a Floor. Their *steps* measure work for the budget, and depend on the floor and the question alone.

namespace orrery::nav {

/// A way from node to node, each in one of the eight directions from the one before.
struct Trail {
  std::vector<Int2> nodes;
  Effort effort = 0;
};

/// A cheapest way between two nodes that can be stood on, by jump points. Returns false if there is none.
bool find_trail(const Floor& floor, Int2 from, Int2 to, Trail& trail, std::uint64_t& steps);

/// The nodes that can be reached from one without going further than `radius` from `center`, in an order that depends
/// only on the floor. They last until the next call.
std::span<const Int2> flood(const Floor& floor, Int2 from, Vec2 center = {}, float radius = math::infinity);

/// The cheapest ways from everywhere to one node. It spreads from there only as far as it is asked to.
class FlowField {
 public:
  void restart(const Floor& floor, Int2 goal);

  /// How many steps an empty field takes to cover a node, or to find that it never will. None if that is over `limit`.
  std::optional<std::uint32_t> spread_to(const Floor& floor, Int2 node, std::uint64_t limit = UINT64_MAX);
  /// For a node that it has spread to. None if there is no way.
  std::optional<Effort> effort_from(Int2 node) const;
  /// The next direction from a node that has a way and is not the goal. Of equal ones, it keeps to `preferred`.
  std::uint32_t direction_from(const Floor& floor, Int2 node, std::uint32_t preferred = 0) const;
  bool trail_from(const Floor& floor, Int2 node, Trail& trail, std::uint64_t& steps) const;

 private:
  Frontier frontier_;
};

}  // namespace orrery::nav
