#pragma once

#include <atomic>
#include <cstdint>

namespace orrery::detail {

template <class Family>
std::uint32_t next_index() {
  static constinit std::atomic<std::uint32_t> last{0};
  return ++last;
}

/// Numbers the types of a family from 1 as the program starts, for use as array indexes. The numbers differ between
/// builds, so they must never decide an order or reach the state.
template <class Family, class T>
inline const std::uint32_t type_index = next_index<Family>();

}  // namespace orrery::detail
