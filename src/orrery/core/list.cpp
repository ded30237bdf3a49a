#include "orrery/core/list.hpp"

#include <algorithm>

#include "orrery/core/detail/pool.hpp"

namespace orrery::detail {

void RawList::reserve(std::size_t count, std::size_t item_size) {
  if (count <= capacity) return;
  const std::size_t most = INT32_MAX / item_size;
  require(count <= most, "a List or Text cannot hold more than 2 GiB");
  const std::size_t wanted = std::clamp(std::size_t{capacity} * 2, count, most);
  void* grown = pool_allocate(wanted * item_size);
  if (items) {
    std::memcpy(grown, items, size * item_size);
    release(item_size);
  }
  items = grown;
  capacity = static_cast<std::uint32_t>(wanted);
}

void RawList::release(std::size_t item_size) noexcept { pool_free(items, capacity * item_size); }

}  // namespace orrery::detail
