#pragma once

#include <cstdint>

#include "orrery/core/any.hpp"

namespace orrery {

/// A one-off effect that a tick asks the view for, such as a sound or a burst of sparks. Cues are not state.
struct Cue {
  Any value;  ///< Its type is the cue's kind.
  std::uint64_t key = 0;
  std::uint64_t tick = 0;
  bool waits_for_confirmation = false;
};

}  // namespace orrery
