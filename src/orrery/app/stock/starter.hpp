#pragma once

#include <string>

#include "orrery/core/error.hpp"

namespace orrery::app {

/// Whether it is a folder with nothing in it but hidden files.
bool is_empty_project(const std::string& folder);
/// Gives such a folder an empty map, a few tiles, and a door, a switch, a guard and a lamp.
Errors write_starter(const std::string& folder);

}  // namespace orrery::app
