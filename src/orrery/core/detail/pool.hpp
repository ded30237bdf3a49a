#pragma once

#include <cstddef>

namespace orrery::detail {

inline constexpr std::size_t pool_alignment = 16;

/// Memory for lists, text and boxed values. Freed blocks are kept for reuse, so a steady tick does not reach the heap.
/// Any thread may call these.
void* pool_allocate(std::size_t size);
void pool_free(void* memory, std::size_t size) noexcept;

}  // namespace orrery::detail
