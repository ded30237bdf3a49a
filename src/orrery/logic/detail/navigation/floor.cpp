#include "orrery/logic/detail/navigation/floor.hpp"

#include <bit>
#include <utility>

#include "orrery/scene/grid.hpp"

namespace orrery::nav {
namespace {

/// The weight of the shortest step. A diagonal's is then 577, which is right to six digits.
constexpr float unit_weight = 408;

constexpr std::uint8_t bit(std::uint32_t direction) { return static_cast<std::uint8_t>(1U << direction); }
constexpr std::uint32_t opposite(std::uint32_t direction) { return direction ^ 2; }

/// 8 for what is no single step.
constexpr std::uint32_t direction_of(Int2 step) {
  constexpr std::array<std::uint8_t, 9> by_place{6, 3, 7, 2, 8, 0, 5, 1, 4};
  if (math::abs(step.x) > 1 || math::abs(step.y) > 1) return 8;
  const std::int32_t place = step.y * 3 + step.x + 4;
  return by_place[static_cast<std::size_t>(place)];
}

void set_bit(std::vector<std::uint64_t>& bits, std::size_t place, bool is_set) {
  std::uint64_t& word = bits[place / 64];
  word = (word & ~(std::uint64_t{1} << place % 64)) | std::uint64_t{is_set} << place % 64;
}

}  // namespace

Floor::Floor(const Lattice& nodes, Cost cheapest, Cost dearest)
    : lattice(nodes),
      cheapest_(cheapest),
      spots_(nodes.count()),
      cheap_(nodes.count() / 64 + 1),
      turns_(cheapest == dearest ? 0 : nodes.count()) {
  const Vec2 step = lattice.spacing / math::min(lattice.spacing.x, lattice.spacing.y);
  for (std::uint32_t way = 0; way < 8; ++way) {
    strides_[way] = lattice.index_of(directions[way]);
    weights_[way] = static_cast<Effort>(math::to_int(length(to_vec2(directions[way]) * step) * unit_weight + 0.5F));
  }
  for (std::vector<std::uint64_t>& bits : stops_) bits.assign(spots_.size() / 64 + 1, UINT64_MAX);
}

bool Floor::set_cost(Int2 node, Cost cost) {
  const std::uint32_t index = lattice.index_of(node);
  set_bit(cheap_, index, cost == cheapest_);
  return std::exchange(spots_[index].cost, cost) != cost;
}

void Floor::link(IntBox changed) {
  constexpr Int2 one{1, 1};
  const IntBox nodes = IntBox{changed.min - one, changed.max + one}.intersection({one, lattice.size - one});
  each_cell(nodes, [this](Int2 node) {
    const std::uint32_t index = lattice.index_of(node);
    Spot& here = spots_[index] = {spots_[index].cost};
    for (std::uint32_t way = 0; here.cost != 0 && way < 8; ++way) {
      const Cost there = spots_[index + stride(way)].cost;
      const std::uint8_t flanks = way < 4 ? 0 : bit(way - 4) | bit((way + 1) % 4);
      if (there != 0 && (here.moves & flanks) == flanks) here.moves |= bit(way);
      here.is_rough = here.is_rough || (there != 0 && there != here.cost);
    }
  });
  each_cell(nodes, [this](Int2 node) {
    const std::uint32_t index = lattice.index_of(node);
    const Spot& here = spots_[index];
    for (std::uint32_t way = 0; way < 4; ++way) {
      const bool stops = here.cost == 0 || here.is_rough || is_past_corner(index, way, (way + 1) % 4) ||
                         is_past_corner(index, way, (way + 3) % 4);
      set_bit(stops_[way], stop_bit(node, way), stops);
    }
    for (std::uint32_t way = 0; here.is_rough && way < 8; ++way) turns_[index][way] = rough_turns(index, way);
  });
}

std::size_t Floor::stop_bit(Int2 node, std::uint32_t direction) const {
  return direction % 2 == 0 ? lattice.index_of(node) : static_cast<std::uint32_t>(node.x * lattice.size.y + node.y);
}

bool Floor::is_past_corner(std::uint32_t index, std::uint32_t direction, std::uint32_t side) const {
  return (spots_[index].moves & bit(side)) != 0 && spots_[index + stride(side) - stride(direction)].cost == 0;
}

/// A turn is needless if the node before has a cheaper way to the same neighbour in one or two steps; or, for a
/// diagonal turn, an equal one that ends with a straight step.
std::uint8_t Floor::rough_turns(std::uint32_t index, std::uint32_t arrival) const {
  const std::uint32_t back = opposite(arrival), before = index + stride(back);
  if ((spots_[index].moves & bit(back)) == 0) return 0;
  const Effort coming = effort_of_step(before, arrival);
  auto needed = static_cast<std::uint8_t>(spots_[index].moves & ~bit(back));
  for (std::uint32_t via = 0; via < 8; ++via) {
    const std::uint32_t first = direction_of(directions[via] - directions[back]), middle = index + stride(via);
    if (via != back && (first == 8 || (spots_[before].moves & bit(first)) == 0)) continue;
    const Effort so_far = via == back ? 0 : effort_of_step(before, first);
    for (std::uint32_t turn = 0; turn < 8; ++turn) {
      const std::uint32_t last = direction_of(directions[turn] - directions[via]);
      if ((needed & bit(turn)) == 0 || last == 8 || (spots_[middle].moves & bit(last)) == 0) continue;
      const Effort around = so_far + effort_of_step(middle, last), through = coming + effort_of_step(index, turn);
      if (around < through || (around == through && last < 4 && turn >= 4)) needed ^= bit(turn);
    }
  }
  return needed;
}

std::uint8_t Floor::turns(std::uint32_t index, std::uint32_t arrival) const {
  if (spots_[index].is_rough) return turns_[index][arrival];
  std::uint8_t needed = bit(arrival);
  if (arrival >= 4) {
    needed |= bit(arrival - 4) | bit((arrival + 1) % 4);
  } else {
    const std::uint32_t right = (arrival + 1) % 4, left = (arrival + 3) % 4;
    if (is_past_corner(index, arrival, right)) needed |= bit(right) | bit(4 + arrival);
    if (is_past_corner(index, arrival, left)) needed |= bit(left) | bit(4 + left);
  }
  return needed & spots_[index].moves;
}

std::int32_t Floor::steps_to_stop(Int2 node, std::uint32_t direction) const {
  const std::uint64_t* words = stops_[direction].data();
  const std::size_t start = stop_bit(node, direction);
  if (direction < 2) {
    std::size_t word = (start + 1) / 64;
    std::uint64_t bits = words[word] & UINT64_MAX << (start + 1) % 64;
    while (bits == 0) bits = words[++word];
    return static_cast<std::int32_t>(word * 64 - start) + std::countr_zero(bits);
  }
  std::size_t word = (start - 1) / 64;
  std::uint64_t bits = words[word] & UINT64_MAX >> (63 - (start - 1) % 64);
  while (bits == 0) bits = words[--word];
  return static_cast<std::int32_t>(start - word * 64 - 63) + std::countl_zero(bits);
}

Effort Floor::least_effort(Int2 from, Int2 to) const {
  const auto across = static_cast<Effort>(math::abs(to.x - from.x));
  const auto down = static_cast<Effort>(math::abs(to.y - from.y));
  const Effort both = math::min(across, down);
  return (both * weight(4) + (across - both) * weight(0) + (down - both) * weight(1)) * 2 * cheapest_;
}

float Floor::in_pixels(Effort effort) const {
  return static_cast<float>(effort) / (unit_weight * 2 * plain_cost) * math::min(lattice.spacing.x, lattice.spacing.y);
}

bool Floor::is_clear(Int2 from, Int2 to, Cost dearest) const {
  if (to.y < from.y) std::swap(from, to);
  const Int2 span = to - from;
  const auto is_open = [&](std::int32_t y, std::int32_t first, std::int32_t last) {
    for (std::int32_t x = first; x <= last; ++x) {
      if (!allows({x, y}, dearest)) return false;
    }
    return true;
  };
  if (span.y == 0) return is_open(from.y, math::min(from.x, to.x), math::max(from.x, to.x));

  // Between two rows, it needs the corners of each square that it passes through.
  const std::int32_t across = math::abs(span.x);
  for (std::int32_t row = 0; row < span.y; ++row) {
    const std::int32_t near = across * row / span.y, far = (across * (row + 1) + span.y - 1) / span.y;
    const std::int32_t first = span.x < 0 ? from.x - far : from.x + near, last = first + far - near;
    if (!is_open(from.y + row, first, last) || !is_open(from.y + row + 1, first, last)) return false;
  }
  return true;
}

}  // namespace orrery::nav
