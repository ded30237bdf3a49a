#pragma once

#include <string>

namespace orrery::corpus {

/// Plays X.yarn as X.testplan says. Returns the first thing that goes otherwise, or an empty string.
std::string plan_fault(const std::string& plan_path);

}  // namespace orrery::corpus
