#pragma once

#include <cstdint>

#include "orrery/core/describe.hpp"

namespace orrery {

/// On a server, on a child of a character's body that is the character's own, such as a locker. It outlasts that body,
/// and becomes a child of the next.
struct Belonging {
  std::uint64_t character = 0;  ///< Set by the engine as the body ends, to its Persona's id.
};
ORRERY_DESCRIBE(Belonging, character);

}  // namespace orrery
