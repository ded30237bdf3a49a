#pragma once

#include <cstdint>

#include "orrery/archive/bytes.hpp"

// zstd. A target without it is built with ORRERY_NO_ZSTD.

namespace orrery::archive {

enum class Effort : std::uint8_t {
  planes,  ///< For bytes of numbers, in which short repeats are chance and cost more than they save.
  quick,
  thorough,
};

/// Appends `raw` to `out`: compressed if that makes it smaller, and otherwise as it is, so its size tells which.
/// It comes out smaller still if it resembles `like`, which `decompress` must then be given too.
void compress(ByteView raw, Bytes& out, Effort effort = Effort::quick, ByteView like = {});

/// Undoes `compress`, and refuses data that does not fill `raw` exactly.
void decompress(ByteView stored, std::span<std::byte> raw, ByteView like = {});

}  // namespace orrery::archive
