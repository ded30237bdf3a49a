#pragma once

#include <cstddef>
#include <cstring>

namespace orrery::detail {

template <std::size_t piece>
void move_ends(std::byte* to, const std::byte* from, std::size_t size) {
  std::byte head[piece], tail[piece];
  std::memcpy(head, from, piece);
  std::memcpy(tail, from + size - piece, piece);
  std::memcpy(to, head, piece);
  std::memcpy(to + size - piece, tail, piece);
}

/// memmove, without a call for the usual sizes of a component.
inline void move_bytes(std::byte* to, const std::byte* from, std::size_t size) {
  if (size - 8 <= 8) [[likely]] {
    move_ends<8>(to, from, size);
  } else if (size - 16 <= 16) {
    move_ends<16>(to, from, size);
  } else if (size - 4 <= 4) {
    move_ends<4>(to, from, size);
  } else {
    std::memmove(to, from, size);
  }
}

}  // namespace orrery::detail
