#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "orrery/core/color.hpp"
#include "orrery/core/geometry.hpp"
#include "orrery/core/name.hpp"

namespace orrery::content {

/// The size that an image file's header gives. Refuses an unknown format, and a size past the limits.
Int2 size_in_header(std::string_view bytes, Name file);

struct BareImage {
  std::string bytes;
  std::optional<Color> transparent;
};

/// Takes out of a PNG what SDL_image handles badly: colour profiles and comments, which it unpacks only to warn about,
/// and a transparent colour, which garbles grey and 16-bit images. Other formats stay as they are.
BareImage strip_image(std::string_view bytes, Name file);

}  // namespace orrery::content
