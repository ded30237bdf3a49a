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
  /// Sorts the first `count` items, and spoils the rest.
  template <class Key>
  void operator()(std::vector<T>& items, std::size_t count, Key key) {
    if (std::ranges::is_sorted(std::span{items}.first(count), {}, key)) return;
    std::uint64_t differing = 0;
    for (const T& item : std::span{items}.first(count)) differing |= key(item) ^ key(items[0]);

    // With about as many buckets as items, one pass orders entity indexes.
    const int digit_bits = std::clamp(static_cast<int>(std::bit_width(count)), 6, 20);
    spare_.resize(items.size());
    while (differing != 0) {
      const int shift = std::countr_zero(differing);
      const std::uint64_t mask = differing >> shift & ((std::uint64_t{1} << digit_bits) - 1);
      differing &= ~(mask << shift);
      const std::span from = std::span{items}.first(count);
      starts_.assign(mask + 1, 0);
      for (const T& item : from) ++starts_[key(item) >> shift & mask];
      std::exclusive_scan(starts_.begin(), starts_.end(), starts_.begin(), 0U);
      for (const T& item : from) spare_[starts_[key(item) >> shift & mask]++] = item;
      items.swap(spare_);
    }
  }

 private:
  std::vector<T> spare_;
  std::vector<std::uint32_t> starts_;
};

}  // namespace orrery::detail
