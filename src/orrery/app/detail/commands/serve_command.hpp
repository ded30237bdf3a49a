#pragma once

#include "orrery/app/detail/launch.hpp"

namespace orrery::app {

/// Obeys `serve`, until it is told to stop or its time is up.
void serve(const Launch& launch);

}  // namespace orrery::app
