#pragma once

#include <string>

#include "orrery/core/error.hpp"
#include "orrery/scene/image.hpp"

namespace orrery {

/// Decodes a PNG, JPEG, GIF, BMP, WebP or QOI file that is no part of a game's content.
Result<Image> read_image(const std::string& path);

/// Replaces the file in one step: after a failure, whatever was there is as it was.
Errors write_png(const Image& image, const std::string& path);

}  // namespace orrery
