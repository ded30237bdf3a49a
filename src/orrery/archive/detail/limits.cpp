#include "orrery/archive/detail/limits.hpp"

#include "orrery/core/error.hpp"

namespace orrery::archive {

void keep_within(std::uint64_t count, std::size_t most, const char* what) {
  if (count > most) fail(concat("it has more than ", most, " ", what, ", which is the limit"));
}

void Budget::spend(std::uint64_t count, std::size_t size) {
  std::size_t bytes = 0;
  if (__builtin_mul_overflow(count, size, &bytes) || bytes > left_) {
    fail(concat("its values take more than ", most_, " bytes of memory, which is the limit (most_bytes)"));
  }
  left_ -= bytes;
}

}  // namespace orrery::archive
