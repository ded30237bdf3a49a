#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "orrery/core/geometry.hpp"

namespace orrery::nav {

/// Of ground, in sixteenths of the plain one; 0 where a traveller cannot stand.
using Cost = std::uint16_t;
inline constexpr Cost plain_cost = 16, highest_cost = 255 * plain_cost;

/// Of a way: the sum over its steps of their weight times the costs at both ends.
using Effort = std::uint64_t;

/// The four straight ones, then the diagonals: number 4 + k lies between k and k + 1.
inline constexpr std::array<Int2, 8> directions{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

/// A search numbers nodes in 24 bits.
inline constexpr std::int64_t most_nodes = 1 << 24;

/// The places, or *nodes*, that a search tries for a traveller's middle.
struct Lattice {
  Vec2 origin, spacing;
  Int2 size;

  IntBox nodes() const { return {{}, size}; }
  std::size_t count() const { return static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y); }
  std::uint32_t index_of(Int2 node) const { return static_cast<std::uint32_t>(node.y * size.x + node.x); }
  Vec2 point_of(Int2 node) const { return origin + to_vec2(node) * spacing; }
  /// The nearest. Beyond the lattice that is one on its edge.
  Int2 node_at(Vec2 point) const {
    const Vec2 at = (point - origin) / spacing + Vec2{0.5F, 0.5F};
    const Vec2 within = lower_of(upper_of({}, at), to_vec2(size - Int2{1, 1}));  // NaN gives 0.
    return {static_cast<std::int32_t>(within.x), static_cast<std::int32_t>(within.y)};
  }
};

/// Where one kind of traveller can stand and step. A diagonal step cuts no corner. Nothing stands on the edge.
class Floor {
 public:
  struct Spot {
    Cost cost = 0;
    std::uint8_t moves = 0;  ///< A bit for each direction in which it can be left.
    bool is_rough = false;   ///< It has a neighbour of another cost.
  };

  /// `cheapest` and `dearest` bound the costs that it will be given.
  Floor(const Lattice& nodes, Cost cheapest, Cost dearest);

  /// Returns whether that changed it. Call `link` for what has changed before anything else.
  bool set_cost(Int2 node, Cost cost);
  void link(IntBox changed);

  const Spot& spot(std::uint32_t index) const { return spots_[index]; }
  Cost cost(Int2 node) const { return spots_[lattice.index_of(node)].cost; }
  /// Whether it can stand there at no more than that cost, which is not below the cheapest.
  bool allows(Int2 node, Cost dearest = highest_cost) const {
    const std::uint32_t index = lattice.index_of(node);
    return (cheap_[index / 64] >> index % 64 & 1) != 0 || (spots_[index].cost != 0 && spots_[index].cost <= dearest);
  }
  Cost cheapest() const { return cheapest_; }
  bool has_costs() const { return !turns_.empty(); }

  /// From a node's index to its neighbour's.
  std::uint32_t stride(std::uint32_t direction) const { return strides_[direction]; }
  Effort weight(std::uint32_t direction) const { return weights_[direction]; }
  Effort effort_of_step(std::uint32_t index, std::uint32_t direction) const {
    return weight(direction) * (spots_[index].cost + spots_[index + stride(direction)].cost);
  }
  /// No way between the two takes less.
  Effort least_effort(Int2 from, Int2 to) const;
  float in_pixels(Effort effort) const;

  /// How many straight steps it is to the first node that is blocked, rough, or just past a corner.
  std::int32_t steps_to_stop(Int2 node, std::uint32_t direction) const;
  /// The directions in which a cheapest way that came to a node in direction `arrival` may need to go on.
  std::uint8_t turns(std::uint32_t index, std::uint32_t arrival) const;

  /// Whether the traveller can go straight from one to the other, over no ground that costs more than `dearest`.
  bool is_clear(Int2 from, Int2 to, Cost dearest = highest_cost) const;

  const Lattice lattice;

 private:
  std::size_t stop_bit(Int2 node, std::uint32_t direction) const;
  bool is_past_corner(std::uint32_t index, std::uint32_t direction, std::uint32_t side) const;
  std::uint8_t rough_turns(std::uint32_t index, std::uint32_t arrival) const;

  Cost cheapest_;
  std::array<std::uint32_t, 8> strides_{};
  std::array<Effort, 8> weights_{};
  std::vector<Spot> spots_;
  /// A bit for each node of the cheapest cost. Unlike the spots, a large level's stay in the processor's cache.
  std::vector<std::uint64_t> cheap_;
  /// For each straight direction, a bit for each node at which a run must stop, in rows or columns to suit it.
  std::array<std::vector<std::uint64_t>, 4> stops_;
  std::vector<std::array<std::uint8_t, 8>> turns_;  ///< Of rough nodes.
};

}  // namespace orrery::nav
