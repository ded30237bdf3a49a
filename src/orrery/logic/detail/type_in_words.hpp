#pragma once

#include <string>

#include "orrery/core/describe.hpp"

namespace orrery::script {

/// What data writes for a field of that type, such as "number", "out entity" or "left/right".
std::string type_in_words(const TypeInfo& type);

}  // namespace orrery::script
