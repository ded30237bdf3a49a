#pragma once

#include <string>
#include <string_view>

#include "orrery/core/geometry.hpp"
#include "orrery/core/name.hpp"

namespace orrery::content {

/// The size that an image file's header gives. Refuses an unknown format, and a size past the limits.
Int2 size_in_header(std::string_view bytes, Name file);

/// The same image without a PNG's colour profiles and comments. They change no pixel, yet the decoder would unpack them
/// and print warnings about them.
std::string without_metadata(std::string_view bytes, Name file);

}  // namespace orrery::content
