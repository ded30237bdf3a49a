#pragma once

#include <cstddef>
#include <string_view>

#include "orrery/core/name.hpp"
#include "orrery/core/value.hpp"

namespace orrery::content {

/// It throws a Refusal.
Value parse_toml(std::string_view text, Name file);
/// Where the string that opens at `start` ends. That may be past the end of the text.
std::size_t end_of_toml_string(std::string_view text, std::size_t start);

}  // namespace orrery::content
