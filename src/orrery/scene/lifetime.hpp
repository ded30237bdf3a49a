#pragma once

#include "orrery/core/describe.hpp"

namespace orrery {

/// Destroys its entity, with its children, after so much of the entity's own time: `Lifetime{1.5F}`.
struct Lifetime {
  float seconds = 1;
  float age_ticks = 0;
};
ORRERY_DESCRIBE(Lifetime, (seconds, range(0, 1e9)), age_ticks);

}  // namespace orrery
