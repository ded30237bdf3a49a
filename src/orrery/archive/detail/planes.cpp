#include "orrery/archive/detail/planes.hpp"

#include <cstdint>
#include <cstring>

namespace orrery::archive {
namespace {

/// Sixteen bytes, which both compilers keep in one register on any target that has vectors.
using Row = std::uint8_t __attribute__((vector_size(16)));
constexpr std::size_t lanes = sizeof(Row);

/// Riffles `size` rows as one sequence: its first half goes to the even places, and its second to the odd. That rotates
/// the bits of each byte's position by one, so a few rounds swap the number's part of the position with the byte's.
template <std::size_t size, int rounds>
[[gnu::always_inline]] inline void riffle(Row (&rows)[size]) {
  if constexpr (size > 1 && rounds > 0) {
    Row mixed[size];
#pragma GCC unroll 4
    for (std::size_t i = 0; i < size / 2; ++i) {
      const Row a = rows[i], b = rows[i + size / 2];
      mixed[2 * i] = __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
      mixed[2 * i + 1] = __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
    }
    riffle<size, rounds - 1>(mixed);
    std::memcpy(rows, mixed, sizeof mixed);
  }
}

template <class Number, bool splitting>
void transpose(const Values& values, std::byte* planes) {
  constexpr std::size_t size = sizeof(Number), in_row = lanes / size;
  typedef Number Numbers __attribute__((vector_size(lanes)));  // NOLINT(modernize-use-using): g++ needs a typedef.
  const std::size_t stride = values.stride, plane_size = values.count;
  const auto move = [](void* value, std::byte* plane, std::size_t bytes) {
    splitting ? std::memcpy(plane, value, bytes) : std::memcpy(value, plane, bytes);
  };

  for (const Run run : values.runs) {
    std::byte* value = run.first + values.offset;
    std::size_t left = run.count;
    for (; left >= lanes; left -= lanes, planes += lanes, value += lanes * stride) {
      Row rows[size];
      if constexpr (splitting) {
#pragma GCC unroll 8
        for (std::size_t row = 0; row < size; ++row) {
          Numbers numbers{};
#pragma GCC unroll 16
          for (std::size_t i = 0; i < in_row; ++i) {
            Number number;
            std::memcpy(&number, value + (row * in_row + i) * stride, size);
            numbers[i] = number;
          }
          rows[row] = reinterpret_cast<Row>(numbers);
        }
        riffle<size, 4>(rows);
      }
#pragma GCC unroll 8
      for (std::size_t plane = 0; plane < size; ++plane) move(&rows[plane], planes + plane * plane_size, lanes);
      if constexpr (!splitting) {
        riffle<size, size == 8 ? 3 : size / 2>(rows);
#pragma GCC unroll 16
        for (std::size_t i = 0; i < lanes; ++i) {
          const Number number = reinterpret_cast<Numbers>(rows[i / in_row])[i % in_row];
          std::memcpy(value + i * stride, &number, size);
        }
      }
    }
    for (; left > 0; --left, ++planes, value += stride) {
      for (std::size_t plane = 0; plane < size; ++plane) move(value + plane, planes + plane * plane_size, 1);
    }
  }
}

template <bool splitting>
void transpose(const Values& values, std::size_t size, std::byte* planes) {
  if (size == 1) transpose<std::uint8_t, splitting>(values, planes);
  if (size == 2) transpose<std::uint16_t, splitting>(values, planes);
  if (size == 4) transpose<std::uint32_t, splitting>(values, planes);
  if (size == 8) transpose<std::uint64_t, splitting>(values, planes);
}

}  // namespace

void split_into_planes(const Values& values, std::size_t size, std::byte* planes) {
  transpose<true>(values, size, planes);
}

void join_planes(const std::byte* planes, std::size_t size, const Values& values) {
  transpose<false>(values, size, const_cast<std::byte*>(planes));
}

}  // namespace orrery::archive
