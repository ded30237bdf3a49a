#pragma once

#include "orrery/app/detail/launch.hpp"

namespace orrery::app {

/// Has bots play on a server, and prints what they measured. It reports failure by throwing.
void run_swarm(const Launch& launch);

}  // namespace orrery::app
