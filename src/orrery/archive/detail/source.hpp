#pragma once

#include <cstdint>
#include <iosfwd>
#include <memory>
#include <string>

#include "orrery/archive/bytes.hpp"

namespace orrery::archive {

/// Bytes in memory or in a file, to be read a piece at a time.
class Source {
 public:
  explicit Source(ByteView bytes) : memory_(bytes), size_(bytes.size()) {}
  /// Refuses what is not a readable, ordinary file.
  explicit Source(const std::string& path);

  std::uint64_t size() const { return size_; }
  /// The piece must lie within the source. The result lasts until the next call.
  ByteView read(std::uint64_t offset, std::size_t count);

 private:
  ByteView memory_;
  std::uint64_t size_ = 0;
  std::shared_ptr<std::istream> file_;
  Bytes piece_;
};

}  // namespace orrery::archive
