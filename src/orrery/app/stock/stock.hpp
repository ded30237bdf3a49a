#pragma once

#include "orrery/app/open_tools.hpp"

namespace orrery::app {

/// The `orrery` program: it plays, edits, checks and draws projects that have no code of their own.
int run_stock(int argc, const char* const* argv, OpenTools open_tools);

}  // namespace orrery::app
