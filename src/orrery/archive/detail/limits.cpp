#include "orrery/archive/detail/limits.hpp"

#include "orrery/core/error.hpp"

namespace orrery::archive {

void keep_within(std::uint64_t count, std::size_t most, const char* what) {
  if (count > most) fail(concat("it has more than ", most, " ", what, ", which is the limit"));
}

void Budget::spend(std::uint64_t count, std::size_t size) {
  if (size != 0 && count > left_ / size) {
    fail(concat("its values take more than ", most_, " bytes of memory, which is the limit (most_bytes)"));
  }
  left_ -= static_cast<std::size_t>(count) * size;
}

}  // namespace orrery::archive
