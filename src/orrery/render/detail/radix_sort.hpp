#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace orrery::detail {

/// A stable sort by an unsigned key, in linear time. It looks only at the bits in which keys differ, and allocates
/// nothing once it has grown.
template <class T>
class RadixSort {
 public:
  template <class Key>
  void operator()(std::span<T> items, Key key) {
    if (std::ranges::is_sorted(items, {}, key)) return;
    std::uint64_t differing = 0;
    for (const T& item : items) differing |= key(item) ^ key(items[0]);

    // No more buckets than items, nor than stay in the cache.
    const int digit_bits = std::clamp(static_cast<int>(std::bit_width(items.size())) - 1, 6, 14);
    if (spare_.size() < items.size()) spare_.resize(items.size());
    std::span<T> from = items, to = std::span{spare_}.first(items.size());
    while (differing != 0) {
      const int shift = std::countr_zero(differing);
      const std::uint64_t mask = differing >> shift & ((std::uint64_t{1} << digit_bits) - 1);
      differing &= ~(mask << shift);
      starts_.assign(mask + 1, 0);
      for (const T& item : from) ++starts_[key(item) >> shift & mask];
      std::exclusive_scan(starts_.begin(), starts_.end(), starts_.begin(), 0U);
      for (const T& item : from) to[starts_[key(item) >> shift & mask]++] = item;
      std::swap(from, to);
    }
    if (from.data() != items.data()) std::ranges::copy(from, items.begin());
  }

 private:
  std::vector<T> spare_;
  std::vector<std::uint32_t> starts_;
};

}  // namespace orrery::detail
