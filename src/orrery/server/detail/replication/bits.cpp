#include "orrery/server/detail/replication/bits.hpp"

#include <algorithm>
#include <cstring>

#include "orrery/core/error.hpp"

namespace orrery::replication {

void refuse(const char* what) { fail(concat("the other end has sent something impossible: ", what)); }

// A round float ends in a long run of zeros, which is left out.
void BitWriter::put_whole(std::uint64_t number) {
  put(whole, 2);
  if (const auto zeros = static_cast<unsigned>(std::countr_zero(number) % 64); put_flag(zeros > 6)) {
    put(zeros, 6);
    number >>= zeros;
  }
  const unsigned length = std::max(static_cast<unsigned>(std::bit_width(number)), 1U);
  put(length - 1, 6);
  put(number, length);
}

void BitWriter::put_bytes(ByteView bytes) {
  for (std::size_t at = 0; at < bytes.size(); at += 8) {
    const std::size_t count = std::min<std::size_t>(8, bytes.size() - at);
    std::uint64_t bits = 0;
    std::memcpy(&bits, &bytes[at], count);
    put(bits, static_cast<unsigned>(8 * count));
  }
}

void BitWriter::append(const BitWriter& other) {
  for (std::size_t at = 0; at < other.size_; at += 64)
    put(other.words_[at / 64], static_cast<unsigned>(std::min<std::size_t>(64, other.size_ - at)));
}

std::uint64_t BitReader::take(unsigned count) {
  if (count > left()) refuse("a message that is cut short");
  if (count > 56) {
    const std::uint64_t low = take(32);
    return low | take(count - 32) << 32;
  }
  if (count == 0) return 0;
  std::uint64_t bits = 0;
  if (const std::size_t at = place_ / 8; at + sizeof bits <= bytes_.size()) {
    std::memcpy(&bits, &bytes_[at], sizeof bits);
  } else {
    std::memcpy(&bits, &bytes_[at], bytes_.size() - at);
  }
  bits >>= place_ % 8;
  place_ += count;
  return bits & ((std::uint64_t{1} << count) - 1);
}

std::uint32_t BitReader::count() {
  unsigned zeros = 0;
  while (!flag()) {
    if (++zeros > 31) refuse("too large a count");
  }
  return static_cast<std::uint32_t>((std::uint64_t{1} << zeros | take(zeros)) - 1);
}

std::uint64_t BitReader::number(std::uint64_t old) {
  if (const auto width = static_cast<Width>(take(2)); width < whole) {
    const unsigned low = 4 * width + 4;
    return old >> low << low | take(low);
  }
  const std::uint64_t zeros = flag() ? take(6) : 0;
  return take(static_cast<unsigned>(take(6)) + 1) << zeros;
}

std::size_t BitReader::below(std::size_t end, const char* what) {
  const std::uint64_t given = number();
  if (given >= end) refuse(what);
  return static_cast<std::size_t>(given);
}

void BitReader::take_bytes(std::size_t count, Bytes& into) {
  if (count > left() / 8) refuse("a message that is cut short");
  for (; count > 0; --count) into.push_back(static_cast<std::byte>(take(8)));
}

}  // namespace orrery::replication
