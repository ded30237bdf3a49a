#include "orrery/core/hash.hpp"

#define XXH_INLINE_ALL
#include <hwy/targets.h>
#include <xxhash.h>

#include "orrery/core/detail/hash_avx2.hpp"

namespace orrery {

std::uint64_t hash_bytes(const void* bytes, std::size_t size) {
#ifdef ORRERY_HASH_AVX2
  static const bool has_avx2 = (hwy::SupportedTargets() & HWY_AVX2) != 0;
  if (has_avx2) return detail::hash_bytes_avx2(bytes, size);
#endif
  return XXH3_64bits(bytes, size);
}

}  // namespace orrery
