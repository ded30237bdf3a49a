#include "orrery/core/sort.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <numeric>

#include "orrery/core/random.hpp"

namespace orrery::test {
namespace {

TEST(Sort, KeepsTheOrderOfEqualItems) {
  EXPECT_TRUE(rc::check([](const std::vector<std::uint8_t>& keys) {
    using Item = std::pair<int, std::string>;
    std::vector<Item> items;
    items.reserve(keys.size());
    for (const std::uint8_t key : keys)
      items.emplace_back(key % 5, concat("the item that came in place ", items.size()));
    const std::multimap<int, std::string> in_order{items.begin(), items.end()};
    const std::vector<Item> wanted{in_order.begin(), in_order.end()};
    sort_by(items, [](const Item& item) { return item.first; });
    RC_ASSERT(items == wanted);
  }));
}

TEST(Sort, TakesListsArraysSpansAndItemsThatOnlyMove) {
  List<int> list{3, 1, 2};
  sort_with(list, std::greater{});
  EXPECT_EQ(list, (List<int>{3, 2, 1}));
  std::array numbers{4, 3, 2, 1};
  sort_with(std::span{numbers}.first(3), std::less{});
  EXPECT_EQ(numbers, (std::array{2, 3, 4, 1}));
  std::vector<std::unique_ptr<int>> boxes(50);
  for (int i = 0; i < 50; ++i) boxes[i] = std::make_unique<int>(49 - i);
  sort_by(boxes, [](const auto& box) { return *box; });
  for (int i = 0; i < 50; ++i) EXPECT_EQ(*boxes[i], i);
}

TEST(Sort, LosesNothingToAComparisonThatContradictsItselfOrSorts) {
  std::vector<int> all(500);
  std::iota(all.begin(), all.end(), 0);
  std::vector<int> items = all;
  Random random;
  sort_with(items, [&](int, int) {
    std::vector<int> inner{all.rbegin(), all.rbegin() + 30};
    sort_with(inner, std::less{});
    return random.chance(0.5F);
  });
  EXPECT_NE(items, all);
  EXPECT_TRUE(std::ranges::is_permutation(items, all));
}

}  // namespace
}  // namespace orrery::test
