#pragma once

#include <string_view>

#include "orrery/core/geometry.hpp"
#include "orrery/core/name.hpp"

namespace orrery::content {

/// The size that an image file's header gives. Refuses an unknown format, and a size past the limits.
Int2 size_in_header(std::string_view bytes, Name file);

}  // namespace orrery::content
