// Replaces the global operator new, in order to count its calls.

#include <cstdlib>
#include <new>

#include "harness.hpp"

namespace {

thread_local std::size_t count = 0;

void* counted(void* memory) {
  ++count;
  return memory ? memory : throw std::bad_alloc{};
}

}  // namespace

std::size_t orrery::bench::allocations() { return count; }

void* operator new(std::size_t size) { return counted(std::malloc(size > 0 ? size : 1)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  const auto unit = static_cast<std::size_t>(alignment);
  return counted(std::aligned_alloc(unit, (size / unit + 1) * unit));
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
