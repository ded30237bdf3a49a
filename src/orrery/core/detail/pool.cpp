#include "orrery/core/detail/pool.hpp"

#include <array>
#include <cstdint>
#include <memory_resource>
#include <new>
#include <utility>

namespace orrery::detail {
namespace {

#ifdef ORRERY_NO_POOL
// Reuse would hide faults from the sanitizer.
constexpr std::size_t size_classes = 0;
std::pmr::memory_resource& pool() { return *std::pmr::new_delete_resource(); }
#else
constexpr std::size_t size_classes = 32;
/// Never destroyed, so that lists work in the destructors of other statics.
std::pmr::memory_resource& pool() {
  static auto* const instance = new std::pmr::synchronized_pool_resource{{.largest_required_pool_block = 1 << 20}};
  return *instance;
}
#endif

/// The pool takes a lock on each call, so each thread keeps the small blocks that it frees, by size.
struct Shelf {
  static constexpr std::uint32_t most_blocks = 1 << 14;

  struct Block {
    Block* next;
  };
  Block* first = nullptr;
  std::uint32_t room = 0;  ///< 0 too before the thread's first block from the pool, and once it is ending.
};
constinit thread_local std::array<Shelf, size_classes + 1> shelves;

std::size_t class_of(std::size_t size) { return (size - 1) / pool_alignment; }
std::size_t rounded(std::size_t size) {
  return class_of(size) < size_classes ? (class_of(size) + 1) * pool_alignment : size;
}

struct ShelfKeeper {
  ShelfKeeper() { shelves.fill({nullptr, Shelf::most_blocks}); }
  ShelfKeeper(const ShelfKeeper&) = delete;
  ~ShelfKeeper() {
    for (std::size_t i = 0; i < shelves.size(); ++i) {
      for (Shelf::Block* next = std::exchange(shelves[i], {}).first; next != nullptr;)
        pool().deallocate(std::exchange(next, next->next), (i + 1) * pool_alignment, pool_alignment);
    }
  }
};

[[gnu::noinline]] void* take_from_pool(std::size_t size) {
  thread_local const ShelfKeeper keeper;
  return pool().allocate(rounded(size), pool_alignment);
}

}  // namespace

void* pool_allocate(std::size_t size) {
  if (class_of(size) >= size_classes || !shelves[class_of(size)].first) return take_from_pool(size);
  Shelf& shelf = shelves[class_of(size)];
  ++shelf.room;
  __builtin_prefetch(shelf.first->next);
  return std::exchange(shelf.first, shelf.first->next);
}

void pool_free(void* memory, std::size_t size) noexcept {
  if (class_of(size) >= size_classes || shelves[class_of(size)].room == 0)
    return pool().deallocate(memory, rounded(size), pool_alignment);
  Shelf& shelf = shelves[class_of(size)];
  --shelf.room;
  shelf.first = new (memory) Shelf::Block{shelf.first};
}

}  // namespace orrery::detail
