#include "orrery/core/detail/pool.hpp"

#include <array>
#include <cstdint>
#include <cstdlib>
#include <memory_resource>
#include <new>
#include <span>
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

/// The pool takes a lock on each call, so each thread keeps the small blocks that it frees, by size. They are listed in
/// an array, since a chain through the blocks themselves would wait for one cache miss after another.
struct Shelf {
  static constexpr std::uint32_t most_blocks = 1 << 14;

  void** blocks = nullptr;
  std::uint32_t count = 0;
  std::uint32_t capacity = 0;  ///< 0 before the thread's first block of this size, and once it is ending.
};
constinit thread_local std::array<Shelf, size_classes + 1> shelves;
constinit thread_local bool is_ending = false;
constexpr std::size_t shelf_bytes = Shelf::most_blocks * sizeof(void*);

std::size_t class_of(std::size_t size) { return (size - 1) / pool_alignment; }
std::size_t rounded(std::size_t size) {
  return class_of(size) < size_classes ? (class_of(size) + 1) * pool_alignment : size;
}

struct ShelfKeeper {
  ShelfKeeper() = default;
  ShelfKeeper(const ShelfKeeper&) = delete;
  ~ShelfKeeper() {
    is_ending = true;
    for (std::size_t i = 0; i < shelves.size(); ++i) {
      const Shelf shelf = std::exchange(shelves[i], {});
      for (void* block : std::span{shelf.blocks, shelf.count})
        pool().deallocate(block, (i + 1) * pool_alignment, pool_alignment);
      std::free(static_cast<void*>(shelf.blocks));
    }
  }
};

[[gnu::noinline]] void* take_from_pool(std::size_t size) {
  if (class_of(size) < size_classes && !shelves[class_of(size)].blocks && !is_ending) {
    thread_local const ShelfKeeper keeper;
    if (void* list = std::malloc(shelf_bytes))
      shelves[class_of(size)] = {static_cast<void**>(list), 0, Shelf::most_blocks};
  }
  return pool().allocate(rounded(size), pool_alignment);
}

}  // namespace

void* pool_allocate(std::size_t size) {
  if (class_of(size) >= size_classes || shelves[class_of(size)].count == 0) return take_from_pool(size);
  Shelf& shelf = shelves[class_of(size)];
  constexpr std::uint32_t ahead = 8;
  if (shelf.count > ahead) __builtin_prefetch(shelf.blocks[shelf.count - ahead], 1);
  return shelf.blocks[--shelf.count];
}

void pool_free(void* memory, std::size_t size) noexcept {
  if (class_of(size) >= size_classes || shelves[class_of(size)].count == shelves[class_of(size)].capacity)
    return pool().deallocate(memory, rounded(size), pool_alignment);
  Shelf& shelf = shelves[class_of(size)];
  shelf.blocks[shelf.count++] = memory;
}

}  // namespace orrery::detail
