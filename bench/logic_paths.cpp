// Paths through a dungeon, against textbook A*. A size is the number of tiles.

#include <algorithm>
#include <cmath>

#include "harness.hpp"
#include "orrery/logic/paths.hpp"
#include "orrery/scene/grid.hpp"
#include "rooms.hpp"

namespace orrery::bench {
namespace {

/// With a binary heap, the octile estimate, ties broken towards the goal, and arrays that need no clearing.
class TextbookSearch {
 public:
  explicit TextbookSearch(const Rooms& rooms) : rooms_(rooms), nodes_(rooms.costs.size()) {}

  /// The cost in pixels.
  double run(Int2 from, Int2 to) {
    const std::int32_t side = rooms_.side, goal = to.y * side + to.x;
    const std::uint8_t* costs = rooms_.costs.data();
    const auto push = [&](Int2 cell, std::uint32_t cost, std::int32_t parent) {
      const std::int32_t index = cell.y * side + cell.x;
      Node& node = nodes_[index];
      if (node.search == search_ && node.cost <= cost) return;
      node = {search_, cost, parent};
      const std::uint32_t across = std::abs(cell.x - to.x), down = std::abs(cell.y - to.y);
      const std::uint32_t estimate =
          2 * (straight * std::max(across, down) + (diagonal - straight) * std::min(across, down));
      open_.push_back({std::uint64_t{cost + estimate} << 32 | ~cost, cell});
      std::ranges::push_heap(open_, std::greater{}, &Open::key);
    };
    ++search_;
    open_.clear();
    push(from, 0, -1);
    while (!open_.empty() && open_.front().cell != to) {
      std::ranges::pop_heap(open_, std::greater{}, &Open::key);
      const Open best = open_.back();
      open_.pop_back();
      const std::int32_t index = best.cell.y * side + best.cell.x;
      const std::uint32_t cost = nodes_[index].cost;
      if (cost != ~static_cast<std::uint32_t>(best.key)) continue;
      for (const Int2 step : steps) {
        const std::uint8_t there = costs[index + step.y * side + step.x];
        if (there == 0 || costs[index + step.x] == 0 || costs[index + step.y * side] == 0) continue;
        push(best.cell + step, cost + (step.x != 0 && step.y != 0 ? diagonal : straight) * (costs[index] + there),
             index);
      }
    }
    expect_same(!open_.empty(), "whether there is a path");
    path_.clear();
    for (std::int32_t index = goal; index >= 0; index = nodes_[index].parent) path_.push_back(index);
    return nodes_[goal].cost * 8.0 / straight;
  }

 private:
  static constexpr std::uint32_t straight = 408, diagonal = 577;
  static constexpr Int2 steps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

  struct Node {
    std::uint32_t search = 0, cost = 0;
    std::int32_t parent = 0;
  };
  struct Open {
    std::uint64_t key;
    Int2 cell;
  };

  const Rooms& rooms_;
  std::vector<Node> nodes_;
  std::vector<Open> open_;
  std::vector<std::int32_t> path_;
  std::uint32_t search_ = 0;
};

template <bool has_mud>
Timing paths(std::size_t tiles) {
  const Rooms rooms{static_cast<std::int32_t>(std::sqrt(tiles)), has_mud};
  Game game{"paths"};
  rooms.set_up(game);
  const World world = game.start();

  // The largest dungeon has fewer, since the baseline would take minutes.
  std::vector<std::pair<Int2, Int2>> trips(rooms.side > 512 ? 100 : 1000);
  Random random = Random::seeded(2, "trips");
  for (auto& trip : trips) trip = {rooms.free_cell(random), rooms.free_cell(random)};
  std::vector<double> ours(trips.size()), theirs(trips.size());
  TextbookSearch textbook{rooms};
  const PathOptions options{.traveller = {.size = {12, 12}}};
  const Timing timing = race(
      static_cast<double>(trips.size()),
      [&](Stopwatch& watch) {
        watch.time([&] {
          for (std::size_t i = 0; i < trips.size(); ++i) {
            ours[i] = find_path(world, Rooms::middle(trips[i].first), Rooms::middle(trips[i].second), options).cost;
          }
        });
      },
      [&](Stopwatch& watch) {
        watch.time([&] {
          for (std::size_t i = 0; i < trips.size(); ++i) theirs[i] = textbook.run(trips[i].first, trips[i].second);
        });
      });
  expect_same(std::ranges::equal(ours, theirs, [](double a, double b) { return std::abs(a - b) <= b * 1e-6; }),
              "the lengths of the paths");
  return timing;
}

const bool added = add({"logic.paths", 5, "us/path", {512 * 512}, paths<false>}) &&
                   add({"logic.paths.costs", 5, "us/path", {512 * 512}, paths<true>});

}  // namespace
}  // namespace orrery::bench
