#pragma once

#include <string>

namespace orrery::app {

/// Obeys `relay`, until a signal stops it.
void run_relay(const std::string& listen);

}  // namespace orrery::app
