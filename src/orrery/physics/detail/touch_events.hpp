#pragma once

#include <span>

#include "orrery/physics/detail/body_state.hpp"

namespace orrery {
class World;
}

namespace orrery::detail {

/// Queues the events for the pairs that touched before a step and after it, as far as the game listens for them.
void queue_touch_events(World& world, std::span<const BodyContact> before, std::span<const BodyContact> after);

}  // namespace orrery::detail
