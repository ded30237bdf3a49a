#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

#include "orrery/core/geometry.hpp"

namespace orrery::detail {

/// Two Vec2s in one register, such as a Transform or a Box. Every target has these without run-time dispatch.
using Float4 = float __attribute__((vector_size(16)));
using Mask4 = std::int32_t __attribute__((vector_size(16)));

inline Float4 join(Vec2 first, Vec2 second) { return Float4{first.x, first.y, second.x, second.y}; }

inline Float4 abs(Float4 value) { return std::bit_cast<Float4>(std::bit_cast<Mask4>(value) & INT32_MAX); }

/// For memory that the processor will not read again, which then need not be fetched first. `to` must be aligned.
inline void store_past_cache(Float4* to, Float4 value) {
#ifdef __SSE__
  _mm_stream_ps(reinterpret_cast<float*>(to), value);
#else
  *to = value;
#endif
}

/// Makes those stores visible to others.
inline void finish_stores() {
#ifdef __SSE__
  _mm_sfence();
#endif
}

/// How many sprites take about as long as a fetch from main memory.
inline constexpr std::size_t lookahead = 128;

/// Starts to fetch what lies `ahead` items on, which need not exist. The processor's own guesses stop at every page.
template <class T>
void prefetch(const T* item, std::size_t ahead = 0) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not be moved past its array.
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(item) + ahead * sizeof(T)));
}

inline bool all(Mask4 mask) {
#ifdef __SSE__
  return _mm_movemask_ps(std::bit_cast<Float4>(mask)) == 15;
#else
  return (mask[0] & mask[1] & mask[2] & mask[3]) != 0;
#endif
}

}  // namespace orrery::detail
