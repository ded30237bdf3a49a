#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "orrery/archive/key.hpp"

namespace orrery {

/// The most memory that the values in one file may take, unless the options say otherwise.
inline constexpr std::size_t default_most_bytes = std::size_t{1} << 30;

struct WriteOptions {
  /// A build without zstd never compresses.
  bool compress = true;
  std::optional<Key> key{};
  /// Writing is refused past it, so that nothing is written that could not be read.
  std::size_t most_bytes = default_most_bytes;
};

struct ReadOptions {
  /// With a key, data that is not encrypted is refused, since anyone could have written it.
  std::optional<Key> key{};
  /// What messages call the data; for a file, its path by default.
  std::string name{};
  std::size_t most_bytes = default_most_bytes;
};

}  // namespace orrery
