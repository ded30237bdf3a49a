#include "orrery/archive/detail/planes.hpp"

#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>

namespace orrery::archive {
namespace {

/// Sixteen bytes, which both compilers keep in one register on any target that has vectors.
using Row = std::uint8_t __attribute__((vector_size(16)));
constexpr std::size_t row_lanes = sizeof(Row);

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

/// Sixteen numbers at a time, then one at a time.
template <class Number, bool are_floats>
struct Transposer {
  static constexpr std::size_t size = sizeof(Number), in_row = row_lanes / size;
  typedef Number Numbers __attribute__((vector_size(row_lanes)));  // NOLINT(modernize-use-using): g++ needs a typedef.

  template <std::size_t by, class T>
  static T rotated(T bits) {
    if constexpr (are_floats) return static_cast<T>(bits << by | bits >> (8 * size - by));
    return bits;
  }

  static Number load(const std::byte* value) {
    Number number;
    std::memcpy(&number, value, size);
    return number;
  }
  static void store(std::byte* value, Number number) { std::memcpy(value, &number, size); }

  static void split(const std::byte* value, std::size_t count, std::size_t stride, std::byte* planes,
                    std::size_t apart) {
    for (; count >= row_lanes; count -= row_lanes, planes += row_lanes) {
      Row rows[size];
#pragma GCC unroll 8
      for (Row& row : rows) {
        Numbers numbers{};
#pragma GCC unroll 16
        for (std::size_t i = 0; i < in_row; ++i, value += stride) numbers[i] = load(value);
        row = reinterpret_cast<Row>(rotated<1>(numbers));
      }
      riffle<size, 4>(rows);
#pragma GCC unroll 8
      for (std::size_t plane = 0; plane < size; ++plane) std::memcpy(planes + plane * apart, &rows[plane], row_lanes);
    }
    for (; count > 0; --count, ++planes, value += stride) {
      const Number number = rotated<1>(load(value));
      for (std::size_t plane = 0; plane < size; ++plane)
        planes[plane * apart] = static_cast<std::byte>(number >> 8 * plane);
    }
  }

  static void join(std::byte* value, std::size_t count, std::size_t stride, const std::byte* planes,
                   std::size_t apart) {
    for (; count >= row_lanes; count -= row_lanes, planes += row_lanes) {
      Row rows[size];
#pragma GCC unroll 8
      for (std::size_t plane = 0; plane < size; ++plane) std::memcpy(&rows[plane], planes + plane * apart, row_lanes);
      riffle<size, std::countr_zero(size)>(rows);
#pragma GCC unroll 8
      for (const Row row : rows) {
        const Numbers numbers = rotated<8 * size - 1>(reinterpret_cast<Numbers>(row));
#pragma GCC unroll 16
        for (std::size_t i = 0; i < in_row; ++i, value += stride) store(value, numbers[i]);
      }
    }
    for (; count > 0; --count, ++planes, value += stride) {
      std::uint64_t number = 0;
      for (std::size_t plane = 0; plane < size; ++plane)
        number |= std::to_integer<std::uint64_t>(planes[plane * apart]) << 8 * plane;
      store(value, rotated<8 * size - 1>(static_cast<Number>(number)));
    }
  }
};

/// Calls `work(transposer, run's first value, its count, rows before it)` for each run.
template <class Work>
void each_run(const Values& values, std::size_t size, bool are_floats, Work work) {
  const auto with = [&](auto transposer) {
    std::size_t done = 0;
    for (const Run run : values.runs)
      work(transposer, run.first + values.offset, run.count, std::exchange(done, done + run.count));
  };
  if (are_floats) return size == 4 ? with(Transposer<std::uint32_t, true>{}) : with(Transposer<std::uint64_t, true>{});
  with_number_of(size, [&]<class Number>(Number) { with(Transposer<Number, false>{}); });
}

}  // namespace

void split_into_planes(const Values& values, std::size_t size, bool are_floats, std::byte* planes) {
  each_run(values, size, are_floats, [&](auto transposer, std::byte* first, std::size_t count, std::size_t done) {
    transposer.split(first, count, values.stride, planes + done, values.count);
  });
}

void join_planes(const std::byte* planes, std::size_t size, bool are_floats, const Values& values) {
  each_run(values, size, are_floats, [&](auto transposer, std::byte* first, std::size_t count, std::size_t done) {
    transposer.join(first, count, values.stride, planes + done, values.count);
  });
}

}  // namespace orrery::archive
