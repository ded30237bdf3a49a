#pragma once

#include "orrery/app/detail/launch.hpp"

namespace orrery::app {

/// `GAME admin ACTION`.
void administer(const Launch& launch);

}  // namespace orrery::app
