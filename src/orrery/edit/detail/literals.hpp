#pragma once

#include <string>
#include <string_view>

// Numbers and text as both JSON and TOML spell them.

namespace orrery::edit {

/// The shortest that reads back the same: as a float, if it is exactly one. A whole number has no point.
std::string number_literal(double number);
/// With its double quotes.
std::string string_literal(std::string_view plain);

}  // namespace orrery::edit
