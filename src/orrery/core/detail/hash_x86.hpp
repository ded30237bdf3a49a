#pragma once

#include <cstddef>
#include <cstdint>

namespace orrery::detail {

// `hash_bytes` again, each in a file that is compiled for wider vectors. xxHash picks its code by the compiler's flags.
std::uint64_t hash_bytes_avx2(const void* bytes, std::size_t size);
std::uint64_t hash_bytes_avx512(const void* bytes, std::size_t size);

}  // namespace orrery::detail
