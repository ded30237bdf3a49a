#pragma once

#include <functional>

#include "orrery/app/detail/commands/command_line.hpp"

namespace orrery::app {

/// Reads the command line and calls `obey`. Whatever goes wrong is printed, and becomes the exit status.
int run_program(const Program& program, int argc, const char* const* argv,
                const std::function<void(const Request&)>& obey);

}  // namespace orrery::app
