#include "orrery/core/detail/pool.hpp"

#include <memory_resource>

namespace orrery::detail {
namespace {

/// Never destroyed, so that lists work in the destructors of other statics.
std::pmr::memory_resource& pool() {
#ifdef ORRERY_NO_POOL
  return *std::pmr::new_delete_resource();  // Reuse would hide faults from the sanitizer.
#else
  static auto* const instance = new std::pmr::synchronized_pool_resource{{.largest_required_pool_block = 1 << 20}};
  return *instance;
#endif
}

}  // namespace

void* pool_allocate(std::size_t size) { return pool().allocate(size, pool_alignment); }
void pool_free(void* memory, std::size_t size) noexcept { pool().deallocate(memory, size, pool_alignment); }

}  // namespace orrery::detail
