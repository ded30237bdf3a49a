#pragma once

#include <cstddef>
#include <cstring>

namespace orrery::detail {

/// Moves from `piece` to twice as many bytes, as two pieces that may overlap.
template <std::size_t piece>
void move_ends(std::byte* to, const std::byte* from, std::size_t size) {
  std::byte head[piece], tail[piece];
  std::memcpy(head, from, piece);
  std::memcpy(tail, from + size - piece, piece);
  std::memcpy(to, head, piece);
  std::memcpy(to + size - piece, tail, piece);
}

/// Gives `work` a function like memmove for one size, which makes no call for the usual sizes of a component.
template <class Work>
[[gnu::always_inline]] inline void with_mover(std::size_t size, Work work) {
  if (size == 8) {
    work([](std::byte* to, const std::byte* from) { std::memmove(to, from, 8); });
  } else if (size - 16 <= 16) {
    work([size](std::byte* to, const std::byte* from) { move_ends<16>(to, from, size); });
  } else if (size - 8 <= 8) {
    work([size](std::byte* to, const std::byte* from) { move_ends<8>(to, from, size); });
  } else if (size - 4 <= 4) {
    work([size](std::byte* to, const std::byte* from) { move_ends<4>(to, from, size); });
  } else [[unlikely]] {
    work([size](std::byte* to, const std::byte* from) { std::memmove(to, from, size); });
  }
}

[[gnu::always_inline]] inline void move_bytes(std::byte* to, const std::byte* from, std::size_t size) {
  with_mover(size, [=](auto move) { move(to, from); });
}

}  // namespace orrery::detail
