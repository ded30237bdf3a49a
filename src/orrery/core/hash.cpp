#include "orrery/core/hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#ifdef ORRERY_HASH_X86
#include <hwy/targets.h>

#include "orrery/core/detail/hash_x86.hpp"
#endif

namespace orrery {

std::uint64_t hash_bytes(const void* bytes, std::size_t size) {
#ifdef ORRERY_HASH_X86
  static const std::int64_t targets = hwy::SupportedTargets();
  if (targets & HWY_AVX3) return detail::hash_bytes_avx512(bytes, size);
  if (targets & HWY_AVX2) return detail::hash_bytes_avx2(bytes, size);
#endif
  return XXH3_64bits(bytes, size);
}

}  // namespace orrery
