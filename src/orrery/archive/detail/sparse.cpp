#include "orrery/archive/detail/sparse.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

// The loops have no branch on a value, since which rows hold the common one is hard to predict.

namespace orrery::archive {
namespace {

template <class Number>
Number load(const std::byte* at) {
  Number number;
  std::memcpy(&number, at, sizeof number);
  return number;
}

}  // namespace

std::optional<std::uint64_t> find_common(const Values& values, std::size_t width) {
  std::array<std::uint64_t, 128> sample{};
  if (values.count < 2 * sample.size()) return std::nullopt;
  const std::size_t step = (values.count / sample.size() - 1) | 1;  // Odd, so as not to beat with a round pattern.
  std::size_t taken = 0, row = 0;
  for (const Run run : values.runs) {
    for (; row < run.count && taken < sample.size(); row += step) {
      std::memcpy(&sample[taken++], run.first + values.offset + row * values.stride, width);
    }
    row -= std::min(row, run.count);
  }

  std::ranges::sort(sample);
  constexpr std::size_t enough = sample.size() * 2 / 5;
  for (std::size_t i = 0; i + enough < sample.size(); ++i) {
    if (sample[i] == sample[i + enough]) return sample[i];
  }
  return std::nullopt;
}

std::size_t take_others(const Values& values, std::size_t width, std::uint64_t common, std::byte* mask,
                        std::byte* others) {
  return with_number_of(width, [&]<class Number>(Number) {
    std::size_t count = 0;
    unsigned bits = 0;
    values.each(
        [&count, &bits, mask, others, usual = static_cast<Number>(common)](const std::byte* value, std::size_t row) {
          const auto number = load<Number>(value);
          const unsigned is_other = number != usual ? 1 : 0;
          std::memcpy(others + count * sizeof number, &number, sizeof number);
          count += is_other;
          bits = bits >> 1 | is_other << 7;
          mask[row / 8] = static_cast<std::byte>(bits);
        });
    if (values.count % 8 != 0) mask[values.count / 8] >>= 8 - values.count % 8;
    return count;
  });
}

std::size_t count_others(const std::byte* mask, std::size_t end) {
  std::size_t count = 0, row = 0;
  for (; row + 64 <= end; row += 64)
    count += static_cast<std::size_t>(std::popcount(load<std::uint64_t>(mask + row / 8)));
  for (; row < end; ++row) count += std::to_integer<std::size_t>(mask[row / 8] >> row % 8) & 1;
  return count;
}

void fill_with(const Values& values, std::size_t width, std::uint64_t common) {
  with_number_of(width, [&]<class Number>(Number) {
    values.each([usual = static_cast<Number>(common)](std::byte* value, std::size_t /*index*/) {
      std::memcpy(value, &usual, sizeof usual);
    });
  });
}

void put_back_others(const Values& values, std::size_t width, std::uint64_t common, const std::byte* mask,
                     std::size_t first, const std::byte* others) {
  with_number_of(width, [&]<class Number>(Number) {
    values.each(
        [next = others, mask, first, usual = static_cast<Number>(common)](std::byte* value, std::size_t index) mutable {
          const std::size_t row = first + index, is_other = std::to_integer<std::size_t>(mask[row / 8]) >> row % 8 & 1;
          const auto number =
              static_cast<Number>(usual ^ ((load<Number>(next) ^ usual) & (Number{0} - static_cast<Number>(is_other))));
          std::memcpy(value, &number, sizeof number);
          next += is_other * sizeof number;
        });
  });
}

}  // namespace orrery::archive
