#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <vector>

namespace orrery::detail {

/// A stable sort by an unsigned key, in linear time, which looks only at the bits in which keys differ. It allocates
/// nothing once `spare` has grown. Returns false if the items were in order.
template <class T, class Key>
bool radix_sort(std::vector<T>& items, std::vector<T>& spare, Key key) {
  if (std::ranges::is_sorted(items, {}, key)) return false;
  std::uint64_t differing = 0;
  for (const T& item : items) differing |= key(item) ^ key(items[0]);

  constexpr std::uint64_t digit_mask = (1 << 11) - 1;
  spare.resize(items.size());
  while (differing != 0) {
    const int shift = std::countr_zero(differing);
    differing &= ~(digit_mask << shift);
    std::array<std::uint32_t, digit_mask + 1> starts{};
    for (const T& item : items) ++starts[key(item) >> shift & digit_mask];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const T& item : items) spare[starts[key(item) >> shift & digit_mask]++] = item;
    items.swap(spare);
  }
  return true;
}

}  // namespace orrery::detail
