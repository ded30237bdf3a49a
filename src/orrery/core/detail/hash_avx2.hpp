#pragma once

#include <cstddef>
#include <cstdint>

namespace orrery::detail {

/// `hash_bytes`, compiled for processors with AVX2.
std::uint64_t hash_bytes_avx2(const void* bytes, std::size_t size);

}  // namespace orrery::detail
