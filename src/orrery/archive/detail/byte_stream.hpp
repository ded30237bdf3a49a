#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>

#include "orrery/archive/bytes.hpp"

// Little-endian numbers, varints (seven bits a byte, lowest first) and texts (a varint length, then the bytes).

namespace orrery::archive {

inline void put_bytes(Bytes& out, ByteView bytes) { out.insert(out.end(), bytes.begin(), bytes.end()); }
void put_varint(Bytes& out, std::uint64_t number);
void put_text(Bytes& out, std::string_view text);

template <class T>
  requires std::is_arithmetic_v<T>
void put_fixed(Bytes& out, T number) {
  put_bytes(out, std::as_bytes(std::span{&number, 1}));
}

/// 0, -1, 1, -2... become 0, 1, 2, 3..., so that a small number of either sign makes a short varint.
constexpr std::uint64_t zigzag(std::int64_t number) {
  return static_cast<std::uint64_t>(number) << 1 ^ static_cast<std::uint64_t>(number >> 63);
}
constexpr std::int64_t unzigzag(std::uint64_t bits) { return static_cast<std::int64_t>(bits >> 1 ^ (0 - (bits & 1))); }

/// Reading past the end refuses the data as impossible.
class ByteReader {
 public:
  explicit ByteReader(ByteView bytes) : rest_(bytes) {}

  std::size_t left() const { return rest_.size(); }
  ByteView bytes(std::uint64_t count) {
    if (count > left()) [[unlikely]]
      refuse_length(count);
    const ByteView taken = rest_.first(static_cast<std::size_t>(count));
    rest_ = rest_.subspan(taken.size());
    return taken;
  }
  std::uint64_t varint() {
    return !rest_.empty() && rest_[0] < std::byte{0x80} ? fixed<std::uint8_t>() : long_varint();
  }
  /// A varint that counts or numbers `what`, and may be no more than `most`.
  std::size_t up_to(std::size_t most, const char* what);
  std::string_view text() {
    const ByteView taken = bytes(varint());
    return {reinterpret_cast<const char*>(taken.data()), taken.size()};
  }

  template <class T>
    requires std::is_arithmetic_v<T>
  T fixed() {
    T number;
    __builtin_memcpy(&number, bytes(sizeof number).data(), sizeof number);
    return number;
  }

 private:
  [[noreturn]] void refuse_length(std::uint64_t count) const;
  std::uint64_t long_varint();

  ByteView rest_;
};

}  // namespace orrery::archive
