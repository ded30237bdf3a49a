#include "orrery/render/detail/quad_order.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "orrery/core/hash.hpp"

namespace orrery::detail {
namespace {

TEST(QuadOrder, IsAStableSortByLayerDepthAndEntityWhateverItSortedBefore) {
  QuadOrder order;
  EXPECT_TRUE(rc::check([&] {
    const auto seed = *rc::gen::arbitrary<std::uint64_t>();
    const std::uint64_t layers = *rc::gen::element(1, 4, 65536), entities = *rc::gen::element(1, 64, 3000, 300'000);
    const auto depth_bits = *rc::gen::element(0U, 3U, 0x80000001U, UINT32_MAX);
    std::vector<QuadKey> keys(*rc::gen::element(0, 1, 2, 50, 2000));
    for (std::size_t index = 0; index < keys.size(); ++index) {
      const std::uint64_t bits = mix(seed, index);
      keys[index] = {.layer = static_cast<std::int16_t>(bits % layers - 2),
                     .texture = static_cast<std::uint16_t>(bits >> 16),
                     .depth = static_cast<std::uint32_t>(bits >> 32) & depth_bits,
                     .entity = static_cast<std::uint32_t>(mix(bits) % entities)};
    }
    std::vector<std::uint32_t> expected(keys.size()), got;
    std::iota(expected.begin(), expected.end(), 0);
    std::ranges::sort(expected, {}, [&](std::uint32_t quad) {
      return std::tuple{keys[quad].layer, keys[quad].depth, keys[quad].entity, quad};
    });

    order.sort(keys);
    for (const auto [layer, first, end] : order.layers()) {
      RC_ASSERT(first == got.size());
      for (const QuadOrder::Item item : order.items().subspan(first, end - first)) {
        RC_ASSERT(keys[item.quad].layer == layer);
        got.push_back(item.quad);
      }
    }
    RC_ASSERT(got == expected);
  }));
}

}  // namespace
}  // namespace orrery::detail
