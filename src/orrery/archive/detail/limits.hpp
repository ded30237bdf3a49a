#pragma once

#include <cstddef>
#include <cstdint>

// What a save or serialized value may ask for. The writer keeps to them too, so all that it writes can be read.

namespace orrery::archive {

namespace limits {

inline constexpr std::size_t page_bytes = std::size_t{128} << 10;
inline constexpr std::size_t directory_bytes = std::size_t{64} << 20;
inline constexpr std::size_t types = 65'536;
inline constexpr std::size_t members = 1'000'000;
inline constexpr std::size_t names = 4'000'000;
inline constexpr std::size_t columns = 1'000'000;
inline constexpr std::size_t rows = INT32_MAX;
inline constexpr std::size_t depth = 256;

}  // namespace limits

/// Refuses the data unless `count` of `what` is within `most`.
void keep_within(std::uint64_t count, std::size_t most, const char* what);

/// The memory that a file's values may still take.
class Budget {
 public:
  explicit Budget(std::size_t most_bytes) : most_(most_bytes), left_(most_bytes) {}

  /// Call it before allocating. It refuses the data once there is too little left.
  void spend(std::uint64_t count, std::size_t size);

 private:
  std::size_t most_, left_;
};

}  // namespace orrery::archive
