#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "orrery/archive/bytes.hpp"

// Numbers of any width, lowest bit first.

namespace orrery::replication {

/// How much of a number is sent: its lowest 4, 8 or 12 bits, or all of it.
using Width = unsigned;
inline constexpr Width whole = 3;

/// The least that holds all of these bits.
constexpr Width width_of(std::uint64_t bits) { return Width{bits >= 0x10} + (bits >= 0x100) + (bits >= 0x1000); }

constexpr unsigned count_bits(std::uint64_t count) { return 2 * static_cast<unsigned>(std::bit_width(count + 1)) - 1; }

/// The number nearest to `near` whose lowest `bits` are `low`.
constexpr std::int64_t widened(std::uint64_t low, unsigned bits, std::int64_t near) {
  return near + (static_cast<std::int64_t>((low - static_cast<std::uint64_t>(near)) << (64 - bits)) >> (64 - bits));
}

class BitWriter {
 public:
  /// The lowest `count` bits, from 1 to 64.
  void put(std::uint64_t bits, unsigned count) {
    const std::size_t word = size_ / 64, used = size_ % 64;
    if (word + 2 > words_.size()) [[unlikely]]
      words_.resize(2 * word + 16);
    bits &= ~std::uint64_t{0} >> (64 - count);
    words_[word] |= bits << used;
    words_[word + 1] = bits >> 1 >> (63 - used);
    size_ += count;
  }
  bool put_flag(bool flag) { return put(flag ? 1 : 0, 1), flag; }
  /// It takes `count_bits`: 1 for 0, 3 for up to 2, 5 for up to 6. The count must be less than 2^31.
  void put_count(std::uint64_t count) {
    const unsigned zeros = count_bits(count) / 2;
    put((2 * (count + 1) + 1) << zeros, 2 * zeros + 1);
  }
  /// For a reader that has the bits above that width already.
  void put_low(std::uint64_t number, Width width) {
    width < whole ? put(number << 2 | width, 4 * width + 6) : put_whole(number);
  }
  void put_number(std::uint64_t number) { put_low(number, width_of(number)); }
  void put_bytes(ByteView bytes);
  void append(const BitWriter& other);

  void clear() {
    size_ = 0;
    words_[0] = words_[1] = 0;
  }
  /// In bits.
  std::size_t size() const { return size_; }
  std::uint64_t word(std::size_t index) const { return words_[index]; }
  ByteView bytes() const { return std::as_bytes(std::span{words_}).first((size_ + 7) / 8); }

 private:
  void put_whole(std::uint64_t number);

  std::vector<std::uint64_t> words_ = std::vector<std::uint64_t>(16);
  std::size_t size_ = 0;
};

/// Reading past the end is a Fault.
class BitReader {
 public:
  explicit BitReader(ByteView bytes) : bytes_(bytes) {}

  std::uint64_t take(unsigned count);
  bool flag() { return take(1) != 0; }
  std::uint32_t count();
  /// What `put_low` wrote, laid over `old`.
  std::uint64_t number(std::uint64_t old = 0);
  /// A number that is a Fault unless it is less than `end`.
  std::size_t below(std::size_t end, const char* what);
  /// Adds them to `into`.
  void take_bytes(std::size_t count, Bytes& into);

  /// In bits.
  std::size_t left() const { return 8 * bytes_.size() - place_; }

 private:
  ByteView bytes_;
  std::size_t place_ = 0;
};

/// Throws a Fault about what the other end has sent.
[[noreturn]] void refuse(const char* what);

}  // namespace orrery::replication
