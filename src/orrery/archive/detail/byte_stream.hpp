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

/// Reading past the end refuses the data as impossible.
class ByteReader {
 public:
  explicit ByteReader(ByteView bytes) : rest_(bytes) {}

  std::size_t left() const { return rest_.size(); }
  ByteView bytes(std::uint64_t count);
  std::uint64_t varint();
  /// A varint that counts or numbers `what`, and may be no more than `most`.
  std::size_t up_to(std::size_t most, const char* what);
  std::string_view text();

  template <class T>
    requires std::is_arithmetic_v<T>
  T fixed() {
    T number;
    __builtin_memcpy(&number, bytes(sizeof number).data(), sizeof number);
    return number;
  }

 private:
  ByteView rest_;
};

}  // namespace orrery::archive
