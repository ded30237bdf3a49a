#include "orrery/core/detail/hash_x86.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

std::uint64_t orrery::detail::hash_bytes_avx512(const void* bytes, std::size_t size) {
  return XXH3_64bits(bytes, size);
}
