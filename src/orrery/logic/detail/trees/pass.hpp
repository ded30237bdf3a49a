#pragma once

#include <cstdint>

namespace orrery::trees {

/// In a world's cache. Leaves may share what they work out for as long as one pass over the brains lasts, since no
/// save or restore falls within it.
struct BrainPass {
  std::uint64_t number = 0;  ///< It is never used again.
  bool is_running = false;
};

}  // namespace orrery::trees
