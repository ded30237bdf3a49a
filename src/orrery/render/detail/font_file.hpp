#pragma once

#include <string_view>

namespace orrery::detail {

/// The bytes of the font that the build chose.
extern const std::string_view font_file;

}  // namespace orrery::detail
