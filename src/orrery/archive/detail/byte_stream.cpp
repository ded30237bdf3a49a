#include "orrery/archive/detail/byte_stream.hpp"

#include "orrery/archive/detail/refusal.hpp"

namespace orrery::archive {

void put_varint(Bytes& out, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) out.push_back(static_cast<std::byte>(number | 0x80));
  out.push_back(static_cast<std::byte>(number));
}

void put_text(Bytes& out, std::string_view text) {
  put_varint(out, text.size());
  put_bytes(out, std::as_bytes(std::span{text}));
}

void ByteReader::refuse_length(std::uint64_t count) const {
  impossible("a length of ", count, " where only ", left(), " bytes are left");
}

std::uint64_t ByteReader::long_varint() {
  std::uint64_t number = 0;
  for (std::size_t at = 0; at * 7 < 64; ++at) {
    if (at == left()) refuse_length(at + 1);
    const auto part = std::to_integer<std::uint64_t>(rest_[at]);
    number |= (part & 0x7f) << at * 7;
    if (part >= 0x80) continue;
    rest_ = rest_.subspan(at + 1);
    return number;
  }
  impossible("a number of more than 64 bits");
}

std::size_t ByteReader::up_to(std::size_t most, const char* what) {
  const std::uint64_t number = varint();
  if (number > most) impossible(what, " is ", number, ", where the most is ", most);
  return static_cast<std::size_t>(number);
}

}  // namespace orrery::archive
